#pragma once

#include <gio/gio.h>

/* A connection to the user's data and to the index, for one thread at a time. Any number of
 * connections and processes may share a library. */

#define RP_LIBRARY_ERROR (rp_library_error_quark ())

typedef enum
{
  RP_LIBRARY_ERROR_TOO_NEW,
  RP_LIBRARY_ERROR_BAD_QUERY,
  RP_LIBRARY_ERROR_BAD_INPUT,
  RP_LIBRARY_ERROR_DAMAGED, /* rp_library_restore() mends it */
} RpLibraryError;

/* The demo has databases of its own, so nothing of it can reach the player's statistics. */
typedef enum
{
  RP_LIBRARY_PLAYER,
  RP_LIBRARY_DEMO,
  RP_LIBRARY_STAND_IN, /* for one that cannot be opened: it is empty, and refuses changes */
} RpLibraryKind;

typedef struct _RpLibrary RpLibrary;

GQuark rp_library_error_quark (void);

char *rp_library_dup_data_dir (RpLibraryKind kind);
char *rp_library_dup_cache_dir (RpLibraryKind kind);
gboolean rp_library_exists (RpLibraryKind kind);

/* Creates the databases if need be. It fails if the user's data is missing but has a backup. An
 * index that is damaged or of another version starts anew. */
RpLibrary *rp_library_open (RpLibraryKind kind, GError **error);
void rp_library_close (RpLibrary *self);

/* Sources are the folders and single files that a scan covers. */
GStrv rp_library_dup_sources (RpLibrary *self, GError **error);
gboolean rp_library_add_source (RpLibrary *self, const char *path, GError **error);
/* Its runs leave the index; their tags and notes stay. */
gboolean rp_library_forget_source (RpLibrary *self, const char *path, GError **error);

gboolean rp_library_index_is_empty (RpLibrary *self);

/* A number that changes whenever another connection has written. */
gint64 rp_library_get_revision (RpLibrary *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RpLibrary, rp_library_close)
