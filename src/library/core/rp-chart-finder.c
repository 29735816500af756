#include "library/core/rp-chart-finder.h"

#include "library/core/rp-library-private.h"
#include "library/core/rp-steam.h"
#include "model/analysis/rp-fit.h"
#include "model/chart/rp-chart-files.h"
#include "util/rp-file.h"
#include "util/rp-text.h"

/* About 36 MB of floors. The charts of the last few runs stay even beyond that, or a run with many
 * candidates would have them all read again. */
#define CACHED_FLOORS 500000
#define RECENT_FINDS 16

/* A chart file, or a saved floor table if there is a digest. */
typedef struct
{
  char *path;
  char *digest;
  gboolean picked;

  /* What the index knows of a file that has not changed since. */
  gint64 play_hash; /* 0 if it knows nothing */
  gint64 n_events;
  RpHashPair speed_hash;
  RpHashPair time_hash;
  gboolean is_outranked; /* for every run, by a file that plays alike */
} Candidate;

typedef struct
{
  RpChartClue clue;
  GArray *candidates;
  char *recorded_path; /* translated; NULL if nothing is there */
  gint64 linked_stamp;
  gint64 unlinked_stamp;
} Search;

/* Reference-counted, as one thread may drop it from the cache while another uses it. */
typedef struct
{
  gsize is_read; /* for g_once_init_enter() */
  RpChart *chart;
  char *digest;
  GError *error;
  guint n_floors; /* these two are under the finder's lock */
  guint last_find;
} Loaded;

/* Compared in this order; more is better. */
enum
{
  RANK_CONFIRMED,
  RANK_HASHES,
  RANK_TOTALS, /* no hash covers the judgement windows */
  RANK_PICKED,
  RANK_ALREADY_LINKED, /* an update of the file does not change old runs */
  RANK_RECORDED_PATH,
  RANK_IS_FILE,
  RANK_NO_BACKUP,
  RANK_EVENTS, /* a stripped copy has fewer */
  N_RANKS,
};

struct _RpChartFinder
{
  GStrv steam_libraries;

  GMutex lock;
  RpLibrary *library;
  guint n_finds;
  GHashTable *searches; /* by clue */
  GHashTable *loaded;   /* by path or digest */
  gsize n_loaded_floors;
};

static void
candidate_clear (gpointer data)
{
  Candidate *candidate = data;

  g_free (candidate->path);
  g_free (candidate->digest);
}

static void
search_free (gpointer data)
{
  Search *search = data;

  g_array_unref (search->candidates);
  g_free ((char *) search->clue.level_path);
  g_free (search->recorded_path);
  g_free (search);
}

static void
loaded_clear (gpointer data)
{
  Loaded *loaded = data;

  g_clear_pointer (&loaded->chart, rp_chart_unref);
  g_clear_error (&loaded->error);
  g_free (loaded->digest);
}

static void
loaded_unref (gpointer loaded)
{
  g_atomic_rc_box_release_full (loaded, loaded_clear);
}

static guint
hash_clue (gconstpointer data)
{
  const RpChartClue *clue = data;

  return (guint) clue->floor_hash ^ (guint) clue->legacy_floor_hash ^ g_str_hash (clue->level_path);
}

static gboolean
clues_equal (gconstpointer a, gconstpointer b)
{
  const RpChartClue *one = a, *other = b;

  return one->floor_hash == other->floor_hash && one->legacy_floor_hash == other->legacy_floor_hash
         && g_str_equal (one->level_path, other->level_path);
}

/* A replay folder inside a Steam library gives that library away, even on a Windows drive. */
static GStrv
list_steam_libraries (RpLibrary *library)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) installed = rp_steam_find_libraries ();
  g_auto (GStrv) sources = library != NULL ? rp_library_dup_sources (library, NULL) : NULL;

  g_strv_builder_addv (builder, (const char **) installed);

  for (guint i = 0; sources != NULL && sources[i] != NULL; i++)
    {
      char *end = strstr (sources[i], G_DIR_SEPARATOR_S "steamapps" G_DIR_SEPARATOR_S);

      if (end != NULL)
        {
          *end = '\0';
          g_strv_builder_add (builder, sources[i]);
        }
    }

  return g_strv_builder_end (builder);
}

RpChartFinder *
rp_chart_finder_new (RpLibrary *library)
{
  RpChartFinder *self = g_new0 (RpChartFinder, 1);

  self->library = library;
  self->steam_libraries = list_steam_libraries (library);
  self->searches = g_hash_table_new_full (hash_clue, clues_equal, NULL, search_free);
  self->loaded = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, loaded_unref);
  g_mutex_init (&self->lock);

  return self;
}

