#include "hook/playback/rp-level-loader.h"

#include <string.h>

#include "hook/level/rp-level.h"

#define NAME_SIZE 256

typedef enum
{
  RULES = 1 << 0, /* only a playback changes these */
  SPEED = 1 << 1,
  PASSAGE = 1 << 2,
} SettingKinds;

static const struct
{
  RpMemberId id;
  SettingKinds kind;
} player_settings[] = {
  { RP_M_DIFFICULTY, RULES },        { RP_M_MARGIN_LIMIT, RULES },
  { RP_M_AUTOPLAY, RULES },          { RP_M_USES_EDITOR_SPEED, RULES },
  { RP_M_PRACTICE_MODE, RULES },     { RP_M_SPEED_TRIAL_MODE, SPEED },
  { RP_M_SPEED_TRIAL, SPEED },       { RP_M_NEXT_SPEED, SPEED },
  { RP_M_PRACTICE_LENGTH, PASSAGE },
};

static double saved[RP_COUNT (player_settings)];
static char level_scene[NAME_SIZE];

void
rp_level_loader_save_settings (void)
{
  for (size_t i = 0; i < RP_COUNT (saved); i++)
    saved[i] = rp_member_get (player_settings[i].id, NULL);
}

/* The player's next level starts from its first floor, and is no practice. */
static void
restore (SettingKinds kinds)
{
  rp_member_set (RP_M_PRACTICE_MODE, NULL, false);
  rp_member_set (RP_M_START_FLOOR, NULL, 0);

  for (size_t i = 0; i < RP_COUNT (saved); i++)
    if (player_settings[i].kind & kinds)
      rp_member_set (player_settings[i].id, NULL, saved[i]);
}

/* With a path left set, leaving the next level would lead to the custom levels' menu. */
void
rp_level_loader_restore_settings (const RpOpenRequest *request)
{
  restore (SPEED | PASSAGE | (request->is_practice ? 0 : RULES));
  rp_member_set_object (RP_M_CUSTOM_PATHS, NULL, NULL);
  rp_member_set_object (RP_M_EDITOR_LEVEL, NULL, NULL);
}

/* Practice has speed-trial mode off. So if that is on, the player has just chosen it. */
void
rp_level_loader_hand_over (void)
{
  restore (PASSAGE | (rp_member_get (RP_M_SPEED_TRIAL_MODE, NULL) ? 0 : SPEED));
}

static void
load_scene (const char *name)
{
  int32_t wipe = 0;

  rp_enum_find (RP_M_LOAD_SCENE, "StartsFromRight", &wipe);
  rp_member_set_object (RP_M_SCENE_TO_LOAD, NULL, rp_string_new (name));
  rp_member_call (RP_M_LOAD_SCENE, rp_member_get_object (RP_M_LOADER, NULL),
                  (void *[]){ &wipe, rp_string_new (name) });
}

static void
set_enum (RpMemberId id, const char *name)
{
  int32_t value;

  if (rp_enum_find (id, name, &value))
    rp_member_set (id, NULL, value);
}

void
rp_level_loader_open (const RpOpenRequest *request)
{
  double trial_speed = request->kind != RP_LEVEL_KIND_EDITOR ? request->speed : 1;
  /* The mode would zero the start floor, and the speed holds without it. */
  uint8_t is_trial = trial_speed != 1 && request->start_floor == 0;
  char path[RP_PATH_SIZE];

  rp_system_get_path (path, sizeof path, RP_LEVEL_COPY_FOLDER, request->level);
  rp_patcher_own_calls++;

  if (request->kind == RP_LEVEL_KIND_OFFICIAL)
    rp_member_call (RP_M_ENTER_LEVEL, rp_level_get_controller (),
                    (void *[]){ rp_string_new (request->level), &is_trial });
  else
    {
      rp_member_set_object (RP_M_INTERNAL_NAME, NULL, NULL);
      rp_member_set (RP_M_FROM_BUNDLE, NULL, false);
      rp_member_set (RP_M_CUSTOM_INDEX, NULL, 0);
      rp_member_set_object (RP_M_CUSTOM_PATHS, NULL, rp_string_array_new (path));
      if (request->kind == RP_LEVEL_KIND_EDITOR)
        rp_member_set_object (RP_M_EDITOR_LEVEL, NULL, rp_string_new (path));
      load_scene (request->kind == RP_LEVEL_KIND_EDITOR ? "scnEditor" : "scnGame");
    }

  rp_patcher_own_calls--;

  /* A scene keeps the start floor only if it takes itself for restarted. */
  rp_member_get_text (RP_M_SCENE_TO_LOAD, NULL, level_scene, sizeof level_scene);
  rp_member_set_object (RP_M_PREVIOUS_SCENE, NULL, rp_string_new (level_scene));

  /* Afterwards, since entering a level resets them. */
  rp_member_set (RP_M_START_FLOOR, NULL, request->start_floor);
  rp_member_set (RP_M_PRACTICE_MODE, NULL, false);
  rp_member_set (RP_M_SPEED_TRIAL_MODE, NULL, is_trial);
  rp_member_set (RP_M_SPEED_TRIAL, NULL, trial_speed);
  rp_member_set (RP_M_NEXT_SPEED, NULL, trial_speed);
}

