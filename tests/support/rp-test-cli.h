#pragma once

#include "rp-test.h"

typedef struct
{
  char *out;
  char *err;
} RpOutput;

void rp_output_clear (RpOutput *output);

/* These wait for the program, which must exit with `status`. */
RpOutput rp_test_finish (GSubprocess *process, int status);
/* `variable` is the environment variable that has the program's path. */
RpOutput rp_test_run (const char *variable, int status, const char *const *arguments);

/* Takes the output. */
json_object *rp_test_parse_output (RpOutput output);

#define cli(status, ...) rp_test_run ("RP_CLI", status, (const char *const[]){ __VA_ARGS__, NULL })
#define cli_succeeds(...) rp_output_clear ((RpOutput[]){ cli (0, __VA_ARGS__) })
#define cli_json(status, ...) rp_test_parse_output (cli (status, __VA_ARGS__))
#define cli_start(...)                                                                             \
  rp_test_spawn (g_getenv ("RP_CLI"), (const char *const[]){ __VA_ARGS__, NULL })

/* Runs in the test's home folder, where $RP_CLI is the command line and $RP_CACHE is Reprise's
 * cache. Returns its output on one line. */
char *rp_test_shell (const char *format, ...) G_GNUC_PRINTF (1, 2);
void rp_test_assert_evenly_spaced (const char *path, double rate, guint n_frames);

#define PROBE "ffprobe -v error -of default=nw=1:nk=1 "
#define shell rp_test_shell
#define shell_succeeds(...) g_free (shell (__VA_ARGS__))
#define ffmpeg(...) g_free (shell ("ffmpeg -v error " __VA_ARGS__))

#define assert_prints(expected, ...)                                                               \
  G_STMT_START                                                                                     \
  {                                                                                                \
    g_autofree char *printed_ = shell (__VA_ARGS__);                                               \
    g_assert_cmpstr (printed_, ==, expected);                                                      \
  }                                                                                                \
  G_STMT_END

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (RpOutput, rp_output_clear)
