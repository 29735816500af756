#include "library/browse/rp-annotations.h"

#include <glib/gi18n.h>

#include "library/browse/rp-query.h"
#include "library/core/rp-library-private.h"
#include "util/rp-error.h"
#include "util/rp-text.h"

char *
rp_tag_clean (const char *name, GError **error)
{
  g_autofree char *clean = g_strstrip (rp_text_printable (name));

  if (!g_utf8_validate (name, -1, NULL) || *clean == '\0'
      || g_utf8_strlen (clean, -1) > RP_TAG_MAX_LENGTH)
    return rp_fail_null (error, RP_LIBRARY_ERROR, RP_LIBRARY_ERROR_BAD_INPUT,
                         _ ("A tag is 1 to %d characters of UTF-8 text"), RP_TAG_MAX_LENGTH);

  return g_steal_pointer (&clean);
}

static void
bookmark_clear (gpointer data)
{
  g_free (((RpBookmark *) data)->label);
}

static GArray *
load_bookmarks (RpDb *db, const char *run_id)
{
  GArray *bookmarks = g_array_new (FALSE, FALSE, sizeof (RpBookmark));
  g_autoptr (RpRows) rows = rp_db_query (
    db, "SELECT hit, label FROM user.bookmarks WHERE run_id = ? ORDER BY hit", "s", run_id);

  g_array_set_clear_func (bookmarks, bookmark_clear);
  while (rp_db_step (db, rows))
    {
      RpBookmark bookmark = { sqlite3_column_int (rows, 0), g_strdup (rp_rows_text (rows, 1)) };

      g_array_append_val (bookmarks, bookmark);
    }

  return bookmarks;
}

RpAnnotations *
rp_library_get_annotations (RpLibrary *self, const char *run_id, GError **error)
{
  g_autoptr (RpAnnotations) annotations = g_new0 (RpAnnotations, 1);

  annotations->tags = rp_library_dup_tags (self, run_id);
  annotations->note = rp_db_dup_text (
    self->db, "SELECT coalesce ((SELECT text FROM user.notes WHERE run_id = ?), '')", "s", run_id);
  annotations->is_favourite =
    rp_db_get_int (self->db, "SELECT ? IN user.favourites", "s", run_id) != 0;
  annotations->bookmarks = load_bookmarks (self->db, run_id);

  return rp_library_finish (self, error) ? g_steal_pointer (&annotations) : NULL;
}

void
rp_annotations_free (RpAnnotations *annotations)
{
  g_strfreev (annotations->tags);
  g_free (annotations->note);
  g_array_unref (annotations->bookmarks);
  g_free (annotations);
}

GStrv
rp_library_dup_tags (RpLibrary *self, const char *run_id)
{
  return rp_db_dup_strv (self->db, "SELECT name FROM user.tags WHERE run_id = ? ORDER BY folded",
                         "s", run_id);
}

void
rp_library_insert_tag (RpLibrary *self, const char *run_id, const char *name)
{
  g_autofree char *key = rp_tag_dup_key (name);

  rp_db_run (self->db,
             "INSERT OR IGNORE INTO user.tags"
             " VALUES (?1, ?2, coalesce ((SELECT name FROM user.tags WHERE folded = ?1), ?3))",
             "sss", key, run_id, name);
}

gboolean
rp_library_set_tagged (RpLibrary *self, const char *const *run_ids, const char *tag,
                       gboolean tagged, GError **error)
{
  g_autofree char *name = rp_tag_clean (tag, error);
  g_autofree char *key = rp_tag_dup_key (tag);

  if (name == NULL)
    return FALSE;

  rp_db_begin_write (self->db);
  for (; *run_ids != NULL; run_ids++)
    if (tagged)
      rp_library_insert_tag (self, *run_ids, name);
    else
      rp_db_run (self->db, "DELETE FROM user.tags WHERE folded = ? AND run_id = ?", "ss", key,
                 *run_ids);

  return rp_library_commit_change (self, error);
}

gboolean
rp_library_set_favourite (RpLibrary *self, const char *const *run_ids, gboolean favourite,
                          GError **error)
{
  rp_db_begin_write (self->db);
  for (; *run_ids != NULL; run_ids++)
    rp_db_run (self->db,
               favourite ? "INSERT OR IGNORE INTO user.favourites VALUES (?)"
                         : "DELETE FROM user.favourites WHERE run_id = ?",
               "s", *run_ids);

  return rp_library_commit_change (self, error);
}

gboolean
rp_library_set_note (RpLibrary *self, const char *run_id, const char *note, GError **error)
{
  if (rp_text_is_empty (note))
    rp_db_run (self->db, "DELETE FROM user.notes WHERE run_id = ?", "s", run_id);
  else
    rp_db_run (self->db, "REPLACE INTO user.notes VALUES (?, ?)", "ss", run_id, note);

  return rp_library_commit_change (self, error);
}

gboolean
rp_library_set_bookmark (RpLibrary *self, const char *run_id, guint hit, const char *label,
                         GError **error)
{
  if (label == NULL)
    rp_db_run (self->db, "DELETE FROM user.bookmarks WHERE run_id = ? AND hit = ?", "si", run_id,
               hit);
  else
    rp_db_run (self->db, "REPLACE INTO user.bookmarks VALUES (?, ?, ?)", "sis", run_id, hit, label);

  return rp_library_commit_change (self, error);
}

gboolean
rp_library_set_saved_search (RpLibrary *self, const char *name, const char *query, GError **error)
{
  g_autoptr (GArray) terms = query != NULL ? rp_query_parse (query, error) : NULL;

  if (query == NULL)
    rp_db_run (self->db, "DELETE FROM user.saved_searches WHERE name = ?", "s", name);
  else if (terms == NULL)
    return FALSE;
  else if (rp_db_get_int (self->db,
                          "SELECT 1 FROM user.saved_searches WHERE name = ? AND query != ?", "ss",
                          name, query))
    return rp_fail (error, RP_LIBRARY_ERROR, RP_LIBRARY_ERROR_BAD_INPUT,
                    _ ("Another search is already saved as “%s”"), name);
  else
    rp_db_run (self->db, "INSERT OR IGNORE INTO user.saved_searches VALUES (?, ?)", "ss", name,
               query);

  return rp_library_commit_change (self, error);
}
