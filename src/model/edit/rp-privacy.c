#include "model/edit/rp-privacy.h"

#include <glib/gi18n.h>
#include <math.h>

#include "model/analysis/rp-describe.h"
#include "model/analysis/rp-presses.h"
#include "model/edit/rp-edit-private.h"
#include "model/replay/rp-edit-mark.h"
#include "util/rp-byte-reader.h"

#define CHECKPOINT_MAGIC "ChkCount"
#define CHECKPOINT_SIZE 16

const char *const rp_personal_data_names[] = { "device", "path",  "mods",  "microphone", "cursor",
                                               "keys",   "times", "extra", NULL };

const char *
rp_personal_data_get_label (RpPersonalData what)
{
  const char *const labels[RP_N_PERSONAL_DATA] = {
    _ ("Device id"), _ ("Folders in the chart’s path"), _ ("Mod list"),     _ ("Microphone"),
    _ ("Cursor"),    _ ("Keys that hit nothing"),       _ ("Times of day"), _ ("Unknown data")
  };

  return labels[what];
}

/* A Workshop chart is in the same place for everyone, from Steam's folder down. */
static const char *
get_public_path (const RpMetadata *meta)
{
  g_autofree char *lower = g_strdelimit (g_ascii_strdown (meta->level_path, -1), "\\", '/');
  const char *kept = strstr (lower, "/steamapps/workshop/");

  if (kept == NULL && strrchr (lower, '/') != NULL)
    kept = strrchr (lower, '/') + 1;

  return meta->level_path + (kept != NULL ? kept - lower : 0);
}

static gsize
get_checkpoint_size (const RpRun *run)
{
  return rp_bytes_start_with (run->tail, CHECKPOINT_MAGIC)
             && g_bytes_get_size (run->tail) >= CHECKPOINT_SIZE
           ? CHECKPOINT_SIZE
           : 0;
}

static void
remove_idle_keys (RpEditing *self)
{
  g_autofree guint8 *is_played = rp_analysis_find_played_keys (self->before->analysis);

  if (self->before->analysis->chart == NULL && self->run->n_keys > 0)
    self->note = g_strdup (_ (
      "Without the chart’s timing, the presses that played are estimated. Some of them may be removed too."));

  rp_editing_keep_key_events (self, is_played);
}

static const char *
skip_stamp (const char *name)
{
  return strspn (name, "0123456789") == 14 ? name + 14 + (name[14] == '_') : name;
}

static gboolean
remove_times (RpEditing *self, GError **error)
{
  RpMetadata *meta = &self->run->meta;

  meta->start_time = RP_TIME_UNKNOWN;
  rp_run_set_string (&meta->end_time, "");
  rp_run_set_string (&meta->file_name, skip_stamp (meta->file_name));
  for (guint i = 0; i < self->run->n_hits; i++)
    self->run->hits[i].has_tick = FALSE;

  /* A sidecar's name has the time too. */
  if (!self->run->sections[RP_SECTION_AUDIO].present
      && !rp_editing_cut_audio (self, -INFINITY, INFINITY, error))
    return FALSE;

  rp_run_set_string (&meta->audio_file_name, skip_stamp (meta->audio_file_name));
  return TRUE;
}

static void
remove_extra (RpRun *run)
{
  gsize size = get_checkpoint_size (run);
  g_autoptr (GBytes) tail = g_steal_pointer (&run->tail);

  if (size > 0)
    run->tail = g_bytes_new_from_bytes (tail, 0, size);
}

