#include "ui/player/rp-preview.h"

#include <glib/gi18n.h>

#include "app/video/rp-layouts.h"
#include "app/video/rp-video-choices.h"
#include "app/video/rp-viewer.h"
#include "app/video/rp-watch.h"
#include "ui/common/rp-drawing.h"
#include "ui/common/rp-ui-util.h"
#include "ui/player/rp-view-menu.h"

/* In a small preview, lettering stays as large as in a picture this high. */
#define LEGIBLE_HEIGHT 620

struct _RpPreview
{
  GtkWidget parent_instance;

  GtkWidget *overlay;
  GtkWidget *notes_box;
  GtkLabel *preview_notes;

  GStrv sound_notes;
  GHashTable *dismissed; /* a set of notes */
  RpOpenedRun *run;
  RpPlayhead *playhead;
  GSettings *settings;
  GCancellable *loading;
  RpSceneParts hidden; /* in the scene that was last asked for */
  RpScene *scene;
  RpLayout layout;
  RpViewer *viewer;
  GdkTexture *picture; /* the latest, which may be a little behind */
  GStrv picture_notes;
};

G_DEFINE_FINAL_TYPE (RpPreview, rp_preview, GTK_TYPE_WIDGET)

static void
ask_for_picture (RpPreview *self)
{
  RpPixelGrid grid;

  if (self->scene == NULL || !gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;

  grid = rp_pixel_grid_for_widget (GTK_WIDGET (self));
  if (grid.width > 0 && grid.height > 0)
    rp_viewer_ask (self->viewer,
                   &(RpViewerView){ self->scene, rp_playhead_get_time (self->playhead), grid.width,
                                    grid.height, (int) (LEGIBLE_HEIGHT * grid.scale),
                                    self->layout });
}

static GStrv
dup_notes (RpPreview *self)
{
  const RpSeries *series = self->scene->series;
  g_autoptr (GStrvBuilder) notes = g_strv_builder_new ();

  if (series->insight != NULL && series->analysis->fitted != NULL)
    g_strv_builder_add (notes, _ ("The redder a tile, the more attempts go wrong on it."));
  g_strv_builder_addv (notes, (const char **) self->picture_notes);
  if (self->sound_notes != NULL)
    g_strv_builder_addv (notes, (const char **) self->sound_notes);

  return g_strv_builder_end (notes);
}

static void
show_notes (RpPreview *self)
{
  g_auto (GStrv) notes = dup_notes (self);
  g_autoptr (GString) text = g_string_new (NULL);

  for (char **note = notes; *note != NULL; note++)
    if (!g_hash_table_contains (self->dismissed, *note))
      g_string_append_printf (text, text->len > 0 ? "\n%s" : "%s", *note);

  gtk_label_set_text (self->preview_notes, text->str);
  gtk_widget_set_visible (self->notes_box, text->len > 0);
  /* A screen reader may skip the children of an image. */
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  text->str, -1);
}

static void
dismiss_cb (RpPreview *self)
{
  g_auto (GStrv) notes = dup_notes (self);

  for (char **note = notes; *note != NULL; note++)
    g_hash_table_add (self->dismissed, g_strdup (*note));

  /* The page's keys would be lost with the focus. */
  if (gtk_widget_get_focus_child (self->notes_box) != NULL)
    gtk_widget_child_focus (GTK_WIDGET (gtk_widget_get_root (self->notes_box)),
                            GTK_DIR_TAB_FORWARD);
  show_notes (self);
}

void
rp_preview_take_sound_notes (RpPreview *self, GStrv notes)
{
  g_strfreev (self->sound_notes);
  self->sound_notes = notes;
  show_notes (self);
}

static void
set_picture_notes (RpPreview *self, GStrv notes)
{
  g_strfreev (self->picture_notes);
  self->picture_notes = g_strdupv (notes);
  show_notes (self);
}

static void
drawn_cb (const RpViewerView *view, GBytes *pixels, GStrv notes, gpointer data)
{
  RpPreview *self = data;

  g_clear_object (&self->picture);
  self->picture = gdk_memory_texture_new (view->width, view->height, GDK_MEMORY_DEFAULT, pixels,
                                          sizeof (guint32) * view->width);
  gtk_widget_queue_draw (GTK_WIDGET (self));

  if (view->scene == self->scene
      && !g_strv_equal ((const char **) notes, (const char **) self->picture_notes))
    set_picture_notes (self, notes);
}

