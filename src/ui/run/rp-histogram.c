#include "ui/run/rp-histogram.h"

#include <glib/gi18n.h>
#include <math.h>

#include "ui/common/rp-drawing.h"

#define MAX_BINS 41 /* odd, so that one is centred on zero */
#define BAR_HEIGHT 8
#define GAP 10
#define AXIS_HEIGHT 18

struct _RpHistogram
{
  GtkWidget parent_instance;

  guint counts[MAX_BINS][RP_N_GRADES];
  guint n_bins;
  guint tallest;
  double limit;
  gboolean in_ms;
  RpScore score;
};

G_DEFINE_FINAL_TYPE (RpHistogram, rp_histogram, GTK_TYPE_WIDGET)

void
rp_histogram_set_hits (RpHistogram *self, const RpSeries *series, guint first_hit, guint n_hits,
                       const RpScore *score)
{
  guint totals[MAX_BINS] = { 0 };

  memset (self->counts, 0, sizeof self->counts);
  self->n_bins = n_hits < 150 ? 21 : MAX_BINS;
  self->limit = series->error_limit;
  self->in_ms = series->analysis->has_ms;
  self->score = *score;
  self->tallest = 1;

  for (guint i = first_hit; i < first_hit + n_hits; i++)
    {
      const RpPoint *point = &series->points[series->point_of_hit[i]];
      guint bin;

      if (isnan (point->error))
        continue;

      bin = MIN ((guint) MAX ((point->error / self->limit + 1) / 2 * self->n_bins, 0),
                 self->n_bins - 1);
      self->counts[bin][point->grade]++;
      totals[bin]++;
      self->tallest = MAX (self->tallest, totals[bin]);
    }

  gtk_widget_queue_draw (GTK_WIDGET (self));
}

/* From too early on the left to too late and the misses on the right. */
static void
append_judgement_bar (RpHistogram *self, GtkSnapshot *snapshot, const RpPalette *palette, int width)
{
  double total = 0, before = 0;
  GskRoundedRect outline;

  for (RpJudgement i = 0; i < RP_N_JUDGEMENTS; i++)
    total += rp_judgement_get_grade (i) != RP_GRADE_NONE ? self->score.counts[i] : 0;

  gsk_rounded_rect_init_from_rect (&outline, &GRAPHENE_RECT_INIT (0, 0, (float) width, BAR_HEIGHT),
                                   BAR_HEIGHT / 2.0F);
  gtk_snapshot_push_rounded_clip (snapshot, &outline);
  rp_snapshot_append_box (snapshot, palette->foreground, 0.1, 0, 0, width, BAR_HEIGHT);

  for (RpJudgement i = 0; self->score.has_counts && i < RP_N_JUDGEMENTS; i++)
    {
      RpGrade grade = rp_judgement_get_grade (i);
      double from = round (before / total * width);

      if (grade == RP_GRADE_NONE || self->score.counts[i] == 0)
        continue;

      before += self->score.counts[i];
      rp_snapshot_append_box (
        snapshot, palette->grades[grade],
        i == RP_JUDGEMENT_PERFECT_MINUS || i == RP_JUDGEMENT_PERFECT_PLUS ? 0.6 : 1, from, 0,
        MAX (round (before / total * width) - from, 1), BAR_HEIGHT);
    }

  gtk_snapshot_pop (snapshot);
}

static void
append_label (RpHistogram *self, GtkSnapshot *snapshot, const RpPalette *palette, const char *text,
              double align)
{
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (GTK_WIDGET (self), text);
  GdkRGBA colour = rp_rgba_from_colour (palette->foreground, 0.7);
  int width, height;

  pango_layout_get_pixel_size (layout, &width, &height);
  gtk_snapshot_save (snapshot);
  gtk_snapshot_translate (
    snapshot, &GRAPHENE_POINT_INIT (
                (float) round (align * (gtk_widget_get_width (GTK_WIDGET (self)) - width)),
                (float) (gtk_widget_get_height (GTK_WIDGET (self)) - height)));
  gtk_snapshot_append_layout (snapshot, layout, &colour);
  gtk_snapshot_restore (snapshot);
}

static void
rp_histogram_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  RpHistogram *self = RP_HISTOGRAM (widget);
  const RpPalette *palette = rp_palette_get_current ();
  int width = gtk_widget_get_width (widget);
  double bottom = gtk_widget_get_height (widget) - AXIS_HEIGHT;
  double room = bottom - BAR_HEIGHT - GAP;
  g_autofree char *early =
    g_strdup_printf (self->in_ms ? _ ("%.0f ms early") : _ ("%.0f° early"), self->limit);
  g_autofree char *late =
    g_strdup_printf (self->in_ms ? _ ("%.0f ms late") : _ ("%.0f° late"), self->limit);

  append_judgement_bar (self, snapshot, palette, width);

  for (guint bin = 0; bin < self->n_bins; bin++)
    {
      double left = round ((double) bin * width / self->n_bins);
      double right = round ((bin + 1.0) * width / self->n_bins);
      double y = bottom;

      for (RpGrade grade = 0; grade < RP_N_GRADES; grade++)
        {
          double height = ceil (room * self->counts[bin][grade] / self->tallest);

          y -= height;
          if (height > 0)
            rp_snapshot_append_box (snapshot, palette->grades[grade], 0.9, left, y,
                                    right - left - 1, height);
        }
    }

  rp_snapshot_append_box (snapshot, palette->foreground, 0.25, 0, bottom, width, 1);
  rp_snapshot_append_box (snapshot, palette->foreground, 0.6, floor (width / 2.0) - 1,
                          bottom - room, 1, room + 3);
  append_label (self, snapshot, palette, early, 0);
  append_label (self, snapshot, palette, "0", 0.5);
  append_label (self, snapshot, palette, late, 1);
}

static void
rp_histogram_class_init (RpHistogramClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  widget_class->snapshot = rp_histogram_snapshot;
  gtk_widget_class_set_css_name (widget_class, "histogram");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);
}

static void
rp_histogram_init (RpHistogram *self)
{
  rp_widget_redraw_on_style_change (GTK_WIDGET (self));
}
