#include "library/browse/rp-annotations.h"

#include <glib/gi18n.h>

#include "library/core/rp-library-private.h"
#include "util/rp-error.h"
#include "util/rp-file.h"
#include "util/rp-json.h"

/* The export format is in docs/formats.md. */
#define FORMAT_NAME "reprise-annotations"
#define FORMAT_VERSION 1
#define MAX_FILE_SIZE ((gsize) 256 * 1024 * 1024)
#define RUN_ID_LENGTH 64

static json_object *
export_run (RpLibrary *self, const char *run_id, GError **error)
{
  g_autofree char *song =
    rp_db_dup_text (self->db, "SELECT song FROM details WHERE id = ?", "s", run_id);
  g_autoptr (RpAnnotations) annotations = rp_library_get_annotations (self, run_id, error);
  json_object *run, *bookmarks;

  if (annotations == NULL)
    return NULL;

  bookmarks = json_object_new_array ();
  for (guint i = 0; i < annotations->bookmarks->len; i++)
    {
      json_object *bookmark = json_object_new_object ();

      rp_json_set_int (bookmark, "hit", g_array_index (annotations->bookmarks, RpBookmark, i).hit);
      rp_json_set_string (bookmark, "label",
                          g_array_index (annotations->bookmarks, RpBookmark, i).label);
      json_object_array_add (bookmarks, bookmark);
    }

  run = json_object_new_object ();
  rp_json_set_string (run, "id", run_id);
  rp_json_set_string (run, "song", song);
  rp_json_set_strv (run, "tags", annotations->tags);
  rp_json_set_boolean (run, "favourite", annotations->is_favourite);
  rp_json_set_string (run, "note", annotations->note);
  json_object_object_add (run, "bookmarks", bookmarks);

  return run;
}

static GBytes *
export_runs (RpLibrary *self, guint *n_runs, GError **error)
{
  g_autoptr (json_object) root = json_object_new_object ();
  json_object *runs = json_object_new_array ();
  g_auto (GStrv) run_ids = rp_db_dup_strv (self->db, RP_SQL_ANNOTATED, "");
  char *text;

  rp_json_set_string (root, "format", FORMAT_NAME);
  rp_json_set_int (root, "version", FORMAT_VERSION);
  json_object_object_add (root, "runs", runs);

  if (!rp_library_finish (self, error))
    return NULL;

  for (*n_runs = 0; run_ids[*n_runs] != NULL; ++*n_runs)
    {
      json_object *run = export_run (self, run_ids[*n_runs], error);

      if (run == NULL)
        return NULL;
      json_object_array_add (runs, run);
    }

  text = g_strconcat (rp_json_format (root), "\n", NULL);
  return g_bytes_new_take (text, strlen (text));
}

static gboolean
refuse_member (GError **error, const char *key)
{
  return rp_fail (error, RP_LIBRARY_ERROR, RP_LIBRARY_ERROR_BAD_INPUT,
                  _ ("“%s” is missing or has the wrong kind of value"), key);
}

static gboolean
has_type (json_object *value, json_type type)
{
  return json_object_is_type (value, type)
         && (type != json_type_string
             || g_utf8_validate (json_object_get_string (value), -1, NULL));
}

/* Sets `value` to NULL for a member that is absent or null. */
static gboolean
get_optional (json_object *object, const char *key, json_type type, json_object **value,
              GError **error)
{
  *value = json_object_object_get (object, key);
  return *value == NULL || has_type (*value, type) || refuse_member (error, key);
}

static gsize
get_length (json_object *array)
{
  return array != NULL ? json_object_array_length (array) : 0;
}

static gboolean
import_tags (RpLibrary *self, const char *run_id, json_object *tags, GError **error)
{
  for (gsize i = 0; i < get_length (tags); i++)
    {
      json_object *tag = json_object_array_get_idx (tags, i);
      g_autofree char *name = NULL;

      if (!has_type (tag, json_type_string))
        return refuse_member (error, "tags");

      name = rp_tag_clean (json_object_get_string (tag), error);
      if (name == NULL)
        return FALSE;

      rp_library_insert_tag (self, run_id, name);
    }

  return TRUE;
}

