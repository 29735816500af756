#pragma once

#include "library/core/rp-db.h"
#include "library/core/rp-library.h"
#include "platform/rp-folders.h"
#include "util/rp-lock.h"

#define RP_SQL_SEPARATOR "'" G_DIR_SEPARATOR_S "'"
/* How every path inside the folder begins. */
#define RP_SQL_INSIDE(folder) "rtrim (" folder ", " RP_SQL_SEPARATOR ") || " RP_SQL_SEPARATOR
/* The first text that sorts after all of those paths. */
#define RP_SQL_AFTER(folder)                                                                       \
  "rtrim (" folder ", " RP_SQL_SEPARATOR ") || char (unicode (" RP_SQL_SEPARATOR ") + 1)"
/* Matches a `path` column against the folder or file in parameter 1. */
#define RP_SQL_WITHIN                                                                              \
  "(path >= ?1 AND path < " RP_SQL_AFTER ("?1") " AND (path = ?1 OR path > " RP_SQL_INSIDE (       \
    "?1") "))"

/* Ends an insertion into user.notes. Two notes on one run are both kept, unless one holds the
 * other. */
#define RP_SQL_MERGE_NOTE                                                                          \
  "ON CONFLICT DO UPDATE SET text = iif (instr (excluded.text, text), excluded.text,"              \
  " text || char (10, 10) || excluded.text) WHERE NOT instr (text, excluded.text)"

/* Selects each `run_id` that has a tag, a note or a bookmark, or is a favourite. */
#define RP_SQL_ANNOTATED                                                                           \
  "SELECT run_id FROM user.tags UNION SELECT run_id FROM user.favourites"                          \
  " UNION SELECT run_id FROM user.notes UNION SELECT run_id FROM user.bookmarks"

#define RP_USER_FILE_NAME "library.db"
#define RP_INDEX_FILE_NAME "index.db"
/* Every open connection holds a shared lock on this file. */
#define RP_USE_LOCK_NAME "library.lock"

struct _RpLibrary
{
  RpLibraryKind kind;
  RpDb *db; /* the index, with the user's data attached as "user" */
  char *index_path;
  char *user_path;
  RpHandle use;
  GHashTable *key_lists; /* that searches have read; may be NULL */
  gint64 key_lists_revision;
};

char *rp_library_dup_path (RpLibraryKind kind, RpFolder folder, const char *name);

/* SQLite would take an empty file for a new database. */
gboolean rp_user_data_is_missing (const char *path);
/* Reads all of the file. Errors are RP_DB_ERRORs. */
gboolean rp_user_data_check (const char *path, GError **error);
/* Sets RP_LIBRARY_ERROR_DAMAGED. Returns FALSE. */
gboolean rp_library_refuse_damaged (const char *path, GError **error);

typedef enum
{
  RP_BACKUP_AFTER_CHANGE, /* by the user */
  RP_BACKUP_AFTER_SCAN,
} RpBackupOccasion;

/* Makes a backup if one is due. It fails only if the user's data is damaged. */
gboolean rp_library_back_up (RpLibrary *self, RpBackupOccasion occasion, GError **error);
gboolean rp_library_has_backup (void);

/* End a piece of work as rp_db_commit() and rp_db_finish() do, and deal with a damaged index. */
gboolean rp_library_commit (RpLibrary *self, GError **error);
gboolean rp_library_finish (RpLibrary *self, GError **error);
/* Ends a change by the user, with or without a transaction, and backs it up. */
gboolean rp_library_commit_change (RpLibrary *self, GError **error);

/* Sets RP_LIBRARY_ERROR_BAD_INPUT. Returns FALSE. */
gboolean rp_library_refuse_path (GError **error, const char *path, const char *reason);
gboolean rp_library_has_source (RpLibrary *self, const char *path);
/* Removes from the index the files that are no longer in any of the library's sources. */
gboolean rp_library_drop_uncovered (RpLibrary *self, GError **error);
