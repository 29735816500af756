#include "library/core/rp-tufreplay-db.h"

#include <glib/gi18n.h>
#include <sqlite3.h>

#include "model/formats/rp-share-file.h"
#include "model/formats/rp-tufreplay.h"
#include "util/rp-error.h"
#include "util/rp-file.h"

#define APPLICATION_ID 0x54554652
#define NEWEST_VERSION 2
#define LOG_SUFFIX "-wal"
#define JOURNAL_SUFFIX "-journal"
#define CHANGE_COUNTER_OFFSET 24
/* The mod's own patience. */
#define PATIENCE_SECONDS 5
#define RETRY_INTERVAL (5 * G_TIME_SPAN_MILLISECOND)

/* Each column has its table's name, as the mod may add one of the same name to another. */
#define JOINED_TABLES                                                                              \
  " FROM runs LEFT JOIN level_sessions ON level_sessions.id = runs.level_session_id"               \
  " LEFT JOIN levels ON levels.id = level_sessions.level_id"                                       \
  " LEFT JOIN replay_artifacts ON replay_artifacts.run_id = runs.id"

G_DEFINE_AUTOPTR_CLEANUP_FUNC (sqlite3, sqlite3_close)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (sqlite3_stmt, sqlite3_finalize)

typedef struct
{
  const char *sql;
  const char *argument; /* may be NULL */
  gpointer (*read_row) (sqlite3_stmt *statement);
  GDestroyNotify free_row;
} Query;

/* What can be seen of a writer without taking a lock. */
typedef struct
{
  gboolean has_log;
  gboolean is_amid_commit;
  gint64 journal_time;
  guint32 change_counter;
  gint64 stamp;
} Sighting;

typedef struct
{
  char *name;
  RpFileStatus status;
} Listed;

static gboolean
is_database_name (const char *name)
{
  g_autofree char *lower = g_ascii_strdown (name, -1);

  /* Beside it lie the microphone's database, and the one of before version 0.2. */
  return g_str_has_suffix (lower, ".sqlite") && strstr (lower, "tufreplay") != NULL
         && strstr (lower, ".microphones") == NULL && strstr (lower, ".pre-") == NULL;
}

gboolean
rp_tufreplay_is_database (const char *path)
{
  g_autofree char *name =
    rp_file_has_extension (path, ".sqlite") ? g_path_get_basename (path) : NULL;

  return name != NULL && is_database_name (name);
}

gboolean
rp_tufreplay_is_log (const char *path)
{
  g_autofree char *database = g_str_has_suffix (path, LOG_SUFFIX)
                                ? g_strndup (path, strlen (path) - strlen (LOG_SUFFIX))
                                : NULL;

  return database != NULL && rp_tufreplay_is_database (database);
}

/* A row's name has no dot, so no replay's is taken for one. */
gboolean
rp_tufreplay_is_row (const char *path)
{
  g_autofree char *name = g_path_get_basename (path);
  g_autofree char *parent = strchr (name, '.') == NULL ? g_path_get_dirname (path) : NULL;

  return parent != NULL && rp_tufreplay_is_database (parent);
}

gboolean
rp_path_names_any_run (const char *path)
{
  return rp_path_names_run (path) || rp_tufreplay_is_row (path) || rp_tufreplay_is_database (path);
}

char *
rp_run_path_dup_file (const char *path)
{
  return rp_tufreplay_is_row (path) ? g_path_get_dirname (path) : g_strdup (path);
}

const char *
rp_tufreplay_explain_refusal (void)
{
  return _ ("Reprise never changes TUFReplay’s database. Delete its runs in TUFReplay.");
}

/* A writer gives its journal a header before it touches the database, and takes that away after. */
static void
look_at_journal (const char *path, Sighting *sighting)
{
  g_autofree char *log = g_strconcat (path, LOG_SUFFIX, NULL);
  g_autofree char *journal = g_strconcat (path, JOURNAL_SUFFIX, NULL);
  g_auto (RpHandle) file = -1;
  RpFileStatus status = { 0 };
  guint8 first = 0;

  if (rp_file_query (journal, &status, NULL) && status.type == G_FILE_TYPE_REGULAR
      && (file = rp_handle_open (journal, RP_OPEN_READ, NULL)) >= 0)
    rp_handle_read (file, 0, &first, sizeof first, NULL);

  sighting->is_amid_commit = first != 0;
  sighting->journal_time = status.modified;
  sighting->has_log = g_file_test (log, G_FILE_TEST_IS_REGULAR);
}

static gboolean
look_at_database (const char *path, Sighting *sighting, GError **error)
{
  RpFileStatus status;
  g_auto (RpHandle) file = rp_file_open_regular (path, &status, error);

  if (file < 0)
    return FALSE;

  sighting->stamp = status.stamp;
  return rp_handle_read (file, CHANGE_COUNTER_OFFSET, &sighting->change_counter,
                         sizeof sighting->change_counter, error)
         >= 0;
}

