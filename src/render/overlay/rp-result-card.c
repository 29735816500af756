#include "render/overlay/rp-overlay-private.h"

#include <glib/gi18n.h>

#include "model/analysis/rp-describe.h"

#define PADDING 44
#define INNER_WIDTH (RP_RESULT_CARD_WIDTH - 2 * PADDING)
#define COUNTS_TOP 338
#define MAX_COLUMNS 5
#define ROW_HEIGHT 76

/* Its places are from the top left of the card's contents. */
typedef struct
{
  const RpCanvas *canvas;
  double left;
  double top;
  double unit;
  double alpha;
} Card;

typedef struct
{
  double size;
  guint32 colour;
  double room;
  double x_align;
} Style;

#define DIM 0xa9adc0

static void
draw_text (const Card *self, const char *text, Style style, double x, double y)
{
  rp_canvas_draw_label (
    self->canvas, text,
    (RpTextStyle){ style.size * self->unit, style.colour, FALSE, style.room * self->unit },
    self->left + x * self->unit, self->top + y * self->unit, style.x_align, self->alpha);
}

static void
take_text (const Card *self, char *text, Style style, double x, double y)
{
  draw_text (self, text, style, x, y);
  g_free (text);
}

static void
fill_box (const Card *self, double x, double y, double width, double height, guint32 colour)
{
  cairo_rectangle (self->canvas->cr, self->left + x * self->unit,
                   round (self->top + y * self->unit), width * self->unit,
                   ceil (height * self->unit));
  rp_cairo_fill (self->canvas->cr, colour, self->alpha);
}

static guint
count_kinds (const RpScore *score, guint *n_judged)
{
  guint n_kinds = 0;

  *n_judged = 0;
  for (RpJudgement i = 0; score->has_counts && i < RP_N_JUDGEMENTS; i++)
    {
      n_kinds += score->counts[i] > 0;
      *n_judged += score->counts[i];
    }

  return n_kinds;
}

static guint
count_rows (const RpScore *score)
{
  guint n_judged;

  return (count_kinds (score, &n_judged) + MAX_COLUMNS - 1) / MAX_COLUMNS;
}

double
rp_result_card_measure_height (const RpAnalysis *analysis)
{
  guint n_rows = count_rows (&analysis->score);

  return n_rows > 0 ? COUNTS_TOP + n_rows * ROW_HEIGHT + 22 : COUNTS_TOP - 30;
}

static void
draw_heading (const Card *self, const RpAnalysis *analysis)
{
  const RpMetadata *meta = &analysis->run->meta;

  take_text (self, rp_describe_song (meta->song_name), (Style){ 42, 0xffffff, INNER_WIDTH, 0 }, 0,
             58);
  take_text (self, rp_describe_artist (meta->artist_name), (Style){ 24, DIM, INNER_WIDTH * 0.5, 0 },
             0, 104);
  take_text (self, rp_describe_run_conditions (analysis),
             (Style){ 24, RP_OVERLAY_ACCENT, INNER_WIDTH * 0.48, 1 }, INNER_WIDTH, 104);
  fill_box (self, 0, 136, INNER_WIDTH, 2, 0x34364a);
}

static void
draw_figures (const Card *self, const RpAnalysis *analysis)
{
  const RpSummary *summary = &analysis->summary;
  const struct
  {
    const char *name;
    char *value;
  } rows[] = {
    { _ ("Accuracy"), rp_describe_percent (analysis->score.accuracy) },
    { _ ("Unstable rate"), rp_describe_whole (rp_stats_get_unstable_rate (&summary->timing)) },
    { _ ("Mean"), analysis->has_ms ? rp_describe_signed_ms (summary->timing.mean)
                                   : rp_describe_signed_degrees (summary->degrees.mean) },
  };

  draw_text (self, _ ("X-accuracy"), (Style){ 22, DIM, 380, 0 }, 0, 176);
  take_text (self, rp_describe_percent (analysis->score.x_accuracy), (Style){ 88, 0xffffff, 0, 0 },
             0, 238);

  for (guint i = 0; i < G_N_ELEMENTS (rows); i++)
    {
      draw_text (self, rows[i].name, (Style){ 22, DIM, 190, 0 }, 430, 177 + 42 * i);
      take_text (self, rows[i].value, (Style){ 27, 0xffffff, 0, 1 }, INNER_WIDTH, 176 + 42 * i);
    }
}

/* A bar of their shares, and under it their counts, both from early to late. */
static void
draw_judgements (const Card *self, const RpScore *score)
{
  const double least_width = 5, gap = 2;
  guint n_judged, n_kinds = count_kinds (score, &n_judged), n_drawn = 0;
  guint n_rows = MAX (count_rows (score), 1), n_columns = (n_kinds + n_rows - 1) / n_rows;
  double x = 0;

  for (RpJudgement i = 0; n_drawn < n_kinds; i++)
    if (score->counts[i] > 0)
      {
        guint32 colour = rp_grade_get_colour (rp_judgement_get_grade (i));
        guint row = n_drawn / n_columns;
        double step = (double) INNER_WIDTH / n_columns, y = COUNTS_TOP + row * ROW_HEIGHT;
        double centre = (n_drawn++ % n_columns + 0.5) * step;
        double width =
          least_width
          + (INNER_WIDTH + gap - n_kinds * (least_width + gap)) * score->counts[i] / n_judged;

        fill_box (self, x, COUNTS_TOP - 34, width, 14, colour);
        x += width + gap;

        take_text (self, g_strdup_printf ("%'u", score->counts[i]),
                   (Style){ 32, 0xffffff, step, 0.5 }, centre, y + 20);
        draw_text (self, rp_judgement_get_label (i), (Style){ 19, colour, step - 8, 0.5 }, centre,
                   y + 52);
      }
}

void
rp_result_card_draw (const RpCanvas *canvas, double top, double unit, double alpha)
{
  const RpAnalysis *analysis = canvas->scene->series->analysis;
  double left = (canvas->width - RP_RESULT_CARD_WIDTH * unit) / 2;
  const Card self = { canvas, left + PADDING * unit, top, unit, alpha };

  rp_cairo_add_rounded_box (canvas->cr, left, top, RP_RESULT_CARD_WIDTH * unit,
                            rp_result_card_measure_height (analysis) * unit, 26 * unit);
  rp_cairo_set_colour (canvas->cr, RP_PANEL_COLOUR, 0.94 * alpha);
  cairo_fill_preserve (canvas->cr);
  rp_cairo_stroke (canvas->cr, 2 * unit, 0xffffff, 0.14 * alpha);

  draw_heading (&self, analysis);
  draw_figures (&self, analysis);
  draw_judgements (&self, &analysis->score);
}