void
rp_chart_finder_free (RpChartFinder *self)
{
  g_strfreev (self->steam_libraries);
  g_hash_table_unref (self->searches);
  g_hash_table_unref (self->loaded);
  g_mutex_clear (&self->lock);
  g_free (self);
}

gint32
rp_chart_clue_hash_title (const char *plain_song, guint n_floors)
{
  return *plain_song != '\0' ? (gint32) (g_str_hash (plain_song) * 33 + n_floors) : 0;
}

static guint64
mix (guint64 hash, double number)
{
  guint64 bits;

  memcpy (&bits, &number, sizeof bits);
  hash = (hash ^ bits) * G_GUINT64_CONSTANT (0x9e3779b97f4a7c15);
  return hash ^ hash >> 32;
}

gint64
rp_chart_clue_hash_play (const RpChart *chart)
{
  const double numbers[] = { chart->bpm,
                             chart->pitch,
                             chart->countdown_ticks,
                             chart->certain_hashes,
                             chart->floor_hash.current,
                             chart->speed_hash.current,
                             chart->speed_hash.legacy,
                             chart->time_hash.current,
                             chart->time_hash.legacy };
  guint64 hash = 0;

  for (guint i = 0; i < G_N_ELEMENTS (numbers); i++)
    hash = mix (hash, numbers[i]);

  for (const RpFloor *floor = chart->floors; floor < chart->floors + chart->n_floors; floor++)
    {
      const double own[] = { floor->entry_time, floor->bpm,          floor->direction,
                             floor->turn,       floor->target_angle, floor->margin_scale,
                             floor->hold_turns, floor->flags };

      for (guint i = 0; i < G_N_ELEMENTS (own); i++)
        hash = mix (hash, own[i]);
    }

  return (gint64) (hash | 1);
}

RpChartClue
rp_chart_clue_for_run (const RpRun *run)
{
  g_autofree char *song =
    rp_run_knows_length (run) ? rp_text_strip_rich (run->meta.song_name) : NULL;

  return (RpChartClue){ run->meta.level_path,
                        song != NULL ? rp_chart_clue_hash_title (song, run->import.last_floor + 1U)
                                     : run->hashes.floor,
                        run->meta.legacy_hashes.floor };
}

/* Returns the stamp of a file. */
static gint64
add_candidate (Search *search, const char *path, const char *digest, gboolean picked)
{
  Candidate candidate = { g_strdup (path), g_strdup (digest), .picked = picked };
  g_autofree char *file = digest == NULL ? rp_chart_dup_file_path (path) : NULL;
  gint64 file_stamp = file != NULL ? rp_file_get_stamp (file) : 0;
  guint64 stamp = g_str_hash (path) + (guint64) picked;

  if (digest != NULL)
    stamp += (guint64) g_str_hash (digest) << 32;
  else
    stamp += file_stamp;

  /* Linking saves a floor table, which is no reason to look at the linked runs again. */
  if (digest == NULL || picked)
    search->linked_stamp = (gint64) ((guint64) search->linked_stamp * 31 + stamp);
  search->unlinked_stamp = (gint64) ((guint64) search->unlinked_stamp * 31 + stamp);

  g_array_append_val (search->candidates, candidate);
  return file_stamp;
}

/* The editor's backups rank apart, and so are left out. */
static void
describe_candidate (RpDb *db, Candidate *candidate, gint64 file_stamp)
{
  g_autoptr (RpRows) rows = rp_db_query (
    db,
    "SELECT play_hash, preference / 2, speed_hash, legacy_speed_hash, time_hash, legacy_time_hash"
    " FROM charts WHERE path = ? AND stamp = ? AND preference >= 0",
    "sl", candidate->path, file_stamp);

  if (!rp_db_step (db, rows))
    return;

  candidate->play_hash = sqlite3_column_int64 (rows, 0);
  candidate->n_events = sqlite3_column_int64 (rows, 1);
  candidate->speed_hash =
    (RpHashPair){ sqlite3_column_int (rows, 2), sqlite3_column_int (rows, 3) };
  candidate->time_hash = (RpHashPair){ sqlite3_column_int (rows, 4), sqlite3_column_int (rows, 5) };
}

