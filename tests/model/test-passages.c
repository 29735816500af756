#include "rp-test-cli.h"

#include "model/insight/rp-insight.h"
#include "model/replay/rp-practice-mark.h"

#define N_FLOORS 400
#define LAST_FLOOR (N_FLOORS - 1)
#define DAY_MS G_GINT64_CONSTANT (86400000)
/* 2026-09-21, at noon in UTC. */
#define FIRST_NOON_MS G_GINT64_CONSTANT (1789992000000)

/* Most tests need only where attempts begin and end, which is much quicker to make up than runs. */

typedef struct
{
  guint first_floor;
  guint last_floor;
  double chance; /* of dying in it */
} Planted;

typedef struct
{
  guint n_floors;
  double usual_chance; /* of dying anywhere else in the level */
  Planted planted[3];
} Level;

static double *
get_hazards (const Level *level)
{
  double *hazards = g_new (double, level->n_floors);
  double usual = 1 - pow (1 - level->usual_chance, 1.0 / level->n_floors);

  for (guint i = 0; i < level->n_floors; i++)
    hazards[i] = usual;
  for (const Planted *planted = level->planted;
       planted < level->planted + G_N_ELEMENTS (level->planted) && planted->chance > 0; planted++)
    for (guint i = planted->first_floor; i <= planted->last_floor; i++)
      hazards[i] =
        1 - pow (1 - planted->chance, 1.0 / (planted->last_floor + 1 - planted->first_floor));

  return hazards;
}

static void
add_life (RpInsight *insight, guint start, guint end, RpRunEndCause cause)
{
  RpLife life = { 0, start, end, cause, .died = rp_end_cause_is_death (cause) };

  g_array_append_val (insight->lives, life);
}

/* It is quit on reaching `quit`. `clumsiness` multiplies the hazards. */
static void
play (RpInsight *insight, const double *hazards, double clumsiness, guint start, guint quit,
      GRand *random)
{
  guint last = insight->floors->len - 1, end = start;
  double luck = g_rand_double (random), survival = 1;

  while (end < MIN (quit, last) && (survival *= 1 - clumsiness * hazards[end]) > luck)
    end++;

  add_life (insight, start, end,
            end == last   ? RP_END_FINISHED
            : end == quit ? RP_END_QUIT
                          : RP_END_NO_PRESS);
}

/* A third start somewhere in the level, and a fifth are quit unless they die first. */
static RpInsight *
make_history (const Level *level, guint n_attempts, guint32 seed)
{
  RpInsight *insight = rp_insight_new (NULL, level->n_floors);
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  g_autofree double *hazards = get_hazards (level);

  for (guint i = 0; i < n_attempts; i++)
    {
      guint start = i % 3 == 2 ? level->n_floors / 4 * g_rand_int_range (random, 1, 4) : 0;

      play (insight, hazards, 1, start,
            i % 5 == 4 ? start + g_rand_int_range (random, 1, 100) : G_MAXUINT, random);
    }

  rp_insight_finish (insight);
  return insight;
}

static const RpPassage *
get_passage (const RpInsight *insight, guint index)
{
  g_assert_cmpuint (index, <, insight->passages->len);
  return &g_array_index (insight->passages, RpPassage, index);
}

static gboolean
matches (const RpPassage *passage, const Planted *planted)
{
  int slack = 6 + (int) (planted->last_floor - planted->first_floor) / 3;

  return ABS ((int) passage->first_floor - (int) planted->first_floor) <= slack
         && ABS ((int) passage->last_floor - (int) planted->last_floor) <= slack;
}

