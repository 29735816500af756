/* sh.exe runs the host's shell from under Wine, so that the same tests serve both systems. Paths on
 * drive Z: become the host's. The output arrives when the shell has ended. */

#include <fcntl.h>
#include <glib/gstdio.h>
#include <io.h>
#include <windows.h>

#include "rp-test-system.h"

typedef LONG (WINAPI *SpawnFunc) (char *const *argv, int waits);

static gboolean
translate_cb (const GMatchInfo *match, GString *result, gpointer data)
{
  g_autofree char *path = g_match_info_fetch (match, 0);
  g_autofree char *translated = rp_test_dup_host_path (path);

  g_string_append (result, translated);
  return FALSE;
}

/* A path is a whole argument or value, or stands in quotes, or ends with its word. */
static void
add_translated (GStrvBuilder *command, const char *text)
{
  g_autoptr (GRegex) paths = g_regex_new (
    "^(\\w+=)?\\KZ:.*|(?<=')(file:)?\\KZ:[^']*|(?<=\")Z:[^\"]*|\\bZ:[^\\s;]*", 0, 0, NULL);
  g_autofree char *translated =
    g_regex_replace_eval (paths, text, -1, 0, 0, translate_cb, NULL, NULL);

  g_strv_builder_add (command, translated);
}

static void
add_variables (GStrvBuilder *command)
{
  g_auto (GStrv) variables = g_get_environ ();

  for (char **variable = variables; *variable != NULL; variable++)
    if (g_regex_match_simple ("^(HOME|TZ|LOCPATH|RP_CACHE|(XDG|LC|GST|REPRISE)_\\w+)=", *variable,
                              0, 0))
      add_translated (command, *variable);

  g_strv_builder_add (command, "RP_CLI=" RP_BUILD_ROOT "/tests/support/reprise-cli");
}

/* Wine's pipes do not reach the host's programs, so a file stands in for each. */
static char *
add_output (GStrvBuilder *command)
{
  char *path;

  g_close (g_file_open_tmp (NULL, &path, NULL), NULL);
  add_translated (command, path);
  return path;
}

static void
pass_on (const char *path, FILE *stream)
{
  g_autofree char *bytes = NULL;
  gsize size = 0;

  g_file_get_contents (path, &bytes, &size, NULL);
  _setmode (_fileno (stream), _O_BINARY);
  fwrite (bytes, 1, size, stream);
  g_unlink (path);
}

int
main (void)
{
  SpawnFunc spawn = (gpointer) GetProcAddress (GetModuleHandleA ("ntdll"), "__wine_unix_spawnvp");
  g_auto (GStrv) arguments = g_win32_get_command_line ();
  g_autoptr (GStrvBuilder) command = g_strv_builder_new ();
  g_autofree char *out = NULL, *err = NULL;
  g_auto (GStrv) argv = NULL;
  int status;

  g_strv_builder_add_many (command, "sh", "-c", "exec >\"$0\" 2>\"$1\"; shift; exec env \"$@\"",
                           NULL);
  out = add_output (command);
  err = add_output (command);
  add_variables (command);
  g_strv_builder_add (command, "sh");
  for (guint i = 1; arguments[i] != NULL; i++)
    add_translated (command, arguments[i]);

  argv = g_strv_builder_end (command);
  status = spawn (argv, TRUE);
  pass_on (err, stderr);
  pass_on (out, stdout);
  return status;
}
