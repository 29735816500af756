#include "hook/playback/rp-injector.h"

#include <math.h>

#include "hook/level/rp-level.h"
#include "hook/level/rp-tracer.h"

#define MAX_HITS_PER_FRAME 256
/* Radians. A start from another floor may put the game's target whole turns from the recorded. */
#define SAME_TARGET 0.01

static const RpGameHit *plan;
static size_t n_planned, n_played, n_overridden;
static bool dies_at_end;

static bool hit_is_allowed;
static const RpGameHit *current; /* the one being made */
static bool was_judged, was_overridden;
static bool is_free_roam_update_due;

void
rp_injector_start (const RpGameHit *hits, size_t n_hits, bool ends_in_death)
{
  plan = hits;
  n_planned = n_hits;
  n_played = n_overridden = 0;
  dies_at_end = ends_in_death;
  is_free_roam_update_due = false;
}

void
rp_injector_report (RpPlaybackResult *result)
{
  result->n_hits = n_played;
  result->n_overridden = n_overridden;
}

/* One call passes for each of ours. A hit that the game makes from inside it has its own record. */
bool
rp_injector_on_hit (const RpCall *call)
{
  bool is_ours = hit_is_allowed;

  hit_is_allowed = false;
  return !is_ours;
}

bool
rp_injector_on_verdict (const RpCall *call)
{
  int32_t forced = current != NULL ? rp_level_number_verdict (current->verdict) : -1;
  int32_t *verdict = call->result;

  /* The error meter asks a second time. */
  if (forced >= 0 && !was_judged)
    {
      unsigned own = 0;

      while (own < RP_N_VERDICTS && rp_level_number_verdict (own) != *verdict)
        own++;
      rp_tracer_note_override (own, current->verdict);
      was_judged = true;
      was_overridden = *verdict != forced;
    }

  if (forced >= 0)
    *verdict = forced;
  return false;
}

/* The game's call is put off until this frame's hits are made, as it may end the free roam. */
bool
rp_injector_on_free_roam (const RpCall *call)
{
  is_free_roam_update_due = rp_patcher_own_calls == 0;
  return is_free_roam_update_due;
}

static bool
is_hold (void *floor)
{
  return floor != NULL && rp_member_get (RP_M_HOLD_LENGTH, floor) >= 0;
}

bool
rp_injector_on_holding (const RpCall *call)
{
  *(uint8_t *) call->result =
    is_hold (rp_member_get_object (RP_M_FLOOR, rp_level_get_controller ()));
  return true;
}

/* How far past its target the planet is in this frame; its own field lags by one. */
static double
get_lateness (const RpHitObjects *at, double song_time)
{
  double beats = (song_time - rp_member_get (RP_M_LAST_HIT, at->player))
                 / rp_member_get (RP_M_BEAT, rp_member_get_object (RP_M_CONDUCTOR, NULL));
  double angle = rp_member_get (RP_M_START_ANGLE, at->planet)
                 + beats * (float) M_PI
                     * rp_member_get (RP_M_SPEED, rp_member_get_object (RP_M_SYSTEM, at->player))
                     * at->direction;

  return (angle - rp_member_get (RP_M_TARGET_ANGLE, at->planet)) * at->direction;
}

static void
restore_angles (const RpHitObjects *at, const RpGameHit *hit)
{
  double target = rp_member_get (RP_M_TARGET_ANGLE, at->planet);
  double angle = target + (double) hit->error * at->direction;

  if (fabs (target - hit->target_angle) < SAME_TARGET)
    {
      target = hit->target_angle;
      angle = hit->angle;
    }

  rp_member_call (RP_M_SET_TARGET_ANGLE, at->planet, (void *[]){ &target });
  rp_member_set (RP_M_ANGLE, at->planet, angle);
  rp_member_set (RP_M_CACHED_ANGLE, at->planet, angle);
}

static void
restore_state (const RpHitObjects *at, const RpGameHit *hit)
{
  double taps = rp_member_get (RP_M_TAPS, rp_member_get_object (RP_M_NEXT_FLOOR, at->floor));

  restore_angles (at, hit);
  rp_member_set (RP_M_OVERLOAD, rp_member_get_object (RP_M_FAIL_BAR, at->player), hit->overload);
  rp_member_set (RP_M_MIDSPIN_MARGIN, at->player, (hit->flags & RP_GAME_HIT_MIDSPIN) != 0);
  rp_member_set (RP_M_NO_FAIL_MARGIN, at->controller, (hit->flags & RP_GAME_HIT_NO_FAIL_MISS) != 0);
  rp_member_set (RP_M_AUTOPLAY, NULL, (hit->flags & RP_GAME_HIT_AUTOPLAY) != 0);
  rp_member_set (RP_M_MULTIPRESS_COUNT, at->player, 0);
  rp_member_set (RP_M_MULTIPRESS_PENALTY, at->controller, false);
  rp_member_set (RP_M_RESPONSIVE, at->player, true);

  /* SpectreReplay's files have only the last tap. */
  if (taps > 1 && (hit->flags & RP_GAME_HIT_ADVANCES))
    rp_member_set (RP_M_TAPS_MADE, at->player, taps - 1);
}

static bool
takes_one_tap (void)
{
  int32_t hit_once;

  return rp_enum_find (RP_M_MULTI_TAP_BEHAVIOR, "HitOnce", &hit_once)
         && rp_member_get (RP_M_MULTI_TAP_BEHAVIOR, NULL) == hit_once;
}

