#include "rp-test-cli.h"

#include "model/insight/rp-insight.h"

#define N_ATTEMPTS 300
#define N_FLOORS 400
#define HARD_FLOOR 137
#define DRIFT_FIRST 250
#define DRIFT_LAST 279
#define LATE_KEY 'F'
#define DAY_MS G_GINT64_CONSTANT (86400000)

static double
plant (guint floor, guint key, GRand *random)
{
  return (floor == HARD_FLOOR && g_rand_double (random) < 0.4 ? g_rand_boolean (random) ? 130 : -130
                                                              : 0)
         + (floor >= DRIFT_FIRST && floor <= DRIFT_LAST
              ? 20.0 * (floor - DRIFT_FIRST) / (DRIFT_LAST - DRIFT_FIRST)
              : 0)
         + (key == LATE_KEY ? 12 : 0);
}

/* Each day has a bias of its own, and two in three attempts stop somewhere. */
static RpSimulatedPlayer
plan (GRand *random, guint index, gboolean is_planted)
{
  guint stop = g_rand_double (random) < 0.67 ? g_rand_int_range (random, 1, N_FLOORS) : 0;

  if (is_planted && (stop == 0 || stop > HARD_FLOOR) && g_rand_double (random) < 0.25)
    stop = HARD_FLOOR;

  return (RpSimulatedPlayer){ .seed = g_rand_int (random),
                              .bias_ms = (is_planted ? 7 : 0) + g_rand_double_range (random, -4, 4),
                              .sigma_ms = g_rand_double_range (random, 14, 22),
                              .slip_rate = 0.02,
                              .stop_floor = stop,
                              .start_time = (20000 + index) * DAY_MS,
                              .add_ms = is_planted ? plant : NULL };
}

static void
add_run (RpInsight *insight, RpRun *owned)
{
  g_autoptr (RpRun) run = owned;
  g_autoptr (RpAnalysis) analysis = rp_analysis_new_brief (run, insight->chart);
  g_autoptr (GArray) presses = rp_analysis_pair_keys (analysis);

  rp_insight_add (insight, analysis, presses);
}

static void
test_planted (void)
{
  const char *path = rp_test_home ("in/main.adofai");
  g_autoptr (RpChart) chart = rp_test_compose_chart ("Planted", N_FLOORS, path);
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (json_object) report = NULL;
  guint n_reached = 0, n_stopped = 0;

  for (guint i = 0; i < N_ATTEMPTS; i++)
    {
      RpSimulatedPlayer player = plan (random, i, TRUE);
      g_autofree char *name = g_strdup_printf ("in/%u.sprp", i);

      n_reached += player.stop_floor == 0 || player.stop_floor >= HARD_FLOOR;
      n_stopped += player.stop_floor == HARD_FLOOR;
      rp_test_simulate (chart, player, rp_test_home (name));
    }

  cli_succeeds ("index", rp_test_home ("in"));
  shell_succeeds ("rm in/*.sprp");
  report = cli_json (0, "insight", path, "--json");
  g_test_message ("%s", json_object_to_json_string (rp_test_get (report, "/offset")));

  g_assert_cmpfloat (rp_test_get_number (report, "/runs"), ==, N_ATTEMPTS);
  g_assert_cmpfloat (rp_test_get_number (report, "/floors/137/attempts"), ==, n_reached);
  g_assert_cmpfloat (rp_test_get_number (report, "/floors/137/stops"), ==, n_stopped);
  g_assert_cmpfloat (rp_test_get_number (report, "/hard_floors/0/floor"), ==, HARD_FLOOR);
  g_assert_cmpfloat (rp_test_get_number (report, "/passages/0/first_floor"), ==, HARD_FLOOR);
  g_assert_cmpfloat (rp_test_get_number (report, "/passages/0/stops"), ==, n_stopped);
  rp_assert_near (rp_test_get_number (report, "/sections/0/last_floor"), DRIFT_LAST - 4, 8);
  rp_assert_near (rp_test_get_number (report, "/sections/1/first_floor"), HARD_FLOOR - 8, 8);

  g_assert_cmpfloat (rp_test_get_number (report, "/drifts/0/first_floor"), >=,
                     DRIFT_FIRST - RP_STRETCH_FLOORS);
  rp_assert_near (rp_test_get_number (report, "/drifts/0/last_floor"), DRIFT_LAST,
                  RP_STRETCH_FLOORS);
  g_assert_cmpfloat (rp_test_get_number (report, "/odd_keys/0/key"), ==, LATE_KEY);
  rp_assert_near (rp_test_get_number (report, "/odd_keys/0/lag_ms"), 12, 1.5);
  g_assert_cmpuint (json_object_array_length (rp_test_get (report, "/odd_keys")), ==, 1);
  g_assert_cmpfloat (rp_test_get_number (report, "/offset/low_ms"), >, 0);
  g_assert_cmpfloat (rp_test_get_number (report, "/matched_hits"), >,
                     0.99 * rp_test_get_number (report, "/pressed_hits"));
}

