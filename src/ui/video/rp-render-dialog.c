#include "ui/video/rp-render-dialog.h"

#include <glib/gi18n.h>

#include "app/video/rp-purposes.h"
#include "app/video/rp-video-choices.h"
#include "ui/common/rp-dialogs.h"
#include "ui/common/rp-folder-row.h"
#include "ui/common/rp-ui-util.h"
#include "ui/player/rp-view-menu.h"
#include "ui/video/rp-layout-editor.h"
#include "ui/video/rp-layout-row.h"
#include "ui/video/rp-render-preview.h"
#include "ui/video/rp-sound-group.h"
#include "util/rp-error.h"

/* In the list of formats, after the others. */
#define OVERLAY (RP_VIDEO_GIF + 1)

struct _RpRenderDialog
{
  AdwWindow parent_instance;

  GtkLabel *complaint;
  RpRenderPreview *result;
  AdwComboRow *source;
  AdwComboRow *format;
  GtkEditable *size;
  GtkEditable *fps;
  GtkEditable *max_size;
  AdwComboRow *quality;
  AdwComboRow *supersampling;
  GtkWidget *game_group;
  AdwActionRow *removal_row;
  GtkSwitch *removal;
  GtkWidget *range_row;
  GtkSpinButton *first_tile;
  GtkSpinButton *last_tile;
  GtkMenuButton *view_button;
  GtkSpinButton *tail;
  GtkSpinButton *speed;
  GtkSpinButton *fade_in;
  GtkSpinButton *fade_out;
  RpSoundGroup *sound_group;

  RpQueue *queue;
  GSettings *settings;
  GSimpleAction *purpose;
  RpStripOptions removed; /* by the preferences */
  gboolean is_following;  /* the widgets' changes; not while they are being filled */
  RpOpenedRun *run;       /* either this and its series, or `rows` */
  RpSeries *series;
  GPtrArray *rows;
};

G_DEFINE_FINAL_TYPE (RpRenderDialog, rp_render_dialog, ADW_TYPE_WINDOW)

static void
read_text (RpRenderOptions *options, const char *key, GtkEditable *entry, GError **error)
{
  gboolean is_valid = rp_render_options_set (options, key, gtk_editable_get_text (entry),
                                             *error == NULL ? error : NULL);

  (is_valid ? gtk_widget_remove_css_class : gtk_widget_add_css_class) (GTK_WIDGET (entry), "error");
}

static void
read_range (RpRenderDialog *self, RpRenderOptions *options)
{
  int first = gtk_spin_button_get_value_as_int (self->first_tile),
      last = gtk_spin_button_get_value_as_int (self->last_tile);

  if (first > gtk_adjustment_get_lower (gtk_spin_button_get_adjustment (self->first_tile))
      || last < gtk_adjustment_get_upper (gtk_spin_button_get_adjustment (self->last_tile)))
    {
      options->first_floor = first;
      options->last_floor = last;
    }
}

/* Otherwise the user would learn of it only when the job's turn comes. */
static gboolean
check_hook (RpRenderDialog *self, GError **error)
{
  g_autofree char *folder = rp_game_find_hook (rp_queue_get_game (self->queue), NULL);

  return folder != NULL
         || rp_fail (error, RP_GAME_ERROR, RP_GAME_ERROR_NOT_INSTALLED,
                     _ ("This needs the hook in the game. Install it under Preferences → Game."));
}

