#include "model/formats/rp-import.h"

#include <glib/gi18n.h>

#include "model/replay/rp-replay-error.h"
#include "util/rp-file.h"

#define LINE_START "[io.github.reprise.Reprise.convert] Converted with Reprise from "

static const struct
{
  const char *mod;
  const char *suffixes[4];
  RpFileLayer layer;
  gboolean (*detect) (GBytes *bytes); /* NULL for SpectreReplay's layout, or a database */
  RpDecoder decode;
} formats[RP_N_ORIGINS] = {
  [RP_ORIGIN_NATIVE] = { .suffixes = { "sprp", "psprp" } },
  [RP_ORIGIN_SPECTRE] = { .mod = "Spectre" },
  [RP_ORIGIN_CREPLAY] = { "Creplay",
                          { "crpl", "crpl2", "pcrpl2" },
                          RP_LAYER_FILE,
                          rp_creplay_detect,
                          rp_creplay_decode },
  [RP_ORIGIN_YCH] = { "YCH",
                      { "ychreplaygz", "ychreplay.gz" },
                      RP_LAYER_PAYLOAD,
                      rp_ych_detect,
                      rp_ych_decode },
  [RP_ORIGIN_TUFREPLAY] = { .mod = "TUFReplay" },
};

RpDecoder
rp_import_find_decoder (GBytes *bytes, RpFileLayer layer)
{
  for (guint i = 0; i < RP_N_ORIGINS; i++)
    if (formats[i].detect != NULL && formats[i].layer == layer && formats[i].detect (bytes))
      return formats[i].decode;

  return NULL;
}

const char *
rp_replay_get_suffix (guint index)
{
  for (guint i = 0; i < RP_N_ORIGINS; i++)
    for (const char *const *suffix = formats[i].suffixes; *suffix != NULL; suffix++)
      if (index-- == 0)
        return *suffix;

  return NULL;
}

gboolean
rp_replay_has_extension (const char *path)
{
  gsize length = strlen (path);
  const char *suffix;

  for (guint i = 0; (suffix = rp_replay_get_suffix (i)) != NULL; i++)
    {
      const char *tail = path + length - MIN (strlen (suffix), length);

      if (tail > path && tail[-1] == '.' && g_ascii_strcasecmp (tail, suffix) == 0)
        return TRUE;
    }

  return FALSE;
}

gboolean
rp_replay_has_native_extension (const char *path)
{
  return rp_file_has_extension (path, ".sprp") || rp_file_has_extension (path, ".psprp");
}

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
                 _ ("This %s replay lacks what a playback needs: %s"),
                 formats[self->import.origin].mod, missing->str);
  return missing->len == 0;
}

void
rp_run_mark_converted (RpRun *self, RpOrigin origin)
{
  g_autofree char *mods = g_steal_pointer (&self->meta.loaded_mods);

  self->meta.loaded_mods =
    g_strconcat (mods, *mods != '\0' ? "\n" : "", LINE_START, formats[origin].mod, NULL);
}

const char *
rp_run_get_source_mod (const RpRun *self)
{
  const char *line = strstr (self->meta.loaded_mods, LINE_START);

  for (guint i = 1; line != NULL && i < RP_N_ORIGINS; i++)
    if (g_str_has_prefix (line + strlen (LINE_START), formats[i].mod))
      return formats[i].mod;

  return formats[self->import.origin].mod;
}
