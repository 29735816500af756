#include "render/overlay/rp-overlay-private.h"

#include <glib/gi18n.h>

#include "model/analysis/rp-describe.h"

/* The parts that show a text or a few figures. */

#define HEIGHT 96
#define PADDING 20
#define CAPTION_SIZE 18
#define CAPTION_Y 23
#define FIGURE_SIZE 46
#define FIGURE_Y 61

#define SMALL_WIDTH 146
#define COMBO_WIDTH 200
#define WIDE_WIDTH 300
#define PROGRESS_HEIGHT 62
#define JUDGEMENTS_WIDTH 560
#define JUDGEMENTS_HEIGHT 48

#define TITLE_WIDTH 620 /* at most */
#define TITLE_INDENT 38
#define SONG_SIZE 34
#define ARTIST_SIZE 21
#define ARTIST_GAP 16

/* Real seconds. */
#define HOP_SECONDS 0.12
#define BREAK_SECONDS 0.5

static RpVector
size_if (gboolean has_content, double width, double height)
{
  return has_content ? (RpVector){ width, height } : (RpVector){ 0 };
}

static gboolean
is_judged (const RpMoment *moment)
{
  return moment->scene->chart != NULL && rp_moment_is_played (moment)
         && moment->scene->series->analysis->summary.score.has_counts;
}

static void
paint_panel (RpBrush *brush, gconstpointer unused)
{
  rp_brush_fill_panel (brush, 0, 0, brush->width, brush->height, brush->panel);
}

static void
paint_caption (RpBrush *brush, gconstpointer caption)
{
  paint_panel (brush, NULL);
  rp_brush_draw_text (brush, caption,
                      (RpLetters){ CAPTION_SIZE, rp_brush_get_dim (brush), 0.5, brush->width - 12 },
                      brush->width / 2, CAPTION_Y);
}

/* It takes the figure. */
static void
draw_readout (RpBrush *brush, const char *caption, char *figure, guint32 colour, double lift)
{
  rp_brush_draw_backdrop (brush, paint_caption, caption);
  rp_brush_draw_figure (brush, figure, (RpLetters){ FIGURE_SIZE, colour, 0.5, brush->width - 24 },
                        brush->width / 2, FIGURE_Y - lift);
}

static RpVector
measure_kps (const RpMoment *moment, const RpBrush *brush, double stretch)
{
  return size_if (moment->keys.n_keys > 0, SMALL_WIDTH * stretch, HEIGHT);
}

static void
draw_kps (const RpMoment *moment, RpBrush *brush)
{
  guint n_keys = rp_series_get_keys_a_second (moment->scene->series, moment->time);

  draw_readout (brush, _ ("KPS"), g_strdup_printf ("%u", n_keys), brush->text, 0);
}

static RpVector
measure_bpm (const RpMoment *moment, const RpBrush *brush, double stretch)
{
  return size_if (moment->scene->series->speeds->len > 0, SMALL_WIDTH * stretch, HEIGHT);
}

static void
draw_bpm (const RpMoment *moment, RpBrush *brush)
{
  const RpSeries *series = moment->scene->series;
  guint n_changes = rp_times_count_until (&g_array_index (series->speed_times, double, 0),
                                          series->speed_times->len, moment->time);

  draw_readout (brush, _ ("Tile BPM"),
                rp_describe_whole (g_array_index (series->speeds, double, MAX (n_changes, 1) - 1)),
                brush->text, 0);
}

static RpVector
measure_combo (const RpMoment *moment, const RpBrush *brush, double stretch)
{
  return size_if (is_judged (moment), COMBO_WIDTH * stretch, HEIGHT);
}

/* The figure hops as it grows, and is red for a moment when the combo breaks. */
static void
draw_combo (const RpMoment *moment, RpBrush *brush)
{
  double since;
  guint combo = rp_tally_get_combo (moment->tally, moment->time, &since);
  double age = rp_moment_get_age (moment, since);
  guint32 colour = combo > 0             ? brush->accent
                   : age < BREAK_SECONDS ? rp_brush_get_grade (brush, RP_GRADE_MISS)
                                         : rp_brush_get_dim (brush);

  draw_readout (brush, _ ("Combo"), g_strdup_printf ("%u", combo), colour,
                combo > 0 ? 4 * fmax (1 - age / HOP_SECONDS, 0) : 0);
}

