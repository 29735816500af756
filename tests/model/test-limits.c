/* Each input is just past a limit, and must be refused by name within the caps. */

#include "rp-test-cli.h"

#ifdef __SANITIZE_ADDRESS__
#define CAPS "ulimit -t 60; export ASAN_OPTIONS=$ASAN_OPTIONS:hard_rss_limit_mb=2000"
#else
#define CAPS "ulimit -t 10; ulimit -d $memory"
#endif

#define MIB "1048576"
#define SETTINGS "\"settings\":{\"bpm\":100}"
#define WITH_ITERATIONS(bytes)                                                                     \
  "cp run.sprp a; printf '" bytes "' | dd of=a bs=1 seek=5 conv=notrunc"

typedef struct
{
  const char *name;
  const char *make;
  const char *command;
  const char *refusal;
} Case;

static const Case cases[] = {
  { "replay-stored", "truncate -s $((64 * " MIB " + 1)) a", "info a", "limit of 64" },
  { "replay-decoded", "head -c $((64 * " MIB " + 1)) /dev/zero | gzip -1 >a", "info a", "64 MiB" },
  { "few-iterations", WITH_ITERATIONS ("\\347\\003\\0\\0"), "info a", "999 key iterations" },
  { "many-iterations", WITH_ITERATIONS ("\\101\\102\\017\\0"), "info a", "1000001 key iterations" },
  { "chart-size", "truncate -s $((1024 * " MIB " + 1)) a", "chart info a", "limit of 1" },
  { "path-floors",
    "(printf '{" SETTINGS
    ",\"pathData\":\"'; head -c 10000000 /dev/zero | tr '\\0' R; echo '\"}') >a",
    "chart info a", "limit of 10 million" },
  { "angle-floors",
    "(echo '{" SETTINGS ",\"angleData\":['; yes 0, | head -n 10000000; echo ']}') >a",
    "chart info a", "limit of 10 million" },
  { "nesting", "(echo '{\"x\":'; yes [ | head -n 64) >a", "chart info a", "limit of 64" },
  { "width", ":", "render run.sprp -o a.mp4 --size 7681x4320", "limit of 7680x4320" },
  { "height", ":", "render run.sprp -o a.mp4 --size 7680x4321", "limit of 7680x4320" },
  { "frame-rate", ":", "render run.sprp -o a.mp4 --fps 240001/1000", "limit of 240" },
  { "converted-size", "ffmpeg -v error -f lavfi -i color=s=7682x16:d=0.1 a.mkv",
    "convert --to webm -o out a.mkv", "limit of 7680×4320" },
  { "trace-line", "truncate -s $((256 * " MIB " + 1)) a", "trace finalize a -o out",
    "limit of 256 MiB" },
  /* Both sizes in the header of the first chunk. */
  { "trace-block",
    "$RP_CLI trace record run.sprp --chart basic.adofai -o a.cdt; "
    "printf '\\1\\0\\0\\020\\1\\0\\0\\020' | dd of=a.cdt bs=1 seek=43 conv=notrunc",
    "trace tick a.cdt 0", "limit of 256 MiB" },
};

static void
test_refusal (gconstpointer data)
{
  const Case *test = data;
  g_autofree char *said = NULL;

  rp_test_copy (rp_test_data ("replays/clear-r150.sprp"), rp_test_home ("run.sprp"));
  rp_test_copy (rp_test_data ("replays/charts/basic.adofai"), rp_test_home ("basic.adofai"));
  shell_succeeds ("(%s) 2>log", test->make);

  /* On Windows, a buffer that grows is copied, so it stands twice for a moment. */
  said = shell ("memory=%d; " CAPS "; $RP_CLI %s 2>&1 && exit 1 || test $? -le 2",
                rp_process_is_on_windows ? 1100000 : 700000, test->command);
  rp_assert_contains (said, test->refusal);
}

int
main (int argc, char **argv)
{
  rp_test_init (&argc, &argv);

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *path = g_strconcat ("/limits/", cases[i].name, NULL);

      g_test_add_data_func (path, &cases[i], test_refusal);
    }

  return g_test_run ();
}
