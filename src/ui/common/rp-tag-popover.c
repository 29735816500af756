#include "ui/common/rp-tag-popover.h"

#include "ui/common/rp-ui-util.h"
#include "util/rp-text.h"

#define MAX_SHOWN_TAGS 100

struct _RpTagPopover
{
  GtkPopover parent_instance;

  GtkEditable *entry;
  GtkBox *choices;

  RpLibraryService *library;
  RpRuns runs;  /* owned */
  GArray *tags; /* of RpOverviewItem; NULL until counted */
  GCancellable *counting;
};

G_DEFINE_FINAL_TYPE (RpTagPopover, rp_tag_popover, GTK_TYPE_POPOVER)

static void
toggled_cb (RpTagPopover *self, GtkCheckButton *check)
{
  gboolean tagged = gtk_check_button_get_active (check);
  const char *name = gtk_check_button_get_label (check);

  for (guint i = 0; i < self->tags->len; i++)
    if (g_str_equal (g_array_index (self->tags, RpOverviewItem, i).name, name))
      g_array_index (self->tags, RpOverviewItem, i).count = tagged ? G_MAXUINT : 0;

  gtk_check_button_set_inconsistent (check, FALSE);
  rp_library_service_set_tagged (self->library, self->runs, name, tagged);
}

/* What is typed narrows the tags that exist. */
static void
show_choices (RpTagPopover *self)
{
  g_autofree char *typed = rp_text_fold (gtk_editable_get_text (self->entry));
  guint n_runs = self->runs.keys != NULL ? self->runs.keys->len : 1;
  guint n_shown = 0;
  GtkWidget *child;

  while ((child = gtk_widget_get_first_child (GTK_WIDGET (self->choices))) != NULL)
    gtk_box_remove (self->choices, child);

  for (guint i = 0; self->tags != NULL && i < self->tags->len && n_shown < MAX_SHOWN_TAGS; i++)
    {
      const RpOverviewItem *tag = &g_array_index (self->tags, RpOverviewItem, i);
      g_autofree char *folded = rp_text_fold (tag->name);

      if (strstr (folded, typed) == NULL)
        continue;

      child =
        g_object_new (GTK_TYPE_CHECK_BUTTON, "label", tag->name, "active", tag->count >= n_runs,
                      "inconsistent", tag->count > 0 && tag->count < n_runs, NULL);
      g_signal_connect_swapped (child, "toggled", G_CALLBACK (toggled_cb), self);
      gtk_box_append (self->choices, child);
      n_shown++;
    }
}

static void
counted_cb (GObject *library, GAsyncResult *result, gpointer data)
{
  GArray *tags = rp_library_service_count_tags_finish (result, NULL);
  RpTagPopover *self = data;

  if (tags == NULL)
    return;

  self->tags = tags;
  show_choices (self);
}

static void
entry_activated_cb (RpTagPopover *self)
{
  g_autofree char *name = g_strstrip (g_strdup (gtk_editable_get_text (self->entry)));

  if (*name != '\0')
    rp_library_service_set_tagged (self->library, self->runs, name, TRUE);

  gtk_popover_popdown (GTK_POPOVER (self));
}

static void
forget_runs (RpTagPopover *self)
{
  rp_cancellable_clear (&self->counting);
  g_clear_pointer (&self->tags, g_array_unref);
  g_clear_pointer (&self->runs.keys, g_array_unref);
  g_free ((char *) g_steal_pointer (&self->runs.id));
}

void
rp_tag_popover_set_runs (RpTagPopover *self, RpLibraryService *library, RpRuns runs)
{
  forget_runs (self);
  g_set_object (&self->library, library);
  self->runs = (RpRuns){ runs.keys != NULL ? g_array_ref (runs.keys) : NULL, g_strdup (runs.id) };
}

static void
rp_tag_popover_show (GtkWidget *widget)
{
  RpTagPopover *self = RP_TAG_POPOVER (widget);

  g_clear_pointer (&self->tags, g_array_unref);
  gtk_editable_set_text (self->entry, "");
  show_choices (self);
  rp_library_service_count_tags_async (self->library, self->runs,
                                       rp_cancellable_renew (&self->counting), counted_cb, self);

  GTK_WIDGET_CLASS (rp_tag_popover_parent_class)->show (widget);
}

static void
rp_tag_popover_dispose (GObject *object)
{
  RpTagPopover *self = RP_TAG_POPOVER (object);

  forget_runs (self);
  g_clear_object (&self->library);

  G_OBJECT_CLASS (rp_tag_popover_parent_class)->dispose (object);
}

static void
rp_tag_popover_class_init (RpTagPopoverClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = rp_tag_popover_dispose;
  widget_class->show = rp_tag_popover_show;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               RP_RESOURCE ("common/rp-tag-popover.ui"));
  gtk_widget_class_bind_template_child (widget_class, RpTagPopover, entry);
  gtk_widget_class_bind_template_child (widget_class, RpTagPopover, choices);
  gtk_widget_class_bind_template_callback (widget_class, show_choices);
  gtk_widget_class_bind_template_callback (widget_class, entry_activated_cb);
}

static void
rp_tag_popover_init (RpTagPopover *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_entry_set_max_length (GTK_ENTRY (self->entry), RP_TAG_MAX_LENGTH);
}
