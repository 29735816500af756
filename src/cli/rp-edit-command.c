#include "cli/rp-cli.h"

#include <glib/gi18n.h>

#include "app/edit/rp-edits.h"
#include "cli/rp-output.h"
#include "model/edit/rp-privacy.h"
#include "model/edit/rp-replay-save.h"
#include "model/replay/rp-edit-mark.h"
#include "model/replay/rp-keys.h"
#include "util/rp-error.h"
#include "util/rp-text.h"

static struct
{
  char *chart;
  char *output;
  char *keep;
  char *export_audio;
  gboolean overwrite;
  gboolean replace;
  gboolean show_private;
  RpEdit *edits;
  guint n_edits;
} options;

static gboolean
parse_keys (const char *text, RpEdit *edit)
{
  /* The first key may be "=" itself. */
  const char *sign = *text != '\0' ? strchr (text + 1, '=') : NULL;
  g_autofree char *from = sign != NULL ? g_strndup (text, sign - text) : NULL;

  return sign != NULL && (edit->first = rp_key_parse (from)) != 0
         && (edit->second = rp_key_parse (sign + 1)) != 0;
}

static gboolean
parse_value (const char *text, RpEdit *edit)
{
  switch (edit->kind)
    {
    case RP_EDIT_TRIM:
      return rp_text_parse_range (text, &edit->first, &edit->second);
    case RP_EDIT_REMOVE_KEY:
      return (edit->first = rp_key_parse (text)) != 0;
    case RP_EDIT_RELABEL_KEY:
      return parse_keys (text, edit);
    case RP_EDIT_SHIFT_AUDIO:
      return rp_text_parse_int (text, G_MININT, G_MAXINT, &edit->first);
    default:
      edit->text = g_intern_string (text);
      return TRUE;
    }
}

static gboolean add_edit (const char *name, const char *text, gpointer data, GError **error);

#define VALUE(name, description, placeholder)                                                      \
  {                                                                                                \
    name, 0, G_OPTION_FLAG_FILENAME, G_OPTION_ARG_CALLBACK, add_edit, description, placeholder     \
  }
#define SWITCH(name, description)                                                                  \
  {                                                                                                \
    name, 0, G_OPTION_FLAG_NO_ARG, G_OPTION_ARG_CALLBACK, add_edit, description, NULL              \
  }

static const GOptionEntry entries[] = {
  RP_CHART_OPTION (&options.chart),
  RP_OVERWRITE_OPTION (&options.overwrite),
  { "output", 'o', 0, G_OPTION_ARG_FILENAME, &options.output,
    N_ ("The new replay, or a folder for it"), N_ ("OUT") },
  { "replace", 0, 0, G_OPTION_ARG_NONE, &options.replace,
    N_ ("Take the original’s place, and send it to the trash"), NULL },
  { "show-private", 0, 0, G_OPTION_ARG_NONE, &options.show_private,
    N_ ("List what the replay tells about its player"), NULL },
  { "keep", 0, 0, G_OPTION_ARG_FILENAME, &options.keep,
    N_ ("What --anonymize should leave in, such as keys,cursor"), N_ ("LIST") },
  { "export-audio", 0, 0, G_OPTION_ARG_FILENAME, &options.export_audio,
    N_ ("Save the keyboard audio as WAV"), N_ ("FILE") },
  /* One for each RpEditKind, in its order. */
  VALUE ("floors", N_ ("Keep from standing on A to landing on B, counted from 0"), N_ ("A..B")),
  VALUE ("song", N_ ("Change the title"), N_ ("TEXT")),
  VALUE ("artist", N_ ("Change the artist"), N_ ("TEXT")),
  VALUE ("chart-path", N_ ("Write a moved chart’s path into the replay"), N_ ("FILE")),
  VALUE ("remove-key", N_ ("Remove a key’s presses, by its name or code"), N_ ("KEY")),
  VALUE ("relabel-key", N_ ("Show one key as another"), N_ ("KEY=KEY")),
  SWITCH ("mute-audio", N_ ("Mute the keyboard audio")),
  SWITCH ("unmute-audio", N_ ("Unmute it")),
  VALUE ("shift-audio", N_ ("Have it heard later, or sooner if negative"), N_ ("MS")),
  SWITCH ("remove-audio", N_ ("Remove it")),
  SWITCH ("anonymize", N_ ("Remove all that --show-private lists")),
  G_OPTION_ENTRY_NULL,
};

static gboolean
add_edit (const char *name, const char *text, gpointer data, GError **error)
{
  const GOptionEntry *entry = entries;
  RpEdit edit = { 0 };

  for (; !g_str_equal (entry->long_name, name + strlen ("--")); entry++)
    edit.kind += entry->arg == G_OPTION_ARG_CALLBACK;

  if (!parse_value (text, &edit))
    return rp_fail (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, _ ("%s takes %s, not “%s”"),
                    name, _ (entry->arg_description), text);

  options.edits = g_renew (RpEdit, options.edits, options.n_edits + 1);
  options.edits[options.n_edits++] = edit;
  return TRUE;
}