gboolean
rp_edit_anonymize (RpEditing *self, GError **error)
{
  guint removed = ~(guint) self->edit->first;
  RpRun *run = self->run;

  /* A string with broken UTF-8 would otherwise be written as it was read. */
  g_clear_pointer (&run->odd_strings, g_hash_table_unref);

  if (removed & 1 << RP_PERSONAL_DATA_DEVICE)
    rp_run_set_string (&run->meta.device_id, "");
  if (removed & 1 << RP_PERSONAL_DATA_PATH)
    rp_run_set_string (&run->meta.level_path, get_public_path (&run->meta));
  if (removed & 1 << RP_PERSONAL_DATA_MODS)
    rp_run_set_string (&run->meta.loaded_mods, "");
  if (removed & 1 << RP_PERSONAL_DATA_MICROPHONE)
    rp_editing_drop_audio (self);
  if (removed & 1 << RP_PERSONAL_DATA_CURSOR)
    run->n_cursor = 0;
  if (removed & 1 << RP_PERSONAL_DATA_KEYS)
    remove_idle_keys (self);
  if (removed & 1 << RP_PERSONAL_DATA_EXTRA)
    remove_extra (run);

  return !(removed & 1 << RP_PERSONAL_DATA_TIMES) || remove_times (self, error);
}

static char *
describe_idle_keys (const RpAnalysis *analysis)
{
  g_autoptr (GArray) presses = rp_presses_collect (analysis->run);
  g_autofree guint8 *is_played = rp_analysis_find_played_keys (analysis);
  guint n_idle = 0;

  for (guint i = 0; i < presses->len; i++)
    n_idle += !is_played[g_array_index (presses, RpPress, i).down_event];

  return n_idle > 0 ? g_strdup_printf (ngettext ("%u press", "%u presses", n_idle), n_idle) : NULL;
}

static char *
describe_times (const RpRun *run)
{
  g_autofree char *date =
    rp_run_get_date (run) != RP_TIME_UNKNOWN ? rp_describe_date (rp_run_get_date (run)) : NULL;
  gboolean has_ticks = FALSE;

  for (guint i = 0; i < run->n_hits; i++)
    has_ticks |= run->hits[i].has_tick;

  if (!has_ticks)
    return g_steal_pointer (&date);

  return date != NULL ? g_strdup_printf (_ ("%s, and the clock at each hit"), date)
                      : g_strdup (_ ("The clock at each hit"));
}

static char *
describe_mods (const RpRun *run)
{
  RpRun copy = { .meta.loaded_mods = g_strdup (run->meta.loaded_mods) };

  rp_run_unmark (&copy);
  if (*copy.meta.loaded_mods == '\0')
    g_clear_pointer (&copy.meta.loaded_mods, g_free);
  return copy.meta.loaded_mods;
}

char *
rp_personal_data_describe (RpPersonalData what, const RpAnalysis *analysis)
{
  const RpRun *run = analysis->run;
  gsize extra = run->tail != NULL ? g_bytes_get_size (run->tail) - rp_run_get_marker_size (run) : 0;

  switch (what)
    {
    case RP_PERSONAL_DATA_DEVICE:
      return *run->meta.device_id != '\0' ? g_strdup (run->meta.device_id) : NULL;
    case RP_PERSONAL_DATA_PATH:
      return get_public_path (&run->meta) != run->meta.level_path ? g_strdup (run->meta.level_path)
                                                                  : NULL;
    case RP_PERSONAL_DATA_MODS:
      return describe_mods (run);
    case RP_PERSONAL_DATA_MICROPHONE:
      return run->sections[RP_SECTION_AUDIO].present ? g_strdup (_ ("A recording"))
             : *run->meta.audio_file_name != '\0'    ? g_strdup (run->meta.audio_file_name)
                                                     : NULL;
    case RP_PERSONAL_DATA_CURSOR:
      return run->n_cursor > 0 ? g_strdup_printf (
               ngettext ("%u position", "%u positions", run->n_cursor), run->n_cursor)
                               : NULL;
    case RP_PERSONAL_DATA_KEYS:
      return describe_idle_keys (analysis);
    case RP_PERSONAL_DATA_TIMES:
      return describe_times (run);
    default:
      return extra > get_checkpoint_size (run) ? g_format_size (extra - get_checkpoint_size (run))
                                               : NULL;
    }
}