/* Most saves of a chart differ only in their effects, so the fullest stands for them all. */
static void
mark_outranked (GArray *candidates)
{
  g_autoptr (GHashTable) fullest = g_hash_table_new (g_int64_hash, g_int64_equal);

  for (guint i = 0; i < candidates->len; i++)
    {
      Candidate *candidate = &g_array_index (candidates, Candidate, i);
      Candidate *rival = g_hash_table_lookup (fullest, &candidate->play_hash);

      if (candidate->play_hash == 0)
        continue;

      candidate->is_outranked = rival != NULL && rival->n_events >= candidate->n_events;
      if (rival != NULL)
        rival->is_outranked = !candidate->is_outranked;
      if (!candidate->is_outranked)
        g_hash_table_replace (fullest, &candidate->play_hash, candidate);
    }
}

static void
add_library_candidates (Search *search, RpDb *db, RpChartClue clue)
{
  g_autoptr (RpRows) rows = rp_db_query (
    db,
    "WITH picks AS (SELECT * FROM user.chart_picks"
    "               WHERE level_path = nullif (?3, '') OR legacy_floor_hash IN (?1, ?2))"
    " SELECT path, NULL, 1 FROM picks WHERE path != level_path OR path LIKE '/%'"
    "   OR path LIKE '_:" G_DIR_SEPARATOR_S "%'"
    " UNION ALL SELECT path, digest, 1 FROM picks"
    " UNION ALL SELECT path, NULL, 0 FROM charts"
    "   WHERE floor_hash = ?1 OR legacy_floor_hash = ?2 OR title_hash = ?1"
    " UNION ALL SELECT path, digest, 0 FROM user.floor_tables"
    "   WHERE floor_hash = ?1 OR legacy_floor_hash = ?2"
    " ORDER BY 3 DESC, 1, 2",
    "kks", (gint64) clue.floor_hash, (gint64) clue.legacy_floor_hash, clue.level_path);

  while (rp_db_step (db, rows))
    {
      gint64 stamp = add_candidate (search, rp_rows_text (rows, 0), rp_rows_text (rows, 1),
                                    sqlite3_column_int (rows, 2));
      Candidate *added =
        &g_array_index (search->candidates, Candidate, search->candidates->len - 1);

      if (added->digest == NULL && !added->picked)
        describe_candidate (db, added, stamp);
    }

  mark_outranked (search->candidates);
}

static void
add_recorded_candidates (Search *search)
{
  g_autofree char *folder = g_path_get_dirname (search->recorded_path);
  g_autofree char *backup = g_build_filename (folder, RP_CHART_BACKUP_NAME, NULL);

  add_candidate (search, search->recorded_path, NULL, FALSE);
  if (g_file_test (backup, G_FILE_TEST_IS_REGULAR))
    add_candidate (search, backup, NULL, FALSE);
}

static const Search *
get_search (RpChartFinder *self, RpChartClue clue)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  Search *search = g_hash_table_lookup (self->searches, &clue);

  if (search != NULL)
    return search;

  search = g_new0 (Search, 1);
  search->clue = clue;
  search->clue.level_path = g_strdup (clue.level_path);
  search->candidates = g_array_new (FALSE, FALSE, sizeof (Candidate));
  g_array_set_clear_func (search->candidates, candidate_clear);

  /* The path is only a hint from a file that anyone may have written. */
  if (rp_chart_has_extension (clue.level_path))
    search->recorded_path =
      rp_steam_translate_path (clue.level_path, (const char *const *) self->steam_libraries);
  if (search->recorded_path != NULL)
    add_recorded_candidates (search);
  if (self->library != NULL)
    add_library_candidates (search, self->library->db, clue);

  g_hash_table_insert (self->searches, &search->clue, search);
  return search;
}

gint64
rp_chart_finder_get_stamp (RpChartFinder *self, RpChartClue clue, gboolean linked)
{
  const Search *search = get_search (self, clue);

  return linked ? search->linked_stamp : search->unlinked_stamp;
}

static void
read_candidate (RpChartFinder *self, const Candidate *candidate, Loaded *loaded)
{
  if (candidate->digest == NULL
      && (loaded->chart = rp_chart_load (candidate->path, &loaded->error)) != NULL)
    loaded->digest = rp_chart_dup_table_digest (loaded->chart);

  g_mutex_lock (&self->lock);
  if (candidate->digest != NULL)
    {
      loaded->chart = rp_library_load_table (self->library, candidate->digest, &loaded->error);
      loaded->digest = g_strdup (candidate->digest);
    }
  loaded->n_floors = loaded->chart != NULL ? loaded->chart->n_floors : 0;
  self->n_loaded_floors += loaded->n_floors;
  g_mutex_unlock (&self->lock);
}

