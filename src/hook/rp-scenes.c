#include "hook/rp-scenes.h"

#include "hook/rp-level.h"

static const RpMemberId player_settings[] = {
  RP_M_DIFFICULTY,  RP_M_MARGIN_LIMIT, RP_M_SPEED_TRIAL_MODE, RP_M_PRACTICE_MODE,
  RP_M_SPEED_TRIAL, RP_M_NEXT_SPEED,   RP_M_AUTOPLAY,         RP_M_USES_EDITOR_SPEED,
};

static double saved[RP_COUNT (player_settings)];

void
rp_scenes_save_settings (void)
{
  for (size_t i = 0; i < RP_COUNT (saved); i++)
    saved[i] = rp_get (player_settings[i], NULL);
}

/* The player is in the menu by now, so their next level starts from its first floor. */
void
rp_scenes_restore_settings (void)
{
  for (size_t i = 0; i < RP_COUNT (saved); i++)
    rp_set (player_settings[i], NULL, saved[i]);

  rp_set (RP_M_START_FLOOR, NULL, 0);
}

static void
load_scene (const char *name)
{
  int32_t wipe = 0;

  rp_enum_find (RP_M_LOAD_SCENE, "StartsFromRight", &wipe);
  rp_set_object (RP_M_SCENE_TO_LOAD, NULL, rp_string_new (name));
  rp_call (RP_M_LOAD_SCENE, rp_get_object (RP_M_LOADER, NULL),
           (void *[]){ &wipe, rp_string_new (name) });
}

static void
set_enum (RpMemberId id, const char *name)
{
  int32_t value;

  if (rp_enum_find (id, name, &value))
    rp_set (id, NULL, value);
}

void
rp_scenes_open (const RpOpenRequest *request)
{
  uint8_t is_trial = request->scene != RP_SCENE_EDITOR && request->speed != 1;
  char path[RP_PATH_SIZE];

  rp_hook_get_path (path, sizeof path, RP_STAGE_FOLDER, request->level);
  rp_hook_own_calls++;

  if (request->scene == RP_SCENE_OFFICIAL)
    rp_call (RP_M_ENTER_LEVEL, rp_level_get_controller (),
             (void *[]){ rp_string_new (request->level), &is_trial });
  else
    {
      rp_set_object (RP_M_INTERNAL_NAME, NULL, NULL);
      rp_set (RP_M_FROM_BUNDLE, NULL, false);
      rp_set (RP_M_CUSTOM_INDEX, NULL, 0);
      rp_set_object (RP_M_CUSTOM_PATHS, NULL, rp_string_array_new (path));
      if (request->scene == RP_SCENE_EDITOR)
        rp_set_object (RP_M_EDITOR_LEVEL, NULL, rp_string_new (path));
      load_scene (request->scene == RP_SCENE_EDITOR ? "scnEditor" : "scnGame");
    }

  rp_hook_own_calls--;

  /* Afterwards, since entering a level resets them. */
  rp_set (RP_M_START_FLOOR, NULL, request->start_floor);
  rp_set (RP_M_PRACTICE_MODE, NULL, false);
  rp_set (RP_M_SPEED_TRIAL_MODE, NULL, is_trial);
  rp_set (RP_M_SPEED_TRIAL, NULL, is_trial ? request->speed : 1);
  rp_set (RP_M_NEXT_SPEED, NULL, is_trial ? request->speed : 1);
}

bool
rp_scenes_is_loaded (const RpOpenRequest *request)
{
  void *editor = rp_get_object (RP_M_EDITOR, NULL);

  if (request->scene == RP_SCENE_EDITOR)
    return editor != NULL && !rp_get (RP_M_EDITOR_LOADING, editor);

  return !rp_get (RP_M_GAME_LOADING, rp_get_object (RP_M_GAME_SCENE, NULL))
         && rp_get (RP_M_PROMPT_COUNT, rp_level_get_controller ()) > 0;
}

void
rp_scenes_apply (const RpOpenRequest *request)
{
  set_enum (RP_M_DIFFICULTY, request->judge_mode);
  set_enum (RP_M_MARGIN_LIMIT, request->margin_limit);
  rp_set (RP_M_AUTOPLAY, NULL, false);
  rp_set (RP_M_NO_FAIL, rp_level_get_controller (), true);
}

void
rp_scenes_play_in_editor (const RpOpenRequest *request)
{
  void *editor = rp_get_object (RP_M_EDITOR, NULL);
  uint8_t move_camera = true;
  size_t n_floors;
  void *const *floors =
    rp_get_items (rp_get_object (RP_M_FLOORS, rp_get_object (RP_M_LEVEL_MAKER, NULL)), &n_floors);

  if ((size_t) request->start_floor < n_floors)
    rp_call (RP_M_EDITOR_SELECT, editor, (void *[]){ floors[request->start_floor], &move_camera });

  rp_set (RP_M_EDITOR_SPEED, editor, request->speed);
  rp_set (RP_M_USES_EDITOR_SPEED, NULL, request->speed != 1);
  rp_call (RP_M_EDITOR_PLAY, editor, NULL);
}

void
rp_scenes_open_menu (void)
{
  load_scene ("scnLevelSelect");
}
