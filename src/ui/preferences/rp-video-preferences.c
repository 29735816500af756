#include "ui/preferences/rp-preferences.h"

#include "ui/common/rp-folder-row.h"
#include "ui/common/rp-ui-util.h"

struct _RpVideoPreferences
{
  AdwPreferencesPage parent_instance;

  RpFolderRow *folder_row;
};

G_DEFINE_FINAL_TYPE (RpVideoPreferences, rp_video_preferences, ADW_TYPE_PREFERENCES_PAGE)

static void
rp_video_preferences_class_init (RpVideoPreferencesClass *klass)
{
  g_type_ensure (RP_TYPE_FOLDER_ROW);
  gtk_widget_class_set_template_from_resource (GTK_WIDGET_CLASS (klass),
                                               RP_RESOURCE ("preferences/rp-video-preferences.ui"));
  gtk_widget_class_bind_template_child (GTK_WIDGET_CLASS (klass), RpVideoPreferences, folder_row);
}

static void
rp_video_preferences_init (RpVideoPreferences *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

AdwPreferencesPage *
rp_video_preferences_new (RpVideoSettings *settings)
{
  RpVideoPreferences *self = g_object_new (RP_TYPE_VIDEO_PREFERENCES, NULL);

  gtk_widget_insert_action_group (GTK_WIDGET (self), "video", G_ACTION_GROUP (settings));
  rp_folder_row_set_settings (self->folder_row, settings);
  return ADW_PREFERENCES_PAGE (self);
}
