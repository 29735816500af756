#include "hook/level/rp-level.h"

#include <string.h>

#include "hook/mono/rp-patcher.h"

RpHitObjects
rp_level_get_hit_objects (void)
{
  void *controller = rp_level_get_controller ();
  void *player = rp_member_get_object (RP_M_PLAYER, controller);

  return (RpHitObjects){ controller, player, rp_member_get_object (RP_M_PLANET, controller),
                         rp_member_get_object (RP_M_FLOOR, controller),
                         rp_member_get (RP_M_CLOCKWISE, rp_member_get_object (RP_M_SYSTEM, player))
                           ? 1
                           : -1 };
}

void *
rp_level_get_floor (int32_t number)
{
  size_t n_floors;
  void *const *floors = rp_collection_get_items (
    rp_member_get_object (RP_M_FLOORS, rp_member_get_object (RP_M_LEVEL_MAKER, NULL)), &n_floors);

  return (size_t) number < n_floors ? floors[number] : NULL;
}

int32_t
rp_level_number_verdict (unsigned verdict)
{
  static const char *const names[RP_N_VERDICTS] = { RP_VERDICT_NAMES };
  static int32_t numbers[RP_N_VERDICTS];
  static bool has_numbers;

  for (unsigned i = 0; !has_numbers && i < RP_N_VERDICTS; i++)
    if (!rp_enum_find (RP_M_ADD_HIT, names[i], &numbers[i]))
      numbers[i] = -1;

  has_numbers = true;
  return verdict < RP_N_VERDICTS ? numbers[verdict] : -1;
}

RpGameTotals
rp_level_get_totals (void)
{
  void *controller = rp_level_get_controller ();
  RpGameTotals totals = {
    .floor =
      (int32_t) rp_member_get (RP_M_FLOOR_NUMBER, rp_member_get_object (RP_M_FLOOR, controller)),
    .maximum_used_keys = (int32_t) rp_member_get (RP_M_USED_KEYS, controller),
    .checkpoints_used = rp_member_has (RP_M_CHECKPOINTS_USED)
                          ? (int32_t) rp_member_get (RP_M_CHECKPOINTS_USED, controller)
                          : -1,
  };
  size_t n_counts;
  const int32_t *counts = rp_collection_get_items (
    rp_member_get_object (
      RP_M_COUNTS,
      rp_member_get_object (RP_M_TRACKER, rp_member_get_object (RP_M_PLAYER, controller))),
    &n_counts);

  for (unsigned i = 0; i < RP_N_VERDICTS; i++)
    {
      size_t number = rp_level_number_verdict (i);

      totals.counts[i] = number < n_counts ? counts[number] : 0;
    }

  return totals;
}

RpStanding
rp_level_get_standing (void)
{
  void *controller = rp_level_get_controller ();

  return (RpStanding){ rp_member_get_object (RP_M_FLOOR, controller),
                       (int32_t) rp_member_get (RP_M_TAPS_MADE,
                                                rp_member_get_object (RP_M_PLAYER, controller)),
                       rp_level_get_totals () };
}

bool
rp_standing_equal (const RpStanding *a, const RpStanding *b)
{
  return a->floor == b->floor && a->taps == b->taps
         && memcmp (a->totals.counts, b->totals.counts, sizeof a->totals.counts) == 0;
}

RpGameHit
rp_level_describe_hit (const RpHitObjects *at, bool is_auto)
{
  double angle = rp_member_get (RP_M_ANGLE, at->planet),
         target = rp_member_get (RP_M_TARGET_ANGLE, at->planet);

  return (RpGameHit){
    .angle = angle,
    .target_angle = target,
    .error = (float) (angle - target) * (float) at->direction,
    .overload =
      (float) rp_member_get (RP_M_OVERLOAD, rp_member_get_object (RP_M_FAIL_BAR, at->player)),
    .floor = (int32_t) rp_member_get (RP_M_FLOOR_NUMBER, at->floor),
    .free_roam_section = (int32_t) rp_member_get (RP_M_FREE_ROAM_SECTION, at->controller),
    .flags = (rp_member_get (RP_M_NO_FAIL_MARGIN, at->controller) ? RP_GAME_HIT_NO_FAIL_MISS : 0)
             | (is_auto ? RP_GAME_HIT_AUTO : 0)
             | (rp_member_get (RP_M_FLOOR_AUTO, rp_member_get_object (RP_M_NEXT_FLOOR, at->floor))
                  ? RP_GAME_HIT_NEXT_FLOOR_AUTO
                  : 0)
             | (rp_member_get (RP_M_MIDSPIN_MARGIN, at->player) ? RP_GAME_HIT_MIDSPIN : 0)
             | (rp_member_get (RP_M_AUTOPLAY, NULL) ? RP_GAME_HIT_AUTOPLAY : 0),
  };
}

