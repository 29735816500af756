/* Replays of every mod, and charts. */

#include "model/chart/rp-chart-files.h"
#include "model/formats/rp-share-file.h"
#include "rp-fuzz.h"

#include "library/core/rp-outline.h"
#include "model/analysis/rp-hits-csv.h"
#include "model/edit/rp-edit.h"
#include "model/formats/rp-import.h"
#include "model/formats/rp-replay-file.h"
#include "model/formats/rp-tufreplay.h"
#include "model/replay/rp-audio.h"
#include "model/replay/rp-payload.h"
#include "model/simulate/rp-simulator.h"
#include "model/strip/rp-practice-chart.h"
#include "model/strip/rp-strip.h"
#include "render/graph/rp-graph.h"
#include "render/level/rp-scene-painter.h"
#include "util/rp-byte-reader.h"

#define CREPLAY_HEADER_SIZE 8
/* Drawing costs a hundred times what reading does. */
#define DRAWING_INTERVAL 8

static RpChart *charts[2];
static const char row_seed[] =
  "{\"result\": \"failed\", \"level_tile_count\": 55, \"start_tile\": 0, \"last_tile\": 1,"
  " \"judgment_system\": 1, \"judgment_perfect\": 1, \"judgment_difficulty\": 1,"
  " \"effective_pitch\": 1.2, \"level_pitch_percent\": 100, \"gameplay_start_song_position\": 0,"
  " \"metadata_json\": {\"wonTimeUs\": 9000000, \"inputNativePlatform\": \"macos\"}}"
  "|0,-0.08,0,0,0,0,1.4906803,1.5707957,0,0,0,4,1595000\n|1590000,3,3,-1,0\n1650000,3,2,-1,0\n";

static void
draw (RpAnalysis *analysis, const char *chart_path)
{
  g_autoptr (RpSeries) series = rp_series_new (analysis);
  g_autoptr (RpScene) scene = rp_scene_new (series, chart_path, 0);
  g_autoptr (RpScenePainter) painter = rp_scene_painter_new (scene, 64, 36, FALSE);
  g_autoptr (GObject) context =
    G_OBJECT (pango_font_map_create_context (pango_cairo_font_map_get_default ()));
  g_autoptr (PangoLayout) text = pango_layout_new (PANGO_CONTEXT (context));
  RpGraph graph = rp_graph_lay_out (series, series->start, series->end, 160, 160, 0);

  cairo_surface_destroy (rp_graph_rasterize (&graph, 1, text, rp_palette_get (FALSE)));
  rp_scene_painter_draw (painter, (series->start + series->end) / 2);
}

static void
edit (RpAnalysis *analysis)
{
  const RpEdit edits[] = { { RP_EDIT_TRIM, 2, 5, NULL }, { RP_EDIT_ANONYMIZE, 0, 0, NULL } };
  g_autoptr (RpRevision) original = rp_revision_new (analysis, rp_fuzz_path ("run.sprp"), NULL);

  for (guint i = 0; i < G_N_ELEMENTS (edits); i++)
    {
      RpRevision *edited = rp_revision_apply (original, &edits[i], NULL);

      g_clear_pointer (&edited, rp_revision_unref);
    }
}

void
rp_fuzz_use_run (RpRun *run, RpChart *chart, const char *chart_path)
{
  g_autoptr (RpAnalysis) analysis = chart != NULL ? rp_analysis_new (run, chart, NULL) : NULL;
  g_autoptr (GBytes) outline = rp_outline_pack (run);
  g_autoptr (RpRun) unpacked = rp_outline_unpack (outline, NULL);
  g_autofree char *id = rp_run_dup_id (run);
  gint32 sample_rate;

  g_assert_nonnull (unpacked);
  g_assert_cmpuint (unpacked->n_hits, ==, run->n_hits);

  if (analysis == NULL)
    analysis = rp_analysis_new (run, NULL, NULL);

  g_bytes_unref (rp_hits_to_csv (analysis));
  g_bytes_unref (rp_run_read_keyboard_audio (run, rp_fuzz_path ("run.sprp"), &sample_rate, NULL));
  g_strfreev (rp_analysis_dup_notes (analysis));
  edit (analysis);
  if (chart_path != NULL || g_str_hash (id) % DRAWING_INTERVAL == 0)
    draw (analysis, chart_path);
}

