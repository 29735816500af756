#include "model/strip/rp-practice.h"

#include <gio/gio.h>
#include <glib/gi18n.h>

#include "util/rp-error.h"
#include "util/rp-macros.h"
#include "util/rp-text.h"

RpPractice *
rp_practice_new (const RpPractice *wanted)
{
  RpPractice *self = g_atomic_rc_box_new (RpPractice);

  *self = *wanted;
  self->chart_path = !rp_text_is_empty (wanted->chart_path)
                       ? g_canonicalize_filename (wanted->chart_path, NULL)
                       : NULL;
  self->official_id =
    !rp_text_is_empty (wanted->official_id) ? g_strdup (wanted->official_id) : NULL;
  return self;
}

static void
practice_clear (RpPractice *self)
{
  g_free ((char *) self->chart_path);
  g_free ((char *) self->official_id);
}

RP_DEFINE_REF_COUNTING (RpPractice, rp_practice, practice_clear)

gboolean
rp_practice_check (const RpPractice *self, const RpChart *chart, GError **error)
{
  if (self->n_floors != 0 && self->n_floors != chart->n_floors)
    return rp_fail (error, RP_CHART_ERROR, RP_CHART_ERROR_MISFIT,
                    _ ("The level has gained or lost floors, so this passage may have moved"));
  if (self->first_floor >= self->last_floor || self->last_floor >= chart->n_floors)
    return rp_fail (error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
                    _ ("The level has only the floors 0..%u"), chart->n_floors - 1);
  if (!rp_floor_is_reached (&chart->floors[self->last_floor]))
    return rp_fail (error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
                    _ ("Floor %u is never reached, because the speed falls to zero before it"),
                    self->last_floor);

  return TRUE;
}