/* The result lives as long as `held`. */
static const Loaded *
load (RpChartFinder *self, const Candidate *candidate, GPtrArray *held)
{
  const char *key = candidate->digest != NULL ? candidate->digest : candidate->path;
  Loaded *loaded;

  g_mutex_lock (&self->lock);
  loaded = g_hash_table_lookup (self->loaded, key);
  if (loaded == NULL)
    g_hash_table_insert (self->loaded, g_strdup (key), loaded = g_atomic_rc_box_new0 (Loaded));
  loaded->last_find = self->n_finds;
  g_ptr_array_add (held, g_atomic_rc_box_acquire (loaded));
  g_mutex_unlock (&self->lock);

  if (g_once_init_enter (&loaded->is_read))
    {
      read_candidate (self, candidate, loaded);
      g_once_init_leave (&loaded->is_read, TRUE);
    }

  return loaded;
}

static gboolean
drop_if_idle (gpointer key, gpointer value, gpointer data)
{
  RpChartFinder *self = data;
  const Loaded *loaded = value;
  gboolean is_idle = loaded->n_floors > 0 && self->n_finds - loaded->last_find > RECENT_FINDS;

  self->n_loaded_floors -= is_idle ? loaded->n_floors : 0;
  return is_idle;
}

static gboolean
outranks (const guint32 *rank, const guint32 *rival)
{
  for (guint i = 0; i < N_RANKS; i++)
    if (rank[i] != rival[i])
      return rank[i] > rival[i];

  return FALSE;
}

/* Makes room in the cache, and reads the run's link. */
static void
begin_find (RpChartFinder *self, const char *run_id, Candidate *link)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  g_autoptr (RpRows) rows = NULL;

  self->n_finds++;
  if (self->n_loaded_floors > CACHED_FLOORS)
    g_hash_table_foreach_remove (self->loaded, drop_if_idle, self);

  if (self->library == NULL)
    return;

  rows = rp_db_query (self->library->db,
                      "SELECT path, digest FROM user.chart_links WHERE run_id = ?", "s", run_id);
  if (rp_db_step (self->library->db, rows))
    *link = (Candidate){ .path = g_strdup (rp_rows_text (rows, 0)),
                         .digest = g_strdup (rp_rows_text (rows, 1)) };
}

/* The best candidate so far. */
typedef struct
{
  RpRun *run;
  gboolean needs_hashes; /* that match the run's */
  GPtrArray *held;
  const char *recorded_path;
  const RpChart *linked;
  const Candidate *candidate;
  const Loaded *loaded;
  RpDoubt doubt;
  guint32 rank[N_RANKS];
  GError *refusal;
} Choice;

static gboolean
gives_totals (RpRun *run, RpChart *chart)
{
  g_autoptr (RpAnalysis) analysis = rp_analysis_new_brief (run, chart);

  return rp_analysis_count_disagreements (analysis) == 0;
}

/* The best that the candidate can hope for: only its hashes have been looked at. */
static void
rank_hopefully (Choice *choice, const Candidate *candidate, RpChart *chart, guint32 *rank)
{
  rank[RANK_CONFIRMED] = rp_doubt_find_in_hashes (choice->run, chart) == RP_DOUBT_NONE;
  rank[RANK_HASHES] = rp_fit_matches_hashes (choice->run, chart);
  rank[RANK_TOTALS] = choice->rank[RANK_TOTALS];
  rank[RANK_PICKED] = candidate->picked;
  rank[RANK_ALREADY_LINKED] =
    choice->linked != NULL && rp_chart_plays_alike (chart, choice->linked);
  rank[RANK_RECORDED_PATH] = g_strcmp0 (candidate->path, choice->recorded_path) == 0;
  rank[RANK_IS_FILE] = candidate->digest == NULL;
  rank[RANK_NO_BACKUP] = !rp_chart_is_backup (candidate->path);
  rank[RANK_EVENTS] = chart->n_events;

  if (rank[RANK_HASHES] && choice->rank[RANK_HASHES]
      && !rp_chart_plays_alike (chart, choice->loaded->chart))
    {
      rank[RANK_TOTALS] = gives_totals (choice->run, chart);
      choice->rank[RANK_TOTALS] = gives_totals (choice->run, choice->loaded->chart);
    }
}

static gboolean
try_chart (Choice *choice, const Candidate *candidate, const Loaded *loaded, GError **error)
{
  gboolean is_first = choice->candidate == NULL;
  RpDoubt doubt = choice->doubt;
  guint32 rank[N_RANKS];

  rank_hopefully (choice, candidate, loaded->chart, rank);
  if (!is_first && !outranks (rank, choice->rank))
    return TRUE;

  if (is_first || !g_str_equal (loaded->digest, choice->loaded->digest))
    {
      if (!rp_fit_check (choice->run, loaded->chart, error))
        return FALSE;
      doubt = rp_doubt_find (choice->run, loaded->chart);
    }

  rank[RANK_CONFIRMED] = doubt == RP_DOUBT_NONE;
  if (is_first || outranks (rank, choice->rank))
    {
      choice->candidate = candidate;
      choice->loaded = loaded;
      choice->doubt = doubt;
      memcpy (choice->rank, rank, sizeof rank);
    }

  return TRUE;
}

