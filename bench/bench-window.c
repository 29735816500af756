#include "rp-bench.h"

#include <math.h>

#define MAX_STALL_MS 50
#define N_ROUNDS 3

static double
get (json_object *row, const char *key)
{
  return json_object_get_double (json_object_object_get (row, key));
}

/* The driver is a program of its own, so that this one stays small and loads no GTK. */
static json_object *
drive_once (const char *home)
{
  g_autofree char *path = g_build_filename (home, "window.json", NULL);

  rp_bench_time_command (home, "rm -rf config; find . -name queue.json -delete;"
                               " \"$1\" index attempts >/dev/null;"
                               " \"$1\" trace record run.sprp -o a.cdt --overwrite >/dev/null;"
                               " '" RP_WINDOW_DRIVER "' >window.json");
  return json_object_from_file (path);
}

/* Returns the first round's row, with the medians of all rounds in it. */
static json_object *
take_medians (const GPtrArray *rounds, gsize position)
{
  static const char *const keys[] = { "frame",      "shown",    "processor", "stall",
                                      "wall_stall", "painting", "peak_mb" };
  json_object *row = json_object_array_get_idx (rounds->pdata[0], position);

  for (guint i = 0; i < G_N_ELEMENTS (keys); i++)
    {
      double values[N_ROUNDS];

      for (guint round = 0; round < N_ROUNDS; round++)
        values[round] = get (json_object_array_get_idx (rounds->pdata[round], position), keys[i]);
      rp_json_set_number (row, keys[i], rp_bench_median (values, N_ROUNDS));
    }

  return row;
}

static json_object *
drive (const char *name, guint scale)
{
  g_autofree char *home = rp_bench_enter_inputs (name, scale, NULL);
  g_autoptr (GPtrArray) rounds = g_ptr_array_new_with_free_func (rp_json_free);

  rp_bench_add_attempts (home, scale);
  rp_bench_add_video (home, scale);
  while (rounds->len < N_ROUNDS)
    g_ptr_array_add (rounds, drive_once (home));

  for (gsize i = 0; i < json_object_array_length (rounds->pdata[0]); i++)
    {
      json_object *row = take_medians (rounds, i);

      rp_json_set_number (row, "reading",
                          rp_bench_time_reading (home, rp_json_get_text (row, "files")));
    }

  return g_ptr_array_steal_index (rounds, 0);
}

static void
print_time (json_object *row)
{
  printf (" %.0f ms, %.1f× |", 1000 * get (row, "shown"),
          get (row, "shown") / (get (row, "frame") + get (row, "reading")));
}

void
rp_bench_window (void)
{
  g_autoptr (json_object) usual_rows = drive ("usual", 1);
  g_autoptr (json_object) large_rows = drive ("large", RP_BENCH_LARGE);
  double worst_growth = 0, worst_stall = 0, worst_wall_stall = 0, worst_painting = 0;

  puts ("| Action | Usual | Large | Its processor time and memory | Growth"
        " | Stall: usual, large | By the clock | Painting |\n|---|---|---|---|---|---|---|---|");
  for (gsize i = 0; i < json_object_array_length (usual_rows); i++)
    {
      json_object *usual = json_object_array_get_idx (usual_rows, i);
      json_object *large = json_object_array_get_idx (large_rows, i);
      double growth = get (large, "shown") / get (usual, "shown");
      double wall_stall = fmax (get (usual, "wall_stall"), get (large, "wall_stall"));
      double painting = fmax (get (usual, "painting"), get (large, "painting"));

      printf ("| %s |", rp_json_get_text (usual, "name"));
      print_time (usual);
      print_time (large);
      printf (" %.0f ms, %.0f MB | %.1f× | %.0f, %.0f ms | %.0f ms | %.0f ms |\n",
              1000 * get (large, "processor"), get (large, "peak_mb"), growth,
              1000 * get (usual, "stall"), 1000 * get (large, "stall"), 1000 * wall_stall,
              1000 * painting);

      worst_growth = fmax (worst_growth, growth);
      worst_stall = fmax (worst_stall, fmax (get (usual, "stall"), get (large, "stall")));
      worst_wall_stall = fmax (worst_wall_stall, wall_stall);
      worst_painting = fmax (worst_painting, painting);
    }

  rp_bench_report ("The worst growth for ten times the input", worst_growth, "×",
                   RP_BENCH_MAX_GROWTH);
  rp_bench_report ("The longest stall, in processor time", 1000 * worst_stall, "ms", MAX_STALL_MS);
  rp_bench_report ("  by the clock", 1000 * worst_wall_stall, "ms", MAX_STALL_MS);
  rp_bench_report ("The longest painting of a frame", 1000 * worst_painting, "ms", NAN);
}