/* What the widgets say, as far as it can be read. `error` must not be NULL. */
static RpRenderOptions
read_options (RpRenderDialog *self, GError **error)
{
  guint format = adw_combo_row_get_selected (self->format);
  RpRenderOptions options = rp_video_choices_get_render (self->settings);

  options.source = adw_combo_row_get_selected (self->source);
  options.video.has_alpha = format == OVERLAY;
  options.video.format = format == OVERLAY ? RP_VIDEO_MOV : format;
  options.video.quality = adw_combo_row_get_selected (self->quality);
  options.video.fade_in = gtk_spin_button_get_value (self->fade_in);
  options.video.fade_out = gtk_spin_button_get_value (self->fade_out);

  options.supersampling = (int) adw_combo_row_get_selected (self->supersampling) + 1;
  options.tail = gtk_spin_button_get_value (self->tail);
  options.speed = round (gtk_spin_button_get_value (self->speed) * RP_SPEED_STEPS) / RP_SPEED_STEPS;
  if (gtk_switch_get_active (self->removal))
    options.removed = self->removed;

  rp_sound_group_read (self->sound_group, &options);
  read_range (self, &options);
  read_text (&options, "size", self->size, error);
  read_text (&options, "fps", self->fps, error);
  read_text (&options, "max-size", self->max_size, error);
  return options;
}

/* `error` must not be NULL. */
static gboolean
read_order (RpRenderDialog *self, RpRenderOrder *order, GError **error)
{
  const RpRenderOptions *options = &order->options;
  RpVideoComposerPlan plan;

  *order = (RpRenderOrder){ read_options (self, error), self->run, .rows = self->rows };
  rp_render_order_settle (order);
  if (*error == NULL && options->first_floor >= 0 && options->first_floor >= options->last_floor)
    g_set_error_literal (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                         _ ("The last tile should come after the first"));

  return *error == NULL && rp_render_options_check (options, error)
         && (self->series == NULL || rp_render_plan (self->series, NULL, options, &plan, error));
}

static void
show_text (const RpRenderOptions *options, const char *key, GtkEditable *entry)
{
  g_autofree char *text = rp_render_options_dup (options, key);

  gtk_editable_set_text (entry, text);
}

static void
show_options (RpRenderDialog *self, const RpRenderOptions *options)
{
  adw_combo_row_set_selected (self->source, options->source);
  adw_combo_row_set_selected (self->format,
                              options->video.has_alpha ? OVERLAY : options->video.format);
  adw_combo_row_set_selected (self->quality, options->video.quality);
  adw_combo_row_set_selected (self->supersampling, options->supersampling - 1);
  show_text (options, "size", self->size);
  show_text (options, "fps", self->fps);
  show_text (options, "max-size", self->max_size);
  gtk_spin_button_set_value (self->tail, options->tail);
  gtk_spin_button_set_value (self->speed, options->speed);
  gtk_spin_button_set_value (self->fade_in, options->video.fade_in);
  gtk_spin_button_set_value (self->fade_out, options->video.fade_out);
}

static gboolean
has_rival (RpRenderDialog *self)
{
  return self->run != NULL && self->run->rival != NULL;
}

static void
show_source (RpRenderDialog *self, RpPictureSource source)
{
  const char *const descriptions[RP_N_SOURCES] = {
    _ ("Drawn by Reprise, without the game"),
    _ ("The game’s window, at its size and with its interface"),
    _ ("The game’s picture at any size, without its interface")
  };
  gboolean is_preview = source == RP_SOURCE_PREVIEW;
  g_autoptr (GError) no_ghost = NULL;
  g_autofree char *description =
    has_rival (self) && !rp_render_check_ghost (self->run, source, &no_ghost)
      ? g_strconcat (descriptions[source], "\n", no_ghost->message, NULL)
      : g_strdup (descriptions[source]);

  adw_action_row_set_subtitle (ADW_ACTION_ROW (self->source), description);
  gtk_widget_set_visible (self->game_group, !is_preview);
  gtk_widget_set_visible (GTK_WIDGET (self->size), source != RP_SOURCE_GAME);
  gtk_widget_set_visible (GTK_WIDGET (self->supersampling), source != RP_SOURCE_GAME);
}

static void
show_purpose (RpRenderDialog *self, RpPurpose purpose)
{
  g_simple_action_set_state (
    self->purpose,
    g_variant_new_string (purpose < RP_N_PURPOSES ? rp_purpose_get_name (purpose) : ""));
}

