#include "ui/edit/rp-edit-form.h"

#include <glib/gi18n.h>

#include "model/edit/rp-privacy.h"
#include "model/replay/rp-audio.h"
#include "model/replay/rp-keys.h"
#include "ui/common/rp-dialogs.h"
#include "ui/common/rp-ui-util.h"

struct _RpEditForm
{
  AdwBin parent_instance;

  AdwActionRow *trim_row;
  GtkEditable *song;
  GtkEditable *artist;
  AdwActionRow *chart_row;
  GtkWidget *keys_row;
  GtkDropDown *key;
  GtkWidget *audio_group;
  GtkButton *mute_button;
  AdwActionRow *shift_row;
  GtkSpinButton *shift;

  const RpRevision *revision;
  RpPlayhead *playhead;
  GArray *codes; /* of int, for `key` */
};

G_DEFINE_FINAL_TYPE (RpEditForm, rp_edit_form, ADW_TYPE_BIN)

static guint edit_signal;

static void
ask_for (gpointer self, RpEdit edit)
{
  g_signal_emit (self, edit_signal, 0, &edit);
}

static void
selection_changed_cb (RpEditForm *self)
{
  int first = 0, last = 0;
  gboolean has_range = rp_playhead_get_selected_floors (self->playhead, &first, &last);
  g_autofree char *range = g_strdup_printf (_ ("Tiles %d to %d"), first, last);

  adw_action_row_set_subtitle (self->trim_row,
                               has_range ? range : _ ("Drag on the timeline to choose what stays"));
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "edit.trim", has_range);
}

static void
trim_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  RpEdit edit = { .kind = RP_EDIT_TRIM };

  rp_playhead_get_selected_floors (RP_EDIT_FORM (widget)->playhead, &edit.first, &edit.second);
  ask_for (widget, edit);
}

static void
title_applied_cb (RpEditForm *self, GtkEditable *entry)
{
  ask_for (self, (RpEdit){ .kind = entry == self->song ? RP_EDIT_SONG : RP_EDIT_ARTIST,
                           .text = gtk_editable_get_text (entry) });
}

static void
set_chart (GtkWidget *widget, const char *path)
{
  ask_for (widget, (RpEdit){ .kind = RP_EDIT_CHART_PATH, .text = path });
}

static void
chart_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  rp_choose_file (widget,
                  &(RpFileRequest){ RP_CHOOSE_FILE,
                                    _ ("Locate Chart"),
                                    _ ("Charts"),
                                    { "adofai", "adozip", "zip" },
                                    RP_EDIT_FORM (widget)->revision->chart_path },
                  set_chart);
}

static int
get_chosen_key (RpEditForm *self)
{
  return g_array_index (self->codes, int, gtk_drop_down_get_selected (self->key));
}

static void
remove_key_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  ask_for (widget,
           (RpEdit){ .kind = RP_EDIT_REMOVE_KEY, .first = get_chosen_key (RP_EDIT_FORM (widget)) });
}

static void
relabel (GtkWidget *widget, GtkWidget *entry)
{
  int code = rp_key_parse (gtk_editable_get_text (GTK_EDITABLE (entry)));

  if (code != 0)
    ask_for (widget, (RpEdit){ .kind = RP_EDIT_RELABEL_KEY,
                               .first = get_chosen_key (RP_EDIT_FORM (widget)),
                               .second = code });
  else
    rp_show_error (widget, _ ("Cannot Make This Edit"), _ ("No key has that name."));
}

static void
relabel_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  GtkWidget *entry = g_object_new (GTK_TYPE_ENTRY, "activates-default", TRUE, NULL);

  rp_widget_set_description (entry, _ ("The new key"));
  rp_ask (widget,
          &(RpQuestion){ .heading = _ ("Relabel Key"),
                         .body = _ ("Type another key’s name, such as K, Space or F5."),
                         .extra = entry,
                         .action = _ ("_Relabel") },
          relabel);
}