static bool
is_in_scene (const char *name)
{
  char present[NAME_SIZE];

  rp_member_get_text (RP_M_SCENE_NAME, NULL, present, sizeof present);
  return strcmp (present, name) == 0;
}

bool
rp_level_loader_is_in_level (void)
{
  return is_in_scene (level_scene);
}

/* A chart that fails to load leads to the custom levels' menu, which is not where we ask to go. */
bool
rp_level_loader_is_in_menu (void)
{
  return !rp_member_get (RP_M_IN_LEVEL, rp_level_get_controller ()) && !is_in_scene ("scnCLS");
}

bool
rp_level_loader_is_loaded (const RpOpenRequest *request)
{
  void *editor = rp_member_get_object (RP_M_EDITOR, NULL);

  if (request->kind == RP_LEVEL_KIND_EDITOR)
    return editor != NULL && !rp_member_get (RP_M_EDITOR_LOADING, editor);

  return !rp_member_get (RP_M_GAME_LOADING, rp_member_get_object (RP_M_GAME_SCENE, NULL))
         && rp_member_get (RP_M_PROMPT_COUNT, rp_level_get_controller ()) > 0;
}

void
rp_level_loader_apply (const RpOpenRequest *request)
{
  void *controller = rp_level_get_controller ();

  set_enum (RP_M_DIFFICULTY, request->judge_mode);
  set_enum (RP_M_MARGIN_LIMIT, request->margin_limit);
  rp_member_set (RP_M_AUTOPLAY, NULL, false);
  rp_member_set (RP_M_NO_FAIL, controller, true);
  rp_member_set (RP_M_SAFE_ON_GRID, controller, true);
  rp_level_loader_reset_totals (0);
}

/* The game does this only for a start on the first floor, and not in the editor's Play. */
void
rp_level_loader_reset_totals (int checkpoints_used)
{
  void *player = rp_member_get_object (RP_M_PLAYER, rp_level_get_controller ());

  rp_member_call (RP_M_RESET_TOTALS, rp_member_get_object (RP_M_TRACKER, player), NULL);
  rp_member_set (RP_M_CHECKPOINTS_USED, NULL, checkpoints_used);
}

void
rp_level_loader_play_in_editor (const RpOpenRequest *request)
{
  void *editor = rp_member_get_object (RP_M_EDITOR, NULL);
  void *floor = rp_level_get_floor (request->start_floor);
  uint8_t move_camera = true;

  if (floor != NULL)
    rp_member_call (RP_M_EDITOR_SELECT, editor, (void *[]){ floor, &move_camera });

  rp_member_call (RP_M_EDITOR_PLAY, editor, NULL);
}

void
rp_level_loader_set_editor_speed (const RpOpenRequest *request)
{
  rp_member_set (RP_M_EDITOR_SPEED, rp_member_get_object (RP_M_EDITOR, NULL), request->speed);
  rp_member_set (RP_M_USES_EDITOR_SPEED, NULL, request->speed != 1);
}

void
rp_level_loader_open_menu (void)
{
  load_scene ("scnLevelSelect");
}
