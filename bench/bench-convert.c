#include "rp-bench.h"

#include <math.h>

#define N_ROUNDS 5

#define MAKE_CLIPS                                                                                 \
  "ffmpeg -v error -f lavfi -i testsrc2=size=1280x720:rate=60:duration=5 -f lavfi -i sine=duration=5 -c:v libx264 -preset veryfast -c:a aac clip.mkv; mkdir in; for i in $(seq 40); do cp clip.mkv in/$i.mkv; done; sync"
#define SHELL_LOOP                                                                                 \
  "for f in in/*.mkv; do ffmpeg -nostdin -v error -i $f -c copy out/$(basename $f .mkv).mp4; done"
#define CONVERT "\"$1\" convert --to mp4 -o out in >/dev/null"

/* Twenty minutes, made by repeating four seconds. */
#define MAKE_RECORDING                                                                             \
  "ffmpeg -v error -f lavfi -i testsrc2=size=1920x1080:rate=60:duration=4 -c:v libx264 -preset veryfast -g 120 -sc_threshold 0 part.mp4; ffmpeg -v error -f lavfi -i sine=duration=4.096:sample_rate=48000 -ac 2 part.aac; for i in $(seq 300); do cat part.aac; done >long.aac; ffmpeg -v error -stream_loop 299 -i part.mp4 -i long.aac -c copy -shortest long.mkv; sync"
#define ENCODE_MINUTE                                                                              \
  "ffmpeg -v error -ss 900.1 -i long.mkv -t 60 -c:v libx264 -preset veryfast -c:a aac encoded.mp4"
/* It starts just after a key frame, which leaves the most to encode. */
#define CUT_MINUTE "\"$1\" video cut long.mkv --from 15:00.1 --to 16:00.1 -o out/cut.mp4 >/dev/null"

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

void
rp_bench_cut (void)
{
  g_autofree char *home = rp_bench_enter_home ("cut");
  double encoding, ours;

  rp_bench_time_command (home, MAKE_RECORDING);
  encoding = rp_bench_time_command (home, ENCODE_MINUTE);
  ours = time_rounds (home, CUT_MINUTE);
  rp_bench_time_command (home, "rm long.mkv");

  rp_bench_report ("A minute of 1080p60, encoded by ffmpeg", encoding, "s", NAN);
  rp_bench_report ("The same by reprise-cli video cut", ours, "s", NAN);
  rp_bench_report ("  against encoding", ours / encoding, "×", 1.0 / 3);
}
