#include "rp-test-cli.h"

#include "app/video/rp-layouts.h"
#include "model/timeline/rp-tally.h"
#include "render/level/rp-scene-painter.h"
#include "render/overlay/rp-key-plan.h"
#include "render/overlay/rp-overlay.h"

/* The overlay's layouts, and what its parts show. */

/* At 120 BPM with four countdown ticks, straight floor n is at 1.5 + n / 2 on the game's clock. */
#define FLOOR(n) (1.5 + (n) / 2.0)
#define N_FLOORS 60
#define RUN rp_test_home ("run.psprp")
#define CHART rp_test_home ("level.adofai")

#define F1 "\x70"
#define F2 "\x71"
#define SIXTEEN "QWERUIOPQWERUIOPASDFHJKL"

/* The hits take the keys of `fingering` in turn. */
static RpRun *
play (RpChart *chart, const char *fingering, RpSimulatedPlayer player)
{
  RpRun *run = rp_simulate_run (chart, &player);
  guint16 replacements[G_MAXUINT8] = { 0 };
  guint n_presses = 0;

  for (RpKeyEvent *key = run->keys; key < run->keys + run->n_keys; key++)
    {
      if (key->pressed)
        replacements[key->code] = (guint8) fingering[n_presses++ % strlen (fingering)];
      key->code = replacements[key->code];
    }

  return run;
}

static RpChart *
make_chart (const char *actions)
{
  g_autoptr (GString) angles = g_string_new ("0");
  g_autofree char *text = NULL;

  for (int i = 1; i < N_FLOORS; i++)
    g_string_append (angles, ",0");
  text = rp_test_chart_text (angles->str, actions);
  rp_test_write_text (CHART, text);
  return rp_test_parse_chart (text, NULL);
}

static RpScene *
stage (RpRun *run, RpChart *chart, RpSceneParts hidden)
{
  g_autoptr (RpAnalysis) analysis = rp_analysis_new (run, chart, NULL);
  g_autoptr (RpSeries) series = rp_series_new (analysis);

  return rp_scene_new (series, NULL, hidden);
}

static RpScene *
make_scene (const char *fingering, RpSceneParts hidden)
{
  g_autoptr (RpChart) chart = make_chart ("");
  g_autoptr (RpRun) run = play (chart, fingering, (RpSimulatedPlayer){ .sigma_ms = 10 });

  rp_run_set_string (&run->meta.song_name,
                     "A title that is far too long for the room that it gets");
  return stage (run, chart, hidden);
}

/* Such as "DFJK/F1F2", with "|" between the hands' rows. */
static void
assert_plan (const char *fingering, const guint16 *feet, const char *expected)
{
  g_autoptr (RpScene) scene = make_scene (fingering, 0);
  RpKeyPlan plan = rp_key_plan_find (scene->series, feet);
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < plan.n_keys; i++)
    {
      if (i > 0 && plan.keys[i].row != plan.keys[i - 1].row)
        g_string_append_c (text, plan.keys[i].is_foot ? '/' : '|');
      g_string_append (text, plan.keys[i].lane->label);
    }

  g_assert_cmpstr (text->str, ==, expected);
}

static void
test_key_plan (void)
{
  const guint16 none[] = { 0 };

  assert_plan ("JFKD", none, "DFJK");
  assert_plan ("LKJHFDSA", none, "ASDFHJKL");
  assert_plan (SIXTEEN, none, "QWERUIOP|ASDFHJKL");
  assert_plan ("QWERUIOPQWERUIOPMC" F2 F1, none, "QWERUIOP|CM/F1F2");
  assert_plan (F2 F1, none, "F1F2");
  assert_plan ("FJ" F1 "AL", (const guint16[]){ 'L', 'Z', 'A', 0 }, "FJF1/LA");
}