/* Returns false if the game took no notice. Hit itself is false for a rejected press too. */
static bool
call_hit (const RpHitObjects *at, const RpGameHit *hit)
{
  uint8_t is_auto = (hit->flags & RP_GAME_HIT_AUTO) != 0;
  void *with_tick[] = { NULL, &is_auto }; /* a recorded tick belongs to another day's clock */
  RpStanding before = rp_level_get_standing (), after;
  bool has_moved;

  current = hit;
  hit_is_allowed = true;
  has_moved =
    rp_member_call_for_number (
      RP_M_HIT, at->player, rp_member_count_parameters (RP_M_HIT) == 2 ? with_tick : with_tick + 1)
    != 0;
  hit_is_allowed = false;
  current = NULL;
  if (has_moved)
    return true;

  after = rp_level_get_standing ();
  return !rp_standing_equal (&before, &after);
}

/* Landing on a midspin queues a press for live play, which is muted and would never spend it. */
static void
drop_queued_presses (void *player)
{
  void *presses = rp_member_get_object (RP_M_QUEUED_PRESSES, player);
  size_t count;

  rp_collection_get_items (presses, &count);
  if (count > 0)
    rp_object_call (presses, "Clear", "#-()", NULL);
}

/* Returns false if the hit has to be made again, since the game swallowed it. */
static bool
make_hit (const RpHitObjects *at, const RpGameHit *hit)
{
  bool is_auto = (hit->flags & RP_GAME_HIT_AUTO) != 0;
  bool advances = (hit->flags & RP_GAME_HIT_ADVANCES) != 0;
  RpGameHit own = rp_level_describe_hit (at, is_auto), traced;
  bool is_made = true;

  restore_state (at, hit);
  if (is_hold (at->floor) && advances)
    rp_member_call (RP_M_HOLD_HIT, rp_member_get_object (RP_M_HOLD_RENDERER, at->floor), NULL);
  if (hit->flags & RP_GAME_HIT_NO_FAIL_MISS)
    rp_member_call (RP_M_MARK_MISS, at->planet, NULL);

  traced = rp_level_describe_hit (at, is_auto);
  traced.target_angle = own.target_angle;
  rp_tracer_begin_hit (&traced, own.angle);

  was_judged = was_overridden = false;
  if (!((hit->flags & RP_GAME_HIT_FIRST_TAP) && takes_one_tap ()))
    is_made = call_hit (at, hit) || !advances;
  if (is_made)
    {
      rp_tracer_end_hit ();
      n_overridden += was_overridden;
      n_played++;
    }

  drop_queued_presses (at->player);
  rp_member_set (RP_M_NO_FAIL_MARGIN, at->controller, false);
  rp_member_set (RP_M_AUTOPLAY, NULL, false);
  rp_member_call (RP_M_REFRESH_ANGLES, rp_member_get_object (RP_M_PLANET, at->controller), NULL);

  return is_made;
}

static double
get_end_of_free_roam (int32_t number)
{
  void *floor = rp_level_get_floor (number);

  return rp_member_get (RP_M_ENTRY_TIME, rp_member_get_object (RP_M_NEXT_FLOOR, floor))
         - rp_member_get (RP_M_EARLY_END_BEATS, floor)
             * rp_member_get (RP_M_BEAT, rp_member_get_object (RP_M_CONDUCTOR, NULL))
             / rp_member_get (RP_M_FLOOR_SPEED, floor);
}

static bool
is_due (const RpHitObjects *at, const RpGameHit *hit, double lateness, double song_time)
{
  if (!isfinite (lateness))
    return false;
  if (hit->flags & RP_GAME_HIT_GRID_MOVE)
    return lateness >= hit->error || song_time >= get_end_of_free_roam (hit->floor);

  /* On a grid the game is not "in its level", and would take any hit for a move. */
  return rp_member_get (RP_M_IN_LEVEL, at->controller)
         && (lateness >= hit->error || (hit->flags & RP_GAME_HIT_MIDSPIN));
}

/* The file cannot tell a death from a manual save, so either ends as a missed floor would. */
static RpInjectorResult
play_out (const RpHitObjects *at, double lateness)
{
  uint8_t no = false, yes = true;

  if (!dies_at_end)
    return RP_INJECTOR_FINISHED;
  if (!(lateness > M_PI) && (plan[n_planned - 1].flags & RP_GAME_HIT_ADVANCES))
    return RP_INJECTOR_GOING;

  rp_member_call (RP_M_DIE, at->player, (void *[]){ &no, &no, rp_string_new (""), &yes });
  return RP_INJECTOR_FINISHED;
}

static RpInjectorResult
make_due_hits (double song_time)
{
  for (unsigned i = 0; i < MAX_HITS_PER_FRAME; i++)
    {
      RpHitObjects at = rp_level_get_hit_objects ();
      double lateness = get_lateness (&at, song_time);
      const RpGameHit *hit = &plan[n_played];

      /* Where the last hit should have led is checked by the app, from the totals. */
      if (n_played == n_planned)
        return play_out (&at, lateness);

      if (hit->floor != rp_member_get (RP_M_FLOOR_NUMBER, at.floor))
        return RP_INJECTOR_DESYNC;
      if (!is_due (&at, hit, lateness, song_time))
        break;
      if (!make_hit (&at, hit))
        return lateness > hit->error + M_PI ? RP_INJECTOR_DESYNC : RP_INJECTOR_GOING;
    }

  return RP_INJECTOR_GOING;
}

RpInjectorResult
rp_injector_advance (double song_time)
{
  RpInjectorResult result;

  rp_patcher_own_calls++;
  result = make_due_hits (song_time);
  if (is_free_roam_update_due)
    rp_member_call (RP_M_UPDATE_FREE_ROAM, rp_level_get_controller (), NULL);
  rp_patcher_own_calls--;

  return result;
}
