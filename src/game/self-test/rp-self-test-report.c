#include "game/self-test/rp-self-test-private.h"

#include <glib/gi18n.h>

#include "game/link/rp-doctor.h"
#include "util/rp-file.h"

#define REPORT_NAME "Self-Test.txt"

static const struct
{
  const char *name;
  const char *assumption;
} steps[RP_N_STEPS] = {
  { "files", "The game's assemblies have every member that the hook needs" },
  { "link",
    "The game loads the hook (on Linux, by the launch option), and Unity's player asks it for Mono's functions" },
  { "attach", "Unity opens the game's code through the wrapped function, and runs the woven code" },
  { "load", "The game opens a custom level on request, builds our floors and starts it" },
  { "play", "Each hit leads to the next floor, and the game judges it as Reprise does" },
  { "midway", "The game starts on the floor that it is given" },
  { "speed", "The game plays at the speed that it is given" },
  { "record", "The recorder sees each hit and the level's end" },
  { "frames", "The game's window and sound can be captured, one fixed step at a time" },
  { "camera", "The game's cameras can draw into a texture of ours" },
  { "save", "The save is where Reprise looks for it, and playbacks leave it as it is" },
};

/* Paths are the only personal data that an error can hold. */
static char *
dup_detail (const GError *error)
{
  if (error == NULL)
    return NULL;

  return strpbrk (error->message, "/\\") == NULL
           ? g_strdup (error->message)
           : g_strdup_printf ("%s %d", g_quark_to_string (error->domain), error->code);
}

static void
append_log (GString *text, const char *game_folder, const char *name)
{
  g_autofree char *path = rp_game_folder_dup_hook_path (game_folder, name);
  g_autoptr (GBytes) log = rp_file_read (path, (gsize) 2 * RP_LOG_SIZE, NULL);

  if (log != NULL)
    g_string_append_len (text, g_bytes_get_data (log, NULL), (gssize) g_bytes_get_size (log));
}

static json_object *
describe_step (RpStep step, const RpStepResult *result, GString *text)
{
  const char *word = !result->was_tried ? "skipped" : result->error != NULL ? "failed" : "passed";
  g_autofree char *detail = dup_detail (result->error);
  json_object *object = json_object_new_object ();

  rp_json_set_string (object, "result", word);
  rp_json_set_string (object, "detail", detail);
  g_string_append_printf (text, "%-8s%s\n", steps[step].name, word);
  if (detail != NULL)
    g_string_append_printf (text, "  assumed: %s\n  seen: %s\n", steps[step].assumption, detail);

  return object;
}

json_object *
rp_self_test_report (const RpStepResult results[RP_N_STEPS], json_object *doctor,
                     const char *game_folder, GError **error)
{
  g_autofree char *data = rp_library_dup_data_dir (RP_LIBRARY_PLAYER);
  g_autofree char *path = g_build_filename (data, REPORT_NAME, NULL);
  g_autofree char *files = doctor != NULL ? rp_doctor_format (doctor) : g_strdup ("");
  g_autoptr (json_object) outcome = json_object_new_object ();
  json_object *described = json_object_new_object ();
  GString *text = g_string_new ("Reprise self-test\n\n");
  g_autoptr (GBytes) report = NULL;
  gboolean has_passed = TRUE;

  for (RpStep step = 0; step < RP_N_STEPS; step++)
    {
      json_object_object_add (described, steps[step].name,
                              describe_step (step, &results[step], text));
      has_passed &= results[step].was_tried && results[step].error == NULL;
    }

  rp_json_set_boolean (outcome, "passed", has_passed);
  rp_json_set_string (outcome, "report", path);
  json_object_object_add (outcome, "steps", described);

  g_string_append_printf (text, "\n%s\n\nThe hook's log:\n", files);
  append_log (text, game_folder, RP_OLD_LOG_FILE);
  append_log (text, game_folder, RP_LOG_FILE);
  report = g_string_free_to_bytes (text);

  return rp_file_make_directory (data, error) && rp_file_publish (path, report, TRUE, error)
           ? g_steal_pointer (&outcome)
           : NULL;
}

char *
rp_self_test_summarize (json_object *outcome)
{
  g_autoptr (GString) failed = g_string_new (NULL);

  if (rp_json_get_boolean (outcome, "passed"))
    return g_strdup (_ ("Every step passed"));

  json_object_object_foreach (json_object_object_get (outcome, "steps"), name, step)
  {
    if (g_str_equal (rp_json_get_text (step, "result"), "failed"))
      g_string_append_printf (failed, "%s%s", failed->len > 0 ? ", " : "", name);
  }

  /* Translators: %s is a list of the self-test's steps, whose names stay in English. */
  return g_strdup_printf (_ ("Failed steps: %s"), failed->str);
}