static void
test_typed_key_is_not_planned (void)
{
  g_autoptr (RpChart) chart = make_chart ("");
  g_autoptr (RpRun) run = play (chart, "FJ", (RpSimulatedPlayer){ 0 });
  g_autoptr (RpScene) scene = NULL;

  run->keys = g_renew (RpKeyEvent, run->keys, run->n_keys + 2);
  run->keys[run->n_keys++] = (RpKeyEvent){ FLOOR (N_FLOORS) + 1, 'X', TRUE };
  run->keys[run->n_keys++] = (RpKeyEvent){ FLOOR (N_FLOORS) + 1.1, 'X', FALSE };
  scene = stage (run, chart, 0);

  g_assert_cmpuint (scene->series->lanes->len, ==, 3);
  g_assert_cmpuint (rp_key_plan_find (scene->series, (const guint16[]){ 'X', 0 }).n_keys, ==, 2);
  g_assert_cmpuint (rp_series_count_played (scene->series, INFINITY), ==, N_FLOORS);
}

/* At 120 BPM, a Perfect ends at 30° (83 ms) and a Late Perfect at 45° (125 ms). */
static double
stumble (guint floor, guint key, GRand *random)
{
  return floor == 10 ? 100 : floor == 20 ? -100 : 0;
}

static void
test_tally (void)
{
  g_autoptr (RpChart) chart = make_chart ("");
  g_autoptr (RpRun) run = play (chart, "FJ", (RpSimulatedPlayer){ .add_ms = stumble });
  g_autoptr (RpScene) scene = stage (run, chart, 0);
  g_autoptr (RpTally) tally = rp_tally_new (scene->series);
  double since;

  g_assert_cmpuint (rp_tally_get_combo (tally, FLOOR (0.5), &since), ==, 0);
  g_assert_cmpuint (rp_tally_get_combo (tally, FLOOR (10.5), &since), ==, 10);
  g_assert_cmpuint (rp_tally_get_combo (tally, FLOOR (11.5), &since), ==, 0);
  rp_assert_near (since, FLOOR (11) + 0.1, 1e-3);
  g_assert_cmpuint (rp_tally_get_combo (tally, FLOOR (15.5), &since), ==, 4);
  g_assert_cmpuint (rp_tally_get_combo (tally, INFINITY, &since), ==, N_FLOORS - 21);

  g_assert_cmpuint (rp_tally_count_judged (tally, RP_TALLY_PERFECT, FLOOR (15.5)), ==, 14);
  g_assert_cmpuint (rp_tally_count_judged (tally, RP_TALLY_LATE_PERFECT, FLOOR (15.5)), ==, 1);
  g_assert_cmpuint (rp_tally_count_judged (tally, RP_TALLY_EARLY_PERFECT, FLOOR (15.5)), ==, 0);
  g_assert_cmpuint (rp_tally_count_judged (tally, RP_TALLY_EARLY_PERFECT, INFINITY), ==, 1);
  g_assert_cmpuint (rp_tally_count_judged (tally, RP_TALLY_PERFECT, INFINITY), ==, N_FLOORS - 2);
}

static void
test_keys_a_second (void)
{
  g_autoptr (RpChart) chart = make_chart ("");

  for (guint64 speed = 1; speed <= 2; speed++)
    {
      g_autoptr (RpRun) run =
        play (chart, "FJ", (RpSimulatedPlayer){ .speed_trial = (double) speed });
      g_autoptr (RpScene) scene = stage (run, chart, 0);

      g_assert_cmpuint (rp_series_get_keys_a_second (scene->series, FLOOR (30.5)), ==, 2 * speed);
      g_assert_cmpuint (rp_series_count_played (scene->series, FLOOR (30.5)), ==, 30);
    }
}

/* An overlay on a canvas of its own. */
typedef struct
{
  RpCanvas canvas;
  RpOverlay *overlay;
} Sheet;

static void
sheet_clear (Sheet *self)
{
  rp_overlay_free (self->overlay);
  rp_canvas_clear (&self->canvas);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Sheet, sheet_clear)

static Sheet
sheet_open (RpScene *scene)
{
  Sheet self = { .overlay = rp_overlay_new (scene, TRUE) };

  rp_canvas_init (&self.canvas, scene, 1, 1);
  return self;
}

