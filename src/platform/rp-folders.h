#pragma once

#include <glib-object.h>

/* The folders in which Reprise keeps its own files. */
typedef enum
{
  RP_FOLDER_DATA,
  RP_FOLDER_CACHE, /* for what can be made again */
  RP_FOLDER_CONFIG,
} RpFolder;

/* The path of `name` in that folder, or with NULL the folder's own. Neither need exist. */
char *rp_folder_dup_path (RpFolder folder, const char *name);

/* Windows' AppData\LocalLow, where Unity's games save. NULL on other systems. */
char *rp_folder_dup_local_low (void);

/* The folders in which Steam may be installed. */
GStrv rp_folder_list_steam_installs (void);

/* A new reference to an object that emits "mounts-changed" when a drive comes or goes. */
GObject *rp_mount_monitor_get (void);