static RpVector
measure_accuracy (const RpMoment *moment, const RpBrush *brush, double stretch)
{
  return size_if (moment->scene->chart != NULL
                    && (rp_moment_is_played (moment) || moment->scene->ghost != NULL),
                  WIDE_WIDTH * stretch, HEIGHT);
}

static char *
describe_accuracy (const RpSeries *series, const double *accuracies, double time)
{
  guint n_hits = rp_times_count_until (series->times, series->n_points, time);

  return rp_describe_percent (n_hits > 0 ? accuracies[n_hits - 1] : NAN);
}

/* A ghost's accuracy takes the right of the caption's line. */
static void
draw_accuracy (const RpMoment *moment, RpBrush *brush)
{
  const RpScene *scene = moment->scene;
  char *own = describe_accuracy (scene->series, scene->accuracies, moment->time);
  g_autofree char *rival = NULL;
  guint32 ghost =
    rp_rgba_is_light (brush->panel) ? rp_palette_get (FALSE)->bookmark : RP_GHOST_COLOUR;

  draw_readout (brush, scene->ghost == NULL ? _ ("X-accuracy") : "", own, brush->text, 0);
  if (scene->ghost == NULL)
    return;

  rival = describe_accuracy (scene->series->rival, scene->ghost_accuracies, moment->time);
  rp_brush_draw_text (brush, _ ("X-Acc"),
                      (RpLetters){ CAPTION_SIZE, rp_brush_get_dim (brush), 0, brush->width * 0.3 },
                      PADDING, CAPTION_Y);
  rp_brush_draw_figure (brush, g_strjoin (" ", _ ("Ghost"), rival, NULL),
                        (RpLetters){ CAPTION_SIZE, ghost << 8 | 0xff, 1, brush->width * 0.54 },
                        brush->width - PADDING, CAPTION_Y);
}

static RpVector
measure_progress (const RpMoment *moment, const RpBrush *brush, double stretch)
{
  return size_if (moment->scene->chart != NULL, WIDE_WIDTH * stretch, PROGRESS_HEIGHT);
}

static void
paint_track (RpBrush *brush, gconstpointer unused)
{
  paint_panel (brush, NULL);
  rp_brush_outline_box (brush, PADDING, 41, brush->width - 2 * PADDING, 7);
  rp_brush_fill_box (brush, PADDING, 41, brush->width - 2 * PADDING, 7,
                     rp_rgba_fade (brush->text, 0.2));
}

/* The bar starts where the run did. */
static void
draw_progress (const RpMoment *moment, RpBrush *brush)
{
  const RpPlanets *planets = moment->scene->planets;
  guint floor = planets->floors[rp_planets_find_landing (planets, moment->time)];
  guint first = MIN (planets->floors[0], floor), last = MAX (moment->scene->chart->n_floors, 2) - 1;
  double length = brush->width - 2 * PADDING;

  rp_brush_draw_backdrop (brush, paint_track, NULL);
  rp_brush_fill_box (brush, PADDING + length * first / last, 41, length * (floor - first) / last, 7,
                     brush->accent);
  rp_brush_draw_figure (
    brush, rp_describe_progress (RP_OUTCOME_PARTIAL, (double) first / last, (double) floor / last),
    (RpLetters){ 24, brush->text, 0, length * 0.42 }, PADDING, 22);
  rp_brush_draw_figure (brush, g_strdup_printf ("%u / %u", floor, last),
                        (RpLetters){ CAPTION_SIZE, rp_brush_get_dim (brush), 1, length * 0.55 },
                        PADDING + length, 23);
}

static RpVector
measure_judgements (const RpMoment *moment, const RpBrush *brush, double stretch)
{
  return size_if (is_judged (moment), JUDGEMENTS_WIDTH * stretch, JUDGEMENTS_HEIGHT);
}

/* From early to late, like the meter, with the Perfects in a wider place in the middle. Overloads
 * and misses flank them in a run that has any. */
