#pragma once

#include <gio/gio.h>

#include "app/video/rp-queue.h"
#include "library/browse/rp-opened-run.h"
#include "trace/rp-trace.h"
#include "util/rp-json.h"

G_BEGIN_DECLS

typedef enum
{
  RP_EXIT_DONE = 0,
  RP_EXIT_FAILED = 1,
  RP_EXIT_USAGE = 2,
} RpExit;

typedef enum
{
  RP_OPTION_CHART = 1 << 0,
  RP_OPTION_CSV = 1 << 1,
  RP_OPTION_FORGET = 1 << 2,
  RP_OPTION_SORT = 1 << 3,
  RP_OPTION_OVERWRITE = 1 << 4,
  RP_OPTION_GAME = 1 << 5,
  RP_OPTION_LAUNCH = 1 << 6,
  RP_OPTION_PLAY = 1 << 7,
  RP_OPTION_ONCE = 1 << 8,
  RP_OPTION_FOLDER = 1 << 9,
  RP_OPTION_RENDER = 1 << 10,
  RP_OPTION_VIDEO = 1 << 11,
  RP_OPTION_EDIT = 1 << 12,
  RP_OPTION_STRIP = 1 << 13,
  RP_OPTION_REMOVE = 1 << 14,
  RP_OPTION_REPORT = 1 << 15,
  RP_OPTION_WINDOW = 1 << 16,
  RP_OPTION_BISECT = 1 << 17,
  RP_OPTION_TICK = 1 << 18,
  RP_OPTION_TICKS = 1 << 19,
  RP_OPTION_LIMIT = 1 << 20,
  RP_OPTION_RAW = 1 << 21,
  RP_OPTION_TRACE = 1 << 22,
  RP_OPTION_GROUP = 1 << 23,
  RP_OPTION_RAW_PATH = 1 << 24,
} RpOptions;

/* A parsed command line. */
typedef struct
{
  char **argv;     /* all of it */
  GStrv arguments; /* never NULL */
  gboolean json;
  gboolean csv;
  gboolean forget;
  gboolean reverse;
  gboolean overwrite;
  gboolean launch;
  gboolean editor;
  gboolean once;
  gboolean queue;
  gboolean replace;
  gboolean show_private;
  gboolean verify;
  gboolean keep_raw;
  gboolean delete_raw;
  int from_floor;
  int group;
  int window_before;
  int window_after;
  gint64 limit;
  gint64 tick; /* G_MININT64 unless it is given */
  RpTickRange window;
  char *ghost;
  char *ticks;
  char *json_out;
  char *raw_path;
  char *game;
  char *format;
  char *output;
  char *chart;
  char *sort;
  char *keep;
  char *export_audio;
  char *remove;
  char *preset;
  GArray *edits; /* of RpEdit */
  RpRenderOptions render;
} RpInvocation;

void rp_invocation_init (RpInvocation *self);
void rp_invocation_clear (RpInvocation *self);
/* For reading the `taken` options into it. `arguments` is their untranslated placeholder. */
GOptionContext *rp_invocation_make_context (RpInvocation *self, RpOptions taken,
                                            const char *arguments);

/* Setting `error` fails the command, as wrong usage if it is a G_OPTION_ERROR. */
typedef RpExit (*RpCommandFunc) (const RpInvocation *invocation, GError **error);

RpExit rp_cli_main (char **argv);

/* What the window would show for these files and folders, for when there is no display. */
RpExit rp_cli_stand_in_for_window (const char *const *paths);

RpExit rp_cli_refuse_usage (GError **error, const char *complaint);
/* Whether an output is a folder that exists, or ends in a slash. */
gboolean rp_cli_names_folder (const char *output);

/* Scans if the index is empty, as it is after an update. */
gboolean rp_cli_fill_index (RpLibrary *library, GError **error);

/* Opens the first argument, and prints its notes. */
RpOpenedRun *rp_cli_open_run (const RpInvocation *invocation, GError **error);

