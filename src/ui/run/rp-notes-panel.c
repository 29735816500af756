#include "ui/run/rp-notes-panel.h"

#include <glib/gi18n.h>

#include "model/analysis/rp-describe.h"
#include "ui/common/rp-ui-util.h"

#define SAVE_DELAY_MS 500

struct _RpNotesPanel
{
  AdwBin parent_instance;

  GtkTextView *note_view;
  GtkTextBuffer *note;
  GtkListBox *bookmarks;

  RpLibraryService *library;
  RpPlayhead *playhead;
  char *run_id;
  GArray *hits;      /* of guint: those with a row, in order */
  GPtrArray *labels; /* those rows' entries */
  guint save_source;
  gboolean was_edited; /* if so, the library's note is older than the buffer's */
};

G_DEFINE_FINAL_TYPE (RpNotesPanel, rp_notes_panel, ADW_TYPE_BIN)

static void
save_note (gpointer data)
{
  RpNotesPanel *self = data;
  g_autofree char *text = NULL;

  self->save_source = 0;
  g_object_get (self->note, "text", &text, NULL);
  rp_library_service_set_note (self->library, self->run_id, text);
}

static void
note_changed_cb (RpNotesPanel *self)
{
  self->was_edited = TRUE;
  if (self->save_source == 0)
    self->save_source = g_timeout_add_once (SAVE_DELAY_MS, save_note, self);
}

static void
label_changed_cb (RpNotesPanel *self, GtkEditable *entry)
{
  guint row;

  if (g_ptr_array_find (self->labels, entry, &row))
    rp_library_service_set_bookmark (self->library, self->run_id,
                                     g_array_index (self->hits, guint, row),
                                     gtk_editable_get_text (entry));
}

static void
put_bookmark_back (gpointer library, GVariant *bookmark)
{
  const char *run_id, *label;
  guint hit;

  g_variant_get (bookmark, "(&su&s)", &run_id, &hit, &label);
  rp_library_service_set_bookmark (library, run_id, hit, label);
}

/* Returns whether there was one. */
static gboolean
remove_bookmark (RpNotesPanel *self, guint hit)
{
  for (guint i = 0; i < self->hits->len; i++)
    if (g_array_index (self->hits, guint, i) == hit)
      {
        rp_toast_with_undo (GTK_WIDGET (self), _ ("Bookmark removed"), put_bookmark_back,
                            self->library,
                            g_variant_new ("(sus)", self->run_id, hit,
                                           gtk_editable_get_text (self->labels->pdata[i])));
        rp_library_service_set_bookmark (self->library, self->run_id, hit, NULL);
        return TRUE;
      }

  return FALSE;
}

static void
remove_action (GtkWidget *widget, const char *name, GVariant *hit)
{
  remove_bookmark (RP_NOTES_PANEL (widget), g_variant_get_uint32 (hit));
}

/* `action` may be NULL. */
static void
add_control (GtkWidget *row, GtkWidget *control, const char *description, const char *action,
             guint hit)
{
  if (action != NULL)
    g_object_set (control, "action-target", g_variant_new_uint32 (hit), "action-name", action,
                  NULL);
  gtk_widget_add_css_class (control, "flat");
  rp_widget_set_description (control, description);
  gtk_box_append (GTK_BOX (row), control);
}

static void
add_row (RpNotesPanel *self, const RpBookmark *bookmark)
{
  g_autofree char *tile =
    rp_describe_tile (rp_playhead_get_series (self->playhead)->analysis, bookmark->hit);
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);
  GtkWidget *entry = g_object_new (GTK_TYPE_ENTRY, "text", bookmark->label, "placeholder-text",
                                   _ ("Label"), "hexpand", TRUE, NULL);

  add_control (box, gtk_button_new_with_label (tile), tile, "playhead.go-to-hit", bookmark->hit);
  add_control (box, entry, _ ("Bookmark Label"), NULL, 0);
  add_control (box, gtk_button_new_from_icon_name ("user-trash-symbolic"), _ ("Remove Bookmark"),
               "notes.remove", bookmark->hit);
  g_signal_connect_swapped (entry, "changed", G_CALLBACK (label_changed_cb), self);
  g_ptr_array_add (self->labels, entry);
  gtk_list_box_append (self->bookmarks,
                       g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", box, "activatable", FALSE,
                                     "focusable", FALSE, NULL));
}

