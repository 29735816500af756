#include "model/replay/rp-run.h"

#include <math.h>

#include "model/replay/rp-layout-private.h"
#include "util/rp-byte-reader.h"
#include "util/rp-byte-writer.h"
#include "util/rp-digest.h"
#include "util/rp-macros.h"

/* Tags and notes hang on ids: what an id covers never changes without a new version here and a
 * migration of the user's data. */
#define ID_VERSION "reprise-run-1"

RpRun *
rp_run_new (void)
{
  RpRun *self = g_atomic_rc_box_new0 (RpRun);

  self->format_version = RP_FORMAT_VERSION;
  for (RpSection section = 0; section < RP_FIRST_OPTIONAL_SECTION; section++)
    rp_run_add_section (self, section);

  for (guint i = 0; i < rp_n_field_layouts; i++)
    if (rp_field_layouts[i].size == 0)
      G_STRUCT_MEMBER (char *, self, rp_field_layouts[i].offset) = g_strdup ("");

  self->meta.end_time = g_strdup ("");
  self->meta.start_time = RP_TIME_UNKNOWN;
  self->meta.audio_start = -(double) NAN; /* the sign that .NET gives its NaN */
  self->meta.speed_trial = 1;
  self->meta.editor_speed = 1;

  return self;
}

static void
run_clear (RpRun *self)
{
  for (guint i = 0; i < rp_n_field_layouts; i++)
    if (rp_field_layouts[i].size == 0)
      g_free (G_STRUCT_MEMBER (char *, self, rp_field_layouts[i].offset));

  g_free (self->meta.end_time);
  g_free (self->keys);
  g_free (self->hits);
  g_free (self->cursor);
  g_free (self->import.hits);
  g_free (self->import.other_fields);
  g_free (self->import.key_floors);
  g_free (self->import.hit_times);
  g_clear_pointer (&self->audio.data, g_bytes_unref);
  g_clear_pointer (&self->tail, g_bytes_unref);
  g_clear_pointer (&self->floor_table, g_bytes_unref);
  g_clear_pointer (&self->odd_strings, g_hash_table_unref);
}

RP_DEFINE_REF_COUNTING (RpRun, rp_run, run_clear)

void
rp_run_add_section (RpRun *self, RpSection section)
{
  self->sections[section].present = TRUE;
  self->sections[section].version = rp_section_layouts[section].newest_version;
}

void
rp_run_set_string (char **field, const char *text)
{
  char *copy = g_utf8_make_valid (text, -1);

  g_free (*field);
  *field = copy;
}

char *
rp_run_dup_edit_line (const RpRun *self)
{
  g_auto (GStrv) lines = g_strsplit (self->meta.loaded_mods, "\n", -1);

  for (guint i = 0; lines[i] != NULL; i++)
    if (g_str_has_prefix (lines[i], RP_EDIT_LINE_PREFIX))
      return g_strdup (lines[i]);

  return NULL;
}

/* Records are hashed by value, not as stored, because the mod upgrades sections when it rewrites
 * a file. */
char *
rp_run_dup_id (const RpRun *self)
{
  g_autoptr (GString) text =
    g_string_sized_new (256 + (gsize) self->n_keys * 11 + (gsize) self->n_hits * 45);
  g_autofree char *edit_line = rp_run_dup_edit_line (self);

  rp_byte_writer_append (text, ID_VERSION, sizeof ID_VERSION);
  rp_byte_writer_write (text, self->meta.start_time);

  rp_byte_writer_write (text, self->n_keys);
  for (guint i = 0; i < self->n_keys; i++)
    {
      rp_byte_writer_write (text, self->keys[i].song_time);
      rp_byte_writer_write (text, self->keys[i].code);
      rp_byte_writer_u8 (text, self->keys[i].pressed != 0);
    }

  rp_byte_writer_write (text, self->n_hits);
  for (guint i = 0; i < self->n_hits; i++)
    {
      const RpHit *hit = &self->hits[i];

      rp_byte_writer_write (text, hit->floor);
      rp_byte_writer_write (text, hit->error);
      rp_byte_writer_write (text, hit->overload);
      rp_byte_writer_write (text, hit->angle);
      rp_byte_writer_write (text, hit->target_angle);
      rp_byte_writer_write (text, hit->free_roam_section);
      rp_byte_writer_u8 (text, (hit->no_fail_miss ? 1 : 0) | (hit->is_auto ? 2 : 0)
                                 | (hit->next_floor_auto ? 4 : 0) | (hit->midspin ? 8 : 0)
                                 | (hit->autoplay ? 16 : 0) | (hit->has_tick ? 32 : 0));
      if (hit->has_tick)
        rp_byte_writer_write (text, hit->tick);
    }

  if (edit_line != NULL)
    g_string_append (text, edit_line);
  rp_byte_writer_bytes (text, self->floor_table);

  return rp_digest_hex (text->str, text->len);
}

gboolean
rp_run_is_in_editor (const RpRun *self)
{
  return g_str_equal (self->meta.scene_name, "scnEditor");
}

double
rp_run_get_speed_trial (const RpRun *self)
{
  /* The game applies the factor whatever the flag says. Without the flag, 0 means none. */
  gboolean is_set = self->meta.uses_speed_trial || self->meta.speed_trial > 0;

  return is_set && !rp_run_is_in_editor (self) ? self->meta.speed_trial : 1;
}

