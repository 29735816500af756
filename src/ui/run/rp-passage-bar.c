#include "ui/run/rp-passage-bar.h"

#include <glib/gi18n.h>

#include "ui/common/rp-practise-button.h"
#include "ui/common/rp-ui-util.h"

/* Practice goes on for so many floors after the fatal one, so that the player learns the way out.
 */
#define FLOORS_PAST_DEATH 4

struct _RpPassageBar
{
  AdwBin parent_instance;

  RpPractiseButton *practise_button;
  GtkWidget *clip_button;

  RpOpenedRun *run;
  int first_floor;
  int last_floor;
  gboolean has_death;
};

G_DEFINE_FINAL_TYPE (RpPassageBar, rp_passage_bar, ADW_TYPE_BIN)

static gboolean
find_passage (RpPassageBar *self, RpPlayhead *playhead)
{
  const RpSeries *series = rp_playhead_get_series (playhead);
  RpTimeRange selection = rp_playhead_get_selection (playhead);
  gboolean is_selected =
    rp_playhead_get_selected_floors (playhead, &self->first_floor, &self->last_floor);

  self->has_death = rp_end_cause_is_death (series->ending.cause)
                    && (!is_selected || selection.end >= series->times[series->n_points - 1]);
  if (!self->has_death)
    return is_selected;

  if (!is_selected)
    {
      guint point = rp_series_find_nearest (series, rp_series_find_last_seconds (series));

      self->first_floor =
        MAX (self->run->analysis->run->hits[series->hit_of_point[point]].floor, 0);
    }

  self->last_floor = MIN (series->ending.floor, G_MAXINT - FLOORS_PAST_DEATH) + FLOORS_PAST_DEATH;
  return TRUE;
}

static void
update (RpPlayhead *playhead, GParamSpec *spec, RpPassageBar *self)
{
  gboolean has_passage = find_passage (self, playhead);

  gtk_widget_set_visible (GTK_WIDGET (self), has_passage);
  rp_practise_button_set_passage (self->practise_button, has_passage ? self->run : NULL,
                                  self->first_floor, self->last_floor);
  gtk_widget_set_tooltip_text (self->clip_button,
                               self->has_death ? _ ("Make a short video of the death (C)")
                                               : _ ("Make a short video of the selection (C)"));
}

gboolean
rp_passage_bar_practise (RpPassageBar *self)
{
  if (!gtk_widget_get_visible (GTK_WIDGET (self)))
    return FALSE;

  rp_practise (GTK_WIDGET (self), self->run, self->first_floor, self->last_floor);
  return TRUE;
}

gboolean
rp_passage_bar_clip (RpPassageBar *self)
{
  return gtk_widget_get_visible (GTK_WIDGET (self)) && !self->run->is_unsaved
         && gtk_widget_activate_action (GTK_WIDGET (self), "win.clip", "(^ayii)", self->run->path,
                                        self->first_floor,
                                        self->has_death ? G_MAXINT : self->last_floor);
}

void
rp_passage_bar_set_run (RpPassageBar *self, RpOpenedRun *run, RpPlayhead *playhead)
{
  self->run = rp_opened_run_ref (run);
  gtk_widget_set_sensitive (self->clip_button, !run->is_unsaved);
  g_signal_connect_object (playhead, "notify::selection", G_CALLBACK (update), self, 0);
  update (playhead, NULL, self);
}

static void
rp_passage_bar_finalize (GObject *object)
{
  g_clear_pointer (&RP_PASSAGE_BAR (object)->run, rp_opened_run_unref);

  G_OBJECT_CLASS (rp_passage_bar_parent_class)->finalize (object);
}

static void
rp_passage_bar_class_init (RpPassageBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = rp_passage_bar_finalize;

  g_type_ensure (RP_TYPE_PRACTISE_BUTTON);
  gtk_widget_class_set_template_from_resource (widget_class, RP_RESOURCE ("run/rp-passage-bar.ui"));
  gtk_widget_class_bind_template_child (widget_class, RpPassageBar, practise_button);
  gtk_widget_class_bind_template_child (widget_class, RpPassageBar, clip_button);
  gtk_widget_class_bind_template_callback (widget_class, rp_passage_bar_clip);
}

static void
rp_passage_bar_init (RpPassageBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