static void
audio_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  RpEditForm *self = RP_EDIT_FORM (widget);
  gboolean is_muted = (self->revision->analysis->run->audio_prefs.flags & RP_AUDIO_IS_MUTED) != 0;
  RpEditKind kind = g_str_equal (name, "edit.remove-audio")  ? RP_EDIT_REMOVE_AUDIO
                    : g_str_equal (name, "edit.shift-audio") ? RP_EDIT_SHIFT_AUDIO
                    : is_muted                               ? RP_EDIT_UNMUTE_AUDIO
                                                             : RP_EDIT_MUTE_AUDIO;

  gtk_spin_button_update (self->shift);
  ask_for (self, (RpEdit){ .kind = kind, .first = gtk_spin_button_get_value_as_int (self->shift) });
}

static void
anonymize (GtkWidget *widget, GtkWidget *scroller)
{
  GtkListBox *list = GTK_LIST_BOX (gtk_viewport_get_child (
    GTK_VIEWPORT (gtk_scrolled_window_get_child (GTK_SCROLLED_WINDOW (scroller)))));
  RpEdit edit = { .kind = RP_EDIT_ANONYMIZE };

  for (int what = 0; what < RP_N_PERSONAL_DATA; what++)
    edit.first |=
      !gtk_check_button_get_active (GTK_CHECK_BUTTON (adw_action_row_get_activatable_widget (
        ADW_ACTION_ROW (gtk_list_box_get_row_at_index (list, what)))))
      << what;

  ask_for (widget, edit);
}

static void
anonymize_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  GtkWidget *list = g_object_new (GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE,
                                  "css-classes", (const char *[]){ "boxed-list", NULL }, NULL);

  gtk_list_box_set_placeholder (GTK_LIST_BOX (list),
                                g_object_new (ADW_TYPE_ACTION_ROW, "title", _ ("None"), NULL));
  for (RpPersonalData what = 0; what < RP_N_PERSONAL_DATA; what++)
    {
      g_autofree char *held =
        rp_personal_data_describe (what, RP_EDIT_FORM (widget)->revision->analysis);
      GtkWidget *check =
        g_object_new (GTK_TYPE_CHECK_BUTTON, "active", TRUE, "valign", GTK_ALIGN_CENTER, NULL);
      AdwActionRow *row =
        g_object_new (ADW_TYPE_ACTION_ROW, "use-markup", FALSE, "subtitle-lines", 3,
                      "activatable-widget", check, "visible", held != NULL, NULL);

      g_object_set (row, "title", rp_personal_data_get_label (what), "subtitle",
                    held != NULL ? held : "", NULL);
      adw_action_row_add_prefix (row, check);
      gtk_list_box_append (GTK_LIST_BOX (list), GTK_WIDGET (row));
    }

  rp_ask (widget,
          &(RpQuestion){
            .heading = _ ("Anonymise for Sharing"),
            .body = _ (
              "The replay holds these, and the ticked ones are removed. Its score stays the same."),
            .extra = g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", list, "hscrollbar-policy",
                                   GTK_POLICY_NEVER, "max-content-height", 400,
                                   "propagate-natural-height", TRUE, "width-request", 440, NULL),
            .action = _ ("_Anonymise") },
          anonymize);
}

static void
show_keys (RpEditForm *self, const RpRun *run)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  g_autoptr (GtkStringList) names = gtk_string_list_new (NULL);

  g_array_set_size (self->codes, 0);
  for (guint i = 0; i < run->n_keys; i++)
    {
      int code = run->keys[i].code;

      if (!rp_key_is_duplicate (code) && g_hash_table_add (seen, GINT_TO_POINTER (code)))
        {
          g_array_append_val (self->codes, code);
          gtk_string_list_take (names, rp_key_dup_name (code));
        }
    }

  gtk_drop_down_set_model (self->key, G_LIST_MODEL (names));
  gtk_widget_set_visible (self->keys_row, self->codes->len > 0);
}

