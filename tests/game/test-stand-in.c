#include "rp-test-game.h"

/* The stand-in by itself, so that what the hook's tests rely on is known to be there. */

/* The last press may be polled once more after the clear, which would leave the level. */
#define PLAY_AND_STAY "async true;when died quit;when cleared hold-time true;play %s"

#define STRAIGHT "0, 0, 0, 0, 0, 0"
#define EVENT(floor, type, keys) "{'floor': " #floor ", 'eventType': '" type "', " keys "},"
#define CHECKPOINT EVENT (2, "Checkpoint", "")
#define HOLD EVENT (2, "Hold", "'duration': 1")
#define MULTI_TAP EVENT (3, "Multitap", "'taps': 3")
#define FREE_ROAM EVENT (2, "FreeRoam", "'duration': 12, 'size': [4, 4], 'outTime': 4")

/* In `script`, lines that start with > are said to the game, with @ for the chart's path. Any other
 * is a start, and then after a | a part, of a line that the game must say next. */
typedef struct
{
  const char *name;
  const char *angles; /* of a chart at 120 BPM, where the windows end at 83, 125 and 167 ms */
  const char *actions;
  const char *script;
  const char *variant; /* NULL for r148 */
  const char *switches;
} Scenario;

/* clang-format off */
static const Scenario scenarios[] = {
  { "judgement/r148", STRAIGHT, "",
    .script = ">async true;errors 80 -90 130 0 -175 0 175 0;play @\nhit 0 Perfect\nhit 1 EarlyPerfect\n"
    "hit 2 VeryLate\nhit 4 TooEarly\nhit 5 TooLate\nhit 5 TooLate\ndied 5" },
  { "judgement/r149", STRAIGHT, "",
    .script = ">async true;errors 0 -40 40;play @\ncleared [0,0,0,2,2,2,0,0,0,0,0,0,0,0,0,0]", "r149" },
  { "judgement/r150", STRAIGHT, "",
    .script = ">async true;errors 0 -40 40;play @\ncleared [0,0,0,2,2,2,0,0,0,0,0,0,0,0,0,0]", "r150" },
  { "judgement/scale-margin", STRAIGHT, EVENT (3, "ScaleMargin", "'scale': 50"),
    .script = ">async true;errors 50;play @\nhit 1 Perfect\nhit 2 LatePerfect\ncleared" },
  { "judgement/overload", STRAIGHT, "", .script = ">early 2 3;play @\nhit 2 FailOverload\ndied 2" },
  { "judgement/perfects-only", STRAIGHT, "",
    .script = ">async true;limit PerfectsOnly;errors -140 0 0;play @\ncleared [0,3,0,6,0,0,0,0,0,0,0,0]" },
  { "judgement/no-fail", STRAIGHT, "",
    .script = ">no-fail true;miss 2;play @\nmarked 2\nhit 2 FailMiss\ncleared [0,0,0,5,0,0,0,0,1," },
  { "judgement/swallowed", STRAIGHT, "", .script = ">swallow 1000;play @\ndied 0\n>totals\ntotals [0,0,0,0,0,0,0," },

  { "floor/midspin", "0, 0, 90, 999, 0, 0", "",
    .script = ">play @\nhit 3 Midspin\ncleared [0,0,0,0,5,0,0,0,0,0,0,0,0,0,1,0]\n>state\nstate|keyTimes=0", "r150" },
  { "floor/hold", STRAIGHT, HOLD EVENT (3, "Hold", "'duration': 0"),
    .script = ">at 2 state;play @\nstate|holding=True\ncleared [0,0,0,6," },
  { "floor/hold-released-early", STRAIGHT, HOLD, .script = ">early 2;play @\ndied 2" },
  { "floor/start-on-a-hold", STRAIGHT, HOLD, .script = ">robot false;from 2;when prompt tap Space;play @\nhit 2 Perfect\ndied 3" },
  { "floor/pause", STRAIGHT, EVENT (2, "Pause", "'duration': 2"),
    .script = ">at 2 state;play @\nstate|responsive=False\ncleared [0,0,0,6,\n>times\ntimes| 0 0.5 2 2.5 " },
  { "floor/auto", STRAIGHT, EVENT (2, "AutoPlayTiles", "'enabled': 'Enabled'") EVENT (4, "AutoPlayTiles", "'enabled': false"),
    .script = ">play @\nhit 0 Perfect\nhit 1 Auto\nhit 2 Auto\ncleared [0,0,0,4,0,0,0,0,0,0,2,0]" },
  { "floor/multi-tap", STRAIGHT, MULTI_TAP, .script = ">play @\nmulti-tap 2 1\nmulti-tap 2 2\nhit 2 \ncleared [0,0,0,6," },
  { "floor/multi-tap-once", STRAIGHT, MULTI_TAP, .script = ">multi-taps HitOnce;when multi-tap quit;play @\ncleared" },
  { "floor/three-planets", STRAIGHT, EVENT (1, "MultiPlanet", "'planets': 3"),
    .script = ">at 2 state;play @\nstate|planet=2\ncleared [0,0,0,6," },
  { "floor/free-roam", STRAIGHT, FREE_ROAM,
    .script = ">at 2 state;play @\nstate|gameworld=False\nroamed 2 1 0\nroamed 2 2 0\nroamed 2 3 0\n"
    "hit 2 Perfect\ncleared [0,0,0,6,0,0,0,0,0,0,0,0]\n>state\nstate|section=1" },

  { "start/sequence", STRAIGHT, "", .script = ">play @\nclosing\nscene scnGame\nloaded scnGame\nprompt\nopened\nstarted 0 1 Normal" },
  { "start/speed-without-the-mode", STRAIGHT, "", .script = ">speed 1.5;from 3;play @\nstarted 3 1.5\ncleared [0,0,0,3," },
  { "start/speed-trial-zeroes-the-floor", STRAIGHT, "", .script = ">trial 1.5;from 3;play @\nstarted 0 1.5\ncleared" },
  { "start/practice", STRAIGHT, "", .script = ">practice 2 2 0.9;play @\nstarted 2 0.9\ncleared [0,0,0,2,|best=False\n>state\nstate|used=1" },
  { "start/totals-remain", STRAIGHT, CHECKPOINT, .script = ">play @\ncleared\n>from 4;play @\nstarted 4\ncleared [0,0,0,4," },
  { "start/restart-keeps-the-scene", STRAIGHT, CHECKPOINT,
    .script = ">miss 4;play @\ndied 4\n>miss -1;when scene quit;tap Space\nprompt\nstarted 2\ncleared [0,0,0,6,\n>state\nstate|used=1" },
  { "start/restart-from-the-menu", STRAIGHT, CHECKPOINT,
    .script = ">play @\ncleared\n>restart\nstarted 2\ncleared\n>restart all\nstarted 0" },
  { "start/saved-progress", STRAIGHT, CHECKPOINT,
    .script = ">miss 4;official 1-X\ndied 4\n>menu\nmenu scnLevelSelect\n>miss -1;from 5;official 1-X\nstarted 2\ncleared [0,0,0,6," },
  { "start/official-scene-reloads", STRAIGHT, "", .script = ">miss 2;official 1-X\ndied\n>tap Space\nscene 1-X" },

  { "scene/request-in-an-opening-wipe", STRAIGHT, "", .script = ">when opening menu;play @\nlost-request scnCLS\ncleared" },
  { "scene/request-in-a-closing-wipe", STRAIGHT, "", .script = ">when closing menu;when loaded quit;play @\nmenu scnCLS" },
  { "scene/failed-load", STRAIGHT, "", .script = ">play @.missing\nload-failed\nmenu scnCLS" },
  { "scene/destroyed-objects", STRAIGHT, "",
    .script = ">edit @\nloaded\n>official 1-X\nloaded 1-X\n>objects\nobjects game=destroyed editor=destroyed lm=live official=True" },
  { "scene/editor-instance-cleared", STRAIGHT, "", .script = ">edit @\nloaded\n>menu\nmenu\n>objects\nobjects|editor=null",
    "r150", "editor-instance-cleared" },

  { "editor/play", STRAIGHT, "",
    .script = ">difficulty Strict;edit @\nloaded scnEditor\n>select 2;play-in-editor 0.5\nstarted 2 0.5 Normal\ncleared [0,0,0,4,\n"
    ">stop-in-editor;play-in-editor 1\nstarted 2 1 Normal" },
  { "editor/backup", STRAIGHT, "", .script = ">fps 5;edit @\nloaded\n>change-level\nbacked-up", "rdfile-in-tools" },

  { "save/waits", STRAIGHT, "",
    .script = ">hold-time true;change-setting 3;state;disk\nstate|saveWaiting=True\n>when saved disk;hold-time false\nsaved\ndisk volume=3" },
  { "save/clear", STRAIGHT, "", .script = ">play @\ncleared\nsaved\n>disk;steam\ndisk achievements=1;attempts=1;best\nsteam achievements=1 seconds=0" },
  { "save/no-achievements", STRAIGHT, "", .script = ">play @\ncleared\n>steam\nsteam achievements=1", "no-achievements" },
  { "save/statistics", STRAIGHT, "", .script = ">play @\ncleared\n>fps 1\nuploaded\n>steam\nsteam|pending=0 " },

  { "switch/planet-before-controller", STRAIGHT, "", .script = ">fps 30;play @\ncleared [0,0,0,0,6,", "r149-hit-tick", "planet-before-controller" },
  { "switch/conductor-last", STRAIGHT, "", .script = ">fps 30;play @\ncleared [0,0,0,0,6,", "r150", "conductor-last small-handles" },
  { "switch/no-hook-callback", STRAIGHT, "", .script = ">async true;play @\ncleared [0,0,0,0,6,", "no-hook-callback", "other-open-function" },
};
/* clang-format on */

