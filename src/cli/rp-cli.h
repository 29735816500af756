#pragma once

#include <glib/gi18n.h>

#include "library/browse/rp-opened-run.h"
#include "util/rp-json.h"

typedef enum
{
  RP_EXIT_DONE = 0,
  RP_EXIT_FAILED = 1,
  RP_EXIT_USAGE = 2,
} RpExit;

/* What every command is given. Its other options are in a struct in its own file. */
typedef struct
{
  const char *name; /* the command's, for a function that serves several */
  GStrv arguments;  /* never NULL */
  gboolean json;
} RpInvocation;

/* To add a command, write an RpCommand in its family's file, and a row with the same name in the
 * table in rp-cli.c. That table has what `reprise-cli --help` lists. */
typedef struct
{
  const char *name;
  /* Setting `error` fails the command, as wrong usage if it is a G_OPTION_ERROR. */
  RpExit (*run) (const RpInvocation *invocation, GError **error);
  /* May be NULL. Read text as G_OPTION_ARG_FILENAME, which is not converted from the locale. */
  const GOptionEntry *entries;
  /* May be NULL. It is called before `run`, and before --json switches the translations off. */
  gboolean (*prepare) (const RpInvocation *invocation, GError **error);
} RpCommand;

/* The families of commands. Each array ends with a NULL name. */
extern const RpCommand rp_chart_commands[], rp_edit_commands[], rp_insight_commands[],
  rp_library_commands[], rp_practice_commands[], rp_run_commands[], rp_share_commands[],
  rp_strip_commands[], rp_tag_commands[], rp_trace_commands[], rp_tuf_commands[];
/* These are in media/. They need FFmpeg, so only reprise-media links them. */
extern const RpCommand rp_convert_commands[], rp_frame_commands[], rp_game_commands[],
  rp_queue_commands[], rp_render_commands[], rp_video_commands[];

extern const RpCommand *const *const rp_media_families;

/* Options that several families take. */
#define RP_CHART_OPTION(place)                                                                     \
  {                                                                                                \
    "chart", 0, 0, G_OPTION_ARG_FILENAME, place, N_ ("Use this chart, which must fit the run"),    \
      N_ ("FILE")                                                                                  \
  }
#define RP_OVERWRITE_OPTION(place)                                                                 \
  {                                                                                                \
    "overwrite", 0, 0, G_OPTION_ARG_NONE, place, N_ ("Replace the file if it exists"), NULL        \
  }
#define RP_FOLDER_OPTION(place)                                                                    \
  {                                                                                                \
    "output", 'o', 0, G_OPTION_ARG_FILENAME, place, N_ ("The folder for the results"), N_ ("DIR")  \
  }

/* Runs the command that `argv` names. `media_families` ends with NULL. If it is NULL itself, a
 * command that needs FFmpeg is handed over to reprise-media. */
RpExit rp_cli_main (char **argv, const RpCommand *const *media_families);

/* What the window would show for these files and folders, for when there is no display. */
RpExit rp_cli_stand_in_for_window (const char *const *paths);

RpExit rp_cli_refuse_usage (GError **error, const char *complaint);
/* Whether an output is a folder that exists, or ends in a slash. */
gboolean rp_cli_names_folder (const char *output);

/* Scans if the index is empty, as it is after an update. */
gboolean rp_cli_fill_index (RpLibrary *library, GError **error);

/* Says which chart a zip stands for, if it has several. */
void rp_cli_note_other_charts (const char *path);

/* Opens a replay, and prints its notes. `chart` may be NULL. */
RpOpenedRun *rp_cli_open_run (const char *path, const char *chart, GError **error);
/* Sets the member "clear", to null if the outcome is unknown. */
void rp_cli_set_clear (json_object *object, RpOutcome outcome);