double
rp_run_get_rate (const RpRun *self)
{
  /* Unconfirmed: official levels store pitch 0, taken as 100. */
  double rate = self->meta.pitch == 0 ? 1 : self->meta.pitch / 100.0;

  if (rp_run_is_in_editor (self) && self->meta.uses_editor_speed)
    rate *= self->meta.editor_speed;
  rate *= rp_run_get_speed_trial (self);

  return rate > 0 && isfinite (rate) ? rate : NAN;
}

gboolean
rp_run_lacks_pitch (const RpRun *self)
{
  if (!rp_run_has_angles (self))
    return self->import.lacks_rate;

  return self->import.origin != RP_ORIGIN_NATIVE && !self->meta.is_official
         && self->meta.pitch == 0;
}

gboolean
rp_run_is_autoplay (const RpRun *self)
{
  /* The flags are also set on a chart's own auto floors, and on the step off the last one. */
  for (guint i = 0; i < self->n_hits; i++)
    {
      const RpHit *hit = &self->hits[i];

      if (hit->is_auto && hit->autoplay && !hit->midspin && !hit->next_floor_auto
          && (i == 0 || !hit[-1].next_floor_auto))
        return TRUE;
    }

  return FALSE;
}

gboolean
rp_run_knows_end (const RpRun *self)
{
  return self->meta.total_floor_count > 0 || self->n_hits == 0;
}

gint32
rp_run_get_end_floor (const RpRun *self)
{
  if (!rp_run_knows_end (self))
    return CLAMP (self->hits[self->n_hits - 1].floor, 0, G_MAXINT32 - 2) + 1;

  return MAX (self->meta.total_floor_count, 1) - 1;
}

guint
rp_run_find_hit (const RpRun *self, guint from, gint32 floor)
{
  while (from < self->n_hits && self->hits[from].floor < floor)
    from++;

  return from;
}

/* The layout of ChkCount is unconfirmed, so it stays in the tail and is only peeked at. */
gint32
rp_run_get_checkpoints_used (const RpRun *self)
{
  RpByteReader reader;
  gint32 version, count;

  if (!rp_bytes_start_with (self->tail, "ChkCount"))
    return -1;

  reader = rp_byte_reader_for_bytes (self->tail);
  rp_byte_reader_take (&reader, RP_MAGIC_SIZE);
  version = rp_byte_reader_i32 (&reader);
  count = rp_byte_reader_i32 (&reader);

  return version == 1 && count >= 0 && !reader.overrun ? count : -1;
}

void
rp_run_set_checkpoints_used (RpRun *self, gint32 count)
{
  GString *section = g_string_new ("ChkCount");

  rp_byte_writer_i32 (section, 1);
  rp_byte_writer_i32 (section, count);
  g_clear_pointer (&self->tail, g_bytes_unref);
  self->tail = g_string_free_to_bytes (section);
}

/* The mod's file names start with yyyyMMddHHmmss, in the player's local time. */
static GDateTime *
parse_file_name_date (const char *name)
{
  g_autoptr (GTimeZone) local = g_time_zone_new_local ();
  g_autofree char *iso = NULL;

  if (strspn (name, "0123456789") != 14)
    return NULL;

  iso = g_strdup_printf ("%.8sT%.6s", name, name + 8);
  return g_date_time_new_from_iso8601 (iso, local);
}

gint64
rp_run_get_date (const RpRun *self)
{
  g_autoptr (GDateTime) date = NULL;

  if (self->meta.start_time != RP_TIME_UNKNOWN)
    return self->meta.start_time / 1000;

  date = g_date_time_new_from_iso8601 (self->meta.end_time, NULL);
  if (date == NULL)
    date = parse_file_name_date (self->meta.file_name);

  return date != NULL ? g_date_time_to_unix (date) : RP_TIME_UNKNOWN;
}

double
rp_run_get_audio_start (const RpRun *self)
{
  gboolean zero_is_none = self->sections[RP_SECTION_METADATA].version < 3;

  return zero_is_none && self->meta.audio_start == 0 ? NAN : self->meta.audio_start;
}

void
rp_run_set_audio_start (RpRun *self, double start)
{
  if (self->sections[RP_SECTION_METADATA].version >= 3)
    self->meta.audio_start = isnan (start) ? -(double) NAN : start;
  else
    self->meta.audio_start = isnan (start) ? 0 : start == 0 ? DBL_MIN : start;
}

double
rp_run_get_duration (const RpRun *self)
{
  double duration = NAN;

  for (guint i = 0; i < self->n_keys; i++)
    duration = fmax (duration, self->keys[i].song_time);

  return duration;
}

int
rp_hit_get_direction (const RpHit *hit)
{
  double raw = hit->angle - hit->target_angle;

  if (!(fabs (raw) > 1e-6 && fabs (hit->error) > 1e-6))
    return 0;

  return (raw > 0) == (hit->error > 0) ? 1 : -1;
}

int
rp_key_event_compare (gconstpointer a, gconstpointer b)
{
  double first = ((const RpKeyEvent *) a)->song_time, second = ((const RpKeyEvent *) b)->song_time;

  return (first > second) - (first < second);
}