static void
changed_cb (RpRenderDialog *self)
{
  g_autoptr (GError) error = NULL;
  RpRenderOrder order;
  const RpRenderOptions *options = &order.options;

  if (!self->is_following)
    return;

  if (read_order (self, &order, &error))
    rp_render_preview_set_options (self->result, options);
  if (error == NULL && options->source != RP_SOURCE_PREVIEW)
    check_hook (self, &error);

  gtk_widget_action_set_enabled (GTK_WIDGET (self), "render.start", error == NULL);
  gtk_label_set_text (self->complaint, error != NULL ? error->message : "");
  gtk_widget_set_visible (GTK_WIDGET (self->complaint), error != NULL);
  show_source (self, options->source);
  show_purpose (self, rp_purpose_recognise (options));
  rp_sound_group_follow (self->sound_group, options);
  gtk_widget_set_sensitive (GTK_WIDGET (self->source), rp_render_order_can_use_game (&order));
  gtk_widget_set_sensitive (GTK_WIDGET (self->quality), rp_video_spec_has_planes (&options->video));
}

static void
edit_layout_cb (RpRenderDialog *self)
{
  g_autoptr (GError) error = NULL;
  RpVideoSpec video = read_options (self, &error).video;

  rp_layout_editor_present (GTK_WIDGET (self), self->run, rp_render_preview_get_time (self->result),
                            rp_shape_for_size (video.width, video.height));
}

static void
purpose_cb (RpRenderDialog *self, GVariant *name)
{
  g_autoptr (GError) error = NULL;
  RpRenderOptions options = read_options (self, &error);
  RpPurpose purpose;

  if (!rp_purpose_parse (g_variant_get_string (name, NULL), &purpose, NULL))
    return;

  rp_purpose_apply (purpose, &options);
  self->is_following = FALSE;
  show_options (self, &options);
  self->is_following = TRUE;
  changed_cb (self);
}

static void
start_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  RpRenderDialog *self = RP_RENDER_DIALOG (widget);
  GtkWidget *focus = gtk_root_get_focus (GTK_ROOT (self));
  GtkWidget *typed_in =
    focus != NULL ? gtk_widget_get_ancestor (focus, GTK_TYPE_SPIN_BUTTON) : NULL;
  g_autofree char *folder = rp_video_choices_dup_folder (self->settings);
  g_autoptr (GError) error = NULL;
  RpRenderOrder order;

  if (typed_in != NULL)
    gtk_spin_button_update (GTK_SPIN_BUTTON (typed_in));

  read_order (self, &order, &error);
  order.output = folder;
  order.is_folder = TRUE;
  if (error != NULL || !rp_queue_add_renders (self->queue, &order, &error))
    {
      rp_show_error (widget, _ ("Cannot Render"), error->message);
      return;
    }

  self->is_following = FALSE;
  rp_video_choices_set_render (self->settings, &order.options);
  if (self->run != NULL && order.options.source == RP_SOURCE_PREVIEW)
    rp_video_choices_set_song (self->settings, self->run->analysis, &order.options.mix);
  gtk_window_destroy (GTK_WINDOW (self));
}

static void
fill_entry_action (GtkWidget *widget, const char *name, GVariant *text)
{
  RpRenderDialog *self = RP_RENDER_DIALOG (widget);

  gtk_editable_set_text (g_str_equal (name, "render.size")  ? self->size
                         : g_str_equal (name, "render.fps") ? self->fps
                                                            : self->max_size,
                         g_variant_get_string (text, NULL));
}

static void
rp_render_dialog_dispose (GObject *object)
{
  RpRenderDialog *self = RP_RENDER_DIALOG (object);

  self->is_following = FALSE;
  g_clear_object (&self->purpose);
  g_clear_pointer (&self->rows, g_ptr_array_unref);
  g_clear_pointer (&self->series, rp_series_unref);
  g_clear_pointer (&self->run, rp_opened_run_unref);
  g_clear_object (&self->queue);
  gtk_widget_insert_action_group (GTK_WIDGET (self), "video", NULL);
  g_clear_object (&self->settings);

  G_OBJECT_CLASS (rp_render_dialog_parent_class)->dispose (object);
}