static RpStandIn *
start (const char *variant, const char *switches)
{
  RpStandIn *game;

  rp_stand_in_set_up (rp_test_home ("game"), variant);
  rp_stand_in_set_switches (rp_test_home ("game"), switches);
  game = rp_stand_in_start (rp_test_home ("game"));
  rp_stand_in_expect (game, "menu");
  rp_stand_in_say (game, "robot true");
  return game;
}

static void
test_scenario (gconstpointer data)
{
  const Scenario *scenario = data;
  g_autoptr (RpStandIn) game = start (scenario->variant != NULL ? scenario->variant : "r148",
                                      scenario->switches != NULL ? scenario->switches : "");
  g_autofree char *text = g_strdup_printf (
    "{'angleData': [%s], 'settings': {'version': 15, 'bpm': 120}, 'actions': [%s]}",
    scenario->angles, scenario->actions);
  const char *chart = rp_test_home ("game/Official/1-X");
  g_autoptr (GString) script = g_string_new (scenario->script);
  g_auto (GStrv) lines = NULL;

  rp_test_write_text (chart, g_strdelimit (text, "'", '"'));
  g_string_replace (script, "@", chart, 0);
  lines = g_strsplit (script->str, "\n", -1);

  for (guint i = 0; lines[i] != NULL; i++)
    {
      g_auto (GStrv) parts = g_strsplit (lines[i], "|", 2);
      const char *rest;

      if (lines[i][0] == '>')
        {
          rp_stand_in_say (game, "%s", lines[i] + 1);
          continue;
        }

      rest = rp_stand_in_expect (game, parts[0]);
      if (parts[1] != NULL)
        rp_assert_contains (rest, parts[1]);
    }

  g_assert_cmpstr (rp_stand_in_ask (game, "forced"), ==, "0");
}

