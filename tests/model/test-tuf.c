#include "rp-test-cli.h"

#include "model/analysis/rp-tuf.h"
#include "model/replay/rp-edit-mark.h"
#include "util/rp-number.h"

/* The expected values are tuf.md's examples, or worked out from its formulas. */

static RpRun *
simulate (RpSimulatedPlayer player, const char *actions)
{
  const char *path = rp_test_home ("level.adofai");
  g_autofree char *text = rp_test_chart_text ("0, 0, 0, 90, 0, 0, 0, 0", actions);
  g_autoptr (RpChart) chart = rp_test_parse_chart (text, NULL);

  rp_test_write_text (path, text);
  player.level_path = path;
  return rp_simulate_run (chart, &player);
}

static const char *
save (const RpRun *run)
{
  rp_test_save_run (run, rp_test_home ("run.psprp"));
  return rp_test_home ("run.psprp");
}

static void
set_counts (RpRun *run, const guint *counts)
{
  RpScore score = { .era = RP_ERA_OLD, .has_counts = TRUE };

  for (RpTufCount i = 0; i < RP_N_TUF_COUNTS; i++)
    score.counts[rp_tuf_count_get_judgement (i)] = counts[i];

  rp_run_set_string (&run->meta.game_build, "r148");
  g_free (run->meta.judgement_list);
  run->meta.judgement_list = rp_score_to_list (&score);
}

static void
assert_scores (const RpRun *run, const char *base, const guint *counts, double score)
{
  g_autoptr (json_object) result = cli_json (0, "tuf", save (run), "--base", base, "--json");

  g_assert_cmpuint (json_object_array_length (rp_test_get (result, "/counts")), ==, 7);
  for (guint i = 0; i < RP_N_TUF_COUNTS; i++)
    rp_assert_near (rp_test_item_number (rp_test_get (result, "/counts"), i), counts[i], 0);
  rp_assert_near (rp_test_get_number (result, "/score"), score, 0.005);
}

static void
test_examples (void)
{
  static const guint plain_counts[] = { 0, 0, 12, 980, 8, 0, 0 };
  static const guint fast_counts[] = { 9, 6, 60, 1890, 40, 4, 0 };
  g_autoptr (RpRun) plain = simulate ((RpSimulatedPlayer){ 0 }, "");
  g_autoptr (RpRun) fast = NULL;

  set_counts (plain, plain_counts);
  assert_scores (plain, "100", plain_counts, 342.02);

  fast = simulate ((RpSimulatedPlayer){ .speed_trial = (float) 1.2 },
                   "{\"floor\": 5, \"eventType\": \"Hold\", \"duration\": 1}");
  set_counts (fast, fast_counts);
  rp_run_set_string (&fast->meta.hold_behavior, "NoHoldNeeded");
  assert_scores (fast, "500", fast_counts, 432.50);
}

static void
test_new_judgements_are_perfect (void)
{
  g_autoptr (RpRun) run = simulate ((RpSimulatedPlayer){ .sigma_ms = 20 },
                                    "{\"floor\": 7, \"eventType\": \"AutoPlayTiles\"}");

  g_assert_cmpuint (rp_score_for_run (run).counts[RP_JUDGEMENT_PERFECT], ==, 0);
  /* (14 - 2100 / (87.5 + 262.5)) × 1.1 = 8.8 */
  assert_scores (run, "87,5", (const guint[]){ 0, 0, 0, 8, 0, 0, 0 }, 87.5 * 8.8);
}

