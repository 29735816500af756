#include "render/overlay/rp-overlay-private.h"

#include <glib/gi18n.h>

#include "model/analysis/rp-describe.h"

#define LEFT 44
#define RIGHT (RP_RESULT_CARD_WIDTH - LEFT)
#define INNER_WIDTH (RIGHT - LEFT)
#define COUNTS_TOP 338
#define MAX_COLUMNS 5
#define ROW_HEIGHT 76

static void
take_text (RpBrush *brush, char *text, RpLetters letters, double x, double y)
{
  rp_brush_draw_text (brush, text, letters, x, y);
  g_free (text);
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

static void
draw_heading (RpBrush *brush, const RpAnalysis *analysis)
{
  const RpMetadata *meta = &analysis->run->meta;

  take_text (brush, rp_describe_song (meta->song_name),
             (RpLetters){ 42, brush->text, 0, INNER_WIDTH }, LEFT, 58);
  take_text (brush, rp_describe_artist (meta->artist_name),
             (RpLetters){ 24, rp_brush_get_dim (brush), 0, INNER_WIDTH * 0.5 }, LEFT, 104);
  take_text (brush, rp_describe_run_conditions (analysis),
             (RpLetters){ 24, brush->accent, 1, INNER_WIDTH * 0.48 }, RIGHT, 104);
  rp_brush_fill_box (brush, LEFT, 136, INNER_WIDTH, 2, rp_rgba_fade (brush->text, 0.16));
}

static void
draw_figures (RpBrush *brush, const RpAnalysis *analysis)
{
  const RpSummary *summary = &analysis->summary;
  guint32 dim = rp_brush_get_dim (brush);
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

  rp_brush_draw_text (brush, _ ("X-accuracy"), (RpLetters){ 22, dim, 0, 380 }, LEFT, 176);
  rp_brush_draw_figure (brush, rp_describe_percent (analysis->score.x_accuracy),
                        (RpLetters){ 88, brush->text, 0, 410 }, LEFT, 238);

  for (guint i = 0; i < G_N_ELEMENTS (rows); i++)
    {
      rp_brush_draw_text (brush, rows[i].name, (RpLetters){ 22, dim, 0, 190 }, LEFT + 430,
                          178 + 42 * i);
      take_text (brush, rows[i].value, (RpLetters){ 27, brush->text, 1, 0 }, RIGHT, 176 + 42 * i);
    }
}

/* A bar of their shares, and under it their counts, both from early to late. */
static void
draw_judgements (RpBrush *brush, const RpScore *score)
{
  const double least_width = 5, gap = 2;
  guint n_judged, n_kinds = count_kinds (score, &n_judged), n_drawn = 0;
  guint n_rows = MAX (count_rows (score), 1), n_columns = (n_kinds + n_rows - 1) / n_rows;
  double x = LEFT;

  for (RpJudgement i = 0; n_drawn < n_kinds; i++)
    if (score->counts[i] > 0)
      {
        guint32 colour = rp_brush_get_grade (brush, rp_judgement_get_grade (i));
        guint row = n_drawn / n_columns;
        double step = (double) INNER_WIDTH / n_columns, y = COUNTS_TOP + row * ROW_HEIGHT;
        double centre = LEFT + (n_drawn++ % n_columns + 0.5) * step;
        double width =
          least_width
          + (INNER_WIDTH + gap - n_kinds * (least_width + gap)) * score->counts[i] / n_judged;

        rp_brush_fill_box (brush, x, COUNTS_TOP - 34, width, 14, colour);
        x += width + gap;

        take_text (brush, g_strdup_printf ("%'u", score->counts[i]),
                   (RpLetters){ 32, brush->text, 0.5, step }, centre, y + 20);
        rp_brush_draw_text (brush, rp_judgement_get_label (i),
                            (RpLetters){ 19, colour, 0.5, step - 8 }, centre, y + 52);
      }
}

static void
paint (RpBrush *brush, gconstpointer data)
{
  const RpAnalysis *analysis = data;

  rp_brush_fill_panel (brush, 0, 0, brush->width, brush->height, brush->panel);
  draw_heading (brush, analysis);
  draw_figures (brush, analysis);
  draw_judgements (brush, &analysis->score);
}

RpStamp
rp_result_card_get_stamp (const RpAnalysis *analysis)
{
  guint n_rows = count_rows (&analysis->score);

  return (RpStamp){ 0,
                    RP_RESULT_CARD_WIDTH,
                    n_rows > 0 ? COUNTS_TOP + n_rows * ROW_HEIGHT + 22 : COUNTS_TOP - 30,
                    paint,
                    analysis,
                    0 };
}
