#include "ui/video/rp-render-dialog.h"

#include <glib/gi18n.h>

#include "app/video/rp-video-choices.h"
#include "ui/common/rp-dialogs.h"
#include "ui/common/rp-folder-row.h"
#include "ui/common/rp-ui-util.h"
#include "ui/player/rp-view-menu.h"
#include "util/rp-error.h"

/* In the list of formats, after the containers. */
#define OVERLAY RP_N_VIDEO_FORMATS

struct _RpRenderDialog
{
  AdwWindow parent_instance;

  GtkLabel *complaint;
  AdwComboRow *source;
  AdwComboRow *format;
  GtkEditable *size;
  GtkEditable *fps;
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
  GtkWidget *sound_group;
  AdwActionRow *song_row;
  GtkSwitch *song;
  GtkWidget *hit_sounds_row;
  GtkSwitch *hit_sounds;
  GtkWidget *keyboard_row;
  GtkSwitch *keyboard_audio;

  RpQueue *queue;
  GSettings *settings;
  RpStripOptions removed; /* by the preferences */
  char *song_note;        /* why the preview has none, or NULL */
  RpOpenedRun *run;       /* either this or `rows`, once the dialog is presented */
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

static gboolean
can_use_game (RpRenderDialog *self, const RpRenderOptions *options)
{
  return !options->video.has_alpha && (self->run == NULL || !self->run->is_chart);
}

static void
read_source (RpRenderDialog *self, RpRenderOptions *options)
{
  options->source =
    can_use_game (self, options) ? adw_combo_row_get_selected (self->source) : RP_SOURCE_PREVIEW;
  if (options->source == RP_SOURCE_PREVIEW)
    {
      options->is_deterministic = FALSE;
      return;
    }

  options->sounds = options->sounds & RP_SOUND_SONG ? options->sounds | RP_SOUND_HITS
                                                    : options->sounds & ~RP_SOUND_HITS;
  if (gtk_switch_get_active (self->removal))
    options->removed = self->removed;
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

/* `error` must not be NULL. */
static gboolean
read_options (RpRenderDialog *self, RpRenderOptions *options, GError **error)
{
  guint format = adw_combo_row_get_selected (self->format);

  *options = rp_video_choices_get_render (self->settings);
  options->video.has_alpha = format == OVERLAY;
  options->video.format = format == OVERLAY ? RP_VIDEO_MOV : format;
  options->video.quality = adw_combo_row_get_selected (self->quality);

  options->supersampling = (int) adw_combo_row_get_selected (self->supersampling) + 1;
  options->tail = gtk_spin_button_get_value (self->tail);
  options->sounds = (gtk_switch_get_active (self->song) ? RP_SOUND_SONG : 0)
                    | (gtk_switch_get_active (self->hit_sounds) ? RP_SOUND_HITS : 0)
                    | (gtk_switch_get_active (self->keyboard_audio) ? RP_SOUND_MICROPHONE : 0);

  read_source (self, options);
  read_range (self, options);
  read_text (options, "size", self->size, error);
  read_text (options, "fps", self->fps, error);
  if (*error == NULL && options->first_floor >= 0 && options->first_floor >= options->last_floor)
    g_set_error_literal (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                         _ ("The last tile should come after the first"));

  return *error == NULL && rp_render_options_check (options, error)
         && (options->source == RP_SOURCE_PREVIEW || check_hook (self, error));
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
  gtk_widget_set_visible (self->hit_sounds_row, is_preview);
  gtk_widget_set_visible (GTK_WIDGET (self->size), source != RP_SOURCE_GAME);
  gtk_widget_set_visible (GTK_WIDGET (self->supersampling), source != RP_SOURCE_GAME);
  adw_preferences_row_set_title (ADW_PREFERENCES_ROW (self->song_row),
                                 is_preview ? _ ("So_ng") : _ ("The Game’s Sou_nd"));
  adw_action_row_set_subtitle (self->song_row,
                               is_preview && self->song_note != NULL ? self->song_note : "");
}

static void
changed_cb (RpRenderDialog *self)
{
  g_autoptr (GError) error = NULL;
  RpRenderOptions options;

  if (self->run == NULL && self->rows == NULL)
    return;

  gtk_widget_action_set_enabled (GTK_WIDGET (self), "render.start",
                                 read_options (self, &options, &error));
  gtk_label_set_text (self->complaint, error != NULL ? error->message : "");
  gtk_widget_set_visible (GTK_WIDGET (self->complaint), error != NULL);
  show_source (self, options.source);
  gtk_widget_set_sensitive (GTK_WIDGET (self->source), can_use_game (self, &options));
  gtk_widget_set_sensitive (self->sound_group, !options.video.has_alpha);
  gtk_widget_set_sensitive (GTK_WIDGET (self->quality), !options.video.has_alpha);
}

static void
start_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  RpRenderDialog *self = RP_RENDER_DIALOG (widget);
  g_autofree char *folder = rp_video_choices_dup_folder (self->settings);
  RpRenderOrder order = {
    .run = self->run, .rows = self->rows, .output = folder, .is_folder = TRUE
  };
  g_autoptr (GError) error = NULL;
  gboolean is_valid;

  gtk_spin_button_update (self->first_tile);
  gtk_spin_button_update (self->last_tile);
  gtk_spin_button_update (self->tail);

  is_valid = read_options (self, &order.options, &error);
  if (has_rival (self) && rp_render_check_ghost (self->run, order.options.source, NULL))
    order.ghost_path = self->run->rival->path;

  if (!is_valid || !rp_queue_add_renders (self->queue, &order, &error))
    {
      rp_show_error (widget, _ ("Cannot Render"), error->message);
      return;
    }

  rp_video_choices_set_render (self->settings, &order.options);
  gtk_window_destroy (GTK_WINDOW (self));
}

static void
preset_action (GtkWidget *widget, const char *name, GVariant *text)
{
  RpRenderDialog *self = RP_RENDER_DIALOG (widget);

  gtk_editable_set_text (g_str_equal (name, "render.size") ? self->size : self->fps,
                         g_variant_get_string (text, NULL));
}

static void
rp_render_dialog_dispose (GObject *object)
{
  RpRenderDialog *self = RP_RENDER_DIALOG (object);

  g_clear_pointer (&self->rows, g_ptr_array_unref);
  g_clear_pointer (&self->song_note, g_free);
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
  gtk_widget_class_set_template_from_resource (widget_class,
                                               RP_RESOURCE ("video/rp-render-dialog.ui"));
  gtk_widget_class_bind_template_child (widget_class, RpRenderDialog, complaint);
  gtk_widget_class_bind_template_child (widget_class, RpRenderDialog, format);
  gtk_widget_class_bind_template_child (widget_class, RpRenderDialog, size);
  gtk_widget_class_bind_template_child (widget_class, RpRenderDialog, fps);
  gtk_widget_class_bind_template_child (widget_class, RpRenderDialog, quality);
  gtk_widget_class_bind_template_child (widget_class, RpRenderDialog, supersampling);

  gtk_widget_class_bind_template_child (widget_class, RpRenderDialog, source);
  gtk_widget_class_bind_template_child (widget_class, RpRenderDialog, game_group);
  gtk_widget_class_bind_template_child (widget_class, RpRenderDialog, removal_row);
  gtk_widget_class_bind_template_child (widget_class, RpRenderDialog, removal);
  gtk_widget_class_bind_template_child (widget_class, RpRenderDialog, hit_sounds_row);

  gtk_widget_class_bind_template_child (widget_class, RpRenderDialog, range_row);
  gtk_widget_class_bind_template_child (widget_class, RpRenderDialog, first_tile);
  gtk_widget_class_bind_template_child (widget_class, RpRenderDialog, last_tile);
  gtk_widget_class_bind_template_child (widget_class, RpRenderDialog, view_button);
  gtk_widget_class_bind_template_child (widget_class, RpRenderDialog, tail);
  gtk_widget_class_bind_template_child (widget_class, RpRenderDialog, sound_group);
  gtk_widget_class_bind_template_child (widget_class, RpRenderDialog, song_row);
  gtk_widget_class_bind_template_child (widget_class, RpRenderDialog, song);
  gtk_widget_class_bind_template_child (widget_class, RpRenderDialog, hit_sounds);
  gtk_widget_class_bind_template_child (widget_class, RpRenderDialog, keyboard_row);
  gtk_widget_class_bind_template_child (widget_class, RpRenderDialog, keyboard_audio);
  gtk_widget_class_bind_template_callback (widget_class, changed_cb);

  gtk_widget_class_install_action (widget_class, "render.start", NULL, start_action);

  gtk_widget_class_install_action (widget_class, "render.size", "s", preset_action);
  gtk_widget_class_install_action (widget_class, "render.fps", "s", preset_action);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
}

static void
rp_render_dialog_init (RpRenderDialog *self)
{
  g_autoptr (GSimpleActionGroup) actions = rp_settings_create_actions ();
  g_autoptr (GMenuModel) view_menu = rp_view_menu_new_for_video ();

  self->settings = rp_settings_dup ();
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_menu_button_set_menu_model (self->view_button, view_menu);
  gtk_widget_insert_action_group (GTK_WIDGET (self), "video", G_ACTION_GROUP (actions));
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

static RpRenderDialog *
create (GtkWidget *asker, RpQueue *queue)
{
  RpRenderDialog *self =
    g_object_new (RP_TYPE_RENDER_DIALOG, "transient-for", gtk_widget_get_root (asker), NULL);
  RpRenderOptions options = rp_video_choices_get_render (self->settings);
  g_autofree char *size = rp_render_options_dup (&options, "size");
  g_autofree char *fps = rp_render_options_dup (&options, "fps");

  self->queue = g_object_ref (queue);
  adw_combo_row_set_selected (self->format,
                              options.video.has_alpha ? OVERLAY : options.video.format);
  adw_combo_row_set_selected (self->quality, options.video.quality);
  adw_combo_row_set_selected (self->supersampling, options.supersampling - 1);
  gtk_editable_set_text (self->size, size);
  gtk_editable_set_text (self->fps, fps);
  gtk_spin_button_set_value (self->tail, options.tail);
  adw_combo_row_set_selected (self->source, options.source);
  gtk_switch_set_active (self->song, (options.sounds & RP_SOUND_SONG) != 0);
  gtk_switch_set_active (self->hit_sounds, (options.sounds & RP_SOUND_HITS) != 0);
  show_removal (self);

  return self;
}

static void
present (RpRenderDialog *self)
{
  changed_cb (self);
  gtk_window_set_focus (GTK_WINDOW (self), gtk_window_get_default_widget (GTK_WINDOW (self)));
  gtk_window_present (GTK_WINDOW (self));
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
  RpRenderDialog *self = create (asker, queue);

  if (run->is_chart)
    adw_combo_row_set_selected (self->source, RP_SOURCE_PREVIEW);
  g_free (rp_soundtrack_find_song (analysis->chart, run->chart_path, &self->song_note));
  gtk_widget_set_visible (self->keyboard_row, rp_run_has_keyboard_audio (analysis->run));
  if (analysis->run->n_hits > 0
      && analysis->run->hits[0].floor < rp_run_get_end_floor (analysis->run))
    show_range (self, analysis->run, playhead);

  self->run = rp_opened_run_ref (run);
  present (self);
}

void
rp_render_dialog_present_for_rows (GtkWidget *asker, RpQueue *queue, GPtrArray *rows)
{
  g_autofree char *title =
    g_strdup_printf (ngettext ("Render %u Run", "Render %u Runs", rows->len), rows->len);
  RpRenderDialog *self = create (asker, queue);

  if (rows->len > 1)
    gtk_window_set_title (GTK_WINDOW (self), title);
  self->rows = g_ptr_array_ref (rows);
  present (self);
}
