#include "ui/video/rp-render-dialog.h"

#include <glib/gi18n.h>

#include "library/browse/rp-run-row.h"
#include "render/video/rp-render.h"
#include "ui/common/rp-dialogs.h"
#include "ui/common/rp-folder-row.h"
#include "ui/common/rp-ui-util.h"
#include "ui/rp-window.h"
#include "util/rp-file.h"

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
  GtkSpinButton *tail;
  GtkWidget *sound_group;
  AdwActionRow *song_row;
  GtkSwitch *song;
  GtkWidget *hit_sounds_row;
  GtkSwitch *hit_sounds;
  GtkWidget *keyboard_row;
  GtkSwitch *keyboard_audio;
  RpFolderRow *folder_row;

  RpQueuePage *videos;
  RpStripOptions removed; /* by the preferences */
  char *ghost_path;       /* the run that it is being compared with, or NULL */
  char *song_note;        /* why the preview has none, or NULL */
  GPtrArray *rows;        /* of RpRunRow, with at least their paths, titles and results */
};

G_DEFINE_FINAL_TYPE (RpRenderDialog, rp_render_dialog, ADW_TYPE_WINDOW)

static gboolean
read_text (RpRenderOptions *options, const char *key, GtkEditable *entry, GError **error)
{
  gboolean is_valid = rp_render_options_set (options, key, gtk_editable_get_text (entry),
                                             *error == NULL ? error : NULL);

  (is_valid ? gtk_widget_remove_css_class : gtk_widget_add_css_class) (GTK_WIDGET (entry), "error");
  return is_valid;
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

static void
read_source (RpRenderDialog *self, RpRenderOptions *options)
{
  options->source =
    options->video.has_alpha ? RP_SOURCE_PREVIEW : adw_combo_row_get_selected (self->source);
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

/* Now is a better time to learn of it than in the morning. */
static gboolean
check_hook (RpRenderDialog *self, GError **error)
{
  g_autofree char *folder = rp_game_find_folder (rp_queue_page_get_game (self->videos), NULL);

  if (folder != NULL && rp_game_folder_has_hook (folder))
    return TRUE;

  g_set_error_literal (error, RP_GAME_ERROR, RP_GAME_ERROR_NOT_INSTALLED,
                       _ ("This needs the hook in the game. Install it under Preferences → Game."));
  return FALSE;
}

/* `error` must not be NULL. */
static gboolean
read_options (RpRenderDialog *self, RpRenderOptions *options, GError **error)
{
  guint format = adw_combo_row_get_selected (self->format);

  *options = rp_video_settings_get_render (rp_queue_page_get_settings (self->videos));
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

static void
show_source (RpRenderDialog *self, RpPictureSource source)
{
  const char *const descriptions[RP_N_SOURCES] = {
    _ ("Drawn without the game, and so without filters and decorations"),
    _ ("The game’s window, at its size and with its interface"),
    _ ("The game’s picture at any size, without its interface")
  };
  gboolean is_preview = source == RP_SOURCE_PREVIEW;

  adw_action_row_set_subtitle (ADW_ACTION_ROW (self->source), descriptions[source]);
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

  if (self->rows == NULL)
    return;

  gtk_widget_action_set_enabled (GTK_WIDGET (self), "render.start",
                                 read_options (self, &options, &error));
  gtk_label_set_text (self->complaint, error != NULL ? error->message : "");
  gtk_widget_set_visible (GTK_WIDGET (self->complaint), error != NULL);
  show_source (self, options.source);
  gtk_widget_set_sensitive (GTK_WIDGET (self->source), !options.video.has_alpha);
  gtk_widget_set_sensitive (self->sound_group, !options.video.has_alpha);
  gtk_widget_set_sensitive (GTK_WIDGET (self->quality), !options.video.has_alpha);
}

static GPtrArray *
plan_jobs (RpRenderDialog *self, RpQueue *queue, const RpRenderOptions *options)
{
  const char *folder = rp_video_settings_get_folder (rp_queue_page_get_settings (self->videos));
  g_autoptr (GHashTable) taken = rp_queue_dup_outputs (queue);
  GPtrArray *jobs = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint i = 0; i < self->rows->len; i++)
    {
      const RpRunRow *row = self->rows->pdata[i];
      g_autofree char *stem =
        rp_render_dup_stem (row->song, row->artist, row->outcome, row->x_accuracy, options);
      char *output = rp_file_dup_free_path (
        folder, stem, rp_video_format_get_name (options->video.format), taken);

      g_ptr_array_add (
        jobs, rp_job_new_render (row->path, NULL,
                                 options->source == RP_SOURCE_PREVIEW ? self->ghost_path : NULL,
                                 output, options));
      g_hash_table_add (taken, output);
    }

  return jobs;
}

static void
start_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  RpRenderDialog *self = RP_RENDER_DIALOG (widget);
  g_autoptr (GPtrArray) jobs = NULL;
  g_autoptr (GError) error = NULL;
  RpRenderOptions options;
  RpQueue *queue;

  gtk_spin_button_update (self->first_tile);
  gtk_spin_button_update (self->last_tile);
  gtk_spin_button_update (self->tail);

  if (!read_options (self, &options, &error)
      || (queue = rp_queue_page_resume (self->videos, &error)) == NULL)
    {
      rp_show_error (widget, _ ("Cannot Render"), error->message);
      return;
    }

  jobs = plan_jobs (self, queue, &options);
  rp_video_settings_set_render (rp_queue_page_get_settings (self->videos), &options);
  rp_queue_add (queue, jobs);
  rp_window_announce_jobs (RP_WINDOW (gtk_window_get_transient_for (GTK_WINDOW (self))), jobs->len);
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
  g_clear_pointer (&self->ghost_path, g_free);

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
  gtk_widget_class_bind_template_child (widget_class, RpRenderDialog, tail);
  gtk_widget_class_bind_template_child (widget_class, RpRenderDialog, sound_group);
  gtk_widget_class_bind_template_child (widget_class, RpRenderDialog, song_row);
  gtk_widget_class_bind_template_child (widget_class, RpRenderDialog, song);
  gtk_widget_class_bind_template_child (widget_class, RpRenderDialog, hit_sounds);
  gtk_widget_class_bind_template_child (widget_class, RpRenderDialog, keyboard_row);
  gtk_widget_class_bind_template_child (widget_class, RpRenderDialog, keyboard_audio);
  gtk_widget_class_bind_template_child (widget_class, RpRenderDialog, folder_row);
  gtk_widget_class_bind_template_callback (widget_class, changed_cb);

  gtk_widget_class_install_action (widget_class, "render.start", NULL, start_action);

  gtk_widget_class_install_action (widget_class, "render.size", "s", preset_action);
  gtk_widget_class_install_action (widget_class, "render.fps", "s", preset_action);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
}

static void
rp_render_dialog_init (RpRenderDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

static void
show_removal (RpRenderDialog *self)
{
  gboolean has_effects =
    rp_game_get_removed (rp_queue_page_get_game (self->videos), &self->removed, NULL)
    && self->removed.switches != 0;

  gtk_switch_set_active (self->removal, has_effects);
  gtk_widget_set_sensitive (GTK_WIDGET (self->removal), has_effects);
  adw_action_row_set_subtitle (self->removal_row,
                               has_effects ? _ ("Those chosen under Preferences → Effects")
                                           : _ ("None are chosen under Preferences → Effects"));
}

static RpRenderDialog *
create (GtkWidget *asker)
{
  RpWindow *window = RP_WINDOW (gtk_widget_get_root (asker));
  RpRenderDialog *self = g_object_new (RP_TYPE_RENDER_DIALOG, "transient-for", window, NULL);
  RpVideoSettings *settings = rp_queue_page_get_settings (rp_window_get_videos_page (window));
  RpRenderOptions options = rp_video_settings_get_render (settings);
  g_autofree char *size = rp_render_options_dup (&options, "size");
  g_autofree char *fps = rp_render_options_dup (&options, "fps");

  self->videos = rp_window_get_videos_page (window);
  gtk_widget_insert_action_group (GTK_WIDGET (self), "video", G_ACTION_GROUP (settings));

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
  rp_folder_row_set_settings (self->folder_row, settings);
  show_removal (self);

  return self;
}

static void
present (RpRenderDialog *self, GPtrArray *rows)
{
  g_autofree char *title =
    g_strdup_printf (ngettext ("Render %u Run", "Render %u Runs", rows->len), rows->len);

  self->rows = g_ptr_array_ref (rows);
  if (rows->len > 1)
    gtk_window_set_title (GTK_WINDOW (self), title);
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
rp_render_dialog_present_for_run (GtkWidget *asker, const RpOpenedRun *run, RpPlayhead *playhead)
{
  const RpAnalysis *analysis = run->analysis;
  g_autoptr (GPtrArray) rows = g_ptr_array_new_with_free_func ((GDestroyNotify) rp_run_row_free);
  RpRunRow row = { .path = g_strdup (run->path),
                   .song = g_strdup (analysis->run->meta.song_name),
                   .artist = g_strdup (analysis->run->meta.artist_name),
                   .outcome = analysis->outcome,
                   .x_accuracy = analysis->score.x_accuracy };
  RpRenderDialog *self = create (asker);

  self->ghost_path = run->rival != NULL ? g_strdup (run->rival->path) : NULL;
  g_free (rp_soundtrack_find_song (analysis->chart, run->chart_path, &self->song_note));
  gtk_widget_set_visible (self->keyboard_row, rp_run_has_keyboard_audio (analysis->run));
  if (analysis->run->n_hits > 0
      && analysis->run->hits[0].floor < rp_run_get_end_floor (analysis->run))
    show_range (self, analysis->run, playhead);

  g_ptr_array_add (rows, g_memdup2 (&row, sizeof row));
  present (self, rows);
}

void
rp_render_dialog_present_for_rows (GtkWidget *asker, GPtrArray *rows)
{
  present (create (asker), rows);
}