/* Every press must be perfect, however close the floors are. */
static void
play_perfectly (RpStandIn *game, const char *chart, guint n_floors)
{
  g_auto (GStrv) totals = NULL;
  guint n_perfect = 0;

  rp_stand_in_say (game, PLAY_AND_STAY, chart);
  totals = g_strsplit (rp_stand_in_expect (game, "cleared ["), ",", -1);
  for (guint i = 0; totals[i] != NULL; i++)
    {
      guint count = (guint) g_ascii_strtoull (totals[i], NULL, 10);

      if (i == 3 || i == 10) /* Perfect and Auto */
        n_perfect += count;
      else
        g_assert_cmpuint (count, ==, 0);
    }

  g_assert_cmpuint (n_perfect, ==, n_floors - 1);
}

static void
test_chart (gconstpointer expected_path)
{
  g_autoptr (json_object) expected = rp_test_load_json (expected_path);
  g_autoptr (RpStandIn) game = start ("r148", "");
  json_object *expected_times = rp_test_get (expected, "/times");
  guint n_floors = (guint) rp_test_get_number (expected, "/floors");
  gsize stride = (gsize) rp_test_get_number (expected, "/time_stride");
  g_auto (GStrv) times = NULL;

  play_perfectly (game, rp_test_sibling (expected_path, rp_test_get_string (expected, "/chart")),
                  n_floors);
  times = g_strsplit (rp_stand_in_ask (game, "times"), " ", -1);
  g_assert_cmpuint (g_strv_length (times), ==, n_floors);
  for (gsize i = 1; i < json_object_array_length (expected_times); i++)
    rp_assert_near (g_ascii_strtod (times[i * stride], NULL),
                    rp_test_item_number (expected_times, i), 1e-4);
  rp_assert_near (g_ascii_strtod (times[n_floors - 1], NULL),
                  rp_test_get_number (expected, "/last_floor_time"), 1e-4);
}

/* The values are those of the fixtures' README. A replay of the same name has the hashes. */
typedef struct
{
  const char *name;
  const char *times;   /* from floor 1 on */
  const char *targets; /* in degrees, from floor 0 on */
} Rule;