static void
rp_render_dialog_class_init (RpRenderDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = rp_render_dialog_dispose;

  g_type_ensure (RP_TYPE_FOLDER_ROW);
  g_type_ensure (RP_TYPE_LAYOUT_ROW);
  g_type_ensure (RP_TYPE_RENDER_PREVIEW);
  g_type_ensure (RP_TYPE_SOUND_GROUP);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               RP_RESOURCE ("video/rp-render-dialog.ui"));
  gtk_widget_class_bind_template_child (widget_class, RpRenderDialog, complaint);
  gtk_widget_class_bind_template_child (widget_class, RpRenderDialog, result);
  gtk_widget_class_bind_template_child (widget_class, RpRenderDialog, format);
  gtk_widget_class_bind_template_child (widget_class, RpRenderDialog, size);
  gtk_widget_class_bind_template_child (widget_class, RpRenderDialog, fps);
  gtk_widget_class_bind_template_child (widget_class, RpRenderDialog, max_size);
  gtk_widget_class_bind_template_child (widget_class, RpRenderDialog, quality);
  gtk_widget_class_bind_template_child (widget_class, RpRenderDialog, supersampling);

  gtk_widget_class_bind_template_child (widget_class, RpRenderDialog, source);
  gtk_widget_class_bind_template_child (widget_class, RpRenderDialog, game_group);
  gtk_widget_class_bind_template_child (widget_class, RpRenderDialog, removal_row);
  gtk_widget_class_bind_template_child (widget_class, RpRenderDialog, removal);

  gtk_widget_class_bind_template_child (widget_class, RpRenderDialog, range_row);
  gtk_widget_class_bind_template_child (widget_class, RpRenderDialog, first_tile);
  gtk_widget_class_bind_template_child (widget_class, RpRenderDialog, last_tile);
  gtk_widget_class_bind_template_child (widget_class, RpRenderDialog, view_button);
  gtk_widget_class_bind_template_child (widget_class, RpRenderDialog, tail);
  gtk_widget_class_bind_template_child (widget_class, RpRenderDialog, speed);
  gtk_widget_class_bind_template_child (widget_class, RpRenderDialog, fade_in);
  gtk_widget_class_bind_template_child (widget_class, RpRenderDialog, fade_out);
  gtk_widget_class_bind_template_child (widget_class, RpRenderDialog, sound_group);
  gtk_widget_class_bind_template_callback (widget_class, changed_cb);
  gtk_widget_class_bind_template_callback (widget_class, edit_layout_cb);

  gtk_widget_class_install_action (widget_class, "render.start", NULL, start_action);

  gtk_widget_class_install_action (widget_class, "render.size", "s", fill_entry_action);
  gtk_widget_class_install_action (widget_class, "render.fps", "s", fill_entry_action);
  gtk_widget_class_install_action (widget_class, "render.max-size", "s", fill_entry_action);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
}

static void
rp_render_dialog_init (RpRenderDialog *self)
{
  g_autoptr (GSimpleActionGroup) actions = rp_settings_create_actions ();
  g_autoptr (GSimpleActionGroup) purposes = g_simple_action_group_new ();
  g_autoptr (GMenuModel) view_menu = rp_view_menu_new_for_video ();

  self->settings = rp_settings_dup ();
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_menu_button_set_menu_model (self->view_button, view_menu);
  gtk_widget_insert_action_group (GTK_WIDGET (self), "video", G_ACTION_GROUP (actions));
  g_signal_connect_object (self->settings, "changed", G_CALLBACK (changed_cb), self,
                           G_CONNECT_SWAPPED);

  self->purpose =
    g_simple_action_new_stateful ("choose", G_VARIANT_TYPE_STRING, g_variant_new_string (""));
  g_signal_connect_object (self->purpose, "activate", G_CALLBACK (purpose_cb), self,
                           G_CONNECT_SWAPPED);
  g_action_map_add_action (G_ACTION_MAP (purposes), G_ACTION (self->purpose));
  gtk_widget_insert_action_group (GTK_WIDGET (self), "purpose", G_ACTION_GROUP (purposes));
}