static void
test_offset (void)
{
  g_autoptr (RpChart) chart = rp_test_compose_chart ("Offset", N_FLOORS, NULL);
  g_autoptr (RpInsight) many = rp_insight_new (chart, 0), few = rp_insight_new (chart, 0),
                        single = rp_insight_new (chart, 0);

  for (guint i = 0; i < 60; i++)
    add_run (many,
             rp_simulate_run (chart, &(RpSimulatedPlayer){
                                       .seed = i, .bias_ms = i < 30 ? -20 : 7, .sigma_ms = 15 }));
  for (guint i = 0; i < 7; i++)
    add_run (few,
             rp_simulate_run (chart, &(RpSimulatedPlayer){
                                       .seed = i, .bias_ms = 20, .sigma_ms = 1, .stop_floor = 7 }));
  add_run (single, rp_simulate_run (chart, &(RpSimulatedPlayer){ .bias_ms = 20, .sigma_ms = 1 }));

  rp_insight_finish (many);
  rp_insight_finish (few);
  rp_insight_finish (single);
  g_assert_true (many->offset.is_advised && many->offset.low_ms < 7 && many->offset.high_ms > 7);
  rp_assert_near (many->offset.median_ms, 7, 1);
  g_assert_true (few->offset.low_ms > 0 && !few->offset.is_advised);
  g_assert_false (single->offset.is_advised);
}

static void
test_nothing_planted (void)
{
  g_autoptr (RpChart) chart = rp_test_compose_chart ("Planted", N_FLOORS, NULL);
  guint n_claims = 0;

  for (guint seed = 0; seed < 100; seed++)
    {
      g_autoptr (GRand) random = g_rand_new_with_seed (seed);
      g_autoptr (RpInsight) insight = rp_insight_new (chart, 0);

      for (guint i = 0; i < N_ATTEMPTS; i++)
        add_run (insight,
                 rp_simulate_run (chart, (RpSimulatedPlayer[]){ plan (random, i, FALSE) }));

      rp_insight_finish (insight);
      n_claims += insight->passages->len + insight->hard_floors->len + insight->drifts->len
                    + insight->odd_keys->len + insight->offset.is_advised
                  > 0;
    }

  g_test_message ("%u of 100 seeds claim something", n_claims);
  g_assert_cmpuint (n_claims, <=, 5);
}

/* The limits are those of printed tables. */
static void
test_distributions (void)
{
  rp_assert_near (rp_student_limit (0.05, 1), 12.706, 0.001);
  rp_assert_near (rp_student_limit (0.01, 4), 4.604, 0.001);
  rp_assert_near (rp_student_limit (0.01, 29), 2.756, 0.001);
  rp_assert_near (exp (rp_binomial_log_tail (9, 10, 0.5)), 11 / 1024.0, 0.0002);
}

static void
test_chatter (void)
{
  g_autoptr (RpChart) chart = rp_test_make_chart ("0, 0, 0", "");
  g_autoptr (RpInsight) insight = rp_insight_new (chart, 0);
  RpRun *run = rp_run_new ();
  const RpKeyEvent keys[] = { { 1, 'J', 1 },    { 1.004, 'J', 0 }, { 1.008, 'J', 1 },
                              { 1.01, 'F', 1 }, { 1.07, 'J', 0 },  { 1.09, 'F', 0 },
                              { 1.1, 'F', 1 } };

  run->keys = g_memdup2 (keys, sizeof keys);
  run->n_keys = G_N_ELEMENTS (keys);
  add_run (insight, run);
  rp_insight_finish (insight);

  g_assert_cmpuint (g_array_index (insight->keys, RpKeyInsight, 0).code, ==, 'F');
  g_assert_cmpuint (g_array_index (insight->keys, RpKeyInsight, 0).chatters, ==, 0);
  rp_assert_near (rp_moments_get_mean (&g_array_index (insight->keys, RpKeyInsight, 0).holds), 80,
                  1e-6);
  g_assert_cmpuint (g_array_index (insight->keys, RpKeyInsight, 1).chatters, ==, 1);
}

