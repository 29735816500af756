#include "platform/rp-folders.h"

#include <gio/gunixmounts.h>

char *
rp_folder_dup_path (RpFolder folder, const char *name)
{
  const char *base = folder == RP_FOLDER_DATA    ? g_get_user_data_dir ()
                     : folder == RP_FOLDER_CACHE ? g_get_user_cache_dir ()
                                                 : g_get_user_config_dir ();

  return g_build_filename (base, "reprise", name, NULL);
}

char *
rp_folder_dup_local_low (void)
{
  return NULL;
}

GStrv
rp_folder_list_steam_installs (void)
{
  /* The Flatpak's manifest grants each of these. */
  static const char *const in_home[] = {
    ".local/share/Steam",
    ".steam/steam",
    ".steam/debian-installation",
    ".var/app/com.valvesoftware.Steam/.local/share/Steam",
    ".var/app/com.valvesoftware.Steam/data/Steam",
    "snap/steam/common/.local/share/Steam",
  };
  GStrv installs = g_new0 (char *, G_N_ELEMENTS (in_home) + 2);

  installs[0] = g_build_filename (g_get_user_data_dir (), "Steam", NULL);
  for (guint i = 0; i < G_N_ELEMENTS (in_home); i++)
    installs[i + 1] = g_build_filename (g_get_home_dir (), in_home[i], NULL);
  return installs;
}

GObject *
rp_mount_monitor_get (void)
{
  return G_OBJECT (g_unix_mount_monitor_get ());
}
