#include "config.h"

#include "cli/rp-cli.h"

#include <glib/gi18n.h>

#include "model/edit/rp-edit.h"
#include "trace/rp-trace-diff.h"
#include "trace/rp-trace-inspect.h"

#define MEMBER(name) offsetof (RpInvocation, name)

/* Text is read as a file name, which GOption does not convert from the locale. */
static const struct
{
  RpOptions needs;
  const char *name;
  char letter;
  GOptionArg type;
  gsize offset;
  const char *description;
  const char *placeholder;
} options[] = {
  { 0, "json", 0, G_OPTION_ARG_NONE, MEMBER (json), N_ ("Print one JSON value"), NULL },
  { RP_OPTION_CSV, "csv", 0, G_OPTION_ARG_NONE, MEMBER (csv), N_ ("Print CSV"), NULL },
  { RP_OPTION_CHART, "chart", 0, G_OPTION_ARG_FILENAME, MEMBER (chart),
    N_ ("Use this chart, which must fit the run"), N_ ("FILE") },
  { RP_OPTION_FORGET, "forget", 0, G_OPTION_ARG_NONE, MEMBER (forget),
    N_ ("Drop the folders from the library; files and tags stay"), NULL },
  { RP_OPTION_SORT, "sort", 0, G_OPTION_ARG_FILENAME, MEMBER (sort),
    N_ ("Sort by date (the default), song, xacc, ur, progress, mean, tags or favourite"),
    N_ ("COLUMN") },
  { RP_OPTION_SORT, "reverse", 0, G_OPTION_ARG_NONE, MEMBER (reverse),
    N_ ("Reverse the order, which has the newest or best first"), NULL },
  { RP_OPTION_OVERWRITE, "overwrite", 0, G_OPTION_ARG_NONE, MEMBER (overwrite),
    N_ ("Replace the file if it exists"), NULL },
  { RP_OPTION_VIDEO, "to", 0, G_OPTION_ARG_FILENAME, MEMBER (format),
    N_ ("mp4, mkv, webm or mov; for replays, sprp or psprp"), N_ ("FORMAT") },
  { RP_OPTION_FOLDER, "output", 'o', G_OPTION_ARG_FILENAME, MEMBER (output),
    N_ ("The folder for the results"), N_ ("DIR") },
  { RP_OPTION_RENDER, "output", 'o', G_OPTION_ARG_FILENAME, MEMBER (output),
    N_ ("The video, or a folder for it"), N_ ("OUT") },
  { RP_OPTION_VIDEO, "queue", 0, G_OPTION_ARG_NONE, MEMBER (queue),
    N_ ("Only add the work to the queue"), NULL },
  { RP_OPTION_EDIT, "output", 'o', G_OPTION_ARG_FILENAME, MEMBER (output),
    N_ ("The new replay, or a folder for it"), N_ ("OUT") },
  { RP_OPTION_EDIT, "replace", 0, G_OPTION_ARG_NONE, MEMBER (replace),
    N_ ("Take the original’s place, and send it to the trash"), NULL },
  { RP_OPTION_EDIT, "show-private", 0, G_OPTION_ARG_NONE, MEMBER (show_private),
    N_ ("List what the replay tells about its player"), NULL },
  { RP_OPTION_EDIT, "keep", 0, G_OPTION_ARG_FILENAME, MEMBER (keep),
    N_ ("What --anonymize should leave in, such as keys,cursor"), N_ ("LIST") },
  { RP_OPTION_EDIT, "export-audio", 0, G_OPTION_ARG_FILENAME, MEMBER (export_audio),
    N_ ("Save the keyboard audio as WAV"), N_ ("FILE") },
  { RP_OPTION_STRIP, "output", 'o', G_OPTION_ARG_FILENAME, MEMBER (output), N_ ("The new chart"),
    N_ ("OUT") },
  { RP_OPTION_STRIP, "remove", 0, G_OPTION_ARG_FILENAME, MEMBER (remove),
    N_ ("Switches and presets, such as visual,zoom=250"), N_ ("LIST") },
  { RP_OPTION_STRIP, "save-preset", 0, G_OPTION_ARG_FILENAME, MEMBER (preset),
    N_ ("Keep the list under this name"), N_ ("NAME") },
  { RP_OPTION_STRIP, "overwrite-source", 0, G_OPTION_ARG_NONE, MEMBER (replace),
    N_ ("Write over CHART itself"), NULL },
  { RP_OPTION_REMOVE, "remove", 0, G_OPTION_ARG_FILENAME, MEMBER (remove),
    N_ ("The effects that the game removes, or none; by default those of the preferences"),
    N_ ("LIST") },
  { RP_OPTION_GAME, "game", 0, G_OPTION_ARG_FILENAME, MEMBER (game),
    N_ ("The game’s folder, if it is not in Steam"), N_ ("DIR") },
  { RP_OPTION_LAUNCH, "launch", 0, G_OPTION_ARG_NONE, MEMBER (launch),
    N_ ("Start the game through Steam"), NULL },
  { RP_OPTION_PLAY, "from", 0, G_OPTION_ARG_INT, MEMBER (from_floor),
    N_ ("Start on this floor, counted from 0"), N_ ("FLOOR") },
  { RP_OPTION_PLAY, "editor", 0, G_OPTION_ARG_NONE, MEMBER (editor),
    N_ ("Play in the game’s editor"), NULL },
  { RP_OPTION_PLAY, "verify", 0, G_OPTION_ARG_NONE, MEMBER (verify),
    N_ ("Capture the playback, and compare it with the replay"), NULL },
  { RP_OPTION_GROUP, "group", 0, G_OPTION_ARG_INT, MEMBER (group),
    N_ ("Which speed and mode, counted from 0; by default the most played"), "N" },
  { RP_OPTION_RENDER, "ghost", 0, G_OPTION_ARG_FILENAME, MEMBER (ghost),
    N_ ("Show another run of the chart beside this one"), N_ ("RUN") },
  { RP_OPTION_TRACE, "output", 'o', G_OPTION_ARG_FILENAME, MEMBER (output), N_ ("The trace"),
    N_ ("OUT") },
  { RP_OPTION_REPORT, "json-out", 0, G_OPTION_ARG_FILENAME, MEMBER (json_out),
    N_ ("Also save the report as JSON"), N_ ("FILE") },
  { RP_OPTION_WINDOW, "tick-start", 0, G_OPTION_ARG_INT64, MEMBER (window.first),
    N_ ("The first tick to look at"), "N" },
  { RP_OPTION_WINDOW, "tick-end", 0, G_OPTION_ARG_INT64, MEMBER (window.last),
    N_ ("The last tick to look at"), "N" },
  { RP_OPTION_BISECT, "window-before", 0, G_OPTION_ARG_INT, MEMBER (window_before),
    N_ ("Ticks before the first bad one, by default 12"), "N" },
  { RP_OPTION_BISECT, "window-after", 0, G_OPTION_ARG_INT, MEMBER (window_after),
    N_ ("Ticks after it, by default 6"), "N" },
  { RP_OPTION_TICK, "tick", 0, G_OPTION_ARG_INT64, MEMBER (tick), N_ ("The tick"), "N" },
  { RP_OPTION_TICKS, "ticks", 0, G_OPTION_ARG_FILENAME, MEMBER (ticks),
    N_ ("Only these ticks: A..B, A.., ..B or N"), N_ ("RANGE") },
  { RP_OPTION_LIMIT, "limit", 0, G_OPTION_ARG_INT64, MEMBER (limit),
    N_ ("The most rows to give, by default 256"), "N" },
  { RP_OPTION_RAW_PATH, "raw-path", 0, G_OPTION_ARG_FILENAME, MEMBER (raw_path),
    N_ ("The raw file that the command writes"), N_ ("FILE") },
  { RP_OPTION_RAW, "keep-raw", 0, G_OPTION_ARG_NONE, MEMBER (keep_raw),
    N_ ("Keep the raw file, which is the default"), NULL },
  { RP_OPTION_RAW, "delete-raw", 0, G_OPTION_ARG_NONE, MEMBER (delete_raw),
    N_ ("Delete the raw file once its bundles are published"), NULL },
  { RP_OPTION_ONCE, "once", 0, G_OPTION_ARG_NONE, MEMBER (once),
    N_ ("Only collect the runs that are waiting"), NULL },
};