RpExit rp_command_info (const RpInvocation *invocation, GError **error);
RpExit rp_command_hits (const RpInvocation *invocation, GError **error);
RpExit rp_command_compare (const RpInvocation *invocation, GError **error);
RpExit rp_command_insight (const RpInvocation *invocation, GError **error);
RpExit rp_command_chart_info (const RpInvocation *invocation, GError **error);
RpExit rp_command_chart_floors (const RpInvocation *invocation, GError **error);
RpExit rp_command_chart_link (const RpInvocation *invocation, GError **error);
RpExit rp_command_chart_strip (const RpInvocation *invocation, GError **error);
RpExit rp_command_index (const RpInvocation *invocation, GError **error);
RpExit rp_command_list (const RpInvocation *invocation, GError **error);
RpExit rp_command_library_restore (const RpInvocation *invocation, GError **error);
RpExit rp_command_demo_list (const RpInvocation *invocation, GError **error);
RpExit rp_command_demo_remove (const RpInvocation *invocation, GError **error);
RpExit rp_command_convert (const RpInvocation *invocation, GError **error);

/* Their callbacks take the RpInvocation. */
extern const GOptionEntry rp_edit_entries[];
extern const GOptionEntry rp_render_entries[];
RpExit rp_command_edit (const RpInvocation *invocation, GError **error);
RpExit rp_command_render (const RpInvocation *invocation, GError **error);

RpExit rp_command_queue_list (const RpInvocation *invocation, GError **error);
RpExit rp_command_queue_run (const RpInvocation *invocation, GError **error);
RpExit rp_command_queue_cancel (const RpInvocation *invocation, GError **error);
RpExit rp_command_queue_retry (const RpInvocation *invocation, GError **error);
RpExit rp_command_queue_clear (const RpInvocation *invocation, GError **error);
RpExit rp_cli_save_and_print_queue (RpQueue *queue, gboolean json, GError **error);

RpExit rp_command_game_doctor (const RpInvocation *invocation, GError **error);
RpExit rp_command_game_install (const RpInvocation *invocation, GError **error);
RpExit rp_command_game_uninstall (const RpInvocation *invocation, GError **error);
RpExit rp_command_game_play (const RpInvocation *invocation, GError **error);
RpExit rp_command_game_record (const RpInvocation *invocation, GError **error);
RpExit rp_command_game_self_test (const RpInvocation *invocation, GError **error);

RpExit rp_command_trace_capture (const RpInvocation *invocation, GError **error);
RpExit rp_command_trace_finalize (const RpInvocation *invocation, GError **error);
RpExit rp_command_trace_health (const RpInvocation *invocation, GError **error);
RpExit rp_command_trace_diff (const RpInvocation *invocation, GError **error);
RpExit rp_command_trace_bisect (const RpInvocation *invocation, GError **error);
RpExit rp_command_trace_focus (const RpInvocation *invocation, GError **error);
RpExit rp_command_trace_tick (const RpInvocation *invocation, GError **error);
RpExit rp_command_trace_entity (const RpInvocation *invocation, GError **error);
RpExit rp_command_trace_query (const RpInvocation *invocation, GError **error);
RpExit rp_command_trace_verify (const RpInvocation *invocation, GError **error);
RpExit rp_command_trace_record (const RpInvocation *invocation, GError **error);
RpExit rp_command_trace_import (const RpInvocation *invocation, GError **error);
RpExit rp_command_trace_list (const RpInvocation *invocation, GError **error);

RpExit rp_command_tag_add (const RpInvocation *invocation, GError **error);
RpExit rp_command_tag_remove (const RpInvocation *invocation, GError **error);
RpExit rp_command_tag_list (const RpInvocation *invocation, GError **error);
RpExit rp_command_tag_export (const RpInvocation *invocation, GError **error);
RpExit rp_command_tag_import (const RpInvocation *invocation, GError **error);

G_END_DECLS
