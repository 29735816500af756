#include "library/scan/rp-scan-private.h"

#include "library/core/rp-outline.h"
#include "library/core/rp-tufreplay-db.h"
#include "library/scan/rp-index-entry.h"
#include "model/formats/rp-replay-file.h"
#include "util/rp-digest.h"
#include "util/rp-file.h"

/* How long the index remembers a file that has gone. */
#define KEEP_MISSING_SECONDS (90 * 24 * 3600)
/* A screen or two of the list. */
#define N_NEWEST 64
#define MANY_CHARTS 16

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
job_free (gpointer data)
{
  Job *job = data;

  g_clear_pointer (&job->entry, rp_index_entry_free);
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
make_entry (Pass *pass, Job *job, const RpRun *run)
{
  g_autofree char *id = rp_run_dup_id (run);
  g_autoptr (GBytes) outline = rp_outline_pack (run);

  job->entry = rp_index_entry_new (pass->finder, id, outline, &job->error);
}

/* Decoding a row costs little, so its path and stamp stand in for its bytes. */
static void
read_row (Pass *pass, Job *job)
{
  g_autoptr (RpRun) run = rp_run_load (job->file->path, NULL, &job->error);
  g_autofree char *name =
    g_strdup_printf ("%" G_GINT64_FORMAT " %s", job->file->stamp, job->file->path);

  if (run == NULL && job->error->domain == G_IO_ERROR)
    return;

  job->digest = rp_digest_hex (name, strlen (name));
  claim_content (pass, job);
  if (run != NULL && job->is_first)
    make_entry (pass, job, run);
}

/* Returns the bytes if they are new to the index. */
static GBytes *
read_file (Pass *pass, Job *job)
{
  g_autoptr (GBytes) bytes = rp_replay_read (job->file->path, &job->error);

  if (bytes == NULL)
    return NULL;

  job->digest = rp_digest_bytes_hex (bytes);
  claim_content (pass, job);
  return job->is_first ? g_steal_pointer (&bytes) : NULL;
}

static void
decode_files (Pass *pass, Job **jobs, GBytes **files, guint n_files)
{
  rp_container_prepare (files, n_files);

  for (guint i = 0; i < n_files; i++)
    {
      g_autoptr (GBytes) file = files[i];
      g_autoptr (RpRun) run = rp_replay_decode (file, NULL, &jobs[i]->error);

      if (run != NULL)
        make_entry (pass, jobs[i], run);
    }
}

/* The files' keys are derived together, unless they are too large to hold at once. */
static void
read_replays (gpointer *jobs, guint n_jobs, gpointer pass)
{
  Job *undecoded[RP_CONTAINER_GROUP];
  GBytes *files[RP_CONTAINER_GROUP];
  guint count = 0;
  gsize size = 0;

  for (guint i = 0; i < n_jobs; i++)
    {
      Job *job = undecoded[count] = jobs[i];

      if (rp_tufreplay_is_row (job->file->path))
        read_row (pass, job);
      else if ((files[count] = read_file (pass, job)) != NULL)
        size += g_bytes_get_size (files[count++]);

      if (count > 0 && (i + 1 == n_jobs || size > RP_REPLAY_MAX_SIZE / RP_CONTAINER_GROUP))
        {
          decode_files (pass, undecoded, files, count);
          size = count = 0;
        }
    }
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
      g_clear_pointer (&job->entry, rp_index_entry_free);
    }
  else if (content != NULL && !content->settled)
    {
      g_ptr_array_add (pass->waiting, job);
      return;
    }

  /* Another scan may have added it. Two plain statements cost less than one that does either. */
  rp_db_run (library->db,
             rp_db_get_int (library->db, "SELECT 1 FROM files WHERE path = ?", "s", job->file->path)
               ? "UPDATE files SET stamp = ?2, digest = ?3, run = ?4, problem = ?5,"
                 " missing_since = NULL WHERE path = ?1"
               : "INSERT OR FAIL INTO files VALUES (?1, ?2, ?3, ?4, ?5, NULL)",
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
list_jobs (RpScan *scan, GHashTable *known_files, guint n_files)
{
  GPtrArray *jobs = g_ptr_array_new_with_free_func (job_free);

  for (guint i = 0; i < n_files; i++)
    {
      const RpFoundFile *file = &g_array_index (scan->walk->replays, RpFoundFile, i);
      Known *known = g_hash_table_lookup (known_files, file->path);
      Job job = { .file = file, .known = known };

      if (known != NULL)
        known->seen = TRUE;
      if (i < scan->n_early)
        continue;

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
  static const RpScanSteps steps = { .read_group = read_replays,
                                     .group_size = RP_CONTAINER_GROUP,
                                     .store = store_replay };
  g_autoptr (RpLibrary) reader = rp_library_open (scan->library->kind, error);
  g_autoptr (RpChartFinder) finder = reader != NULL ? rp_chart_finder_new (reader) : NULL;
  g_autoptr (GHashTable) contents = load_contents (scan->library->db);
  g_autoptr (GPtrArray) waiting = g_ptr_array_new ();
  Pass pass = { .scan = scan, .finder = finder, .contents = contents, .waiting = waiting };

  if (reader == NULL || !rp_scan_run_jobs (scan, jobs, &steps, &pass, error)
      || !rp_library_finish (reader, error))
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

/* A run whose chart is not at its recorded path gets it at the end of the scan. */
gboolean
rp_scan_newest_replays (RpScan *scan, GError **error)
{
  guint count = MIN (scan->walk->replays->len, N_NEWEST);
  gint64 n_charts = rp_db_get_int (scan->library->db, "SELECT count (stamp) FROM charts", "");
  g_autoptr (GHashTable) known_files = NULL;
  g_autoptr (GPtrArray) jobs = NULL;
  RpScan quiet = *scan;

  if (scan->walk->charts->len < n_charts + MANY_CHARTS)
    return TRUE;

  known_files = load_known_files (scan);
  jobs = list_jobs (scan, known_files, count);
  scan->n_early = count;
  quiet.progress = NULL;
  return jobs->len == 0 || index_files (&quiet, jobs, error);
}

gboolean
rp_scan_replays (RpScan *scan, GError **error)
{
  g_autoptr (GHashTable) known_files = load_known_files (scan);
  g_autoptr (GPtrArray) jobs = list_jobs (scan, known_files, scan->walk->replays->len);

  /* In this order, a renamed file's run never leaves the list. */
  return (jobs->len == 0 || index_files (scan, jobs, error))
         && mark_missing_files (scan, known_files, error);
}
