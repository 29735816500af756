#include "render/overlay/rp-overlay-private.h"

#include <glib/gi18n.h>

#include "model/analysis/rp-describe.h"

/* The planets are mostly in the middle, so words stand above it, at this share of the height. */
#define WORDS_HEIGHT 0.28

#define MAX_TICKS 10
#define DIAL_RADIUS 96

#define HEADLINE_SIZE 104
#define HEADLINE_ROOM 150
#define GOLD 0xffd45e
#define N_SPARKS 56
#define GOLDEN_ANGLE 2.39996

/* Real seconds. The card is whole well within a video's usual tail. */
#define POP_SECONDS 0.25
#define SPARK_SECONDS 1.3
#define CARD_DELAY 0.55
#define CARD_SECONDS 0.3

static double
ease_out (double progress)
{
  return 1 - pow (1 - CLAMP (progress, 0, 1), 3);
}

/* The card fills most of an upright picture's width, and grows with the rest of a small overlay. */
static double
get_unit (const RpCanvas *canvas)
{
  double fitting = MIN (canvas->width / (RP_RESULT_CARD_WIDTH * 1.12), canvas->height / 800.0);

  return MIN (MAX (canvas->height / 1080.0, canvas->unit), fitting);
}

/* Text that lands from above the picture's plane. */
static void
draw_popping (const RpCanvas *canvas, const char *text, RpTextStyle style, double y, double age,
              double alpha)
{
  double landed = ease_out (age / POP_SECONDS);

  cairo_save (canvas->cr);
  cairo_translate (canvas->cr, round (canvas->width / 2.0), round (y));
  cairo_scale (canvas->cr, 1.3 - 0.3 * landed, 1.3 - 0.3 * landed);
  rp_canvas_draw_picture (canvas, rp_canvas_get_figure (canvas, text, style), 0, 0, 0.5, alpha);
  cairo_restore (canvas->cr);
}

static void
draw_countdown (const RpCanvas *canvas, const RpStages *stages, double unit)
{
  double beats = (canvas->time - stages->last_tick) / stages->beat;
  double n_left = -floor (beats), share = beats + n_left;
  double x = canvas->width / 2.0, y = canvas->height * WORDS_HEIGHT, radius = DIAL_RADIUS * unit;
  double alpha = n_left > 0 ? 1 : MIN (3 * (1 - share), 1);
  g_autofree char *text = NULL;

  if (!(n_left >= 0 && n_left < MIN (stages->n_ticks, MAX_TICKS)))
    return;

  cairo_arc (canvas->cr, x, y, radius, 0, 2 * G_PI);
  rp_cairo_fill (canvas->cr, RP_PANEL_COLOUR, RP_PANEL_ALPHA * alpha);
  cairo_arc (canvas->cr, x, y, radius - 4 * unit, 2 * G_PI * (n_left > 0 ? share : 0) - G_PI_2,
             3 * G_PI_2);
  rp_cairo_stroke (canvas->cr, 8 * unit,
                   n_left > 0 ? RP_OVERLAY_ACCENT : rp_grade_get_colour (RP_GRADE_PURE), alpha);

  /* Translators: the end of the countdown 3, 2, 1. It must be very short. */
  text = n_left > 0 ? g_strdup_printf ("%.0f", n_left) : g_strdup (_ ("Go!"));
  draw_popping (canvas, text, (RpTextStyle){ (n_left > 0 ? 116 : 56) * unit, 0xffffff, FALSE, 0 },
                y, share * stages->beat / canvas->scene->rate, alpha);
}

static void
draw_sparks (const RpCanvas *canvas, double y, double age, double unit)
{
  static const guint32 colours[] = { GOLD, 0xffffff, RP_OVERLAY_ACCENT, 0xff7a6b };
  double progress = age / SPARK_SECONDS;

  for (guint i = 0; i < N_SPARKS && progress < 1; i++)
    {
      double reach = sqrt ((i + 8.0) / N_SPARKS) * ease_out (progress) * unit;

      cairo_arc (canvas->cr, canvas->width / 2.0 + 560 * reach * cos (i * GOLDEN_ANGLE),
                 y + 230 * reach * sin (i * GOLDEN_ANGLE) + 90 * progress * progress * unit,
                 (5 + i % 3 * 2) * (1 - progress) * unit, 0, 2 * G_PI);
      rp_cairo_fill (canvas->cr, colours[i % G_N_ELEMENTS (colours)], 1);
    }
}

static char *
dup_headline (const RpCanvas *canvas, gboolean has_result, guint32 *colour)
{
  const RpAnalysis *analysis = canvas->scene->series->analysis;
  const char *clear = canvas->list->words.congratulations, *perfect = canvas->list->words.perfect;

  *colour = canvas->scene->stages.ending == RP_ENDING_DEATH ? rp_grade_get_colour (RP_GRADE_MISS)
                                                            : 0xffffff;
  if (analysis->outcome != RP_OUTCOME_CLEAR)
    return rp_describe_progress (analysis->outcome, analysis->start_progress, analysis->progress);
  if (!has_result || !(analysis->score.x_accuracy >= 1))
    return g_strdup (clear != NULL ? clear : _ ("Level Clear!"));

  *colour = GOLD;
  return g_strdup (perfect != NULL ? perfect : _ ("Pure Perfect!"));
}

/* The headline comes first, and then makes room for the card. Autoplay has no result to show. */
static void
draw_ending (const RpCanvas *canvas, const RpStages *stages, double unit)
{
  const RpAnalysis *analysis = canvas->scene->series->analysis;
  gboolean has_result = rp_overlay_is_played (canvas);
  double age = (canvas->time - stages->end) / canvas->scene->rate;
  double shown = has_result ? ease_out ((age - CARD_DELAY) / CARD_SECONDS) : 0;
  double top =
    (canvas->height + (HEADLINE_ROOM * 0.7 - rp_result_card_measure_height (analysis)) * unit) / 2;
  double y = canvas->height * WORDS_HEIGHT * (1 - shown) + (top - HEADLINE_ROOM * unit / 2) * shown;
  RpTextStyle style = { HEADLINE_SIZE * unit, 0, TRUE, canvas->width * 0.94 };
  g_autofree char *headline = dup_headline (canvas, has_result, &style.colour);

  if (shown > 0)
    rp_result_card_draw (canvas, top + 60 * (1 - shown) * unit, unit, shown);
  if (stages->ending == RP_ENDING_FINISH)
    draw_sparks (canvas, y, age, unit);
  if (analysis->outcome != RP_OUTCOME_UNKNOWN)
    draw_popping (canvas, headline, style, y, age, ease_out (age / POP_SECONDS));
}

void
rp_overlay_draw_cards (const RpCanvas *canvas)
{
  const RpStages *stages = &canvas->scene->stages;

  if (stages->ending != RP_ENDING_NONE && canvas->time > stages->end)
    draw_ending (canvas, stages, get_unit (canvas));
  else if (stages->n_ticks > 0)
    draw_countdown (canvas, stages, get_unit (canvas));
}
