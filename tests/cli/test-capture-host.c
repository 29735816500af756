#include "rp-test-cli.h"

#define RAW rp_test_home ("raw/capture.jsonl")
/* In the scripts, $0 is a whole capture. */
#define WRITE_ALL "cat \"$0\" > \"$REPRISE_RAW_PATH\""
#define WRITE_START "head -n 3 \"$0\" > \"$REPRISE_RAW_PATH\""
#define WRITE_REST "tail -n +4 \"$0\" >> \"$REPRISE_RAW_PATH\""
#define WAIT "while :; do sleep 0.05; done"

static GSubprocess *
start (const char *script)
{
  return cli_start ("trace", "capture", "--json", "--raw-path", RAW, "-o", rp_test_home ("out"),
                    "--", "sh", "-c", script, rp_test_data ("traces/capture.jsonl"));
}

static RpOutput
capture (const char *script, int status)
{
  g_autoptr (GSubprocess) process = start (script);

  return rp_test_finish (process, status);
}

static void
assert_published (RpOutput output)
{
  g_autoptr (json_object) report = rp_test_parse_output (output);

  cli_succeeds ("trace", "health", rp_test_get_string (report, "/traces/0"));
}

static void
assert_only_raw_stays (RpOutput owned_output, const char *message)
{
  g_auto (RpOutput) output = owned_output;

  rp_assert_contains (output.err, message);
  g_assert_true (g_file_test (RAW, G_FILE_TEST_EXISTS));
  assert_prints ("", "find . -name '*.cdt'");
}

/* Byte by byte, so that the rest stays in the pipe. */
static void
wait_for_message (GSubprocess *process, const char *part)
{
  g_autoptr (GString) text = g_string_new (NULL);
  char byte;

  while (strstr (text->str, part) == NULL)
    {
      g_assert_cmpint (
        g_input_stream_read (g_subprocess_get_stderr_pipe (process), &byte, 1, NULL, NULL), ==, 1);
      g_string_append_c (text, byte);
    }
}

static RpOutput
interrupt (const char *script, guint n_times, int status)
{
  g_autoptr (GSubprocess) process = start (script);

  wait_for_message (process, "Captured");
  for (guint i = 0; i < n_times; i++)
    {
      rp_test_interrupt (process);
      if (i + 1 < n_times)
        wait_for_message (process, "still here");
    }

  return rp_test_finish (process, status);
}

static void
test_program_ends (void)
{
  assert_published (capture ("echo chatter; " WRITE_ALL, 0));
}

static void
test_interrupt (void)
{
  if (rp_test_skip_on_windows ("Ctrl+C does not reach the host’s shell"))
    return;

  assert_published (
    interrupt ("trap '" WRITE_REST "; exit 130' INT; " WRITE_START "; " WAIT, 1, 0));
}

static void
test_cut (void)
{
  if (rp_test_skip_on_windows ("Ctrl+C does not reach the host’s shell"))
    return;

  assert_only_raw_stays (interrupt (WRITE_START "; " WAIT, 1, 1), "lifecycle");
}

static void
test_stubborn_program (void)
{
  if (rp_test_skip_on_windows ("Ctrl+C does not reach the host’s shell"))
    return;

  assert_only_raw_stays (interrupt ("trap 'echo still here' INT TERM; " WRITE_ALL "; " WAIT, 3, 1),
                         "signal 9");
}

static void
test_program_fails (void)
{
  assert_only_raw_stays (capture (WRITE_ALL "; exit 3", 1), "status 3");
}

static void
test_earlier_capture (void)
{
  g_auto (RpOutput) replaced = { 0 };

  rp_test_copy (rp_test_data ("traces/capture.jsonl"), RAW);
  assert_only_raw_stays (capture ("true", 1), "exists");

  replaced = cli (1, "trace", "capture", "--overwrite", "--raw-path", RAW, "-o",
                  rp_test_home ("out"), "--", "true");
  rp_assert_contains (replaced.err, "No such file");
  assert_prints ("", "find . -name '*.cdt'");
}

static void
test_usage (void)
{
  g_auto (RpOutput) no_raw = cli (2, "trace", "capture", "-o", rp_test_home ("out"), "--", "true");
  g_auto (RpOutput) no_program = cli (1, "trace", "capture", "--raw-path", RAW, "-o",
                                      rp_test_home ("out"), "--", "no-such-program");

  rp_assert_contains (no_raw.err, "--raw-path");
  rp_assert_contains (no_program.err, "no-such-program");
}

int
main (int argc, char **argv)
{
  rp_test_init (&argc, &argv);

  g_test_add_func ("/capture-host/program-ends", test_program_ends);
  g_test_add_func ("/capture-host/interrupt", test_interrupt);
  g_test_add_func ("/capture-host/cut", test_cut);
  g_test_add_func ("/capture-host/stubborn-program", test_stubborn_program);
  g_test_add_func ("/capture-host/program-fails", test_program_fails);
  g_test_add_func ("/capture-host/earlier-capture", test_earlier_capture);
  g_test_add_func ("/capture-host/usage", test_usage);

  return g_test_run ();
}
