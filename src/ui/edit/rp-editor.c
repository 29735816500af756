#include "ui/edit/rp-editor.h"

#include <glib/gi18n.h>

#include "app/edit/rp-edits.h"
#include "library/core/rp-tufreplay-db.h"
#include "model/edit/rp-replay-save.h"
#include "ui/common/rp-busy.h"
#include "ui/common/rp-dialogs.h"
#include "ui/common/rp-ui-util.h"
#include "ui/edit/rp-edit-form.h"

struct _RpEditor
{
  AdwBin parent_instance;

  GtkLabel *state;
  RpEditForm *form;
  GtkWidget *save_button;

  RpLibraryService *library;
  RpOpenedRun *original;
  RpHistory *history;
  GCancellable *opening;
  gboolean is_replacing;
};

G_DEFINE_FINAL_TYPE (RpEditor, rp_editor, ADW_TYPE_BIN)

static guint revising_signal, revised_signal, saved_signal;

static RpRevision *
get_revision (RpEditor *self)
{
  return rp_history_get (self->history);
}

gboolean
rp_editor_is_unsaved (RpEditor *self)
{
  return rp_history_is_changed (self->history);
}

static void
enable_actions (RpEditor *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  gboolean is_unsaved = rp_editor_is_unsaved (self);

  gtk_widget_action_set_enabled (widget, "editor.undo", is_unsaved);
  gtk_widget_action_set_enabled (widget, "editor.redo", rp_history_can_step (self->history, 1));
  gtk_widget_action_set_enabled (widget, "editor.save", is_unsaved);
  gtk_widget_action_set_enabled (widget, "editor.replace",
                                 is_unsaved && !rp_tufreplay_is_row (self->original->path));
}

static void
show_state (RpEditor *self)
{
  gtk_label_set_text (self->state, rp_editor_is_unsaved (self)
                                     ? _ ("Unsaved changes")
                                     : _ ("A saved copy is marked as edited"));
  enable_actions (self);
  rp_edit_form_show_revision (self->form, get_revision (self));
}

static void
opened_cb (GObject *source, GAsyncResult *result, gpointer self)
{
  g_autoptr (RpRunPageData) opened = rp_edits_open_finish (result, NULL);

  /* Other work may keep an editor alive after its page has gone. */
  if (opened != NULL && gtk_widget_get_root (self) != NULL)
    g_signal_emit (self, revised_signal, 0, opened);
}

static void
announce (RpEditor *self)
{
  enable_actions (self);
  rp_edits_open_async (get_revision (self), rp_editor_is_unsaved (self) ? NULL : self->original,
                       rp_cancellable_renew (&self->opening), opened_cb, self);
  g_signal_emit (self, revising_signal, 0);
}

static void
locate_chart (GtkWidget *widget, GtkWidget *extra)
{
  gtk_widget_activate_action (widget, "win.locate-chart", NULL);
}

static void
applied_cb (GObject *source, GAsyncResult *result, gpointer widget)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (RpRevision) revision = rp_edits_apply_finish (result, &error);
  RpEditor *self = widget;

  if (!rp_busy_end (self))
    return;

  if (revision != NULL)
    {
      rp_history_push (self->history, g_steal_pointer (&revision));
      announce (self);
      return;
    }

  show_state (self);
  if (g_error_matches (error, RP_EDIT_ERROR, RP_EDIT_ERROR_NEEDS_CHART)
      && !self->original->analysis->run->meta.is_official)
    rp_ask (widget,
            &(RpQuestion){ .heading = _ ("Locate the Chart?"),
                           .body = error->message,
                           .action = _ ("_Locate Chart…") },
            locate_chart);
  else
    rp_show_error (widget, _ ("Cannot Make This Edit"), error->message);
}

static void
edit_cb (RpEditor *self, const RpEdit *edit)
{
  rp_edits_apply_async (get_revision (self), edit, applied_cb, rp_busy_begin (self));
}

static void
step_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  rp_history_step (RP_EDITOR (widget)->history, g_str_equal (name, "editor.undo") ? -1 : 1);
  announce (RP_EDITOR (widget));
}

void
rp_editor_discard (RpEditor *self)
{
  g_autoptr (RpRunPageData) unedited = NULL;

  while (rp_history_can_step (self->history, -1))
    rp_history_step (self->history, -1);

  /* At once, since the caller goes on to leave the page. */
  rp_cancellable_clear (&self->opening);
  unedited = rp_edits_open (get_revision (self), self->original);
  g_signal_emit (self, revised_signal, 0, unedited);
}

static void
saved_cb (GObject *source, GAsyncResult *result, gpointer widget)
{
  RpEditor *self = widget;
  g_autoptr (GError) error = NULL;
  g_autoptr (RpSavedRun) saved = rp_edits_save_finish (result, &error);

  if (!rp_busy_end (self))
    return;

  if (saved == NULL)
    {
      rp_show_error (GTK_WIDGET (self),
                     self->is_replacing ? _ ("Could Not Replace the Replay")
                                        : _ ("Could Not Save the Replay"),
                     error->message);
      return;
    }

  if (saved->note != NULL)
    rp_toast (GTK_WIDGET (self), saved->note);
  rp_library_service_scan (self->library);
  g_signal_emit (self, saved_signal, 0, saved->path);
}