static void
show_removal (RpRenderDialog *self)
{
  gboolean has_effects = rp_game_get_removed (rp_queue_get_game (self->queue), &self->removed, NULL)
                         && self->removed.switches != 0;

  gtk_switch_set_active (self->removal, has_effects);
  gtk_widget_set_sensitive (GTK_WIDGET (self->removal), has_effects);
  adw_action_row_set_subtitle (self->removal_row,
                               has_effects ? _ ("Those chosen under Preferences → Effects")
                                           : _ ("None are chosen under Preferences → Effects"));
}

/* `run` may be NULL. */
static RpRenderDialog *
create (GtkWidget *asker, RpQueue *queue, RpOpenedRun *run)
{
  RpRenderDialog *self =
    g_object_new (RP_TYPE_RENDER_DIALOG, "transient-for", gtk_widget_get_root (asker), NULL);
  RpRenderOptions options = rp_video_choices_get_render (self->settings);

  self->queue = g_object_ref (queue);
  if (run != NULL)
    {
      self->run = rp_opened_run_ref (run);
      options.source = run->is_chart ? RP_SOURCE_PREVIEW : options.source;
      rp_video_choices_get_song (self->settings, run->analysis, &options.mix);
    }

  show_options (self, &options);
  rp_sound_group_fill (self->sound_group, &options, run);
  show_removal (self);
  return self;
}

static void
present (RpRenderDialog *self)
{
  self->is_following = TRUE;
  changed_cb (self);
  gtk_window_set_focus (GTK_WINDOW (self), gtk_window_get_default_widget (GTK_WINDOW (self)));
  rp_present_soon (self);
}

static void
show_range (RpRenderDialog *self, const RpRun *run, RpPlayhead *playhead)
{
  int first = run->hits[0].floor, last = rp_run_get_end_floor (run);
  int first_selected, last_selected;

  gtk_spin_button_set_range (self->first_tile, first, last);
  gtk_spin_button_set_range (self->last_tile, first, last);
  if (rp_playhead_get_selected_floors (playhead, &first_selected, &last_selected))
    {
      first = first_selected;
      last = last_selected;
    }

  gtk_spin_button_set_value (self->first_tile, first);
  gtk_spin_button_set_value (self->last_tile, last);
  gtk_widget_set_visible (self->range_row, TRUE);
}

void
rp_render_dialog_present_for_run (GtkWidget *asker, RpQueue *queue, RpOpenedRun *run,
                                  RpPlayhead *playhead)
{
  const RpAnalysis *analysis = run->analysis;
  RpRenderDialog *self = create (asker, queue, run);

  self->series = rp_series_ref (rp_playhead_get_series (playhead));
  if (analysis->run->n_hits > 0
      && analysis->run->hits[0].floor < rp_run_get_end_floor (analysis->run))
    show_range (self, analysis->run, playhead);

  present (self);
  rp_render_preview_set_run (self->result, run);
}

void
rp_render_dialog_present_for_rows (GtkWidget *asker, RpQueue *queue, GPtrArray *rows)
{
  g_autofree char *title =
    g_strdup_printf (ngettext ("Render %u Run", "Render %u Runs", rows->len), rows->len);
  RpRenderDialog *self = create (asker, queue, NULL);

  if (rows->len > 1)
    gtk_window_set_title (GTK_WINDOW (self), title);
  self->rows = g_ptr_array_ref (rows);
  present (self);
  rp_render_preview_load_run (self->result, ((RpRunRow *) rows->pdata[0])->path);
}
