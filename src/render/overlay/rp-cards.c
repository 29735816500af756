#include "render/overlay/rp-overlay-private.h"

#include <glib/gi18n.h>

#include "model/analysis/rp-describe.h"

/* The planets are mostly in the middle, so words stand above it, at this share of the height. */
#define WORDS_HEIGHT 0.28

#define MAX_TICKS 10
#define DIAL_RADIUS 96

#define HEADLINE_SIZE 104
#define HEADLINE_ROOM 150
#define CAUSE_SIZE 38
#define CAUSE_ROOM 56
#define CARD_LIFT 32 /* above the middle, as most layouts have their keys below */
#define GOLD 0xffd45eff
#define N_SPARKS 56
#define GOLDEN_ANGLE 2.39996

/* Real seconds. A video's usual tail is short, so the card waits only while the planets burst. */
#define BURST_WAIT 1.0
#define POP_SECONDS 0.25
#define SPARK_SECONDS 1.3
#define CARD_SECONDS 0.2

static double
ease_out (double progress)
{
  return 1 - pow (1 - CLAMP (progress, 0, 1), 3);
}

/* The card fills most of an upright picture's width, and grows with the rest of a small overlay. */
double
rp_cards_find_unit (const RpCanvas *canvas)
{
  double fitting = MIN (canvas->width / (RP_RESULT_CARD_WIDTH * 1.12), canvas->height / 800.0);

  return MIN (MAX (canvas->height / 1080.0, canvas->unit), fitting);
}

/* Text that lands from above the picture's plane. */
static void
draw_popping (RpBrush *brush, const char *text, RpLetters letters, double y, double age)
{
  double scale = 1.3 - 0.3 * ease_out (age / POP_SECONDS);

  cairo_save (brush->cr);
  cairo_translate (brush->cr, round (brush->width / 2 * brush->unit), round (y * brush->unit));
  cairo_scale (brush->cr, scale, scale);
  rp_brush_draw_text (brush, text, letters, 0, 0);
  cairo_restore (brush->cr);
}

static void
draw_countdown (const RpMoment *moment, RpBrush *brush)
{
  const RpStages *stages = &moment->scene->stages;
  double beats = (moment->time - stages->last_tick) / stages->beat;
  double n_left = -floor (beats), share = beats + n_left, unit = brush->unit;
  double x = brush->width / 2 * unit, y = brush->height * WORDS_HEIGHT * unit;
  double alpha = n_left > 0 ? 1 : MIN (3 * (1 - share), 1);
  guint32 ring = n_left > 0 ? brush->accent : rp_brush_get_grade (brush, RP_GRADE_PURE);
  g_autofree char *text = NULL;

  if (!(n_left >= 0 && n_left < MIN (stages->n_ticks, MAX_TICKS)))
    return;

  cairo_arc (brush->cr, x, y, DIAL_RADIUS * unit, 0, 2 * G_PI);
  rp_cairo_fill (brush->cr, brush->panel >> 8, 0.85 * alpha);
  cairo_arc (brush->cr, x, y, (DIAL_RADIUS - 4) * unit,
             2 * G_PI * (n_left > 0 ? share : 0) - G_PI_2, 3 * G_PI_2);
  rp_cairo_stroke (brush->cr, 8 * unit, ring >> 8, alpha);

  /* Translators: the end of the countdown 3, 2, 1. It must be very short. */
  text = n_left > 0 ? g_strdup_printf ("%.0f", n_left) : g_strdup (_ ("Go!"));
  draw_popping (brush, text,
                (RpLetters){ n_left > 0 ? 116 : 56, rp_rgba_fade (brush->text, alpha), 0.5, 0 },
                y / unit, share * stages->beat / moment->scene->rate);
}

static void
draw_sparks (const RpBrush *brush, double y, double age)
{
  const guint32 colours[] = { GOLD, 0xffffffff, brush->accent, 0xff7a6bff };
  double progress = age / SPARK_SECONDS, unit = brush->unit;

  for (guint i = 0; i < N_SPARKS && progress < 1; i++)
    {
      double reach = sqrt ((i + 8.0) / N_SPARKS) * ease_out (progress);

      cairo_arc (brush->cr, (brush->width / 2 + 560 * reach * cos (i * GOLDEN_ANGLE)) * unit,
                 (y + 230 * reach * sin (i * GOLDEN_ANGLE) + 90 * progress * progress) * unit,
                 (5 + i % 3 * 2) * (1 - progress) * unit, 0, 2 * G_PI);
      rp_cairo_fill (brush->cr, colours[i % G_N_ELEMENTS (colours)] >> 8, 1);
    }
}