static void
sheet_draw (Sheet *self, int width, int height, double time)
{
  rp_canvas_resize (&self->canvas, width, height);
  rp_canvas_begin (&self->canvas, time);
  rp_overlay_draw (self->overlay, &self->canvas);
  g_assert_cmpint (cairo_status (self->canvas.cr), ==, CAIRO_STATUS_SUCCESS);
  rp_canvas_end (&self->canvas);
}

static guint32
get_pixel (cairo_surface_t *surface, double x, double y)
{
  const guint32 *pixels = (const guint32 *) cairo_image_surface_get_data (surface);

  return pixels[(int) y * cairo_image_surface_get_width (surface) + (int) x];
}

static gboolean
is_same_picture (cairo_surface_t *a, cairo_surface_t *b)
{
  return memcmp (cairo_image_surface_get_data (a), cairo_image_surface_get_data (b),
                 (gsize) cairo_image_surface_get_stride (a) * cairo_image_surface_get_height (a))
         == 0;
}

static void
assert_apart (Sheet *sheet, const char *name)
{
  cairo_rectangle_t a, b;

  for (RpPart part = 0; part < RP_N_PARTS; part++)
    {
      if (!rp_overlay_get_box (sheet->overlay, part, &a))
        continue;

      g_assert_true (a.x >= 0 && a.x + a.width <= sheet->canvas.width + 1);
      g_assert_true (a.y >= 0 && a.y + a.height <= sheet->canvas.height + 1);
      for (RpPart other = 0; other < part; other++)
        if (rp_overlay_get_box (sheet->overlay, other, &b)
            && fmin (a.x + a.width, b.x + b.width) > fmax (a.x, b.x) + 1
            && fmin (a.y + a.height, b.y + b.height) > fmax (a.y, b.y) + 1)
          g_error ("%s at %d×%d: %s covers %s", name, sheet->canvas.width, sheet->canvas.height,
                   rp_part_get_label (part), rp_part_get_label (other));
    }
}

static void
test_shipped_parts_stay_apart (void)
{
  static const int sizes[][2] = { { 640, 360 }, { 360, 640 }, { 480, 360 }, { 400, 400 },
                                  { 400, 500 }, { 840, 360 }, { 16, 16 } };
  g_autoptr (RpScene) scene = make_scene (SIXTEEN F1 F2, 0);
  g_auto (Sheet) sheet = sheet_open (scene);
  guint n_layouts;
  const RpLayout *layouts = rp_layout_list_shipped (&n_layouts);

  for (guint i = 0; i < n_layouts; i++)
    for (guint size = 0; size < G_N_ELEMENTS (sizes); size++)
      {
        rp_overlay_set_layout (sheet.overlay, &layouts[i]);
        sheet_draw (&sheet, sizes[size][0], sizes[size][1], FLOOR (30));
        assert_apart (&sheet, layouts[i].name);
      }
}

static RpLayout
parse (const char *members, GError **error)
{
  g_autofree char *text =
    g_strdelimit (g_strdup_printf ("{'reprise-layout': 1, %s}", members), "'", '"');
  g_autoptr (json_object) object = json_tokener_parse (text);
  RpLayout layout = { 0 };

  g_assert_nonnull (object);
  rp_layout_from_json (&layout, object, error);
  return layout;
}

#define RED_KEYS                                                                                   \
  "'colours': {'panel': '#0000ff'}, 'part-colours': {'keys': {'accent': '#ff0000'}},"              \
  "'wide': {'keys': {'anchor': 'bottom-right', 'x': -100, 'y': -60, 'size': 1.6}}"

/* Four keys are a quarter larger, so in a picture of half the size a length is a pixel. The caps of
 * 68 with gaps of 6 start at x = 960 - 50 - 290, and end at y = 510. */
