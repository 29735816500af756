#include "rp-bench.h"

#include <math.h>

#include "model/simulate/rp-composer.h"
#include "util/rp-json.h"

#define N_ROUNDS 21
#define REAL_CHART RP_SOURCE_ROOT "/../shared/fixtures/charts/voids-blossom.adofai"

static void
compare_with_json_c (void)
{
  g_autofree char *text = NULL;
  double ours[N_ROUNDS], theirs[N_ROUNDS];

  if (!g_file_get_contents (REAL_CHART, &text, NULL, NULL))
    {
      puts ("  Skipped the comparison with json-c: it needs ../shared/fixtures/charts.");
      return;
    }

  for (guint i = 0; i < N_ROUNDS; i++)
    {
      g_autoptr (json_object) tree = NULL;
      g_autoptr (RpChart) chart = NULL;
      double start = rp_bench_now ();

      chart = rp_chart_load (REAL_CHART, NULL);
      ours[i] = rp_bench_now () - start;

      /* From memory, past the byte order mark. */
      start = rp_bench_now ();
      tree = json_tokener_parse (strchr (text, '{'));
      theirs[i] = rp_bench_now () - start;

      g_assert_true (chart != NULL && tree != NULL);
    }

  rp_bench_report ("voids-blossom: json-c's parse alone", 1000 * rp_bench_median (theirs, N_ROUNDS),
                   "ms", NAN);
  rp_bench_report ("voids-blossom: read, parse, time, place and hash",
                   1000 * rp_bench_median (ours, N_ROUNDS), "ms", NAN);
  rp_bench_report ("  against json-c",
                   rp_bench_median (ours, N_ROUNDS) / rp_bench_median (theirs, N_ROUNDS), "×",
                   0.333);
}

static double
measure_floor (guint n_floors)
{
  const RpComposition composition = { "Long", "Benchmark", NULL, 1, 180, n_floors, 2 };
  g_autoptr (GBytes) text = rp_compose_chart (&composition);
  g_autofree char *name = g_strdup_printf ("A floor of a chart with %u", n_floors);
  double seconds[N_ROUNDS];
  double per_floor;

  for (guint i = 0; i < N_ROUNDS; i++)
    {
      double start = rp_bench_now ();
      g_autoptr (RpChart) chart = rp_chart_parse (text, NULL);

      seconds[i] = rp_bench_now () - start;
      g_assert_cmpuint (chart->n_floors, ==, n_floors);
    }

  per_floor = rp_bench_median (seconds, N_ROUNDS) / n_floors;
  rp_bench_report (name, per_floor * 1e9, "ns", NAN);
  return per_floor;
}

void
rp_bench_chart (void)
{
  double small, large;

  compare_with_json_c ();
  small = measure_floor (10000);
  measure_floor (100000);
  large = measure_floor (1000000);
  rp_bench_report ("  a million against ten thousand", large / small, "×", 2);
}
