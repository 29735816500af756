#include "ui/rp-shortcuts-dialog.h"

#include <glib/gi18n.h>

#include "ui/common/rp-dialogs.h"
#include "ui/common/rp-ui-util.h"

struct _RpShortcutsDialog
{
  AdwWindow parent_instance;

  AdwPreferencesPage *page;
};

G_DEFINE_FINAL_TYPE (RpShortcutsDialog, rp_shortcuts_dialog, ADW_TYPE_WINDOW)

static const struct
{
  const char *title;
  const char *keys; /* NULL for the heading of a group */
} shortcuts[] = {
  { N_ ("Library"), NULL },
  { N_ ("Search"), "<Control>f" },
  { N_ ("Save the search"), "<Control>s" },
  { N_ ("Tag"), "<Control>t" },
  { N_ ("Toggle favourite"), "<Control>d" },
  { N_ ("Move to trash"), "Delete" },
  { N_ ("Open a replay"), "<Control>o" },
  { N_ ("Add a folder"), "<Control><Shift>o" },
  { N_ ("Scan again"), "F5" },
  { N_ ("Videos"), "<Control>j" },
  { N_ ("Preferences"), "<Control>comma" },
  { N_ ("Quit"), "<Control>q" },

  { N_ ("Practice"), NULL },
  { N_ ("Next or previous attempt"), "n <Shift>n" },
  { N_ ("Go to the last seconds"), "d" },
  { N_ ("Practise the selection or the death"), "p" },
  { N_ ("Clip the selection or the death"), "c" },
  { N_ ("Play in the game"), "<Control>g" },
  { N_ ("Play from the playhead"), "<Control><Shift>g" },

  { N_ ("Timeline"), NULL },
  { N_ ("Previous or next hit"), "Left Right" },
  { N_ ("Ten hits at a time"), "<Control>Left <Control>Right" },
  { N_ ("First or last hit"), "Home End" },
  { N_ ("Next or previous mistake"), "m <Shift>m" },
  { N_ ("Extend the selection"), "<Shift>Left <Shift>Right" },
  { N_ ("Toggle bookmark"), "b" },
  { N_ ("Previous or next bookmark"), "bracketleft bracketright" },
  { N_ ("Zoom in or out"), "plus minus" },
  { N_ ("Show the whole run"), "0" },
  { N_ ("Clear the selection, or go back"), "Escape" },

  { N_ ("Preview"), NULL },
  { N_ ("Play or pause"), "space" },
  { N_ ("Previous or next frame"), "comma period" },
  { N_ ("Slower or faster"), "less greater" },
  { N_ ("Loop the selection"), "l" },
  { N_ ("Enlarge"), "f" },
  { N_ ("Fullscreen"), "F11" },
  { N_ ("Copy the picture"), "<Control><Shift>c" },
  { N_ ("Render"), "<Control>r" },

  { N_ ("Editor"), NULL },
  { N_ ("Edit"), "<Control>e" },
  { N_ ("Undo"), "<Control>z" },
  { N_ ("Redo"), "<Control><Shift>z" },
  { N_ ("Save a copy"), "<Control>s" },
};

static void
rp_shortcuts_dialog_class_init (RpShortcutsDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               RP_RESOURCE ("rp-shortcuts-dialog.ui"));
  gtk_widget_class_bind_template_child (widget_class, RpShortcutsDialog, page);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
}

static void
rp_shortcuts_dialog_init (RpShortcutsDialog *self)
{
  AdwPreferencesGroup *group = NULL;

  gtk_widget_init_template (GTK_WIDGET (self));

  for (guint i = 0; i < G_N_ELEMENTS (shortcuts); i++)
    if (shortcuts[i].keys == NULL)
      {
        group = g_object_new (ADW_TYPE_PREFERENCES_GROUP, "title", _ (shortcuts[i].title), NULL);
        adw_preferences_page_add (self->page, group);
      }
    else
      {
        AdwActionRow *row =
          g_object_new (ADW_TYPE_ACTION_ROW, "title", _ (shortcuts[i].title), NULL);

        adw_action_row_add_suffix (row, g_object_new (GTK_TYPE_SHORTCUT_LABEL, "accelerator",
                                                      shortcuts[i].keys, "valign", GTK_ALIGN_CENTER,
                                                      NULL));
        adw_preferences_group_add (group, GTK_WIDGET (row));
      }
}

void
rp_shortcuts_dialog_present (GtkWindow *parent)
{
  rp_present_soon (g_object_new (RP_TYPE_SHORTCUTS_DIALOG, "transient-for", parent, NULL));
}
