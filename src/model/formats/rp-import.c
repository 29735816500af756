#include "model/formats/rp-import.h"

#include <glib/gi18n.h>

#include "model/replay/rp-replay-error.h"

#define LINE_START "[io.github.reprise.Reprise.convert] Converted with Reprise from "

static const char *const names[] = { NULL, "Spectre", "Creplay", "YCH" };

gboolean
rp_run_check_convertible (const RpRun *self, GError **error)
{
  const RpMetadata *meta = &self->meta;
  const struct
  {
    gboolean is_missing;
    const char *name;
  } needs[] = {
    { !rp_run_has_angles (self), _ ("the planets’ angles") },
    { !meta->is_official && meta->legacy_hashes.floor == 0, _ ("the chart’s hash") },
    { !meta->is_official && (meta->bpm == 0 || meta->pitch == 0), _ ("the BPM and pitch") },
    { !rp_run_knows_end (self), _ ("the floor that was reached") },
    { self->n_hits == 0, _ ("the hits") },
  };
  g_autoptr (GString) missing = g_string_new (NULL);

  for (guint i = 0; self->import.origin != RP_ORIGIN_NATIVE && i < G_N_ELEMENTS (needs); i++)
    if (needs[i].is_missing)
      g_string_append_printf (missing, "%s%s", missing->len > 0 ? ", " : "", needs[i].name);

  if (missing->len > 0)
    g_set_error (error, RP_REPLAY_ERROR, RP_REPLAY_ERROR_NOT_A_REPLAY,
                 _ ("This %s replay lacks what a playback needs: %s"), names[self->import.origin],
                 missing->str);
  return missing->len == 0;
}

void
rp_run_mark_converted (RpRun *self, RpOrigin origin)
{
  g_autofree char *mods = g_steal_pointer (&self->meta.loaded_mods);

  self->meta.loaded_mods =
    g_strconcat (mods, *mods != '\0' ? "\n" : "", LINE_START, names[origin], NULL);
}

const char *
rp_run_get_source_mod (const RpRun *self)
{
  const char *line = strstr (self->meta.loaded_mods, LINE_START);

  for (guint i = 1; line != NULL && i < G_N_ELEMENTS (names); i++)
    if (g_str_has_prefix (line + strlen (LINE_START), names[i]))
      return names[i];

  return names[self->import.origin];
}