static RpExit
show_private (const RpAnalysis *analysis, gboolean json)
{
  g_autoptr (json_object) object = json_object_new_object ();
  g_autoptr (RpTable) table = rp_table_new ("lll");

  for (RpPersonalData what = 0; what < RP_N_PERSONAL_DATA; what++)
    {
      g_autofree char *text = rp_personal_data_describe (what, analysis);

      rp_json_set_string (object, rp_personal_data_names[what], text);
      rp_table_add (table, rp_personal_data_names[what]);
      rp_table_add (table, rp_personal_data_get_label (what));
      rp_table_add (table, text != NULL ? text : _ ("None"));
    }

  rp_print_table_result (json, object, table);
  return RP_EXIT_DONE;
}

static char *
save (const RpRevision *revision, const RpRun *original, GStrvBuilder *notes, GError **error)
{
  g_autofree char *output = options.replace ? NULL : g_canonicalize_filename (options.output, NULL);
  g_autofree char *in_folder = output != NULL && rp_cli_names_folder (options.output)
                                 ? rp_revision_suggest_path (revision, output)
                                 : NULL;
  g_autoptr (RpSavedRun) saved =
    rp_edits_save (RP_LIBRARY_PLAYER, original, revision, in_folder != NULL ? in_folder : output,
                   options.overwrite, error);

  if (saved != NULL && saved->note != NULL)
    g_strv_builder_add (notes, saved->note);

  return saved != NULL ? g_steal_pointer (&saved->path) : NULL;
}

static void
print_result (const RpRevision *revision, const char *path, GStrv notes, gboolean json)
{
  g_autoptr (json_object) object = json_object_new_object ();
  g_autofree char *id = rp_run_dup_id (revision->analysis->run);
  g_auto (GStrv) edits = rp_run_dup_edits (revision->analysis->run);

  rp_print_notes (notes);

  rp_json_set_string (object, "output", path);
  rp_json_set_string (object, "id", id);
  rp_json_set_strv (object, "edits", edits);
  rp_json_set_strv (object, "notes", notes);

  if (json)
    rp_print_json (object);
  else if (path != NULL)
    rp_print_line ("%s", path);
}

static const char *
check_usage (guint *kept)
{
  gboolean saves = options.output != NULL || options.replace;

  if (!rp_text_parse_flags (options.keep != NULL ? options.keep : "", rp_personal_data_names, kept))
    return _ ("What can be kept is device, path, mods, microphone, cursor, keys, times and extra");
  if (options.show_private)
    return saves || options.n_edits > 0
             ? _ ("--show-private only looks; give the edits to another command")
             : NULL;
  if (options.output != NULL && options.replace)
    return _ ("Choose either -o or --replace");
  if (options.n_edits == 0 && (saves || options.export_audio == NULL))
    return _ ("Give at least one edit");
  if (!saves && options.export_audio == NULL)
    return _ ("Give -o with a file or a folder");

  return NULL;
}

static RpExit
command_edit (const RpInvocation *invocation, GError **error)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_autoptr (RpRevision) original = NULL;
  g_autoptr (RpRevision) revision = NULL;
  g_autoptr (RpOpenedRun) run = NULL;
  g_autofree char *path = NULL;
  g_auto (GStrv) notes = NULL;
  guint kept;
  const char *complaint = check_usage (&kept);

  if (complaint != NULL)
    return rp_cli_refuse_usage (error, complaint);

  run = rp_cli_open_run (invocation->arguments[0], options.chart, error);
  if (run == NULL)
    return RP_EXIT_FAILED;
  if (options.show_private)
    return show_private (run->analysis, invocation->json);

  for (guint i = 0; i < options.n_edits; i++)
    if (options.edits[i].kind == RP_EDIT_ANONYMIZE)
      options.edits[i].first = (int) kept;

  /* The audio is exported as it is in the file, so that it can be removed in the same breath. */
  original = rp_revision_new (run->analysis, run->path, run->chart_path);
  revision = rp_edits_apply (original, options.edits, options.n_edits, builder, error);
  if (revision == NULL
      || (options.export_audio != NULL
          && !rp_revision_export_audio (original, options.export_audio, options.overwrite, error)))
    return RP_EXIT_FAILED;

  if ((options.output != NULL || options.replace)
      && (path = save (revision, run->analysis->run, builder, error)) == NULL)
    return RP_EXIT_FAILED;

  notes = g_strv_builder_end (builder);
  print_result (revision, path, notes, invocation->json);
  return RP_EXIT_DONE;
}

const RpCommand rp_edit_commands[] = {
  { "edit", command_edit, entries, NULL },
  { 0 },
};
