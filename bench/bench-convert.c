#include "rp-bench.h"

#include <math.h>

#define N_ROUNDS 5

#define MAKE_CLIPS                                                                                 \
  "ffmpeg -v error -f lavfi -i testsrc2=size=1280x720:rate=60:duration=5 -f lavfi -i sine=duration=5 -c:v libx264 -preset veryfast -c:a aac clip.mkv; mkdir in; for i in $(seq 40); do cp clip.mkv in/$i.mkv; done; sync"
#define SHELL_LOOP                                                                                 \
  "for f in in/*.mkv; do ffmpeg -nostdin -v error -i $f -c copy out/$(basename $f .mkv).mp4; done"
#define CONVERT "\"$1\" convert --to mp4 -o out in >/dev/null"

static double
time_rounds (const char *folder, const char *command)
{
  double seconds[N_ROUNDS];

  for (guint i = 0; i < N_ROUNDS; i++)
    {
      rp_bench_time_command (folder, "rm -rf out; mkdir out; sync");
      seconds[i] = rp_bench_time_command (folder, command);
    }

  return rp_bench_median (seconds, N_ROUNDS);
}

void
rp_bench_convert (void)
{
  g_autofree char *home = rp_bench_enter_home ("convert");
  double loop, ours;

  rp_bench_time_command (home, MAKE_CLIPS);
  loop = time_rounds (home, SHELL_LOOP);
  ours = time_rounds (home, CONVERT);

  rp_bench_report ("40 clips by a shell loop over ffmpeg -c copy", loop, "s", NAN);
  rp_bench_report ("The same by reprise-cli convert", ours, "s", NAN);
  rp_bench_report ("  against the loop", ours / loop, "×", 0.5);
}
