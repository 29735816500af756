#include "rp-test-cli.h"

void
rp_output_clear (RpOutput *output)
{
  g_free (output->out);
  g_free (output->err);
}

RpOutput
rp_test_finish (GSubprocess *process, int status)
{
  RpOutput output;

  g_assert_true (
    g_subprocess_communicate_utf8 (process, NULL, NULL, &output.out, &output.err, NULL));
  if (g_subprocess_get_exit_status (process) != status)
    g_error ("exit status %d, not %d: %s", g_subprocess_get_exit_status (process), status,
             output.err);

  return output;
}

RpOutput
rp_test_run (const char *variable, int status, const char *const *arguments)
{
  g_autoptr (GSubprocess) process = rp_test_spawn (g_getenv (variable), arguments);

  return rp_test_finish (process, status);
}

json_object *
rp_test_parse_output (RpOutput output)
{
  json_object *value = json_tokener_parse (output.out);

  g_assert_nonnull (value);
  rp_output_clear (&output);
  return value;
}

char *
rp_test_shell (const char *format, ...)
{
  g_autoptr (GSubprocess) process = NULL;
  g_autofree char *command = NULL;
  g_auto (RpOutput) output = { 0 };
  va_list arguments;

  va_start (arguments, format);
  command = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  process = rp_test_spawn (
    "sh", (const char *const[]){ "-ec", "mkdir -p ~; cd ~; eval \"$0\"", command, NULL });
  output = rp_test_finish (process, 0);
  return g_strdelimit (g_strchomp (g_steal_pointer (&output.out)), "\n", ' ');
}

void
rp_test_assert_evenly_spaced (const char *path, double rate, guint n_frames)
{
  g_autofree char *text = shell (PROBE "-select_streams v -show_entries frame=pts_time %s", path);
  g_auto (GStrv) times = g_strsplit (text, " ", -1);

  g_assert_cmpuint (g_strv_length (times), ==, n_frames);
  for (guint i = 0; i < n_frames; i++)
    rp_assert_near (g_ascii_strtod (times[i], NULL) - g_ascii_strtod (times[0], NULL), i / rate,
                    2e-6);
}