static void
test_lit_key_and_bars (void)
{
  g_autoptr (RpScene) scene = make_scene ("DFJK", 0);
  g_auto (Sheet) sheet = sheet_open (scene);
  RpLayout layout = parse ("'keys': {'totals': false}," RED_KEYS, NULL);

  rp_overlay_set_layout (sheet.overlay, &layout);
  for (guint hit = 8; hit < 12; hit++)
    {
      sheet_draw (&sheet, 960, 540, scene->series->times[hit]);
      for (guint key = 0; key < 4; key++)
        g_assert_cmphex (get_pixel (sheet.canvas.surface, 620 + 74 * key + 6, 510 - 34), ==,
                         key == hit % 4 ? 0xffff0000 : 0xff0000ff);
    }

  /* A bar goes 190 in 0.6 s, and the key is held for more than 0.05 s. */
  for (RpBars bars = 0; bars < RP_N_BARS; bars++)
    for (int is_after = FALSE; is_after <= TRUE; is_after++)
      {
        layout.bars = bars;
        rp_overlay_set_layout (sheet.overlay, &layout);
        sheet_draw (&sheet, 960, 540, scene->series->times[8] + 0.025 + (is_after ? 0.2 : -0.2));
        g_assert_cmphex (get_pixel (sheet.canvas.surface, 620 + 34, 510 - 74 - 190 / 3.0), ==,
                         bars == (is_after ? RP_BARS_RISING : RP_BARS_FALLING) ? 0xffff0000 : 0);
      }
}

static void
test_no_memory_of_earlier_frames (void)
{
  g_autoptr (RpScene) scene = make_scene (SIXTEEN F1, 0);
  g_auto (Sheet) used = sheet_open (scene);
  guint n_layouts;
  const RpLayout *layouts = rp_layout_list_shipped (&n_layouts);

  for (guint i = 0; i < n_layouts; i++)
    {
      g_auto (Sheet) fresh = sheet_open (scene);

      rp_overlay_set_layout (used.overlay, &layouts[i]);
      rp_overlay_set_layout (fresh.overlay, &layouts[i]);
      sheet_draw (&used, 640, 360, FLOOR (50));
      sheet_draw (&fresh, 640, 360, FLOOR (20.1));
      g_assert_false (is_same_picture (used.canvas.surface, fresh.canvas.surface));
      sheet_draw (&used, 640, 360, FLOOR (20.1));
      g_assert_true (is_same_picture (used.canvas.surface, fresh.canvas.surface));
    }
}

static void
test_hidden_parts (void)
{
  static const struct
  {
    RpSceneParts hidden;
    guint gone;
  } cases[] = {
    { 0, 0 },
    { RP_SCENE_KEYS, 1 << RP_PART_KEYS | 1 << RP_PART_KPS },
    { RP_SCENE_METER, 1 << RP_PART_METER },
    { RP_SCENE_TITLE, 1 << RP_PART_TITLE },
    { RP_SCENE_JUDGEMENTS, 1 << RP_PART_JUDGEMENTS },
    { RP_SCENE_SCORE, 1 << RP_PART_ACCURACY | 1 << RP_PART_PROGRESS | 1 << RP_PART_COMBO
                        | 1 << RP_PART_BPM | 1 << RP_PART_JUDGEMENTS },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (RpScene) scene = make_scene ("FJ", cases[i].hidden);
      g_auto (Sheet) sheet = sheet_open (scene);
      cairo_rectangle_t box;

      rp_overlay_set_layout (sheet.overlay, rp_layout_find_shipped ("arcade"));
      sheet_draw (&sheet, 160, 90, FLOOR (9));
      for (RpPart part = 0; part < RP_N_PARTS; part++)
        g_assert_cmpint (rp_overlay_get_box (sheet.overlay, part, &box), ==,
                         !(cases[i].gone & 1 << part));
    }
}

/* The default tail is two seconds. */
static void
test_card_comes_at_once (void)
{
  g_autoptr (RpScene) scene = make_scene ("FJ", 0);
  g_autoptr (RpScenePainter) painter = rp_scene_painter_new (scene, 480, 270, FALSE);
  RpLayout layout =
    parse ("'colours': {'panel': '#00ff00'}, 'wide': {'progress': {'stretch': 4}}", NULL);

  rp_scene_painter_set_layout (painter, &layout);
  g_assert_cmphex (get_pixel (rp_scene_painter_draw (painter, scene->stages.end + 0.21), 140, 150),
                   ==, 0xff00ff00);

  /* The progress reaches past the card on both sides, and gives way to it. */
  g_assert_cmphex (get_pixel (rp_scene_painter_get_surface (painter), 120, 131), !=, 0xff00ff00);
  g_assert_cmphex (get_pixel (rp_scene_painter_draw (painter, scene->stages.end), 120, 131), ==,
                   0xff00ff00);
}