static void
use_with_charts (RpRun *run)
{
  for (guint i = 0; i < G_N_ELEMENTS (charts); i++)
    rp_fuzz_use_run (run, charts[i], NULL);
}

static void
load_charts (void)
{
  charts[0] = rp_chart_load (RP_TEST_DATA "/replays/charts/basic.adofai", NULL);
  charts[1] = rp_chart_load (RP_TEST_DATA "/replays/charts/short.adofai", NULL);
}

/* Also without encryption and compression, which few mutations survive. */
static void
add_replay (GBytes *file)
{
  gsize size;
  const guint8 *data = g_bytes_get_data (file, &size);
  gboolean is_creplay = size > CREPLAY_HEADER_SIZE && memcmp (data, "CRP", 3) == 0;
  gsize skipped = is_creplay ? CREPLAY_HEADER_SIZE : 0;
  g_autoptr (GBytes) plain = rp_container_open_fixed (data + skipped, size - skipped);
  g_autoptr (GBytes) payload = rp_replay_unpack (plain != NULL ? plain : file, NULL, NULL);

  rp_fuzz_add_seed (g_bytes_ref (file));
  if (payload != NULL)
    rp_fuzz_add_seed (rp_wrapper_wrap (payload, RP_WRAPPER_RAW, NULL));
  if (is_creplay && plain != NULL)
    {
      GString *seed = g_string_new_len ((const char *) data, CREPLAY_HEADER_SIZE);

      g_string_append_len (seed, g_bytes_get_data (plain, NULL), (gssize) g_bytes_get_size (plain));
      rp_fuzz_add_seed (g_string_free_to_bytes (seed));
    }
}

static void
start_replay (void)
{
  load_charts ();
  rp_fuzz_for_each_sample ("replays", add_replay);
}

static void
run_replay (GBytes *input)
{
  g_autoptr (GBytes) payload = rp_replay_unpack (input, NULL, NULL);
  g_autoptr (RpRun) run = payload != NULL ? rp_payload_decode (payload, NULL) : NULL;

  if (run != NULL)
    use_with_charts (run);
}

static void
start_imports (void)
{
  load_charts ();
  rp_fuzz_for_each_sample ("imports", add_replay);
  rp_fuzz_add_seed (g_bytes_new_static (row_seed, sizeof row_seed - 1));
  rp_fuzz_add_seed (rp_share_read (RP_TEST_DATA "/shared/version-1.zip", NULL));
}

/* A row of TUFReplay's: its columns as JSON, its hits and its inputs, with "|" between them. */
static RpRun *
decode_row (GBytes *input)
{
  g_autofree char *text = g_strndup (g_bytes_get_data (input, NULL), g_bytes_get_size (input));
  g_auto (GStrv) parts = g_strsplit (text != NULL ? text : "", "|", 3);
  g_autoptr (json_object) columns =
    g_strv_length (parts) == 3 ? json_tokener_parse (parts[0]) : NULL;
  g_autoptr (GBytes) hits = NULL, inputs = NULL;

  if (columns == NULL)
    return NULL;

  hits = g_bytes_new (parts[1], strlen (parts[1]));
  inputs = g_bytes_new (parts[2], strlen (parts[2]));
  return rp_tufreplay_decode (&(RpTufReplayRow){ columns, hits, inputs }, NULL);
}

