#include "library/scan/rp-scan-private.h"

#include "library/core/rp-outline.h"
#include "library/scan/rp-index-entry.h"
#include "model/formats/rp-replay-file.h"
#include "util/rp-digest.h"
#include "util/rp-file.h"

/* How long the index remembers a file that has gone. */
#define KEEP_MISSING_SECONDS (90 * 24 * 3600)

/* What some bytes turned out to be. A copy, a moved file or one that was only touched has bytes
 * that are already known, and is not decrypted again. */
typedef struct
{
  gboolean settled; /* FALSE while the first file with these bytes is on its way */
  gint64 run;
  const char *problem; /* interned */
} Content;

/* A row of `files` from before the scan. */
typedef struct
{
  gint64 stamp;
  char digest[2 * SHA256_DIGEST_SIZE + 1]; /* empty if the file could not be read */
  gboolean has_run;
  gboolean missing;
  gboolean seen;
} Known;

typedef struct
{
  const RpFoundFile *file;
  const Known *known;
  char *digest;
  Content *content;
  gboolean is_first; /* with its content */
  char *run_id;
  GBytes *outline;
  RpIndexEntry *entry;
  GError *error;
} Job;

typedef struct
{
  RpScan *scan;
  RpChartFinder *finder;
  GHashTable *contents; /* by digest */
  GPtrArray *waiting;   /* jobs whose content was not settled yet */
} Pass;

G_LOCK_DEFINE_STATIC (contents);

static void
job_release_run (Job *job)
{
  g_clear_pointer (&job->run_id, g_free);
  g_clear_pointer (&job->outline, g_bytes_unref);
  g_clear_pointer (&job->entry, rp_index_entry_free);
}

static void
job_free (gpointer data)
{
  Job *job = data;

  job_release_run (job);
  g_clear_error (&job->error);
  g_free (job->digest);
  g_free (job);
}

static void
claim_content (Pass *pass, Job *job)
{
  G_LOCK (contents);

  job->content = g_hash_table_lookup (pass->contents, job->digest);
  job->is_first = job->content == NULL;
  if (job->is_first)
    {
      job->content = g_new0 (Content, 1);
      g_hash_table_insert (pass->contents, g_strdup (job->digest), job->content);
    }

  G_UNLOCK (contents);
}

static void
read_replay (gpointer data, gpointer pass)
{
  Job *job = data;
  g_autoptr (GBytes) bytes = rp_replay_read (job->file->path, &job->error);
  g_autoptr (RpRun) run = NULL;

  if (bytes == NULL)
    return;

  job->digest = rp_digest_bytes_hex (bytes);
  claim_content (pass, job);
  if (job->is_first)
    run = rp_replay_decode (bytes, NULL, &job->error);

  if (run != NULL)
    {
      job->run_id = rp_run_dup_id (run);
      job->outline = rp_outline_pack (run);
    }
}

static void
prepare_replay (gpointer data, gpointer pass)
{
  Job *job = data;

  if (job->outline != NULL)
    job->entry =
      rp_index_entry_new (((Pass *) pass)->finder, job->run_id, job->outline, &job->error);
}

static void
count_file (RpScanReport *report, const Job *job, gboolean has_run)
{
  if (!has_run)
    report->failed++;
  else if (job->known == NULL || job->known->missing || !job->known->has_run)
    report->added++;
  else if (g_strcmp0 (job->known->digest, job->digest) == 0)
    report->unchanged++;
  else
    report->updated++;
}

static void
store_replay (gpointer data, gpointer user_data)
{
  Pass *pass = user_data;
  RpLibrary *library = pass->scan->library;
  Job *job = data;
  Content *content = job->content;

  if (job->is_first)
    {
      content->settled = TRUE;
      content->run = job->entry != NULL ? rp_index_entry_store (job->entry, library) : 0;
      content->problem = job->error != NULL ? g_intern_string (job->error->message) : NULL;
      pass->scan->report->decoded++;
      job_release_run (job);
    }
  else if (content != NULL && !content->settled)
    {
      g_ptr_array_add (pass->waiting, job);
      return;
    }

  rp_db_run (library->db,
             "INSERT INTO files VALUES (?1, ?2, ?3, ?4, ?5, NULL) ON CONFLICT DO UPDATE"
             " SET stamp = ?2, digest = ?3, run = ?4, problem = ?5, missing_since = NULL",
             "slsks", job->file->path, job->file->stamp, job->digest,
             content != NULL ? content->run : 0,
             content != NULL ? content->problem : job->error->message);
  count_file (pass->scan->report, job, content != NULL && content->run != 0);
}