/* Rows are made again only when the set of hits changes, not while a label is being typed. */
static void
show_bookmarks (RpNotesPanel *self, GArray *bookmarks)
{
  g_autoptr (GArray) hits = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0; i < bookmarks->len; i++)
    if (g_array_index (bookmarks, RpBookmark, i).hit
        < rp_playhead_get_series (self->playhead)->n_points)
      g_array_append_val (hits, g_array_index (bookmarks, RpBookmark, i).hit);

  if (hits->len == self->hits->len
      && (hits->len == 0 || memcmp (hits->data, self->hits->data, hits->len * sizeof (guint)) == 0))
    return;

  rp_list_box_clear (self->bookmarks);
  g_ptr_array_set_size (self->labels, 0);
  for (guint i = 0; i < hits->len; i++)
    add_row (self, &g_array_index (bookmarks, RpBookmark, i));

  g_array_unref (self->hits);
  self->hits = g_steal_pointer (&hits);
}

void
rp_notes_panel_show_annotations (RpNotesPanel *self, const RpAnnotations *annotations)
{
  if (!self->was_edited)
    {
      g_signal_handlers_block_by_func (self->note, note_changed_cb, self);
      gtk_text_buffer_set_text (self->note, annotations->note, -1);
      g_signal_handlers_unblock_by_func (self->note, note_changed_cb, self);
    }

  /* The note is read-only until now, or typing could replace one that had not arrived yet. */
  gtk_text_view_set_editable (self->note_view, TRUE);
  show_bookmarks (self, annotations->bookmarks);
}

void
rp_notes_panel_toggle_bookmark (RpNotesPanel *self)
{
  guint hit = rp_playhead_get_hit (self->playhead);

  if (hit != RP_NO_HIT && !remove_bookmark (self, hit))
    rp_library_service_set_bookmark (self->library, self->run_id, hit, "");
}

gboolean
rp_notes_panel_go_to_bookmark (RpNotesPanel *self, int direction)
{
  guint current = rp_playhead_get_hit (self->playhead);

  for (guint i = 0; i < self->hits->len; i++)
    {
      guint hit = g_array_index (self->hits, guint, direction > 0 ? i : self->hits->len - 1 - i);

      if (direction > 0 ? hit > current : hit < current)
        {
          rp_playhead_go_to_hit (self->playhead, hit);
          return TRUE;
        }
    }

  return FALSE;
}

void
rp_notes_panel_set_run (RpNotesPanel *self, RpLibraryService *library, const char *run_id,
                        RpPlayhead *playhead)
{
  self->library = g_object_ref (library);
  self->playhead = g_object_ref (playhead);
  self->run_id = g_strdup (run_id);
}

/* Leaving the page, or closing the window, saves what was just typed. */
static void
rp_notes_panel_unmap (GtkWidget *widget)
{
  RpNotesPanel *self = RP_NOTES_PANEL (widget);

  if (self->save_source != 0)
    {
      g_source_remove (self->save_source);
      save_note (self);
    }

  GTK_WIDGET_CLASS (rp_notes_panel_parent_class)->unmap (widget);
}

static void
rp_notes_panel_finalize (GObject *object)
{
  RpNotesPanel *self = RP_NOTES_PANEL (object);

  g_clear_handle_id (&self->save_source, g_source_remove);
  g_clear_object (&self->library);
  g_clear_object (&self->playhead);
  g_free (self->run_id);
  g_ptr_array_unref (self->labels);
  g_array_unref (self->hits);

  G_OBJECT_CLASS (rp_notes_panel_parent_class)->finalize (object);
}

static void
rp_notes_panel_class_init (RpNotesPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = rp_notes_panel_finalize;
  widget_class->unmap = rp_notes_panel_unmap;

  gtk_widget_class_set_template_from_resource (widget_class, RP_RESOURCE ("run/rp-notes-panel.ui"));
  gtk_widget_class_bind_template_child (widget_class, RpNotesPanel, note_view);
  gtk_widget_class_bind_template_child (widget_class, RpNotesPanel, note);
  gtk_widget_class_bind_template_child (widget_class, RpNotesPanel, bookmarks);
  gtk_widget_class_bind_template_callback (widget_class, note_changed_cb);
  gtk_widget_class_install_action (widget_class, "notes.remove", "u", remove_action);
}

static void
rp_notes_panel_init (RpNotesPanel *self)
{
  self->hits = g_array_new (FALSE, FALSE, sizeof (guint));
  self->labels = g_ptr_array_new ();
  gtk_widget_init_template (GTK_WIDGET (self));
}
