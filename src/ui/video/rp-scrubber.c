#include "ui/video/rp-scrubber.h"

#include "model/analysis/rp-describe.h"
#include "ui/common/rp-ui-util.h"

#define LONGEST_SIDE 1280

struct _RpScrubber
{
  AdwBin parent_instance;

  GtkStack *views;
  GtkPicture *picture;
  AdwStatusPage *failure;
  GtkScale *slider;
  GtkAdjustment *position;
  GtkLabel *clock;

  RpFootageView *view;
  RpFootageRequest request;
  RpFootageFrame *frame;
  GCancellable *drawing; /* NULL while it rests */
  gboolean is_outdated;  /* the request changed meanwhile */
};

G_DEFINE_FINAL_TYPE (RpScrubber, rp_scrubber, ADW_TYPE_BIN)

static guint shown_signal;

static void draw (RpScrubber *self);

static void
show_frame (RpScrubber *self)
{
  const RpFootageFrame *frame = self->frame;
  g_autoptr (GdkTexture) texture =
    gdk_memory_texture_new (frame->width, frame->height, GDK_MEMORY_DEFAULT, frame->pixels,
                            sizeof (guint32) * frame->width);
  g_autofree char *time = rp_describe_time (frame->start, 3);
  g_autofree char *length = rp_describe_time (frame->length, 3);

  gtk_picture_set_paintable (self->picture, GDK_PAINTABLE (texture));
  gtk_adjustment_set_upper (self->position, frame->length);
  gtk_adjustment_set_value (self->position, self->request.time);
  rp_label_take_text (self->clock, g_strconcat (time, " / ", length, NULL));
}

static void
drawn_cb (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (GError) error = NULL;
  RpFootageFrame *frame = rp_footage_view_draw_finish (result, &error);
  RpScrubber *self = data;

  if (rp_error_is_cancelled (error))
    return;

  g_clear_pointer (&self->frame, rp_footage_frame_free);
  self->frame = frame;
  gtk_stack_set_visible_child_name (self->views, frame != NULL ? "picture" : "failure");
  if (frame != NULL)
    show_frame (self);
  else
    rp_status_page_show_text (self->failure, error->message);

  g_clear_object (&self->drawing);
  if (self->is_outdated)
    draw (self);
  g_signal_emit (self, shown_signal, 0);
}

/* Only the latest request is drawn, however fast the slider moves. */
static void
draw (RpScrubber *self)
{
  self->is_outdated = self->drawing != NULL;
  if (self->view == NULL || self->is_outdated)
    return;

  self->drawing = g_cancellable_new ();
  rp_footage_view_draw_async (self->view, &self->request, self->drawing, drawn_cb, self);
}

void
rp_scrubber_seek (RpScrubber *self, double time)
{
  self->request.time = fmax (time, 0);
  draw (self);
}

static gboolean
slid_cb (RpScrubber *self, GtkScrollType scroll, double time)
{
  if (self->frame != NULL && (scroll == GTK_SCROLL_STEP_LEFT || scroll == GTK_SCROLL_STEP_BACKWARD))
    time = self->frame->start - RP_SCRUBBER_STEP_BACK;
  else if (self->frame != NULL
           && (scroll == GTK_SCROLL_STEP_RIGHT || scroll == GTK_SCROLL_STEP_FORWARD))
    time = self->frame->end;

  gtk_adjustment_set_value (self->position, time);
  rp_scrubber_seek (self, gtk_adjustment_get_value (self->position));
  return GDK_EVENT_STOP;
}

static void
step_action (GtkWidget *widget, const char *name, GVariant *is_forward)
{
  RpScrubber *self = RP_SCRUBBER (widget);

  slid_cb (self,
           g_variant_get_boolean (is_forward) ? GTK_SCROLL_STEP_FORWARD : GTK_SCROLL_STEP_BACKWARD,
           self->request.time);
}

void
rp_scrubber_open (RpScrubber *self, const char *path)
{
  rp_cancellable_clear (&self->drawing);
  g_clear_pointer (&self->frame, rp_footage_frame_free);
  g_clear_pointer (&self->view, rp_footage_view_unref);
  self->view = rp_footage_view_new (path);
  gtk_picture_set_paintable (self->picture, NULL);
  gtk_label_set_text (self->clock, "");
  rp_scrubber_seek (self, 0);
}

void
rp_scrubber_set_overlay (RpScrubber *self, RpAnalysis *analysis, const RpLayout *layout,
                         double offset)
{
  g_clear_pointer (&self->request.analysis, rp_analysis_unref);
  self->request.analysis = analysis != NULL ? rp_analysis_ref (analysis) : NULL;
  self->request.layout = *layout;
  self->request.offset = offset;
  draw (self);
}

void
rp_scrubber_set_marks (RpScrubber *self, const double *times, guint n_times)
{
  gtk_scale_clear_marks (self->slider);
  /* The slider keeps its height if it always has a mark. */
  gtk_scale_add_mark (self->slider, 0, GTK_POS_BOTTOM, NULL);
  for (guint i = 0; i < n_times; i++)
    if (isfinite (times[i]) && times[i] > 0)
      gtk_scale_add_mark (self->slider, times[i], GTK_POS_BOTTOM, NULL);
}

const RpFootageFrame *
rp_scrubber_get_frame (RpScrubber *self)
{
  return self->frame;
}

static void
rp_scrubber_dispose (GObject *object)
{
  RpScrubber *self = RP_SCRUBBER (object);

  rp_cancellable_clear (&self->drawing);
  g_clear_pointer (&self->view, rp_footage_view_unref);
  g_clear_pointer (&self->frame, rp_footage_frame_free);
  g_clear_pointer (&self->request.analysis, rp_analysis_unref);

  G_OBJECT_CLASS (rp_scrubber_parent_class)->dispose (object);
}

static void
rp_scrubber_class_init (RpScrubberClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = rp_scrubber_dispose;
  shown_signal = g_signal_new ("shown", RP_TYPE_SCRUBBER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                               G_TYPE_NONE, 0);

  gtk_widget_class_set_template_from_resource (widget_class, RP_RESOURCE ("video/rp-scrubber.ui"));
  gtk_widget_class_bind_template_child (widget_class, RpScrubber, views);
  gtk_widget_class_bind_template_child (widget_class, RpScrubber, picture);
  gtk_widget_class_bind_template_child (widget_class, RpScrubber, failure);
  gtk_widget_class_bind_template_child (widget_class, RpScrubber, slider);
  gtk_widget_class_bind_template_child (widget_class, RpScrubber, position);
  gtk_widget_class_bind_template_child (widget_class, RpScrubber, clock);
  gtk_widget_class_bind_template_callback (widget_class, slid_cb);
  gtk_widget_class_install_action (widget_class, "scrubber.step", "b", step_action);
}

static void
rp_scrubber_init (RpScrubber *self)
{
  self->request.longest_side = LONGEST_SIDE;
  gtk_widget_init_template (GTK_WIDGET (self));
}