static char *
dup_headline (const RpMoment *moment, const RpDrawList *list, guint32 *colour)
{
  const RpAnalysis *analysis = moment->scene->series->analysis;
  const char *clear = list->words.congratulations, *perfect = list->words.perfect;

  if (moment->scene->stages.ending == RP_ENDING_DEATH)
    *colour = rp_grade_get_colour (RP_GRADE_MISS) << 8 | 0xff;
  if (analysis->outcome != RP_OUTCOME_CLEAR)
    return rp_describe_progress (analysis->outcome, analysis->start_progress, analysis->progress);
  if (!rp_moment_is_played (moment) || !(analysis->score.x_accuracy >= 1))
    return g_strdup (clear != NULL ? clear : _ ("Level Clear!"));

  *colour = GOLD;
  return g_strdup (perfect != NULL ? perfect : _ ("Pure Perfect!"));
}

static double
find_card_top (const RpMoment *moment, const RpBrush *card, const RpStamp *result)
{
  double cause_room = moment->cause_of_death != NULL ? CAUSE_ROOM : 0;

  return fmax ((card->height + cause_room - result->height) / 2 - CARD_LIFT,
               HEADLINE_ROOM + cause_room + CARD_LIFT);
}

static double
get_card_age (const RpMoment *moment)
{
  const RpStages *stages = &moment->scene->stages;

  return rp_moment_get_age (moment, stages->end)
         - (stages->ending == RP_ENDING_DEATH ? BURST_WAIT : 0);
}

cairo_rectangle_t
rp_cards_find_result (const RpMoment *moment, const RpBrush *card)
{
  const RpStages *stages = &moment->scene->stages;
  double words = HEADLINE_ROOM + (moment->cause_of_death != NULL ? CAUSE_ROOM : 0);
  RpStamp result;

  if (stages->ending == RP_ENDING_NONE || !rp_moment_is_played (moment)
      || rp_moment_get_age (moment, stages->end) < CARD_SECONDS / 2)
    return (cairo_rectangle_t){ 0 };

  result = rp_result_card_get_stamp (moment->scene->series->analysis);
  return rp_brush_snap (card, (card->width - result.width) / 2,
                        find_card_top (moment, card, &result) - words, result.width,
                        words + (get_card_age (moment) < CARD_SECONDS / 2 ? 0 : result.height));
}

/* The sparks pass behind the card, so that it can be read from the start. Autoplay has no result to
 * show. */
static void
draw_ending (const RpMoment *moment, const RpDrawList *list, RpBrush *words, RpBrush *card)
{
  const RpScene *scene = moment->scene;
  const RpStamp result = rp_result_card_get_stamp (scene->series->analysis);
  gboolean has_result = rp_moment_is_played (moment);
  const char *cause = moment->cause_of_death;
  double age = rp_moment_get_age (moment, scene->stages.end), shown = ease_out (age / CARD_SECONDS);
  double card_shown = ease_out (get_card_age (moment) / CARD_SECONDS);
  double cause_room = cause != NULL ? CAUSE_ROOM : 0;
  double top = find_card_top (moment, card, &result);
  double y = has_result ? top - cause_room - HEADLINE_ROOM / 2.0 : card->height * WORDS_HEIGHT;
  RpLetters letters = { HEADLINE_SIZE, words->text, 0.5, words->width * 0.94 };
  g_autofree char *headline = dup_headline (moment, list, &letters.colour);

  if (scene->stages.ending == RP_ENDING_FINISH)
    draw_sparks (words, y, age);

  if (has_result && card_shown > 0)
    {
      rp_brush_load_stamp (card, &result, (card->width - result.width) / 2,
                           top + 40 * (1 - card_shown));
      cairo_paint_with_alpha (card->cr, card_shown);
    }

  letters.colour = rp_rgba_fade (letters.colour, shown);
  if (scene->series->analysis->outcome != RP_OUTCOME_UNKNOWN)
    draw_popping (words, headline, letters, y, age);
  if (cause != NULL)
    rp_brush_draw_text (
      words, cause, (RpLetters){ CAUSE_SIZE, rp_rgba_fade (words->text, shown), 0.5, letters.room },
      words->width / 2, y + HEADLINE_ROOM / 2.0 + 10);
}

void
rp_cards_draw (const RpMoment *moment, const RpDrawList *list, RpBrush *words, RpBrush *card)
{
  const RpStages *stages = &moment->scene->stages;

  if (stages->ending != RP_ENDING_NONE && moment->time > stages->end)
    draw_ending (moment, list, words, card);
  else if (stages->n_ticks > 0)
    draw_countdown (moment, card);
}