static const Rule rules[] = {
  { "u-turn-pause", "0 0.5 2 2.5 3", "" },
  { "planets-after-midspin", "", "90 90 0 240 90 90 90" },
  { "planets-midspin-twirl", "", "90 90 0 240 330 330 330" },
  { "planets-speed-offset", "0 0.33333 0.58333 0.75", "" },
  { "sprite-letter-after-midspin", "0 0.5 0.75 0.75 1.05 1.5 2", "" },
  { "hash-tie", "", "" },
  { "speed-multiplier", "", "" },
  { "free-roam-moves", "0 0.5 4.5 5 5.5", "" },
  { "free-roam-turned", "0 0.5 4 4.5", "" },
  { "stop-on-last-floor", "0 0.5 1", "" },
  { "first-floor-back", "-0.5 0 0.5", "" },
};

static void
assert_hashes (RpStandIn *game, const char *replay)
{
  g_autoptr (RpRun) run = rp_test_load_run (replay);
  const char *hashes = rp_stand_in_ask (game, "hashes");
  g_autofree char *new =
    g_strdup_printf ("%d %d %d ", run->hashes.floor, run->hashes.speed, run->hashes.time);
  g_autofree char *legacy =
    g_strdup_printf (" %d %d %d", run->meta.legacy_hashes.floor, run->meta.legacy_hashes.speed,
                     run->meta.legacy_hashes.time);

  if (run->sections[RP_SECTION_HASHES].present)
    rp_assert_contains (hashes, new);
  rp_assert_contains (hashes, legacy);
}

static void
test_rule (gconstpointer data)
{
  const Rule *rule = data;
  g_autoptr (RpStandIn) game = start ("r148", "");
  g_autofree char *chart = g_strdup_printf ("%s/%s.adofai", rp_test_data ("rules"), rule->name);
  g_autofree char *replay = g_strdup_printf ("%s/%s.psprp", rp_test_data ("rules"), rule->name);
  g_auto (GStrv) expected_times = g_strsplit (rule->times, " ", -1);
  g_auto (GStrv) targets = g_strsplit (rule->targets, " ", -1);
  g_auto (GStrv) times = NULL;
  g_auto (GStrv) hits = NULL;

  rp_stand_in_say (game, PLAY_AND_STAY, chart);
  rp_stand_in_expect (game, "cleared");
  hits = rp_stand_in_take (game, "hit ");
  times = g_strsplit (rp_stand_in_ask (game, "times"), " ", -1);

  for (guint i = 0; expected_times[i] != NULL; i++)
    rp_assert_near (g_ascii_strtod (times[i + 1], NULL), g_ascii_strtod (expected_times[i], NULL),
                    1e-4);

  for (guint i = 0; targets[i] != NULL; i++)
    {
      g_auto (GStrv) words = g_strsplit (hits[i], " ", -1);
      double degrees = g_ascii_strtod (words[3], NULL) * 180 / G_PI;

      rp_assert_near (remainder (degrees - g_ascii_strtod (targets[i], NULL), 360), 0, 1e-3);
    }

  if (g_file_test (replay, G_FILE_TEST_EXISTS))
    assert_hashes (game, replay);
}

static void
test_doorstop (void)
{
  const char *folder = rp_test_home ("a game");
  g_autoptr (RpStandIn) game = NULL;

  rp_stand_in_set_up (folder, "r150");
  rp_stand_in_add_doorstop (folder);
  rp_stand_in_copy_part ("assemblies/AlwaysPerfect.dll", folder,
                         "Mods/AlwaysPerfect/AlwaysPerfect.dll");
  game = rp_stand_in_start (folder);
  rp_stand_in_expect (game, "mod loaded");
  rp_stand_in_say (game, "robot true;async true;errors 0 50;play %s",
                   rp_test_data ("rules/plain.adofai"));
  rp_stand_in_expect (game, "mod replaced UpdateInput");
  rp_stand_in_expect (game, "overruled 1 PerfectPlus XPerfect");
  rp_stand_in_expect (game, "cleared [0,0,0,0,6,");
  g_assert_cmpstr (rp_stand_in_ask (game, "forced"), ==, "3");
}

int
main (int argc, char **argv)
{
  rp_test_init (&argc, &argv);

  for (guint i = 0; i < G_N_ELEMENTS (scenarios); i++)
    {
      g_autofree char *name = g_strconcat ("/stand-in/", scenarios[i].name, NULL);

      g_test_add_data_func (name, &scenarios[i], test_scenario);
    }

  for (guint i = 0; i < G_N_ELEMENTS (rules); i++)
    {
      g_autofree char *name = g_strconcat ("/stand-in/rule/", rules[i].name, NULL);

      g_test_add_data_func (name, &rules[i], test_rule);
    }

  rp_test_add_fixtures ("/stand-in/chart", "charts", test_chart);
  g_test_add_func ("/stand-in/doorstop", test_doorstop);

  return g_test_run ();
}