static void
consider (RpChartFinder *self, Choice *choice, const Candidate *candidate)
{
  const RpChart indexed = { .speed_hash = candidate->speed_hash,
                            .time_hash = candidate->time_hash };
  g_autoptr (GError) error = NULL;
  const Loaded *loaded;

  if (candidate->is_outranked
      || (choice->needs_hashes && candidate->play_hash != 0
          && !rp_fit_matches_hashes (choice->run, &indexed)))
    return;

  loaded = load (self, candidate, choice->held);
  if (choice->needs_hashes
      && (loaded->chart == NULL || !rp_fit_matches_hashes (choice->run, loaded->chart)))
    return;

  if (loaded->chart == NULL)
    error = g_error_copy (loaded->error);
  else if (try_chart (choice, candidate, loaded, &error))
    return;

  if (choice->refusal == NULL && candidate->digest == NULL)
    {
      rp_file_prefix_error (&error, candidate->path);
      choice->refusal = g_steal_pointer (&error);
    }
}

static Choice
choose (RpChartFinder *self, const Search *search, const Candidate *link, Choice choice)
{
  if (link->digest != NULL)
    {
      choice.linked = load (self, link, choice.held)->chart;
      consider (self, &choice, link);
    }

  for (guint i = 0; i < search->candidates->len; i++)
    consider (self, &choice, &g_array_index (search->candidates, Candidate, i));

  return choice;
}

/* A shared run keeps its sender's timing. A chart of the receiver's that agrees adds the song and
 * the effects. The table is never saved, so it is no candidate for another run. */
static void
use_shared_table (RpRun *run, const Search *search, RpChartMatch *match)
{
  g_autoptr (RpChart) table = rp_chart_from_table (run->floor_table, NULL);
  RpDoubt doubt;

  if (table == NULL || !rp_fit_check (run, table, NULL))
    return;

  doubt = rp_doubt_find (run, table);
  if (match->chart != NULL && match->doubt == doubt && rp_chart_plays_alike (match->chart, table))
    return;

  rp_chart_match_clear (match);
  *match = (RpChartMatch){ .chart = rp_chart_ref (table),
                           .doubt = doubt,
                           .search_stamp = search->unlinked_stamp };
}

void
rp_chart_finder_find (RpChartFinder *self, RpRun *run, const char *run_id, RpChartMatch *match)
{
  const Search *search = get_search (self, rp_chart_clue_for_run (run));
  g_autoptr (GPtrArray) held = g_ptr_array_new_with_free_func (loaded_unref);
  Choice start = { .run = run, .held = held, .recorded_path = search->recorded_path }, choice;
  Candidate link = { 0 };

  /* Nothing outranks a chart that the hashes confirm, so other versions are read only without one.
   */
  begin_find (self, run_id, &link);
  start.needs_hashes = TRUE;
  choice = choose (self, search, &link, start);
  if (choice.candidate == NULL || choice.doubt != RP_DOUBT_NONE)
    {
      g_clear_error (&choice.refusal);
      start.needs_hashes = FALSE;
      choice = choose (self, search, &link, start);
    }

  if (choice.candidate != NULL)
    *match = (RpChartMatch){
      .chart = rp_chart_ref (choice.loaded->chart),
      .doubt = choice.doubt,
      .path = g_strdup (choice.candidate->path),
      .digest = g_strdup (choice.loaded->digest),
      .is_new_link = g_strcmp0 (link.digest, choice.loaded->digest) != 0
                     || g_strcmp0 (link.path, choice.candidate->path) != 0,
      .search_stamp = search->linked_stamp,
    };
  else
    *match = (RpChartMatch){
      .refusal = choice.refusal != NULL ? g_strdup (choice.refusal->message) : NULL,
      .search_stamp = search->unlinked_stamp,
    };

  if (run->floor_table != NULL)
    use_shared_table (run, search, match);

  g_clear_error (&choice.refusal);
  candidate_clear (&link);
}

void
rp_chart_match_clear (RpChartMatch *match)
{
  g_clear_pointer (&match->chart, rp_chart_unref);
  g_clear_pointer (&match->path, g_free);
  g_clear_pointer (&match->digest, g_free);
  g_clear_pointer (&match->refusal, g_free);
}