static void
test_file_round_trip (void)
{
  RpLayout own = parse ("'name': '<b>나</b>', 'font': 'Serif Italic', 'border': 3, 'keys': "
                        "{'bars': 'falling', 'feet': ['Left Shift', ',', 'f7']}," RED_KEYS,
                        NULL);
  g_autofree char *feet = rp_layout_dup_foot_keys (&own);
  RpLayout read = { 0 };

  g_assert_cmpstr (feet, ==, "Left Shift, ,, F7");
  g_assert_cmphex (own.part_colours[RP_PART_KEYS][RP_INK_PANEL], ==, 0x0000ffff);
  g_assert_false (own.placements[RP_SHAPE_WIDE][RP_PART_METER].is_shown);
  g_assert_cmpint (own.placements[RP_SHAPE_TALL][RP_PART_KEYS].x, ==, -100);

  g_assert_true (rp_layouts_export (&own, rp_test_home ("a.json"), NULL));
  g_assert_true (rp_layout_load (&read, rp_test_home ("a.json"), NULL));
  g_assert_true (rp_layout_set_foot_keys (&read, feet, NULL));
  g_assert_true (rp_layout_equal (&own, &read));
  g_assert_false (rp_layout_equal (&own, &(RpLayout){ 0 }));
}

static void
test_bad_files (void)
{
  static const char *const cases[][2] = {
    { "'name': 'a'", "neither “wide” nor “tall”" },
    { "'wide': {'kyes': {}}", "“wide.kyes” is unknown. The names allowed there are: keys," },
    { "'wide': []", "“wide” should be an object" },
    { "'wide': {'keys': null}", "“wide.keys” has no value" },
    { "'tall': {'keys': {'size': 40}}", "“tall.keys.size” should be a number from 0.4 to 3" },
    { "'wide': {'bpm': {'x': '3'}}", "“wide.bpm.x” should be a number" },
    { "'wide': {'bpm': {'x': NaN}}", "“wide.bpm.x” should be a number" },
    { "'wide': {'bpm': {'anchor': 'up'}}", "“wide.bpm.anchor” should be one of: top-left," },
    { "'wide': {'bpm': {'shown': 0}}", "“wide.bpm.shown” should be true or false" },
    { "'colours': {'text': '#fff'}", "“colours.text” should be a colour" },
    { "'keys': {'feet': ['Pedal']}", "“Pedal” is no key’s name" },
    { "'keys': {'feet': 'F1'}", "“keys.feet” should be a list" },
    { "'keys': {'feet': ['1','2','3','4','5','6','7','8','9']}", "at most 8 foot keys" },
    { "'name': 5", "“name” should be a text" },
    { "'reprise-layout': 2", "version 2, which needs a newer Reprise" },
    { "'reprise-layout': '1'", "This is no layout" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_cmpstr (parse (cases[i][0], &error).name, ==, "");
      g_assert_nonnull (error);
      rp_assert_contains (error->message, cases[i][1]);
    }
}

static void
test_own_layouts (void)
{
  RpLayout layout = *rp_layout_find_shipped ("neon"), found = { 0 };
  g_autoptr (GError) error = NULL;
  g_auto (GStrv) names = NULL;
  g_autofree char *joined = NULL;

  g_assert_false (rp_layouts_save (&layout, TRUE, NULL));
  rp_layout_set_name (&layout, "../Mine", NULL);
  g_assert_true (rp_layouts_save (&layout, FALSE, NULL));
  g_assert_cmpstr (layout.name, ==, "_._Mine");

  layout.border = 5;
  g_assert_false (rp_layouts_save (&layout, FALSE, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_EXISTS);
  g_assert_true (rp_layouts_find (&found, "_._mine", NULL));
  g_assert_cmpint (found.border, ==, 2);

  rp_layouts_export (rp_layout_find_shipped ("paper"), rp_test_home ("a.json"), NULL);
  g_assert_true (rp_layouts_import (&found, rp_test_home ("a.json"), NULL));
  names = rp_layouts_dup_names ();
  joined = g_strjoinv (",", names);
  g_assert_cmpstr (joined, ==, "Studio,Neon,Arcade,Paper,Minimal,Paper 2,_._Mine");
}

static void
assert_refused (int status, const char *layout, const char *part)
{
  g_auto (RpOutput) output =
    cli (status, "frame", RUN, "--floor", "3", "--layout", layout, "-o", rp_test_home ("bad.png"));

  rp_assert_contains (output.err, part);
  g_assert_false (g_file_test (rp_test_home ("bad.png"), G_FILE_TEST_EXISTS));
}

/* A queued job keeps its layout, whatever becomes of the file. */
static void
test_command_line (void)
{
  g_autoptr (RpChart) chart = make_chart ("");
  RpLayout layout = parse ("'keys': {'totals': false}," RED_KEYS, NULL);
  const char *path = rp_test_home ("mine.json");
  g_autoptr (cairo_surface_t) picture = NULL;
  g_autoptr (RpRun) run = play (chart, "DFJK", (RpSimulatedPlayer){ .level_path = CHART });

  rp_test_save_run (run, RUN);
  rp_layouts_export (&layout, path, NULL);
  cli_succeeds ("frame", RUN, "--floor", "9", "--size", "960x540", "--layout", path, "-o",
                rp_test_home ("a.png"));
  picture = cairo_image_surface_create_from_png (rp_test_home ("a.png"));
  g_assert_cmphex (get_pixel (picture, 626, 476) & 0xffffff, ==, 0xff0000);

  cli_succeeds ("render", RUN, "--queue", "--overlay", "--floors", "9..10", "--tail", "0", "--fps",
                "1", "--size", "960x540", "--layout", path, "-o", rp_test_home ("a.mov"));
  rp_test_write_text (path, "{ oops");
  cli_succeeds ("queue", "run");
  ffmpeg ("-i a.mov -frames:v 1 -pix_fmt rgb24 b.png");
  g_clear_pointer (&picture, cairo_surface_destroy);
  picture = cairo_image_surface_create_from_png (rp_test_home ("b.png"));
  g_assert_cmphex (get_pixel (picture, 626, 476) & 0xc0c0c0, ==, 0xc00000);

  assert_refused (1, path, "mine.json: Not valid JSON");
  assert_refused (2, "neno", "“neno” is neither a file nor one of the layouts: Studio, Neon,");
}

int
main (int argc, char **argv)
{
  rp_test_init (&argc, &argv);

  g_test_add_func ("/overlay/key-plan", test_key_plan);
  g_test_add_func ("/overlay/typed-key-is-not-planned", test_typed_key_is_not_planned);
  g_test_add_func ("/overlay/tally", test_tally);
  g_test_add_func ("/overlay/keys-a-second", test_keys_a_second);
  g_test_add_func ("/overlay/shipped-parts-stay-apart", test_shipped_parts_stay_apart);
  g_test_add_func ("/overlay/lit-key-and-bars", test_lit_key_and_bars);
  g_test_add_func ("/overlay/no-memory-of-earlier-frames", test_no_memory_of_earlier_frames);
  g_test_add_func ("/overlay/hidden-parts", test_hidden_parts);
  g_test_add_func ("/overlay/card-comes-at-once", test_card_comes_at_once);
  g_test_add_func ("/overlay/file-round-trip", test_file_round_trip);
  g_test_add_func ("/overlay/bad-files", test_bad_files);
  g_test_add_func ("/overlay/own-layouts", test_own_layouts);
  g_test_add_func ("/overlay/command-line", test_command_line);

  return g_test_run ();
}