/* Each level has its passages in order, the worst first. */
static void
test_planted (void)
{
  static const Level levels[] = {
    /* The later one kills far fewer attempts, because few get there. */
    { 400, 0.8, { { 350, 361, 0.7 }, { 60, 75, 0.35 } } },
    { 400, 0.5, { { 137, 137, 0.2 } } },
    { 400, 0.5, { { 200, 209, 0.6 }, { 240, 249, 0.3 } } },
    { 400, 0.5, { { 2, 12, 0.6 }, { 390, 398, 0.3 } } },
    { 3000, 0.6, { { 1000, 1199, 0.6 }, { 2400, 2420, 0.3 } } },
    { 60, 0.3, { { 20, 27, 0.5 } } },
  };

  for (guint i = 0; i < G_N_ELEMENTS (levels); i++)
    {
      guint n_planted = levels[i].planted[1].chance > 0 ? 2 : 1, n_right = 0;

      for (guint seed = 0; seed < 50; seed++)
        {
          g_autoptr (RpInsight) insight = make_history (&levels[i], 500, seed);
          gboolean is_right = insight->passages->len == n_planted;

          for (guint rank = 0; is_right && rank < n_planted; rank++)
            is_right = matches (get_passage (insight, rank), &levels[i].planted[rank]);
          for (guint rank = 0; !is_right && rank < insight->passages->len; rank++)
            g_test_message ("seed %u: %u..%u", seed, get_passage (insight, rank)->first_floor,
                            get_passage (insight, rank)->last_floor);
          n_right += is_right;
        }

      g_test_message ("level %u: %u of 50 right", i, n_right);
      g_assert_cmpuint (n_right, >=, 47);
    }
}

/* No floor of it has more than a few deaths, and the others lie anywhere. */
static void
test_spread_over_neighbours (void)
{
  for (guint seed = 0; seed < 100; seed++)
    {
      g_autoptr (GRand) random = g_rand_new_with_seed (seed);
      g_autoptr (RpInsight) insight = rp_insight_new (NULL, N_FLOORS);
      Planted planted = { .first_floor = 10 + 3 * seed, .last_floor = 27 + 3 * seed };

      for (guint i = 0; i < 193; i++)
        {
          guint elsewhere = g_rand_int_range (random, 1, LAST_FLOOR - 18);

          add_life (insight, 0,
                    i < 54 ? planted.first_floor + i % 18
                           : elsewhere + (elsewhere >= planted.first_floor ? 18 : 0),
                    RP_END_NO_PRESS);
        }

      rp_insight_finish (insight);
      g_assert_cmpuint (insight->passages->len, ==, 1);
      g_assert_true (matches (get_passage (insight, 0), &planted));
      g_assert_cmpuint (get_passage (insight, 0)->deaths, >=, 54);
    }
}

static void
test_nothing_planted (void)
{
  const guint sizes[] = { 12, 50, 193, 1000 };
  guint n_invented = 0;

  for (guint seed = 0; seed < 400; seed++)
    {
      g_autoptr (GRand) random = g_rand_new_with_seed (seed);
      Level level = { seed % 5 == 0 ? 1500 : N_FLOORS,
                      .usual_chance = g_rand_double_range (random, 0.3, 0.999) };
      guint n_attempts = sizes[seed % G_N_ELEMENTS (sizes)];
      g_autofree double *hazards = get_hazards (&level);
      g_autoptr (RpInsight) steady = make_history (&level, n_attempts, seed);
      g_autoptr (RpInsight) learning = rp_insight_new (NULL, level.n_floors);
      g_autoptr (RpInsight) even = rp_insight_new (NULL, level.n_floors);

      for (guint i = 0; i < n_attempts; i++)
        {
          play (learning, hazards, 2 - 1.6 * i / n_attempts, 0, G_MAXUINT, random);
          add_life (even, 0, g_rand_int_range (random, 1, (int) level.n_floors * 3 / 4),
                    RP_END_NO_PRESS);
        }

      rp_insight_finish (learning);
      rp_insight_finish (even);
      n_invented += steady->passages->len + learning->passages->len + even->passages->len;
    }

  g_assert_cmpuint (n_invented, ==, 0);
}

/* Where all attempts start on the first floor and none is quit, it is Clopper and Pearson's. */
static void
test_interval (void)
{
  RpChance some = rp_risks_get_survival ((RpRisk[]){ { 20, 9 }, { 11, 0 }, { 11, 6 } }, 3);
  RpChance all = rp_risks_get_survival ((RpRisk[]){ { 10, 0 } }, 1);

  rp_assert_near (some.estimate, 0.25, 1e-9);
  rp_assert_near (some.low, 0.0866, 0.003);
  rp_assert_near (some.high, 0.4910, 0.01);
  rp_assert_near (all.low, 0.6915, 0.003);
  rp_assert_near (all.high, 1, 0);
}