static GHashTable *
load_known_files (RpScan *scan)
{
  GHashTable *files = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);

  for (guint i = 0; scan->roots[i] != NULL; i++)
    {
      g_autoptr (RpRows) rows = rp_db_query (
        scan->library->db,
        "SELECT path, stamp, coalesce (digest, ''), run IS NOT NULL, missing_since IS NOT NULL"
        " FROM files WHERE " RP_SQL_WITHIN,
        "s", scan->roots[i]);

      while (rp_db_step (scan->library->db, rows))
        {
          Known known = { sqlite3_column_int64 (rows, 1), "", sqlite3_column_int (rows, 3),
                          sqlite3_column_int (rows, 4), FALSE };

          g_strlcpy (known.digest, rp_rows_text (rows, 2), sizeof known.digest);
          g_hash_table_insert (files, g_strdup (rp_rows_text (rows, 0)),
                               g_memdup2 (&known, sizeof known));
        }
    }

  return files;
}

static GHashTable *
load_contents (RpDb *db)
{
  GHashTable *contents = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  g_autoptr (RpRows) rows =
    rp_db_query (db, "SELECT digest, run, problem FROM files WHERE digest IS NOT NULL", "");

  while (rp_db_step (db, rows))
    {
      Content content = { TRUE, sqlite3_column_int64 (rows, 1),
                          g_intern_string (rp_rows_text (rows, 2)) };

      g_hash_table_insert (contents, g_strdup (rp_rows_text (rows, 0)),
                           g_memdup2 (&content, sizeof content));
    }

  return contents;
}

static GPtrArray *
list_jobs (RpScan *scan, GHashTable *known_files)
{
  GPtrArray *jobs = g_ptr_array_new_with_free_func (job_free);

  for (guint i = 0; i < scan->walk->replays->len; i++)
    {
      const RpFoundFile *file = &g_array_index (scan->walk->replays, RpFoundFile, i);
      Known *known = g_hash_table_lookup (known_files, file->path);
      Job job = { .file = file, .known = known };

      if (known != NULL)
        known->seen = TRUE;

      if (known == NULL || known->stamp != file->stamp || known->missing || *known->digest == '\0')
        g_ptr_array_add (jobs, g_memdup2 (&job, sizeof job));
      else if (known->has_run)
        scan->report->unchanged++;
      else
        scan->report->failed++;
    }

  return jobs;
}

static gboolean
index_files (RpScan *scan, GPtrArray *jobs, GError **error)
{
  static const RpScanSteps steps = { read_replay, prepare_replay, store_replay };
  g_autoptr (RpChartFinder) finder = rp_chart_finder_new (scan->library);
  g_autoptr (GHashTable) contents = load_contents (scan->library->db);
  g_autoptr (GPtrArray) waiting = g_ptr_array_new ();
  Pass pass = { .scan = scan, .finder = finder, .contents = contents, .waiting = waiting };

  if (!rp_scan_run_jobs (scan, jobs, &steps, &pass, error))
    return FALSE;

  rp_db_begin_write (scan->library->db);
  for (guint i = 0; i < waiting->len; i++)
    store_replay (waiting->pdata[i], &pass);

  return rp_library_commit (scan->library, error);
}

static gboolean
mark_missing_files (RpScan *scan, GHashTable *known_files, GError **error)
{
  g_autoptr (GPtrArray) gone = g_ptr_array_new ();
  RpDb *db = scan->library->db;
  GHashTableIter iter;
  gpointer path, value;

  g_hash_table_iter_init (&iter, known_files);
  while (g_hash_table_iter_next (&iter, &path, &value))
    if (!((Known *) value)->seen && !((Known *) value)->missing)
      g_ptr_array_add (gone, path);

  if (gone->len == 0)
    return rp_library_finish (scan->library, error);

  rp_db_begin_write (db);
  for (guint i = 0; i < gone->len; i++)
    rp_db_run (db, "UPDATE files SET missing_since = unixepoch () WHERE path = ?", "s",
               gone->pdata[i]);
  rp_db_run (db, "DELETE FROM files WHERE missing_since < unixepoch () - ?", "i",
             KEEP_MISSING_SECONDS);
  rp_db_run (
    db, "DELETE FROM runs WHERE NOT present AND NOT EXISTS (SELECT 1 FROM files WHERE run = key)",
    "");

  scan->report->missing = gone->len;

  return rp_library_commit (scan->library, error);
}

gboolean
rp_scan_replays (RpScan *scan, GError **error)
{
  g_autoptr (GHashTable) known_files = load_known_files (scan);
  g_autoptr (GPtrArray) jobs = list_jobs (scan, known_files);

  /* In this order, a renamed file's run never leaves the list. */
  return (jobs->len == 0 || index_files (scan, jobs, error))
         && mark_missing_files (scan, known_files, error);
}