void
rp_edit_form_show_revision (RpEditForm *self, const RpRevision *revision)
{
  const RpRun *run = revision->analysis->run;
  g_autofree char *shift =
    g_strdup_printf (_ ("Now %+.0f ms"), 0.0 - rp_audio_prefs_get_offset_ms (&run->audio_prefs));

  self->revision = revision;
  gtk_editable_set_text (self->song, run->meta.song_name);
  gtk_editable_set_text (self->artist, run->meta.artist_name);
  adw_action_row_set_subtitle (self->chart_row, run->meta.level_path);
  gtk_widget_set_visible (GTK_WIDGET (self->chart_row), !run->meta.is_official);
  show_keys (self, run);

  gtk_widget_set_visible (self->audio_group, rp_run_has_keyboard_audio (run));
  gtk_button_set_label (self->mute_button,
                        run->audio_prefs.flags & RP_AUDIO_IS_MUTED ? _ ("Un_mute") : _ ("_Mute"));
  adw_action_row_set_subtitle (self->shift_row, shift);
}

void
rp_edit_form_set_playhead (RpEditForm *self, RpPlayhead *playhead)
{
  g_set_object (&self->playhead, playhead);
  g_signal_connect_object (playhead, "notify::selection", G_CALLBACK (selection_changed_cb), self,
                           G_CONNECT_SWAPPED);
  selection_changed_cb (self);
}

static void
rp_edit_form_dispose (GObject *object)
{
  RpEditForm *self = RP_EDIT_FORM (object);

  g_clear_object (&self->playhead);
  g_clear_pointer (&self->codes, g_array_unref);

  G_OBJECT_CLASS (rp_edit_form_parent_class)->dispose (object);
}

static void
rp_edit_form_class_init (RpEditFormClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = rp_edit_form_dispose;

  edit_signal = g_signal_new ("edit", RP_TYPE_EDIT_FORM, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                              G_TYPE_NONE, 1, G_TYPE_POINTER);

  gtk_widget_class_set_template_from_resource (widget_class, RP_RESOURCE ("edit/rp-edit-form.ui"));
  gtk_widget_class_bind_template_child (widget_class, RpEditForm, trim_row);
  gtk_widget_class_bind_template_child (widget_class, RpEditForm, song);
  gtk_widget_class_bind_template_child (widget_class, RpEditForm, artist);
  gtk_widget_class_bind_template_child (widget_class, RpEditForm, chart_row);
  gtk_widget_class_bind_template_child (widget_class, RpEditForm, keys_row);
  gtk_widget_class_bind_template_child (widget_class, RpEditForm, key);
  gtk_widget_class_bind_template_child (widget_class, RpEditForm, audio_group);
  gtk_widget_class_bind_template_child (widget_class, RpEditForm, mute_button);
  gtk_widget_class_bind_template_child (widget_class, RpEditForm, shift_row);
  gtk_widget_class_bind_template_child (widget_class, RpEditForm, shift);
  gtk_widget_class_bind_template_callback (widget_class, title_applied_cb);

  gtk_widget_class_install_action (widget_class, "edit.trim", NULL, trim_action);
  gtk_widget_class_install_action (widget_class, "edit.anonymize", NULL, anonymize_action);
  gtk_widget_class_install_action (widget_class, "edit.chart", NULL, chart_action);
  gtk_widget_class_install_action (widget_class, "edit.remove-key", NULL, remove_key_action);
  gtk_widget_class_install_action (widget_class, "edit.relabel-key", NULL, relabel_action);
  gtk_widget_class_install_action (widget_class, "edit.mute-audio", NULL, audio_action);
  gtk_widget_class_install_action (widget_class, "edit.shift-audio", NULL, audio_action);
  gtk_widget_class_install_action (widget_class, "edit.remove-audio", NULL, audio_action);
}

static void
rp_edit_form_init (RpEditForm *self)
{
  self->codes = g_array_new (FALSE, FALSE, sizeof (int));
  gtk_widget_init_template (GTK_WIDGET (self));
}