static void
test_clear_chance (void)
{
  static const struct
  {
    Level level;
    guint n_attempts;
  } cases[] = {
    { { N_FLOORS, .usual_chance = 0.2 }, 15 },
    { { N_FLOORS, .usual_chance = 0.7 }, 60 },
    { { N_FLOORS, 0.8, { { 50, 60, 0.6 }, { 320, 330, 0.7 } } }, 150 },
    { { N_FLOORS, 0.99, { { 150, 160, 0.5 } } }, 1000 },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree double *hazards = get_hazards (&cases[i].level);
      RpMoments estimates = { 0 }, widths = { 0 };
      double truth = 1;
      guint n_covered = 0;

      for (guint floor = 0; floor < LAST_FLOOR; floor++)
        truth *= 1 - hazards[floor];

      for (guint seed = 0; seed < 300; seed++)
        {
          g_autoptr (RpInsight) insight = make_history (&cases[i].level, cases[i].n_attempts, seed);
          const RpChance *chance = &insight->clear_chance;

          n_covered += chance->low <= truth && truth <= chance->high;
          rp_moments_add (&estimates, fmax (chance->estimate, 0));
          rp_moments_add (&widths, chance->high - chance->low);
        }

      g_test_message ("%.4f: estimated %.4f, covered in %u of 300", truth,
                      rp_moments_get_mean (&estimates), n_covered);
      g_assert_cmpuint (n_covered, >=, 279);
      rp_assert_near (rp_moments_get_mean (&estimates), truth, 0.1 * truth);
      /* An interval that is needlessly wide would cover it too. */
      g_assert_cmpfloat (rp_moments_get_mean (&widths), <, 6 * rp_moments_get_sigma (&estimates));
    }
}

static void
test_clear_chance_from_parts (void)
{
  g_autoptr (RpInsight) first_half = rp_insight_new (NULL, N_FLOORS);
  g_autoptr (RpInsight) both = rp_insight_new (NULL, N_FLOORS);

  /* The first 50 are too old to count. Then one in two passes floor 100. */
  for (guint i = 0; i < 150; i++)
    add_life (first_half, 0, i < 50 || i % 2 == 0 ? 100 : 200,
              i < 50 || i % 2 == 0 ? RP_END_OVERLOAD : RP_END_QUIT);
  rp_insight_merge (both, first_half);
  for (guint i = 0; i < 40; i++)
    add_life (both, 200, i % 4 == 0 ? LAST_FLOOR : 300,
              i % 4 == 0 ? RP_END_FINISHED : RP_END_TOO_LATE);

  rp_insight_finish (first_half);
  rp_insight_finish (both);
  g_assert_true (isnan (first_half->clear_chance.estimate));
  g_assert_cmpint (first_half->first_unpassed, ==, 200);
  rp_assert_near (both->clear_chance.estimate, 0.5 * 0.25, 1e-9);
}

/* The rest use whole runs. */

static RpChart *
make_straight_chart (const char *path)
{
  g_autoptr (GString) angles = g_string_new ("0");
  g_autofree char *text = NULL;

  for (guint i = 2; i < 120; i++)
    g_string_append (angles, ",0");
  text = rp_test_chart_text (angles->str, "{ \"floor\": 30, \"eventType\": \"Checkpoint\" }");
  if (path != NULL)
    rp_test_write_text (path, text);
  return rp_test_parse_chart (text, NULL);
}

static void
add_run (RpInsight *insight, RpRun *owned)
{
  g_autoptr (RpRun) run = owned;
  g_autoptr (RpAnalysis) analysis = rp_analysis_new_brief (run, insight->chart);
  g_autoptr (GArray) presses = rp_analysis_pair_keys (analysis);

  rp_insight_add (insight, analysis, presses);
}

static RpRun *
press_escape (RpRun *run)
{
  run->keys = g_renew (RpKeyEvent, run->keys, run->n_keys + 1);
  run->keys[run->n_keys] = (RpKeyEvent){ run->keys[run->n_keys - 1].song_time + 0.05, 27, TRUE };
  run->n_keys++;
  return run;
}

