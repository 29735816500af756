#include "hook/playback/rp-guard.h"

#include "hook/level/rp-level.h"

/* The game counts these up during any play, and uploads them later. */
static const RpMemberId play_times[] = { RP_M_OFFICIAL_TIME, RP_M_CUSTOM_TIME, RP_M_EDITOR_TIME };
static double saved[RP_COUNT (play_times)];

static bool is_sealed, admits_settings, has_changed_setting, saves_settings_at_once;

void
rp_guard_raise (bool lasts_long)
{
  for (size_t i = 0; i < RP_COUNT (saved); i++)
    saved[i] = rp_member_get (play_times[i], NULL);

  is_sealed = admits_settings = has_changed_setting = false;
  saves_settings_at_once = lasts_long;
  rp_patcher_switch (RP_FEATURE_GUARD, true);
}

void
rp_guard_seal (void)
{
  is_sealed = true;
}

void
rp_guard_admit_settings (bool admits)
{
  admits_settings = admits;
}

void
rp_guard_lower (void)
{
  for (size_t i = 0; i < RP_COUNT (saved); i++)
    rp_member_set (play_times[i], NULL, saved[i]);

  rp_patcher_switch (RP_FEATURE_GUARD, false);
  if (has_changed_setting)
    rp_member_call (RP_M_SAVE, NULL, NULL);
}

/* No result has reached the save in memory, so writing it adds only the player's settings. */
static bool
may_save (void)
{
  return saves_settings_at_once && has_changed_setting;
}

bool
rp_guard_on_save (const RpCall *call)
{
  return !may_save ();
}

bool
rp_guard_on_write (const RpCall *call)
{
  return is_sealed && !may_save ();
}

bool
rp_guard_on_setting (const RpCall *call)
{
  bool is_the_players = admits_settings && rp_member_get (RP_M_PAUSED, rp_level_get_controller ());

  has_changed_setting |= is_the_players;
  return !is_the_players;
}