/* Without a path, replaces the original. */
static void
save_to (GtkWidget *widget, const char *path)
{
  RpEditor *self = RP_EDITOR (widget);

  self->is_replacing = path == NULL;
  rp_edits_save_async (rp_library_service_get_kind (self->library), self->original->analysis->run,
                       get_revision (self), path, saved_cb, rp_busy_begin (self));
}

static void
save_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  const RpRevision *revision = get_revision (RP_EDITOR (widget));
  g_autofree char *file = rp_run_path_dup_file (revision->source_path);
  g_autofree char *folder = g_path_get_dirname (file);
  g_autofree char *path = rp_revision_suggest_path (revision, folder);

  rp_choose_destination (widget, _ ("Save Edited Copy"), path, save_to);
}

static void
replace_confirmed (GtkWidget *widget, GtkWidget *extra)
{
  save_to (widget, NULL);
}

static void
replace_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  rp_ask (
    widget,
    &(RpQuestion){
      .heading = _ ("Replace the Original?"),
      .body = _ (
        "The original goes to the trash. The edited run keeps its tags and notes, but cannot be a personal best."),
      .action = _ ("_Replace"),
      .destructive = TRUE },
    replace_confirmed);
}

static void
exported_cb (GObject *source, GAsyncResult *result, gpointer self)
{
  g_autoptr (GError) error = NULL;

  if (!rp_busy_end (self))
    return;

  if (rp_edits_export_audio_finish (result, &error))
    rp_toast (self, _ ("Keyboard audio exported"));
  else
    rp_show_error (self, _ ("Could Not Save the File"), error->message);
}

static void
export_to (GtkWidget *widget, const char *path)
{
  rp_edits_export_audio_async (get_revision (RP_EDITOR (widget)), path, exported_cb,
                               rp_busy_begin (widget));
}

static void
export_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  rp_choose_destination (widget, _ ("Export Keyboard Audio"), "keyboard.wav", export_to);
}

static void
rp_editor_dispose (GObject *object)
{
  RpEditor *self = RP_EDITOR (object);

  rp_cancellable_clear (&self->opening);
  g_clear_object (&self->library);
  g_clear_pointer (&self->original, rp_opened_run_unref);
  g_clear_pointer (&self->history, rp_history_free);

  G_OBJECT_CLASS (rp_editor_parent_class)->dispose (object);
}

static void
rp_editor_class_init (RpEditorClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = rp_editor_dispose;

  g_type_ensure (RP_TYPE_EDIT_FORM);
  gtk_widget_class_set_template_from_resource (widget_class, RP_RESOURCE ("edit/rp-editor.ui"));
  gtk_widget_class_bind_template_child (widget_class, RpEditor, state);
  gtk_widget_class_bind_template_child (widget_class, RpEditor, form);
  gtk_widget_class_bind_template_child (widget_class, RpEditor, save_button);
  gtk_widget_class_bind_template_callback (widget_class, edit_cb);

  gtk_widget_class_install_action (widget_class, "editor.undo", NULL, step_action);
  gtk_widget_class_install_action (widget_class, "editor.redo", NULL, step_action);
  gtk_widget_class_install_action (widget_class, "editor.save", NULL, save_action);
  gtk_widget_class_install_action (widget_class, "editor.replace", NULL, replace_action);
  gtk_widget_class_install_action (widget_class, "editor.export-audio", NULL, export_action);

  /* Says that "revised" will follow. */
  revising_signal = g_signal_new ("revising", RP_TYPE_EDITOR, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 0);
  revised_signal = g_signal_new ("revised", RP_TYPE_EDITOR, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 1, G_TYPE_POINTER);
  saved_signal = g_signal_new ("saved", RP_TYPE_EDITOR, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                               G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
rp_editor_init (RpEditor *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  rp_split_button_name_arrow (self->save_button);
}

static RpEditor *
create (RpLibraryService *library, RpOpenedRun *run, RpHistory *history)
{
  RpEditor *self = g_object_new (RP_TYPE_EDITOR, NULL);

  self->library = g_object_ref (library);
  self->original = rp_opened_run_ref (run);
  self->history = history;
  show_state (self);
  return self;
}

RpEditor *
rp_editor_new (RpLibraryService *library, RpOpenedRun *run)
{
  return create (library, run,
                 rp_history_new (rp_revision_new (run->analysis, run->path, run->chart_path)));
}

static GtkAdjustment *
get_scroll (RpEditor *self)
{
  return gtk_scrolled_window_get_vadjustment (
    GTK_SCROLLED_WINDOW (adw_bin_get_child (ADW_BIN (self->form))));
}

RpEditor *
rp_editor_new_successor (RpEditor *previous)
{
  RpEditor *self =
    create (previous->library, previous->original, g_steal_pointer (&previous->history));
  double position = gtk_adjustment_get_value (get_scroll (previous));

  gtk_adjustment_set_upper (get_scroll (self), position);
  gtk_adjustment_set_value (get_scroll (self), position);
  return self;
}

void
rp_editor_set_playhead (RpEditor *self, RpPlayhead *playhead)
{
  rp_edit_form_set_playhead (self->form, playhead);
}