static RpRun *
mark_as_passed (RpRun *run)
{
  rp_run_set_string (&run->meta.mod_version, RP_RECORDER_NAME "1" RP_PASSED_PRACTICE_MARK);
  return run;
}

static void
test_stops_that_are_no_deaths (void)
{
  g_autoptr (RpChart) chart = make_straight_chart (NULL);
  g_autoptr (RpInsight) spared = rp_insight_new (chart, 0), walled = rp_insight_new (chart, 0);

  for (guint i = 0; i < 20; i++)
    {
      add_run (spared,
               press_escape (rp_simulate_run (chart, &(RpSimulatedPlayer){ .stop_floor = 20 })));
      add_run (spared, rp_simulate_run (
                         chart, &(RpSimulatedPlayer){ .start_floor = 50, .stop_floor = 80 }));
      add_run (spared,
               rp_simulate_run (chart, &(RpSimulatedPlayer){ .no_fail = TRUE, .stop_floor = 99 }));
      add_run (spared,
               mark_as_passed (rp_simulate_run (chart, &(RpSimulatedPlayer){ .stop_floor = 40 })));
      /* From a checkpoint, the game goes on to the level's end. */
      add_run (walled, rp_simulate_run (
                         chart, &(RpSimulatedPlayer){ .start_floor = 30, .stop_floor = 80 }));
    }

  rp_insight_finish (spared);
  rp_insight_finish (walled);
  g_assert_cmpuint (spared->n_deaths, ==, 0);
  g_assert_cmpuint (spared->passages->len, ==, 0);
  g_assert_cmpuint (get_passage (walled, 0)->first_floor, ==, 80);
  rp_assert_near (get_passage (walled, 0)->chance.estimate, 1, 0);
}

static void
test_only_clears (void)
{
  g_autoptr (RpChart) chart = make_straight_chart (NULL);
  g_autoptr (RpInsight) insight = rp_insight_new (chart, 0);

  add_run (insight, rp_simulate_run (chart, &(RpSimulatedPlayer){ 0 }));
  rp_insight_finish (insight);
  g_assert_true (isnan (insight->clear_chance.estimate) && isnan (insight->clear_chance.low));
}

static double
stumble (guint floor, guint key, GRand *random)
{
  return floor >= 70 && floor <= 73 ? 250 : 0;
}

static void
test_no_fail (void)
{
  g_autoptr (RpChart) chart = make_straight_chart (NULL);
  g_autoptr (RpInsight) often = rp_insight_new (chart, 0), twice = rp_insight_new (chart, 0);

  for (guint i = 0; i < 40; i++)
    {
      RpSimulatedPlayer player = { .no_fail = TRUE, .add_ms = i % 4 == 0 ? stumble : NULL };

      add_run (often, rp_simulate_run (chart, &player));
      if (i < 8)
        add_run (twice, rp_simulate_run (chart, &player));
    }

  rp_insight_finish (often);
  rp_insight_finish (twice);
  g_assert_cmpuint (get_passage (often, 0)->first_floor, ==, 70);
  g_assert_cmpuint (get_passage (often, 0)->deaths, ==, 10);
  g_assert_cmpuint (get_passage (often, 0)->stops, ==, 0);
  rp_assert_near (often->clear_chance.estimate, 0.75, 1e-9);
  g_assert_cmpuint (twice->passages->len, ==, 0);
}

static double
rush_with_one_key (guint floor, guint key, GRand *random)
{
  return floor >= 60 && floor <= 67 && key == 'J' ? -100 : 0;
}

static RpRun *
overload (RpRun *run)
{
  RpHit *last = &run->hits[run->n_hits - 1];

  last->error = -G_PI / 2;
  last->angle = last->target_angle + last->error;
  last->overload = 0.9F;
  run->meta.total_floor_count--;
  return run;
}