static gboolean
refuse (sqlite3 *db, GError **error)
{
  return rp_fail (error, G_IO_ERROR, G_IO_ERROR_FAILED, _ ("TUFReplay’s database reports: %s"),
                  sqlite3_errmsg (db));
}

static gboolean
read_pragma (sqlite3 *db, const char *sql, int *value, GError **error)
{
  g_autoptr (sqlite3_stmt) statement = NULL;

  if (sqlite3_prepare_v2 (db, sql, -1, &statement, NULL) != SQLITE_OK
      || sqlite3_step (statement) != SQLITE_ROW)
    return refuse (db, error);

  *value = sqlite3_column_int (statement, 0);
  return TRUE;
}

static gboolean
check_version (sqlite3 *db, GError **error)
{
  int application = 0, version = 0;

  if (!read_pragma (db, "PRAGMA application_id", &application, error)
      || !read_pragma (db, "PRAGMA user_version", &version, error))
    return FALSE;

  if (application != APPLICATION_ID)
    return rp_fail (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                    _ ("This is not a database of TUFReplay 0.2 or later"));

  return version <= NEWEST_VERSION
         || rp_fail (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                     _ ("The database comes from a newer TUFReplay than Reprise knows"));
}

/* An "immutable" connection takes no lock and makes no file. With a log, locks hold up no writer.
 */
static GPtrArray *
run_query (const char *path, gboolean has_log, const Query *query, GError **error)
{
  g_autofree char *file = g_filename_to_uri (path, NULL, error);
  g_autofree char *uri = g_strconcat (file, has_log ? "?mode=ro" : "?immutable=1", NULL);
  g_autoptr (GPtrArray) rows = g_ptr_array_new_with_free_func (query->free_row);
  g_autoptr (sqlite3) db = NULL;
  g_autoptr (sqlite3_stmt) statement = NULL;
  int result;

  if (file == NULL)
    return NULL;

  result =
    sqlite3_open_v2 (uri, &db, SQLITE_OPEN_READONLY | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX, NULL);
  if (result == SQLITE_OK)
    {
      /* Anyone may have written the file, and a view could compute for ever. */
      sqlite3_db_config (db, SQLITE_DBCONFIG_ENABLE_VIEW, 0, NULL);
      sqlite3_db_config (db, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, NULL);
      sqlite3_limit (db, SQLITE_LIMIT_LENGTH, RP_REPLAY_MAX_SIZE);
      sqlite3_busy_timeout (db, PATIENCE_SECONDS * 1000);
      if (!check_version (db, error))
        return NULL;
      result = sqlite3_prepare_v2 (db, query->sql, -1, &statement, NULL);
    }

  if (result == SQLITE_OK && query->argument != NULL)
    result = sqlite3_bind_text (statement, 1, query->argument, -1, SQLITE_STATIC);
  while ((result == SQLITE_OK || result == SQLITE_ROW)
         && (result = sqlite3_step (statement)) == SQLITE_ROW)
    g_ptr_array_add (rows, query->read_row (statement));

  return result == SQLITE_DONE || refuse (db, error) ? g_steal_pointer (&rows) : NULL;
}

/* A reader's lock would make the game wait to save a run. So we read without one, and start over
 * if a commit has overlapped the reading. */
static GPtrArray *
read_unlocked (const char *given_path, const Query *query, GError **error)
{
  g_autofree char *path = rp_file_resolve (given_path);
  gint64 deadline = g_get_monotonic_time () + PATIENCE_SECONDS * G_TIME_SPAN_SECOND;

  for (; g_get_monotonic_time () < deadline; g_usleep (RETRY_INTERVAL))
    {
      g_autoptr (GPtrArray) rows = NULL;
      g_autoptr (GError) failure = NULL;
      Sighting before = { 0 }, after = { 0 };

      if (!look_at_database (path, &before, error))
        return NULL;

      look_at_journal (path, &before);
      if (before.has_log)
        return run_query (path, TRUE, query, error);
      if (before.is_amid_commit
          && before.journal_time + PATIENCE_SECONDS < g_get_real_time () / G_USEC_PER_SEC)
        break;
      if (before.is_amid_commit)
        continue;

      rows = run_query (path, FALSE, query, &failure);
      look_at_journal (path, &after);
      if (!after.has_log && !after.is_amid_commit && look_at_database (path, &after, NULL)
          && after.change_counter == before.change_counter && after.stamp == before.stamp)
        return rows != NULL ? g_steal_pointer (&rows)
                            : rp_propagate_null (error, g_steal_pointer (&failure));
    }

  return rp_fail_null (error, G_IO_ERROR, G_IO_ERROR_BUSY,
                       _ ("TUFReplay has not finished writing its database"));
}

static const char *
get_text (sqlite3_stmt *statement, int column)
{
  const char *text = (const char *) sqlite3_column_text (statement, column);

  return text != NULL ? text : "";
}

