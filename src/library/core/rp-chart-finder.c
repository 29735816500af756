#include "library/core/rp-chart-finder.h"

#include "library/core/rp-library-private.h"
#include "library/core/rp-steam.h"
#include "model/analysis/rp-fit.h"
#include "util/rp-file.h"
#include "util/rp-text.h"

/* About 36 MB of floors. */
#define CACHED_FLOORS 500000

/* A chart file, or a saved floor table if there is a digest. */
typedef struct
{
  char *path;
  char *digest;
  gboolean picked;
} Candidate;

typedef struct
{
  GArray *candidates;
  char *recorded_path; /* translated; NULL if nothing is there */
  gint64 linked_stamp;
  gint64 unlinked_stamp;
} Search;

typedef struct
{
  RpChart *chart;
  char *digest;
  GError *error;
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
  RpLibrary *library;
  GStrv steam_libraries;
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
  g_free (search->recorded_path);
  g_free (search);
}

static void
loaded_free (gpointer data)
{
  Loaded *loaded = data;

  g_clear_pointer (&loaded->chart, rp_chart_unref);
  g_clear_error (&loaded->error);
  g_free (loaded->digest);
  g_free (loaded);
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
  self->searches = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, search_free);
  self->loaded = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, loaded_free);

  return self;
}

void
rp_chart_finder_free (RpChartFinder *self)
{
  g_strfreev (self->steam_libraries);
  g_hash_table_unref (self->searches);
  g_hash_table_unref (self->loaded);
  g_free (self);
}

gint32
rp_chart_clue_hash_title (const char *plain_song, guint n_floors)
{
  return *plain_song != '\0' ? (gint32) (g_str_hash (plain_song) * 33 + n_floors) : 0;
}

RpChartClue
rp_chart_clue_for_run (const RpRun *run)
{
  g_autofree char *song = rp_run_has_angles (run) ? NULL : rp_text_strip_rich (run->meta.song_name);

  return (RpChartClue){ run->meta.level_path,
                        song != NULL ? rp_chart_clue_hash_title (song, run->import.last_floor + 1U)
                                     : run->hashes.floor,
                        run->meta.legacy_hashes.floor };
}

static void
add_candidate (Search *search, const char *path, const char *digest, gboolean picked)
{
  Candidate candidate = { g_strdup (path), g_strdup (digest), picked };
  g_autofree char *file = digest == NULL ? rp_chart_dup_file_path (path) : NULL;
  guint64 stamp = g_str_hash (path) + (guint64) picked;

  if (digest != NULL)
    stamp += (guint64) g_str_hash (digest) << 32;
  else
    stamp += rp_file_get_stamp (file);

  /* Linking saves a floor table, which is no reason to look at the linked runs again. */
  if (digest == NULL || picked)
    search->linked_stamp = (gint64) ((guint64) search->linked_stamp * 31 + stamp);
  search->unlinked_stamp = (gint64) ((guint64) search->unlinked_stamp * 31 + stamp);

  g_array_append_val (search->candidates, candidate);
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
    add_candidate (search, rp_rows_text (rows, 0), rp_rows_text (rows, 1),
                   sqlite3_column_int (rows, 2));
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
  g_autofree char *key =
    g_strdup_printf ("%d %d %s", clue.floor_hash, clue.legacy_floor_hash, clue.level_path);
  Search *search = g_hash_table_lookup (self->searches, key);

  if (search != NULL)
    return search;

  search = g_new0 (Search, 1);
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

  g_hash_table_insert (self->searches, g_steal_pointer (&key), search);
  return search;
}

gint64
rp_chart_finder_get_stamp (RpChartFinder *self, RpChartClue clue, gboolean linked)
{
  const Search *search = get_search (self, clue);

  return linked ? search->linked_stamp : search->unlinked_stamp;
}

static const Loaded *
load (RpChartFinder *self, const Candidate *candidate)
{
  const char *key = candidate->digest != NULL ? candidate->digest : candidate->path;
  Loaded *loaded = g_hash_table_lookup (self->loaded, key);

  if (loaded != NULL)
    return loaded;

  loaded = g_new0 (Loaded, 1);
  loaded->chart = candidate->digest != NULL
                    ? rp_library_load_table (self->library, key, &loaded->error)
                    : rp_chart_load (key, &loaded->error);

  if (loaded->chart != NULL)
    {
      loaded->digest =
        candidate->digest != NULL ? g_strdup (key) : rp_chart_dup_table_digest (loaded->chart);
      self->n_loaded_floors += loaded->chart->n_floors;
    }

  g_hash_table_insert (self->loaded, g_strdup (key), loaded);
  return loaded;
}

static gboolean
outranks (const guint32 *rank, const guint32 *rival)
{
  for (guint i = 0; i < N_RANKS; i++)
    if (rank[i] != rival[i])
      return rank[i] > rival[i];

  return FALSE;
}

static void
read_link (RpChartFinder *self, const char *run_id, Candidate *link)
{
  g_autoptr (RpRows) rows = NULL;

  if (self->library == NULL)
    return;

  rows = rp_db_query (self->library->db,
                      "SELECT path, digest FROM user.chart_links WHERE run_id = ?", "s", run_id);
  if (rp_db_step (self->library->db, rows))
    *link =
      (Candidate){ g_strdup (rp_rows_text (rows, 0)), g_strdup (rp_rows_text (rows, 1)), FALSE };
}

/* The best candidate so far. */
typedef struct
{
  RpRun *run;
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
  rank[RANK_NO_BACKUP] =
    !g_str_has_suffix (candidate->path, G_DIR_SEPARATOR_S RP_CHART_BACKUP_NAME);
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
  const Loaded *loaded = load (self, candidate);
  g_autoptr (GError) error = NULL;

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

/* A shared run keeps its sender's timing. A chart of the receiver's that agrees adds the song and
 * the effects. The table is never saved, so it is no candidate for another run. */
static void
use_shared_table (RpRun *run, const Search *search, RpChartMatch *match)
{
  g_autoptr (RpChart) table = rp_chart_from_table (run->floor_table, NULL);

  if (table == NULL || !rp_fit_check (run, table, NULL)
      || (match->chart != NULL && rp_chart_plays_alike (match->chart, table)))
    return;

  rp_chart_match_clear (match);
  *match = (RpChartMatch){ .chart = rp_chart_ref (table),
                           .doubt = rp_doubt_find (run, table),
                           .search_stamp = search->unlinked_stamp };
}

void
rp_chart_finder_find (RpChartFinder *self, RpRun *run, const char *run_id, RpChartMatch *match)
{
  const Search *search = get_search (self, rp_chart_clue_for_run (run));
  Choice choice = { .run = run, .recorded_path = search->recorded_path };
  Candidate link = { 0 };

  if (self->n_loaded_floors > CACHED_FLOORS)
    {
      g_hash_table_remove_all (self->loaded);
      self->n_loaded_floors = 0;
    }

  read_link (self, run_id, &link);
  if (link.digest != NULL)
    {
      choice.linked = load (self, &link)->chart;
      consider (self, &choice, &link);
    }

  for (guint i = 0; i < search->candidates->len; i++)
    consider (self, &choice, &g_array_index (search->candidates, Candidate, i));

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