/* Three days of 30 attempts, of which 24, 12 and 0 overload in floors 60 to 67. */
static void
write_three_days (RpChart *chart)
{
  for (guint i = 0; i < 90; i++)
    {
      gboolean dies = i % 30 < 24 - i / 30 * 12;
      g_autofree char *name = g_strdup_printf ("in/%u.sprp", i);
      g_autoptr (RpRun) run = rp_simulate_run (
        chart, &(RpSimulatedPlayer){ .stop_floor = dies ? 61 + i % 8 : 0,
                                     .start_time = FIRST_NOON_MS + i / 30 * DAY_MS + i * 1000L,
                                     .add_ms = rush_with_one_key });

      rp_test_save_run (dies ? overload (run) : run, rp_test_home (name));
    }

  rp_test_simulate (
    chart, (RpSimulatedPlayer){ .speed_trial = 0.5, .start_time = FIRST_NOON_MS + 2 * DAY_MS },
    rp_test_home ("in/slow.sprp"));
}

static void
test_command (void)
{
  const char *path = rp_test_home ("in/main.adofai");
  g_autoptr (RpChart) chart = make_straight_chart (path);
  g_autoptr (json_object) report = NULL;
  g_auto (RpOutput) text = { 0 };
  double clear_seconds = chart->floors[119].entry_time - chart->floors[0].entry_time;

  write_three_days (chart);
  cli_succeeds ("index", rp_test_home ("in"));
  report = cli_json (0, "insight", path, "--json");

  g_assert_cmpuint (json_object_array_length (rp_test_get (report, "/passages")), ==, 1);
  g_assert_cmpfloat (rp_test_get_number (report, "/passages/0/first_floor"), ==, 60);
  g_assert_cmpfloat (rp_test_get_number (report, "/passages/0/last_floor"), ==, 67);
  g_assert_cmpfloat (rp_test_get_number (report, "/passages/0/stops"), ==, 36);
  g_assert_cmpfloat (rp_test_get_number (report, "/passages/0/causes/overload"), ==, 36);
  rp_assert_near (rp_test_get_number (report, "/passages/0/death_chance/estimate"), 0.4, 1e-9);
  g_assert_cmpstr (rp_test_get_string (report, "/passages/0/leaning"), ==, "early");
  g_assert_cmpfloat (rp_test_get_number (report, "/passages/0/key"), ==, 'J');
  g_assert_cmpstr (rp_test_get_string (report, "/passages/0/trend"), ==, "better");
  g_assert_cmpfloat (rp_test_get_number (report, "/passages/0/days/1/deaths"), ==, 12);
  rp_assert_near (rp_test_get_number (report, "/clear_chance/estimate"), 0.6, 1e-9);

  g_assert_cmpstr (rp_test_get_string (report, "/days/0/date"), ==, "2026-09-21");
  g_assert_cmpfloat (rp_test_get_number (report, "/days/0/new_bests"), ==, 9);
  g_assert_cmpfloat (rp_test_get_number (report, "/days/1/clears"), ==, 18);
  g_assert_cmpfloat (rp_test_get_number (report, "/days/2/attempts"), ==, 31);
  g_assert_cmpfloat (rp_test_get_number (report, "/days/2/new_bests"), ==, 0);
  rp_assert_near (rp_test_get_number (report, "/days/2/seconds"), 32 * clear_seconds, 1e-6);

  text = cli (0, "insight", path);
  rp_assert_contains (text.out, "40% · 36 of 90 attempts died here");
  rp_assert_contains (text.out, "You rush here");
  rp_assert_contains (text.out, "31 attempts · 33 min");
}

int
main (int argc, char **argv)
{
  g_setenv ("TZ", "UTC", TRUE);
  rp_test_init (&argc, &argv);

  g_test_add_func ("/passages/planted", test_planted);
  g_test_add_func ("/passages/spread-over-neighbours", test_spread_over_neighbours);
  g_test_add_func ("/passages/nothing-planted", test_nothing_planted);
  g_test_add_func ("/passages/interval", test_interval);
  g_test_add_func ("/passages/clear-chance", test_clear_chance);
  g_test_add_func ("/passages/clear-chance-from-parts", test_clear_chance_from_parts);
  g_test_add_func ("/passages/stops-that-are-no-deaths", test_stops_that_are_no_deaths);
  g_test_add_func ("/passages/only-clears", test_only_clears);
  g_test_add_func ("/passages/no-fail", test_no_fail);
  g_test_add_func ("/passages/command", test_command);

  return g_test_run ();
}
