#include "ui/preferences/rp-preferences.h"

#include "ui/common/rp-folder-row.h"
#include "ui/common/rp-ui-util.h"

struct _RpVideoPreferences
{
  AdwPreferencesPage parent_instance;
};

G_DEFINE_FINAL_TYPE (RpVideoPreferences, rp_video_preferences, ADW_TYPE_PREFERENCES_PAGE)

static void
rp_video_preferences_class_init (RpVideoPreferencesClass *klass)
{
  g_type_ensure (RP_TYPE_FOLDER_ROW);
  gtk_widget_class_set_template_from_resource (GTK_WIDGET_CLASS (klass),
                                               RP_RESOURCE ("preferences/rp-video-preferences.ui"));
}

static void
rp_video_preferences_init (RpVideoPreferences *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