void
rp_invocation_init (RpInvocation *self)
{
  *self = (RpInvocation){ .edits = g_array_new (FALSE, FALSE, sizeof (RpEdit)),
                          .group = -1,
                          .window_before = RP_BISECT_BEFORE,
                          .window_after = RP_BISECT_AFTER,
                          .limit = RP_QUERY_DEFAULT_LIMIT,
                          .tick = G_MININT64,
                          .window = RP_ALL_TICKS,
                          .render = rp_default_render_options };
}

void
rp_invocation_clear (RpInvocation *self)
{
  for (guint i = 0; i < G_N_ELEMENTS (options); i++)
    if (options[i].type == G_OPTION_ARG_FILENAME)
      g_clear_pointer (&G_STRUCT_MEMBER (char *, self, options[i].offset), g_free);

  g_strfreev (self->arguments);
  g_array_unref (self->edits);
}

static void
add_entry (GOptionContext *context, GOptionEntry entry)
{
  g_option_context_add_main_entries (context, (const GOptionEntry[]){ entry, G_OPTION_ENTRY_NULL },
                                     GETTEXT_PACKAGE);
}

GOptionContext *
rp_invocation_make_context (RpInvocation *self, RpOptions taken, const char *arguments)
{
  GOptionContext *context = g_option_context_new (NULL);

  g_option_context_set_main_group (context, g_option_group_new (NULL, NULL, NULL, self, NULL));
  g_option_context_set_translation_domain (context, GETTEXT_PACKAGE);

  for (guint i = 0; i < G_N_ELEMENTS (options); i++)
    if ((options[i].needs & taken) == options[i].needs)
      add_entry (context, (GOptionEntry){ options[i].name, options[i].letter, 0, options[i].type,
                                          G_STRUCT_MEMBER_P (self, options[i].offset),
                                          options[i].description, options[i].placeholder });

  if (taken & RP_OPTION_EDIT)
    g_option_context_add_main_entries (context, rp_edit_entries, GETTEXT_PACKAGE);
  if (taken & RP_OPTION_RENDER)
    g_option_context_add_main_entries (context, rp_render_entries, GETTEXT_PACKAGE);
  add_entry (context, (GOptionEntry){ G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY,
                                      &self->arguments, NULL, arguments });

  return context;
}

RpExit
rp_cli_refuse_usage (GError **error, const char *complaint)
{
  g_set_error_literal (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED, complaint);
  return RP_EXIT_USAGE;
}

gboolean
rp_cli_names_folder (const char *output)
{
  return g_str_has_suffix (output, "/") || g_file_test (output, G_FILE_TEST_IS_DIR);
}