static void
test_like_with_like (void)
{
  const char *path = rp_test_home ("in/main.adofai");
  g_autoptr (RpChart) chart = rp_test_compose_chart ("Alike", 60, path);
  g_autoptr (json_object) usual = NULL, fast = NULL, official = NULL;
  g_auto (RpOutput) clears = { 0 };

  rp_test_simulate (chart, (RpSimulatedPlayer){ .seed = 1, .sigma_ms = 10, .stop_floor = 20 },
                    rp_test_home ("in/a.sprp"));
  rp_test_simulate (chart, (RpSimulatedPlayer){ .seed = 2, .sigma_ms = 10 },
                    rp_test_home ("in/b.sprp"));
  rp_test_simulate (
    chart, (RpSimulatedPlayer){ .seed = 3, .sigma_ms = 10, .start_floor = 30, .stop_floor = 40 },
    rp_test_home ("in/c.sprp"));
  rp_test_simulate (chart, (RpSimulatedPlayer){ .seed = 4, .sigma_ms = 10, .speed_trial = 1.2 },
                    rp_test_home ("in/d.sprp"));
  rp_test_simulate (
    chart, (RpSimulatedPlayer){ .seed = 5, .sigma_ms = 10, .as_official = TRUE, .stop_floor = 9 },
    rp_test_home ("in/e.sprp"));
  rp_test_copy (rp_test_home ("in/b.sprp"), rp_test_home ("in/backup/b.sprp"));
  cli_succeeds ("edit", rp_test_home ("in/b.sprp"), "--song", "x", "-o",
                rp_test_home ("in/edited.sprp"));
  cli_succeeds ("index", rp_test_home ("in"));

  usual = cli_json (0, "insight", path, "--json");
  g_assert_cmpfloat (rp_test_get_number (usual, "/runs"), ==, 3);
  g_assert_cmpfloat (rp_test_get_number (usual, "/floors/20/attempts"), ==, 2);
  g_assert_cmpfloat (rp_test_get_number (usual, "/floors/20/stops"), ==, 1);
  g_assert_cmpfloat (rp_test_get_number (usual, "/floors/25/attempts"), ==, 1);
  g_assert_cmpfloat (rp_test_get_number (usual, "/floors/35/attempts"), ==, 2);
  g_assert_cmpfloat (
    rp_json_get_int (
      json_object_array_get_idx (rp_test_get (usual, "/floors"), chart->n_floors - 1), "stops"),
    ==, 0);
  g_assert_cmpstr (rp_test_get_string (usual, "/best"), ==, rp_test_home ("in/b.sprp"));

  fast = cli_json (0, "insight", path, "--group", "1", "--json");
  g_assert_cmpfloat (rp_test_get_number (fast, "/runs"), ==, 1);
  clears = cli (0, "insight", rp_test_home ("in/d.sprp"));
  rp_assert_contains (clears.err, "FailSave");

  official = cli_json (0, "insight", "Alike", "--json");
  g_assert_cmpfloat (rp_test_get_number (official, "/floors/9/stops"), ==, 1);
  g_assert_null (rp_test_get (official, "/floors/3/mean_ms"));
}

static double
slip_once (guint floor, guint key, GRand *random)
{
  return floor == 12 ? 95 : 0;
}

static void
test_compare (void)
{
  const char *path = rp_test_home ("in/main.adofai"), *a = rp_test_home ("in/a.sprp"),
             *b = rp_test_home ("in/b.sprp");
  g_autoptr (RpChart) chart = NULL,
                      other = rp_test_compose_chart ("Other", 30, rp_test_home ("in/other.adofai"));
  g_autofree char *text =
    rp_test_chart_text ("0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0", "");
  g_autoptr (json_object) named = NULL, with_best = NULL;
  g_auto (RpOutput) refused = { 0 };

  rp_test_write_text (path, text);
  chart = rp_chart_load (path, NULL);
  rp_test_simulate (
    chart,
    (RpSimulatedPlayer){ .bias_ms = 3, .start_floor = 10, .stop_floor = 20, .add_ms = slip_once },
    a);
  rp_test_simulate (chart, (RpSimulatedPlayer){ .bias_ms = -4 }, b);
  rp_test_simulate (other, (RpSimulatedPlayer){ 0 }, rp_test_home ("in/c.sprp"));

  named = cli_json (0, "compare", a, b, "--chart", path, "--json");
  g_assert_cmpuint (json_object_array_length (rp_test_get (named, "/floors")), ==, 10);
  g_assert_cmpfloat (rp_test_get_number (named, "/floors/0/floor"), ==, 10);
  rp_assert_near (rp_test_get_number (named, "/floors/2/a_ms"), 98, 1e-3);
  rp_assert_near (rp_test_get_number (named, "/floors/2/b_ms"), -4, 1e-3);
  rp_assert_near (rp_test_get_number (named, "/floors/9/x_accuracy_gap"), -0.025, 1e-9);
  g_assert_cmpuint (json_object_array_length (rp_test_get (named, "/losses")), ==, 1);

  cli_succeeds ("index", rp_test_home ("in"));
  with_best = cli_json (0, "compare", a, "--json");
  g_assert_true (json_object_equal (named, with_best));
  refused = cli (1, "compare", a, rp_test_home ("in/c.sprp"));
  rp_assert_contains (refused.err, "different charts");

  shell_succeeds (
    "r() { \"$RP_CLI\" render in/a.sprp --size 320x180 --fps 2 --hide score \"$@\"; }; r -o plain.mkv; r -o again.mkv; r -o ghost.mkv --ghost in/b.sprp --queue; \"$RP_CLI\" queue run");
  assert_prints (
    "2",
    "for v in plain again ghost; do ffmpeg -v error -i $v.mkv -an -f md5 -; done | uniq | wc -l");
}

int
main (int argc, char **argv)
{
  rp_test_init (&argc, &argv);

  g_test_add_func ("/insight/planted", test_planted);
  g_test_add_func ("/insight/offset", test_offset);
  g_test_add_func ("/insight/nothing-planted", test_nothing_planted);
  g_test_add_func ("/insight/distributions", test_distributions);
  g_test_add_func ("/insight/chatter", test_chatter);
  g_test_add_func ("/insight/like-with-like", test_like_with_like);
  g_test_add_func ("/insight/compare", test_compare);

  return g_test_run ();
}