static void
draw_judgements (const RpMoment *moment, RpBrush *brush)
{
  gboolean has_fails = rp_tally_count_judged (moment->tally, RP_TALLY_OVERLOAD, INFINITY) > 0
                       || rp_tally_count_judged (moment->tally, RP_TALLY_MISS, INFINITY) > 0;
  int reach = RP_TALLY_PERFECT - (has_fails ? RP_TALLY_OVERLOAD : RP_TALLY_TOO_EARLY);
  double step = (brush->width - PADDING) / (2 * reach + 1.6);

  rp_brush_draw_backdrop (brush, paint_panel, NULL);
  for (int place = -reach; place <= reach; place++)
    {
      RpTallyKind kind = RP_TALLY_PERFECT + place;
      guint count = rp_tally_count_judged (moment->tally, kind, moment->time);
      guint32 colour = kind == RP_TALLY_OVERLOAD || kind == RP_TALLY_MISS
                         ? rp_palette_get (!rp_rgba_is_light (brush->panel))->bookmark << 8 | 0xff
                         : rp_brush_get_grade (brush, rp_tally_kind_get_grade (kind));

      rp_brush_draw_figure (
        brush, g_strdup_printf ("%u", count),
        (RpLetters){ place == 0 ? 30 : 24, rp_rgba_fade (colour, count > 0 ? 1 : 0.7), 0.5,
                     step * (place == 0 ? 1.6 : 1) - 6 },
        brush->width / 2 + (place + 0.3 * CLAMP (place, -1, 1)) * step, brush->height / 2);
    }
}

/* A little more than it measures, as letters round to other widths at another size. */
static double
measure_generously (const RpBrush *brush, const char *text, double size)
{
  return *text != '\0' ? rp_brush_measure_text (brush, text, size) * 1.05 + 4 : 0;
}

static RpVector
measure_title (const RpMoment *moment, const RpBrush *brush, double stretch)
{
  const RpAnalysis *analysis = moment->scene->series->analysis;
  g_autofree char *song = rp_describe_song (analysis->run->meta.song_name);
  g_autofree char *artist = rp_describe_artist (analysis->run->meta.artist_name);
  g_autofree char *conditions = rp_describe_run_conditions (analysis);
  double width = fmax (measure_generously (brush, song, SONG_SIZE),
                       measure_generously (brush, artist, ARTIST_SIZE) + ARTIST_GAP
                         + measure_generously (brush, conditions, ARTIST_SIZE));

  return size_if (moment->scene->chart != NULL,
                  fmin (TITLE_INDENT + width + PADDING, TITLE_WIDTH * stretch), HEIGHT);
}

static void
paint_title (RpBrush *brush, gconstpointer data)
{
  const RpAnalysis *analysis = data;
  g_autofree char *song = rp_describe_song (analysis->run->meta.song_name);
  g_autofree char *artist = rp_describe_artist (analysis->run->meta.artist_name);
  g_autofree char *conditions = rp_describe_run_conditions (analysis);
  double room = brush->width - TITLE_INDENT - PADDING / 2.0;
  double indent =
    fmin (measure_generously (brush, artist, ARTIST_SIZE),
          fmax (room - ARTIST_GAP - measure_generously (brush, conditions, ARTIST_SIZE), room / 3));

  paint_panel (brush, NULL);
  rp_brush_outline_box (brush, 18, 20, 5, HEIGHT - 40);
  rp_brush_fill_box (brush, 18, 20, 5, HEIGHT - 40, brush->accent);
  rp_brush_draw_text (brush, song, (RpLetters){ SONG_SIZE, brush->text, 0, room }, TITLE_INDENT,
                      33);
  rp_brush_draw_text (
    brush, artist,
    (RpLetters){ ARTIST_SIZE, rp_brush_get_dim (brush), 0, indent + ARTIST_GAP / 2.0 },
    TITLE_INDENT, 69);
  rp_brush_draw_text (brush, conditions,
                      (RpLetters){ ARTIST_SIZE, brush->accent, 0, room - indent - ARTIST_GAP },
                      TITLE_INDENT + indent + ARTIST_GAP, 69);
}

static void
draw_title (const RpMoment *moment, RpBrush *brush)
{
  rp_brush_draw_backdrop (brush, paint_title, moment->scene->series->analysis);
}

const RpPartKind rp_kps_part = { RP_SCENE_KEYS, measure_kps, draw_kps };
const RpPartKind rp_bpm_part = { RP_SCENE_SCORE, measure_bpm, draw_bpm };
const RpPartKind rp_combo_part = { RP_SCENE_SCORE, measure_combo, draw_combo };
const RpPartKind rp_accuracy_part = { RP_SCENE_SCORE, measure_accuracy, draw_accuracy };
const RpPartKind rp_progress_part = { RP_SCENE_SCORE, measure_progress, draw_progress };
const RpPartKind rp_judgements_part = { RP_SCENE_SCORE | RP_SCENE_JUDGEMENTS, measure_judgements,
                                        draw_judgements };
const RpPartKind rp_title_part = { RP_SCENE_TITLE, measure_title, draw_title };