static void
test_factors (void)
{
  static const struct
  {
    guint misses;
    double speed;
    double score;
  } cases[] = {
    { 0, 0.99, 0 },    { 0, 1.05, 90.75 }, { 0, 1.1, 71.5 }, { 0, 1.49, 71.5 },
    { 0, 1.8, 94.6 },  { 0, 2.5, 110 },    { 2, 1, 100 },    { 3, 1, 90 },
    { 27, 1, 70.287 }, { 28, 1, 69.713 },  { 52, 1, 50 },    { 53, 1, 50 },
  };

  /* 630 tiles forgive two misses, and the accuracy earns nothing. */
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      RpTufPass pass = { { cases[i].misses, 0, 330, 300, 0, 0, 400 }, .speed = cases[i].speed };

      rp_assert_near (rp_tuf_pass_get_score (&pass, 100), cases[i].score, 0.001);
    }
}

static void
assert_is_no_clear (RpRun *taken, const char *reason)
{
  g_autoptr (RpRun) run = taken;
  g_auto (RpOutput) output = cli (1, "tuf", save (run), "--base", "100");

  rp_assert_contains (output.err, reason);
  g_assert_cmpstr (output.out, ==, "");
}

static void
test_no_clear (void)
{
  RpRun *edited = simulate ((RpSimulatedPlayer){ 0 }, "");
  RpRun *restarted = simulate ((RpSimulatedPlayer){ 0 }, "");

  rp_run_mark (edited, (const char *const[]){ "retitle", NULL }, "");
  assert_is_no_clear (edited, "edited");
  rp_run_set_checkpoints_used (restarted, 1);
  assert_is_no_clear (restarted, "checkpoint");
  assert_is_no_clear (simulate ((RpSimulatedPlayer){ .start_floor = 3 }, ""), "checkpoint");
  assert_is_no_clear (simulate ((RpSimulatedPlayer){ .no_fail = TRUE }, ""), "no-fail");
  assert_is_no_clear (simulate ((RpSimulatedPlayer){ .is_autoplay = TRUE }, ""), "Autoplay");
  assert_is_no_clear (simulate ((RpSimulatedPlayer){ .stop_floor = 5 }, ""), "did not reach");
}

static void
test_typed_numbers (void)
{
  static const struct
  {
    const char *text;
    double with_point;
    double with_comma;
  } cases[] = {
    { "250", 250, 250 },
    { " 12.5 ", 12.5, 12.5 },
    { "12,5", 12.5, 12.5 },
    { ".5", 0.5, 0.5 },
    { "7.", 7, 7 },
    { "0,125", 0.125, 0.125 },
    { "1,500", 1500, 1.5 },
    { "1.500", 1.5, 1500 },
    { "1500.125", 1500.125, 1500.125 },
    { "1,500.25", 1500.25, 1500.25 },
    { "1.500,25", 1500.25, 1500.25 },
    { "1,000,000", 1e6, 1e6 },
    { "11 000", 11000, 11000 },
    { "11\u202f000,5", 11000.5, 11000.5 },
    { "1’500", 1500, 1500 },
    { "１２５．５", 125.5, 125.5 },
    { "12。5", 12.5, 12.5 },
    { "", NAN, NAN },
    { ".", NAN, NAN },
    { "-5", NAN, NAN },
    { "12x", NAN, NAN },
    { "1 2", NAN, NAN },
    { "1.2.3", NAN, NAN },
    { "0x10", NAN, NAN },
    { "nan", NAN, NAN },
    { "\xff", NAN, NAN },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      double number;

      g_test_message ("case %u", i);
      rp_assert_near (rp_number_parse (cases[i].text, '.', &number) ? number : NAN,
                      cases[i].with_point, 0);
      rp_assert_near (rp_number_parse (cases[i].text, ',', &number) ? number : NAN,
                      cases[i].with_comma, 0);
    }
}

int
main (int argc, char **argv)
{
  rp_test_init (&argc, &argv);

  g_test_add_func ("/tuf/examples", test_examples);
  g_test_add_func ("/tuf/new-judgements-are-perfect", test_new_judgements_are_perfect);
  g_test_add_func ("/tuf/factors", test_factors);
  g_test_add_func ("/tuf/no-clear", test_no_clear);
  g_test_add_func ("/tuf/typed-numbers", test_typed_numbers);

  return g_test_run ();
}