static gboolean
import_bookmarks (RpLibrary *self, const char *run_id, json_object *bookmarks, GError **error)
{
  for (gsize i = 0; i < get_length (bookmarks); i++)
    {
      json_object *bookmark = json_object_array_get_idx (bookmarks, i);
      json_object *hit = json_object_object_get (bookmark, "hit"), *label;

      if (!has_type (hit, json_type_int) || json_object_get_int (hit) < 0)
        return refuse_member (error, "hit");
      if (!get_optional (bookmark, "label", json_type_string, &label, error))
        return FALSE;

      rp_db_run (
        self->db,
        "INSERT INTO user.bookmarks VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET label = ?3 WHERE label = ''",
        "sis", run_id, json_object_get_int (hit), rp_json_get_text (bookmark, "label"));
    }

  return TRUE;
}

static gboolean
import_run (RpLibrary *self, json_object *run, GError **error)
{
  json_object *id = json_object_object_get (run, "id");
  json_object *tags, *favourite, *note, *bookmarks;
  g_autofree char *run_id = has_type (id, json_type_string)
                              ? g_strstrip (g_ascii_strdown (json_object_get_string (id), -1))
                              : g_strdup ("");

  if (strlen (run_id) != RUN_ID_LENGTH || strspn (run_id, "0123456789abcdef") != RUN_ID_LENGTH)
    return refuse_member (error, "id");

  if (!get_optional (run, "tags", json_type_array, &tags, error)
      || !get_optional (run, "favourite", json_type_boolean, &favourite, error)
      || !get_optional (run, "note", json_type_string, &note, error)
      || !get_optional (run, "bookmarks", json_type_array, &bookmarks, error))
    return FALSE;

  if (json_object_get_boolean (favourite))
    rp_db_run (self->db, "INSERT OR IGNORE INTO user.favourites VALUES (?)", "s", run_id);
  if (json_object_get_string_len (note) > 0)
    rp_db_run (self->db, "INSERT INTO user.notes VALUES (?, ?) " RP_SQL_MERGE_NOTE, "ss", run_id,
               json_object_get_string (note));

  return import_tags (self, run_id, tags, error)
         && import_bookmarks (self, run_id, bookmarks, error);
}

static gboolean
import_runs (RpLibrary *self, const char *path, guint *n_runs, GError **error)
{
  g_autoptr (json_object) root = rp_json_load (path, MAX_FILE_SIZE, error);
  json_object *runs = json_object_object_get (root, "runs");

  if (root == NULL)
    return FALSE;

  if (!g_str_equal (rp_json_get_text (root, "format"), FORMAT_NAME)
      || !has_type (runs, json_type_array))
    return rp_fail (error, RP_LIBRARY_ERROR, RP_LIBRARY_ERROR_BAD_INPUT,
                    _ ("This is not an export of Reprise’s tags and notes"));

  if (rp_json_get_int (root, "version") > FORMAT_VERSION)
    return rp_fail (error, RP_LIBRARY_ERROR, RP_LIBRARY_ERROR_TOO_NEW,
                    _ ("This export comes from a newer Reprise"));

  rp_db_begin_write (self->db);
  for (*n_runs = 0; *n_runs < get_length (runs); ++*n_runs)
    if (!import_run (self, json_object_array_get_idx (runs, *n_runs), error))
      {
        g_prefix_error (error, _ ("Run %u: "), *n_runs + 1);
        rp_db_roll_back (self->db);
        return FALSE;
      }

  return rp_library_commit_change (self, error);
}

gboolean
rp_library_export_annotations (RpLibrary *self, const char *path, gboolean overwrite, guint *n_runs,
                               GError **error)
{
  g_autoptr (GBytes) text = export_runs (self, n_runs, error);

  return (text != NULL && rp_file_export (path, text, overwrite, error))
         || rp_file_prefix_error (error, path);
}

gboolean
rp_library_import_annotations (RpLibrary *self, const char *path, guint *n_runs, GError **error)
{
  return import_runs (self, path, n_runs, error) || rp_file_prefix_error (error, path);
}

char *
rp_annotations_describe_transfer (guint n_runs)
{
  return g_strdup_printf (ngettext ("Copied the tags and notes of %u run",
                                    "Copied the tags and notes of %u runs", n_runs),
                          n_runs);
}