/* A run's own row never changes. Its level's may, when the mod reads the titles later. */
static gpointer
read_listed (sqlite3_stmt *statement)
{
  static const char *const level_columns[] = { "adofai_path", "level_tile_count", "song", "artist",
                                               NULL };
  g_autofree char *escaped = g_uri_escape_string (get_text (statement, 0), NULL, FALSE);
  GString *name = g_string_new (escaped);
  gint64 played = rp_tufreplay_parse_time (get_text (statement, 1));
  gint64 parts[] = { sqlite3_column_int (statement, 2), played != RP_TIME_UNKNOWN ? played : 0 };
  Listed *listed = g_new0 (Listed, 1);

  listed->status.modified = parts[1] / 1000;
  for (int i = 3; i < sqlite3_column_count (statement); i++)
    if (g_strv_contains (level_columns, sqlite3_column_name (statement, i)))
      {
        parts[0] = rp_file_make_stamp (parts, G_N_ELEMENTS (parts));
        parts[1] = g_str_hash (get_text (statement, i));
      }

  g_string_replace (name, ".", "%2E", 0);
  listed->name = g_string_free (name, FALSE);
  listed->status.type = G_FILE_TYPE_REGULAR;
  listed->status.stamp = rp_file_make_stamp (parts, G_N_ELEMENTS (parts));
  return listed;
}

static void
listed_free (gpointer data)
{
  g_free (((Listed *) data)->name);
  g_free (data);
}

gboolean
rp_tufreplay_visit (const char *path, RpFileVisitor visit, gpointer data, GError **error)
{
  static const Query query = {
    "SELECT runs.id, runs.started_at_utc, replay_artifacts.run_id IS NOT NULL, levels.*" JOINED_TABLES
    " WHERE runs.id != ''",
    NULL, read_listed, listed_free
  };
  g_autoptr (GPtrArray) rows = read_unlocked (path, &query, error);

  for (guint i = 0; rows != NULL && i < rows->len; i++)
    {
      const Listed *listed = rows->pdata[i];
      g_autofree char *row_path = g_strconcat (path, G_DIR_SEPARATOR_S, listed->name, NULL);

      visit (row_path, &listed->status, data);
    }

  return rows != NULL;
}

/* The mod adds columns without raising its version, so they are taken by name. */
static gpointer
read_whole (sqlite3_stmt *statement)
{
  RpTufReplayRow *row = g_new0 (RpTufReplayRow, 1);

  row->columns = json_object_new_object ();
  for (int i = 0; i < sqlite3_column_count (statement); i++)
    {
      const char *name = sqlite3_column_name (statement, i);
      int type = sqlite3_column_type (statement, i);
      GBytes **blob = g_str_equal (name, "hit_context_csv") ? &row->hits
                      : g_str_equal (name, "input_csv")     ? &row->inputs
                                                            : NULL;

      if (blob != NULL && *blob == NULL)
        {
          gconstpointer bytes = sqlite3_column_blob (statement, i);

          *blob = g_bytes_new (bytes, sqlite3_column_bytes (statement, i));
        }
      else if (type == SQLITE_INTEGER || type == SQLITE_FLOAT)
        rp_json_set_number (row->columns, name, sqlite3_column_double (statement, i));
      else if (type == SQLITE_TEXT)
        rp_json_set_string (row->columns, name, get_text (statement, i));
    }

  return row;
}

static void
row_free (gpointer data)
{
  RpTufReplayRow *row = data;

  json_object_put (row->columns);
  g_clear_pointer (&row->hits, g_bytes_unref);
  g_clear_pointer (&row->inputs, g_bytes_unref);
  g_free (row);
}

static RpRun *
load_row (const char *path, GError **error)
{
  g_autofree char *database = g_path_get_dirname (path);
  g_autofree char *name = g_path_get_basename (path);
  g_autofree char *id = g_uri_unescape_string (name, NULL);
  const Query query = { "SELECT levels.*, replay_artifacts.*, runs.*" JOINED_TABLES
                        " WHERE runs.id = ? LIMIT 1",
                        id != NULL ? id : name, read_whole, row_free };
  g_autoptr (GPtrArray) rows = read_unlocked (database, &query, error);

  if (rows != NULL && rows->len == 0)
    return rp_fail_null (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                         _ ("TUFReplay’s database has no such run"));

  return rows != NULL ? rp_tufreplay_decode (rows->pdata[0], error) : NULL;
}

/* What is wrong with it matters more than that it is no single run. */
static RpRun *
refuse_database (const char *path, GError **error)
{
  static const Query nothing = { "SELECT 1 FROM runs LIMIT 0", NULL, read_whole, row_free };
  g_autoptr (GPtrArray) rows = read_unlocked (path, &nothing, error);

  if (rows != NULL)
    g_set_error_literal (
      error, G_IO_ERROR, G_IO_ERROR_IS_DIRECTORY,
      _ ("This database holds many runs. Add it to the library, whose list has each run’s path."));
  return NULL;
}

RpRun *
rp_run_load (const char *path, RpPackaging *packaging, GError **error)
{
  if (rp_tufreplay_is_database (path))
    return refuse_database (path, error);
  if (!rp_tufreplay_is_row (path))
    return rp_replay_load (path, packaging, error);

  if (packaging != NULL)
    *packaging = RP_PACKAGING_PSPRP;
  return load_row (path, error);
}
