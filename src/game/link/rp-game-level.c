#include "game/link/rp-game-level.h"

#include <glib/gi18n.h>
#include <math.h>

#include "game/link/rp-game-folder.h"
#include "library/core/rp-chart-finder.h"
#include "model/chart/rp-chart-private.h"
#include "util/rp-byte-reader.h"
#include "util/rp-text.h"

#define TERMINATE(text) ((text)[sizeof (text) - 1] = '\0')
#define U_TURN_TOLERANCE 0.001

static RpFloor
convert_floor (const RpGameFloor *from, double bpm)
{
  return (RpFloor){
    .entry_time = from->entry_time,
    .bpm = bpm * from->speed,
    .direction = (float) rp_degrees_wrap (90 - from->exit_angle * 180 / G_PI),
    .margin_scale = from->margin_scale,
    .hold_turns = MAX (from->hold_length, 0),
    .flags = (from->flags & RP_GAME_FLOOR_COUNTER_CLOCKWISE ? RP_FLOOR_COUNTER_CLOCKWISE : 0)
             | (from->flags & RP_GAME_FLOOR_MIDSPIN ? RP_FLOOR_MIDSPIN : 0)
             | (from->flags & RP_GAME_FLOOR_AUTO ? RP_FLOOR_AUTO : 0)
             | (from->flags & RP_GAME_FLOOR_FREE_ROAM ? RP_FLOOR_FREE_ROAM : 0)
             | (from->hold_length >= 0 ? RP_FLOOR_HOLD : 0)
             | (from->taps > 1 ? RP_FLOOR_MULTI_TAP : 0)
             | (from->extra_beats != 0 ? RP_FLOOR_PAUSE : 0)
             | (from->planets == 3 ? RP_FLOOR_THREE_PLANETS : 0),
  };
}

static void
read_floors (RpGameLevel *self, RpByteReader *reader, float *speeds)
{
  g_autoptr (GString) structure = g_string_new (NULL);
  RpFloor *floors = self->chart->floors = g_new (RpFloor, self->info.n_floors);

  self->chart->n_floors = self->info.n_floors;
  for (guint i = 0; i < self->info.n_floors; i++)
    {
      RpGameFloor floor = { 0 };

      rp_byte_reader_read (reader, floor);
      floors[i] = convert_floor (&floor, self->info.bpm);
      rp_floors_turn (floors, i, i > 0 ? floors[i - 1].direction + 180 : 180, floors[i].direction,
                      U_TURN_TOLERANCE);
      speeds[i] = floor.speed;
      g_string_append_printf (structure, "%d|%d|%d|%d|%d|%d|%d\n", floor.hold_length, floor.taps,
                              floor.planets, (floor.flags & RP_GAME_FLOOR_FREE_ROAM) != 0,
                              floor.free_roam_region, floor.early_end_beats, floor.countdown_ticks);
    }

  self->structure_hash = rp_chart_hash_text (structure->str);
}

static void
make_chart (RpGameLevel *self, RpByteReader *reader)
{
  const RpLevelInfo *info = &self->info;
  g_auto (RpChartSource) source = { .angles = g_array_new (FALSE, FALSE, sizeof (double)),
                                    .events = g_array_new (FALSE, FALSE, sizeof (RpEvent)) };
  g_autofree float *speeds = g_new (float, info->n_floors);
  RpChart *chart = self->chart = rp_chart_alloc ();

  read_floors (self, reader, speeds);
  for (guint i = 0; i < info->n_angles; i++)
    {
      float angle = 0;

      rp_byte_reader_read (reader, angle);
      g_array_append_vals (source.angles, &(double){ angle }, 1);
    }

  source.sprite_tiles = info->path_data_size > 0;
  source.path_data =
    source.sprite_tiles ? g_strndup ((const char *) reader->data, reader->remaining) : NULL;

  chart->bpm = info->bpm;
  chart->pitch = self->official_id != NULL ? 100 : info->pitch;
  chart->song = rp_text_strip_rich (self->official_id != NULL ? self->official_id : info->song);
  chart->artist = rp_text_strip_rich (info->artist);
  chart->author = g_strdup ("");
  chart->song_file_name = g_strdup ("");
  rp_chart_aim_floors (chart);
  rp_chart_place_floors (chart, &source);
  rp_chart_compute_hashes (chart, &source, speeds);

  if (self->official_id != NULL)
    {
      chart->floor_hash = (RpHashPair){ 0 };
      rp_flags_set (&chart->certain_hashes, RP_HASH_FLOOR, FALSE);
    }
}

static gboolean
has_sound_floors (const RpChart *chart)
{
  for (const RpFloor *floor = chart->floors; floor < chart->floors + chart->n_floors; floor++)
    if (!(floor->bpm > 0 && isfinite (floor->bpm) && isfinite (floor->entry_time)
          && isfinite (floor->margin_scale) && floor->direction >= 0 && floor->direction <= 360))
      return FALSE;

  return TRUE;
}

static RpGameLevel *
refuse (GError **error)
{
  g_set_error_literal (error, RP_GAME_ERROR, RP_GAME_ERROR_DAMAGED,
                       _ ("The game’s description of the level is incomplete"));
  return NULL;
}

RpGameLevel *
rp_game_level_parse (GBytes *payload, GError **error)
{
  RpByteReader reader = rp_byte_reader_for_bytes (payload);
  g_autoptr (RpGameLevel) self = g_new0 (RpGameLevel, 1);
  RpLevelInfo *info = &self->info;

  rp_byte_reader_read (&reader, *info);
  if (info->n_floors < 2
      || reader.remaining
           != info->n_floors * sizeof (RpGameFloor) + info->n_angles * sizeof (float)
                + info->path_data_size)
    return refuse (error);

  TERMINATE (info->scene);
  TERMINATE (info->internal_name);
  TERMINATE (info->judge_mode);
  TERMINATE (info->margin_limit);
  TERMINATE (info->hold_behavior);
  TERMINATE (info->song);
  TERMINATE (info->artist);
  TERMINATE (info->path);

  /* Some official levels are whole scenes, with no other name. */
  if (info->flags & RP_LEVEL_OFFICIAL)
    self->official_id =
      g_utf8_make_valid (info->internal_name[0] != '\0' ? info->internal_name : info->scene, -1);
  self->level_path = self->official_id != NULL
                       ? g_strconcat (RP_OFFICIAL_ARTIST " ", self->official_id, NULL)
                       : g_utf8_make_valid (info->path, -1);

  make_chart (self, &reader);
  return has_sound_floors (self->chart) ? g_steal_pointer (&self) : refuse (error);
}

void
rp_game_level_free (RpGameLevel *self)
{
  g_clear_pointer (&self->chart, rp_chart_unref);
  g_free (self->official_id);
  g_free (self->level_path);
  g_free (self);
}

/* A game may not state its build. */
RpEra
rp_game_level_get_era (const RpGameLevel *self)
{
  return self->info.flags & RP_LEVEL_HAS_X_PERFECT ? RP_ERA_NEW
                                                   : rp_era_for_build (self->info.build);
}

gboolean
rp_game_level_keep_floors (const RpGameLevel *self, GError **error)
{
  g_autoptr (RpLibrary) library = NULL;

  if (self->official_id == NULL)
    return TRUE;

  library = rp_library_open (RP_LIBRARY_PLAYER, error);
  return library != NULL
         && rp_library_keep_official_chart (library, self->level_path, self->chart, error);
}
