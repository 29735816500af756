#include "model/chart/rp-chart-private.h"

#include <glib/gi18n.h>
#include <math.h>

#include "model/chart/rp-zipped-level.h"
#include "util/rp-file.h"
#include "util/rp-macros.h"

RpChart *
rp_chart_alloc (void)
{
  RpChart *self = g_atomic_rc_box_new0 (RpChart);

  self->certain_hashes = RP_HASH_FLOOR | RP_HASH_SPEED | RP_HASH_TIME;
  return self;
}

static void
chart_clear (RpChart *self)
{
  g_free (self->id);
  g_free (self->song);
  g_free (self->artist);
  g_free (self->author);
  g_free (self->song_file_name);
  g_free (self->floors);
}

RpChart *
rp_chart_copy (const RpChart *self)
{
  RpChart *copy = g_atomic_rc_box_new (RpChart);

  *copy = *self;
  copy->id = g_strdup (self->id);
  copy->song = g_strdup (self->song);
  copy->artist = g_strdup (self->artist);
  copy->author = g_strdup (self->author);
  copy->song_file_name = g_strdup (self->song_file_name);
  copy->floors = g_memdup2 (self->floors, sizeof (RpFloor) * self->n_floors);
  return copy;
}

RP_DEFINE_REF_COUNTING (RpChart, rp_chart, chart_clear)

RpChart *
rp_chart_parse (GBytes *text, GError **error)
{
  g_autoptr (RpChart) self = rp_chart_alloc ();
  g_auto (RpChartSource) source = { 0 };
  g_autofree float *speeds = NULL;

  if (!rp_chart_source_read (&source, self, text, error))
    return NULL;

  self->n_floors = source.angles->len + 1;
  self->floors = g_new0 (RpFloor, self->n_floors);
  speeds = g_new0 (float, self->n_floors);

  rp_chart_time_floors (self, &source, speeds);
  rp_chart_place_floors (self, &source);
  rp_chart_compute_hashes (self, &source, speeds);

  return g_steal_pointer (&self);
}

GBytes *
rp_chart_read_text (const char *path, GError **error)
{
  g_autofree char *zip_path = rp_zipped_level_dup_zip_path (path);
  g_autoptr (RpZippedLevel) level = NULL;

  if (zip_path == NULL)
    return rp_file_read (path, RP_CHART_MAX_SIZE, error);

  level = rp_zipped_level_open (path, error);
  return level != NULL ? rp_zipped_level_read_chart (level, path, error) : NULL;
}

char *
rp_chart_dup_file_path (const char *path)
{
  char *zip_path = rp_zipped_level_dup_zip_path (path);

  return zip_path != NULL ? zip_path : g_strdup (path);
}

char *
rp_chart_resolve_path (const char *path)
{
  g_autofree char *zip_path = rp_zipped_level_dup_zip_path (path);
  g_autoptr (RpZippedLevel) level = zip_path != NULL ? rp_zipped_level_open (path, NULL) : NULL;

  return level != NULL ? rp_zipped_level_dup_chart_path (level, path) : rp_file_resolve (path);
}

RpChart *
rp_chart_load (const char *path, GError **error)
{
  g_autoptr (GBytes) text = rp_chart_read_text (path, error);

  return text != NULL ? rp_chart_parse (text, error) : NULL;
}

const char *
rp_chart_explain_text (const RpChart *self)
{
  return self->is_garbled ? _ (
           "The chart’s text is not UTF-8, so its titles are garbled and its song may not be found.")
                          : NULL;
}

gboolean
rp_chart_has_extension (const char *path)
{
  return rp_file_has_extension (path, ".adofai");
}

double
rp_chart_get_time (const RpChart *self, guint floor)
{
  g_return_val_if_fail (floor < self->n_floors, NAN);

  return floor == 0 || !rp_floor_is_reached (&self->floors[floor])
           ? NAN
           : self->floors[floor].entry_time - self->clock_lead;
}

gboolean
rp_chart_plays_alike (const RpChart *self, const RpChart *other)
{
  const guint32 rules = RP_FLOOR_COUNTER_CLOCKWISE | RP_FLOOR_MIDSPIN | RP_FLOOR_AUTO
                        | RP_FLOOR_HOLD | RP_FLOOR_FREE_ROAM | RP_FLOOR_THREE_PLANETS;

  if (self == other)
    return TRUE;
  if (self->n_floors != other->n_floors || self->pitch != other->pitch)
    return FALSE;

  for (guint i = 0; i < self->n_floors; i++)
    {
      const RpFloor *own = &self->floors[i], *rival = &other->floors[i];

      if ((float) own->bpm != (float) rival->bpm || own->margin_scale != rival->margin_scale
          || fabs (own->entry_time - rival->entry_time) > 1e-6
          || fabs (remainder (own->direction - rival->direction, 360)) > 1e-3
          || ((own->flags ^ rival->flags) & rules))
        return FALSE;
    }

  return TRUE;
}