static RpGameFloor
describe_floor (void *floor)
{
  return (RpGameFloor){
    .entry_time = rp_member_get (RP_M_ENTRY_TIME, floor),
    .exit_angle = rp_member_get (RP_M_EXIT_ANGLE, floor),
    .speed = (float) rp_member_get (RP_M_FLOOR_SPEED, floor),
    .margin_scale = (float) rp_member_get (RP_M_MARGIN_SCALE, floor),
    .extra_beats = (float) rp_member_get (RP_M_EXTRA_BEATS, floor),
    .hold_length = (int32_t) rp_member_get (RP_M_HOLD_LENGTH, floor),
    .taps = rp_member_has (RP_M_TAPS) ? (int32_t) rp_member_get (RP_M_TAPS, floor) : 1,
    .planets = (int32_t) rp_member_get (RP_M_PLANETS, floor),
    .free_roam_region = (int32_t) rp_member_get (RP_M_FREE_ROAM_REGION, floor),
    .early_end_beats = (int32_t) rp_member_get (RP_M_EARLY_END_BEATS, floor),
    .countdown_ticks = (int32_t) rp_member_get (RP_M_FLOOR_TICKS, floor),
    .flags =
      (rp_member_get (RP_M_FLOOR_COUNTER_CLOCKWISE, floor) ? RP_GAME_FLOOR_COUNTER_CLOCKWISE : 0)
      | (rp_member_get (RP_M_FLOOR_MIDSPIN, floor) ? RP_GAME_FLOOR_MIDSPIN : 0)
      | (rp_member_get (RP_M_FLOOR_AUTO, floor) ? RP_GAME_FLOOR_AUTO : 0)
      | (rp_member_get (RP_M_FREE_ROAM, floor) ? RP_GAME_FLOOR_FREE_ROAM : 0),
  };
}

static void
describe_settings (RpLevelInfo *info)
{
  void *controller = rp_level_get_controller ();
  void *editor = rp_member_get_object (RP_M_EDITOR, NULL);
  int32_t x_perfect;

  info->start_time = rp_system_wall_time () / 1000;
  info->build = rp_patcher_get_build ();
  info->start_floor =
    (int32_t) rp_member_get (RP_M_FLOOR_NUMBER, rp_member_get_object (RP_M_FLOOR, controller));
  info->bpm = rp_member_get (RP_M_BPM, rp_member_get_object (RP_M_CONDUCTOR, NULL));
  info->speed_trial = rp_member_get (RP_M_SPEED_TRIAL, NULL);
  info->editor_speed = editor != NULL ? rp_member_get (RP_M_EDITOR_SPEED, editor) : 1;
  info->audio_buffer_size = (int32_t) rp_member_get (RP_M_AUDIO_BUFFER, NULL);
  info->flags =
    (rp_member_get (RP_M_IS_OFFICIAL, NULL) ? RP_LEVEL_OFFICIAL : 0)
    | (rp_member_get (RP_M_SPEED_TRIAL_MODE, NULL) || rp_member_get (RP_M_PRACTICE_MODE, NULL)
         ? RP_LEVEL_SPEED_TRIAL
         : 0)
    | (rp_enum_find (RP_M_ADD_HIT, "XPerfect", &x_perfect) ? RP_LEVEL_HAS_X_PERFECT : 0)
    | (rp_member_get (RP_M_USES_EDITOR_SPEED, NULL) ? RP_LEVEL_EDITOR_SPEED : 0)
    | (rp_member_get (RP_M_NO_FAIL, controller) ? RP_LEVEL_NO_FAIL : 0);

  rp_member_get_text (RP_M_SCENE_NAME, NULL, info->scene, sizeof info->scene);
  rp_member_get_text (RP_M_INTERNAL_NAME, NULL, info->internal_name, sizeof info->internal_name);
  rp_member_get_enum_name (RP_M_DIFFICULTY, NULL, info->judge_mode, sizeof info->judge_mode);
  rp_member_get_enum_name (RP_M_MARGIN_LIMIT, NULL, info->margin_limit, sizeof info->margin_limit);
  rp_member_get_enum_name (RP_M_HOLD_BEHAVIOR, NULL, info->hold_behavior,
                           sizeof info->hold_behavior);
}

static const char *source_path;

void
rp_level_set_source_path (const char *path)
{
  source_path = path;
}

static void
describe_chart (RpLevelInfo *info, RpBuffer *out)
{
  void *scene = rp_member_get_object (RP_M_GAME_SCENE, NULL);
  void *data = rp_member_get_object (RP_M_LEVEL_DATA, scene);
  size_t before = out->size, n_angles;

  info->bpm = rp_member_get (RP_M_LEVEL_BPM, data);
  info->pitch = (int32_t) rp_member_get (RP_M_LEVEL_PITCH, data);
  rp_member_get_text (RP_M_LEVEL_SONG, data, info->song, sizeof info->song);
  rp_member_get_text (RP_M_LEVEL_ARTIST, data, info->artist, sizeof info->artist);
  if (source_path != NULL)
    snprintf (info->path, sizeof info->path, "%s", source_path);
  else
    rp_member_get_text (RP_M_LEVEL_PATH, scene, info->path, sizeof info->path);

  if (rp_member_get (RP_M_HAS_SPRITE_TILES, data))
    {
      rp_string_append_to (rp_member_get_object (RP_M_PATH_DATA, data), out);
      info->path_data_size = out->size - before;
    }
  else
    {
      const float *angles =
        rp_collection_get_items (rp_member_get_object (RP_M_ANGLE_DATA, data), &n_angles);

      rp_buffer_append (out, angles, n_angles * sizeof *angles);
      info->n_angles = n_angles;
    }
}

void
rp_level_describe (RpBuffer *out)
{
  RpLevelInfo info = { 0 };
  size_t n_floors;
  void *const *floors = rp_collection_get_items (
    rp_member_get_object (RP_M_FLOORS, rp_member_get_object (RP_M_LEVEL_MAKER, NULL)), &n_floors);

  rp_buffer_append (out, NULL, sizeof info);
  for (info.n_floors = 0; info.n_floors < n_floors; info.n_floors++)
    {
      RpGameFloor floor = describe_floor (floors[info.n_floors]);

      rp_buffer_append (out, &floor, sizeof floor);
    }

  describe_settings (&info);
  if (!(info.flags & RP_LEVEL_OFFICIAL))
    describe_chart (&info, out);

  if (!out->failed)
    memcpy (out->data, &info, sizeof info);
}