static void
run_imports (GBytes *input)
{
  g_autoptr (RpRun) run = rp_replay_decode (input, NULL, NULL);
  g_autoptr (RpChart) table =
    run != NULL && run->floor_table != NULL ? rp_chart_from_table (run->floor_table, NULL) : NULL;

  if (run == NULL)
    run = decode_row (input);
  if (table != NULL)
    rp_fuzz_use_run (run, table, NULL);
  else if (run != NULL)
    use_with_charts (run);
}

static void
add_chart (GBytes *file)
{
  rp_fuzz_add_seed (g_bytes_ref (file));
}

static void
add_zipped_level (void)
{
  g_autoptr (GBytes) chart = rp_fuzz_read (RP_TEST_DATA "/replays/charts/short.adofai");
  g_autoptr (GBytes) song = g_bytes_new_static ("song", 4);
  const RpZipItem items[] = { { "노래/main.adofai", chart, TRUE },
                              { "노래\\backup.adofai", chart, FALSE },
                              { "노래/song.ogg", song, FALSE } };

  rp_fuzz_add_seed (rp_zip_pack (items, G_N_ELEMENTS (items), NULL));
}

static void
use_zipped_level (GBytes *input)
{
  const char *path = rp_fuzz_write ("level.zip", input);
  g_autofree char *chart = rp_chart_resolve_path (path);

  g_bytes_unref (rp_chart_read_text (chart, NULL));
  g_free (rp_chart_find_song (chart, "song.ogg", NULL));
}

static void
start_chart (void)
{
  add_zipped_level ();
  rp_fuzz_for_each_sample ("replays/charts", add_chart);
  rp_fuzz_add_seed (rp_fuzz_read (RP_TEST_DATA "/course.adofai"));
  rp_fuzz_add_seed (rp_fuzz_read (RP_TEST_DATA "/effects.adofai"));
  rp_fuzz_add_seed (rp_fuzz_read (RP_TEST_DATA "/visuals.adofai"));
  rp_fuzz_add_seed (rp_fuzz_read (RP_TEST_DATA "/faults/zero-speed-before-last.adofai"));
  rp_fuzz_add_seed (rp_fuzz_read (RP_TEST_DATA "/rules/free-roam-moves.adofai"));
  rp_fuzz_add_seed (rp_fuzz_read (RP_TEST_DATA "/rules/planets-midspin-twirl.adofai"));
}

static void
run_chart (GBytes *input)
{
  g_autoptr (RpChart) chart = rp_chart_parse (input, NULL);
  g_autoptr (RpStrip) strip = NULL;
  g_autoptr (RpRun) run = NULL;
  RpStripOptions options;
  const char *path;

  if (rp_bytes_start_with (input, "PK"))
    use_zipped_level (input);
  if (chart == NULL)
    return;

  path = rp_fuzz_write ("chart.adofai", input);
  run = rp_simulate_run (chart, &(RpSimulatedPlayer){ .sigma_ms = 20, .level_path = path });
  rp_fuzz_use_run (run, chart, path);

  /* With no hashes and no keys it is drawn on a chart that is not confirmed. */
  run->hashes.speed = run->hashes.time = 0;
  run->n_keys = 0;
  rp_fuzz_use_run (run, chart, path);

  g_assert_true (rp_strip_options_parse (&options, "visual", NULL));
  strip = rp_strip_load (path, NULL);
  if (strip != NULL)
    rp_strip_save (strip, &options, rp_fuzz_path ("stripped.adofai"), TRUE, FALSE, NULL);

  rp_practice_chart_save (&(RpPractice){ .chart_path = path,
                                         .first_floor = chart->n_floors / 2,
                                         .last_floor = chart->n_floors - 1,
                                         .speed = 0.5 },
                          rp_fuzz_path ("practice.adofai"), TRUE, &(RpPracticeChart){ 0 }, NULL);
}

const RpFuzzTarget rp_fuzz_replay = { start_replay, run_replay };
const RpFuzzTarget rp_fuzz_imports = { start_imports, run_imports };
const RpFuzzTarget rp_fuzz_chart = { start_chart, run_chart };