static void
loaded_cb (GObject *object, GAsyncResult *result, gpointer data)
{
  RpScene *scene = rp_watch_load_scene_finish (result, NULL);
  RpPreview *self = data;

  if (scene == NULL)
    return;

  g_clear_pointer (&self->scene, rp_scene_unref);
  self->scene = scene;
  set_picture_notes (self, scene->notes);
  ask_for_picture (self);
}

/* The window's heading has the title already. */
static void
load (RpPreview *self)
{
  g_autoptr (GVariant) is_calm =
    g_action_group_get_action_state (G_ACTION_GROUP (g_application_get_default ()), RP_CALM_VIEW);
  RpSceneParts hidden = rp_video_choices_get_hidden (self->settings) | RP_SCENE_TITLE
                        | (g_variant_get_boolean (is_calm) ? RP_SCENE_RESTLESS : 0);

  if (hidden == self->hidden)
    return;

  self->hidden = hidden;
  rp_watch_load_scene_async (self->run, rp_playhead_get_series (self->playhead), hidden,
                             rp_cancellable_renew (&self->loading), loaded_cb, self);
}

static void
follow_layout (RpPreview *self)
{
  self->layout = rp_layouts_get_chosen (self->settings);
  ask_for_picture (self);
}

static void
rp_preview_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  RpPreview *self = RP_PREVIEW (widget);
  RpPixelGrid grid = rp_pixel_grid_for_widget (widget);

  /* Its size or the screen's scale may have changed. */
  ask_for_picture (self);

  if (self->picture != NULL)
    gtk_snapshot_append_texture (snapshot, self->picture, &grid.bounds);
  gtk_widget_snapshot_child (widget, self->overlay, snapshot);
}

static void
rp_preview_dispose (GObject *object)
{
  RpPreview *self = RP_PREVIEW (object);

  rp_cancellable_clear (&self->loading);
  gtk_widget_dispose_template (GTK_WIDGET (self), RP_TYPE_PREVIEW);
  g_clear_pointer (&self->sound_notes, g_strfreev);
  g_clear_pointer (&self->dismissed, g_hash_table_unref);
  g_clear_object (&self->picture);
  g_clear_object (&self->playhead);
  g_clear_object (&self->settings);
  g_clear_pointer (&self->picture_notes, g_strfreev);
  g_clear_pointer (&self->viewer, rp_viewer_free);
  g_clear_pointer (&self->scene, rp_scene_unref);
  g_clear_pointer (&self->run, rp_opened_run_unref);

  G_OBJECT_CLASS (rp_preview_parent_class)->dispose (object);
}

static void
rp_preview_class_init (RpPreviewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = rp_preview_dispose;
  widget_class->snapshot = rp_preview_snapshot;
  gtk_widget_class_set_css_name (widget_class, "preview");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);
  gtk_widget_class_set_layout_manager_type (widget_class, GTK_TYPE_BIN_LAYOUT);
  gtk_widget_class_set_template_from_resource (widget_class, RP_RESOURCE ("player/rp-preview.ui"));
  gtk_widget_class_bind_template_child (widget_class, RpPreview, overlay);
  gtk_widget_class_bind_template_child (widget_class, RpPreview, notes_box);
  gtk_widget_class_bind_template_child (widget_class, RpPreview, preview_notes);
  gtk_widget_class_bind_template_callback (widget_class, dismiss_cb);
}

static void
rp_preview_init (RpPreview *self)
{
  self->viewer = rp_viewer_new (drawn_cb, self);
  self->dismissed = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  gtk_widget_init_template (GTK_WIDGET (self));
  rp_widget_redraw_on_scale_change (GTK_WIDGET (self));
}

void
rp_preview_set_run (RpPreview *self, RpOpenedRun *run, RpPlayhead *playhead)
{
  self->run = rp_opened_run_ref (run);
  self->playhead = g_object_ref (playhead);
  self->settings = rp_settings_dup ();

  g_signal_connect_object (playhead, "notify::time", G_CALLBACK (ask_for_picture), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->settings, "changed", G_CALLBACK (load), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (g_application_get_default (), "action-state-changed::" RP_CALM_VIEW,
                           G_CALLBACK (load), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->settings, "changed::" RP_LAYOUT_SETTING,
                           G_CALLBACK (follow_layout), self, G_CONNECT_SWAPPED);
  follow_layout (self);
  load (self);
}

void
rp_preview_take_over (RpPreview *self, RpPreview *previous)
{
  g_set_object (&self->picture, previous->picture);
  g_hash_table_unref (self->dismissed);
  self->dismissed = g_hash_table_ref (previous->dismissed);
}

RpScene *
rp_preview_get_scene (RpPreview *self)
{
  return self->scene;
}
