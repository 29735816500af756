#include "platform/rp-folders.h"

#include "platform/windows/rp-windows-private.h"

#include <shlobj.h>

#define DRIVE_CHECK_SECONDS 3

/* GLib's cache folder is the browser's, which Windows empties. So all three lie in LocalAppData. */
char *
rp_folder_dup_path (RpFolder folder, const char *name)
{
  return g_build_filename (folder == RP_FOLDER_CONFIG ? g_get_user_config_dir ()
                                                      : g_get_user_data_dir (),
                           "reprise", folder == RP_FOLDER_CACHE ? "cache" : "", name, NULL);
}

char *
rp_folder_dup_local_low (void)
{
  wchar_t *wide = NULL;
  char *path = SUCCEEDED (SHGetKnownFolderPath (&FOLDERID_LocalAppDataLow, 0, NULL, &wide))
                 ? g_utf16_to_utf8 (wide, -1, NULL, NULL, NULL)
                 : NULL;

  CoTaskMemFree (wide);
  return path;
}

static void
add_from_registry (GStrvBuilder *paths, HKEY root, const wchar_t *key, const wchar_t *name)
{
  wchar_t wide[1024];
  DWORD size = sizeof wide;
  g_autofree char *path =
    RegGetValueW (root, key, name, RRF_RT_REG_SZ, NULL, wide, &size) == ERROR_SUCCESS
      ? g_utf16_to_utf8 (wide, -1, NULL, NULL, NULL)
      : NULL;

  if (path != NULL)
    g_strv_builder_add (paths, path);
}

GStrv
rp_folder_list_steam_installs (void)
{
  g_autoptr (GStrvBuilder) paths = g_strv_builder_new ();

  add_from_registry (paths, HKEY_CURRENT_USER, L"Software\\Valve\\Steam", L"SteamPath");
  add_from_registry (paths, HKEY_LOCAL_MACHINE, L"Software\\WOW6432Node\\Valve\\Steam",
                     L"InstallPath");
  return g_strv_builder_end (paths);
}

/* Windows tells only windows of new drives, so this one looks at the drives' letters. */
G_DECLARE_FINAL_TYPE (RpMountMonitor, rp_mount_monitor, RP, MOUNT_MONITOR, GObject)

struct _RpMountMonitor
{
  GObject parent_instance;
  DWORD drives;
  guint source;
};

G_DEFINE_FINAL_TYPE (RpMountMonitor, rp_mount_monitor, G_TYPE_OBJECT)

static gboolean
check_drives_cb (gpointer data)
{
  RpMountMonitor *self = data;
  DWORD before = self->drives;

  self->drives = GetLogicalDrives ();
  if (self->drives != before)
    g_signal_emit_by_name (self, "mounts-changed");
  return G_SOURCE_CONTINUE;
}

static void
rp_mount_monitor_finalize (GObject *object)
{
  g_source_remove (RP_MOUNT_MONITOR (object)->source);

  G_OBJECT_CLASS (rp_mount_monitor_parent_class)->finalize (object);
}

static void
rp_mount_monitor_class_init (RpMountMonitorClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = rp_mount_monitor_finalize;
  g_signal_new ("mounts-changed", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 0);
}

static void
rp_mount_monitor_init (RpMountMonitor *self)
{
  self->drives = GetLogicalDrives ();
  self->source = g_timeout_add_seconds (DRIVE_CHECK_SECONDS, check_drives_cb, self);
}

GObject *
rp_mount_monitor_get (void)
{
  return g_object_new (rp_mount_monitor_get_type (), NULL);
}
