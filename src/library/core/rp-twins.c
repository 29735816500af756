#include "library/core/rp-twins.h"

#include "library/core/rp-library-private.h"

/* We date a run from its countdown; the mod may date it from the start prompt (unconfirmed). */
#define MAX_SECONDS_APART "600"
#define FNV_PRIME G_GUINT64_CONSTANT (1099511628211)

gint64
rp_twins_identify_attempt (const RpRun *run)
{
  g_autofree char *edit_line = rp_run_dup_edit_line (run);
  guint64 hash = 0;

  /* Only each floor's last record: the two may differ on which early presses were attempts. */
  for (guint i = 0; i < run->n_hits && edit_line == NULL; i++)
    {
      GFloatIEEE754 error = { .v_float = (float) run->hits[i].error };

      if (i + 1 == run->n_hits || run->hits[i + 1].floor != run->hits[i].floor)
        hash = hash * FNV_PRIME + ((guint64) run->hits[i].floor << 32) + error.mpn.mantissa + 1;
    }

  return (gint64) hash;
}

/* Ours is shown, unless only the mod's has tags or notes. If both have, both are shown. */
gboolean
rp_twins_settle (RpLibrary *library, GError **error)
{
  rp_db_run (
    library->db,
    "WITH sides AS NOT MATERIALIZED ("
    "  SELECT key, attempt, is_ours, date,"
    "    id IN (SELECT run_id FROM user.tags) OR id IN (SELECT run_id FROM user.favourites)"
    "    OR id IN (SELECT run_id FROM user.notes) OR id IN (SELECT run_id FROM user.bookmarks) AS noted"
    "  FROM runs JOIN details USING (key)"
    "  WHERE EXISTS (SELECT 1 FROM files WHERE run = key AND missing_since IS NULL)),"
    " pairs AS MATERIALIZED ("
    "  SELECT iif (mod.noted, ours.key, mod.key) AS hidden, iif (mod.noted, mod.key, ours.key) AS shown"
    "  FROM sides AS ours CROSS JOIN sides AS mod"
    "  WHERE ours.is_ours AND NOT mod.is_ours AND mod.attempt = ours.attempt"
    "    AND mod.date BETWEEN ours.date - " MAX_SECONDS_APART " AND ours.date + " MAX_SECONDS_APART
    " AND NOT (ours.noted AND mod.noted))"
    " UPDATE runs SET twin = (SELECT shown FROM pairs WHERE hidden = key),"
    "  present = key NOT IN (SELECT hidden FROM pairs)"
    "    AND EXISTS (SELECT 1 FROM files WHERE run = key AND missing_since IS NULL)"
    " WHERE (twin IS NOT NULL OR key IN (SELECT hidden FROM pairs))"
    "  AND twin IS NOT (SELECT shown FROM pairs WHERE hidden = key)",
    "");

  return rp_library_finish (library, error);
}
