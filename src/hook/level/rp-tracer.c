#include "hook/level/rp-tracer.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "hook/level/rp-level.h"
#include "hook/mono/rp-patcher.h"
#include "shared/rp-key-codes.h"

/* Places in RP_VERDICT_NAMES. */
enum
{
  TOO_EARLY,
  VERY_EARLY,
  EARLY_PERFECT,
  PERFECT_MINUS,
  X_PERFECT,
  PERFECT,
  PERFECT_PLUS,
  LATE_PERFECT,
  VERY_LATE
};

typedef struct
{
  RpGameHit hit;
  RpGameTotals before;
  double own_angle;
  double speed;
  double floor_time;
  double song_time;
  unsigned own_verdict;
  unsigned forced_verdict;
  bool is_clockwise;
} Tick;

static RpTraceSink *sink;
static const char *reason;
static int start_floor;
static unsigned n_ticks;
static unsigned serials[RP_N_KEY_CODES];
static int32_t counts[RP_N_VERDICTS]; /* as the game itself judged */
static RpBuffer keys;                 /* since the last tick */
static Tick tick;

__attribute__ ((format (printf, 2, 3))) static void
put (RpBuffer *row, const char *format, ...)
{
  char text[256];
  va_list arguments;

  va_start (arguments, format);
  vsnprintf (text, sizeof text, format, arguments);
  va_end (arguments);
  rp_buffer_append (row, text, strlen (text));
}

/* Seventeen digits read back to the bit. The game may have set a locale with a decimal comma. */
static void
put_real (RpBuffer *row, const char *before, double number)
{
  char text[40] = "null", *comma;

  if (isfinite (number))
    snprintf (text, sizeof text, "%.16e", number);
  if ((comma = strchr (text, ',')) != NULL)
    *comma = '.';
  put (row, "%s%s", before, text);
}

static void
put_verdict (RpBuffer *row, const char *before, unsigned verdict)
{
  static const char *const names[RP_N_VERDICTS] = { RP_VERDICT_NAMES };

  if (verdict < RP_N_VERDICTS)
    put (row, "%s\"%s\"", before, names[verdict]);
  else
    put (row, "%snull", before);
}

static const char *
truth (bool holds)
{
  return holds ? "true" : "false";
}

static void
send_row (RpBuffer *row)
{
  put (row, "}\n");
  if (!row->failed)
    sink (RP_MESSAGE_TRACE, row->data, row->size);
  rp_buffer_clear (row);
}

void
rp_tracer_start (RpTraceSink *to, const char *why)
{
  sink = to;
  reason = why;
  start_floor = rp_level_get_totals ().floor;
  n_ticks = 0;
  memset (serials, 0, sizeof serials);
  memset (counts, 0, sizeof counts);
}

void
rp_tracer_stop (bool has_finished)
{
  RpBuffer row = { 0 };

  if (sink != NULL && n_ticks > 0)
    {
      put (
        &row,
        "{\"event\":\"run_end\",\"run_id\":1,\"ticks_written\":%u,\"reason\":\"%s\",\"global_tick_index\":%u",
        n_ticks, has_finished ? "finished" : "stopped", n_ticks - 1);
      send_row (&row);
    }

  sink = NULL;
  rp_buffer_clear (&keys);
}

void
rp_tracer_note_key (const RpGameKey *key, bool reaches_game)
{
  if (sink == NULL || key->code >= RP_N_KEY_CODES)
    return;

  if (reaches_game)
    {
      put (&keys, "%s{\"code\":%u,\"serial\":%u,\"pressed\":%s", keys.size > 0 ? "," : "",
           key->code, serials[key->code], truth (key->pressed));
      put_real (&keys, ",\"song_time\":", key->song_time);
      put (&keys, "}");
    }

  serials[key->code]++;
}

void
rp_tracer_begin_hit (const RpGameHit *hit, double own_angle)
{
  RpHitObjects at;

  if (sink == NULL)
    return;

  at = rp_level_get_hit_objects ();
  tick = (Tick){
    .hit = *hit,
    .before = rp_level_get_totals (),
    .own_angle = own_angle,
    .speed = rp_member_has (RP_M_SPEED)
               ? rp_member_get (RP_M_SPEED, rp_member_get_object (RP_M_SYSTEM, at.player))
               : NAN,
    .floor_time = rp_member_get (RP_M_ENTRY_TIME, at.floor),
    .song_time = rp_level_get_song_time (),
    .own_verdict = RP_N_VERDICTS,
    .forced_verdict = RP_N_VERDICTS,
    .is_clockwise = at.direction > 0,
  };
}

void
rp_tracer_note_override (unsigned own, unsigned forced)
{
  tick.own_verdict = own;
  tick.forced_verdict = forced;
}

static void
send_opening (void)
{
  RpBuffer row = { 0 };

  put (&row,
       "{\"event\":\"session_start\",\"capture_format_version\":%d,\"platform\":\"" RP_SYSTEM_NAME
       "\",\"game_build\":",
       RP_TRACE_VERSION);
  if (rp_patcher_get_build () > 0)
    put (&row, "%d", rp_patcher_get_build ());
  else
    put (&row, "null");
  send_row (&row);

  put (
    &row,
    "{\"event\":\"run_start\",\"run_id\":1,\"reason\":\"%s\",\"global_tick_index\":0,\"start_floor\":%d",
    reason, start_floor);
  send_row (&row);
}

/* Counts what the hit added to the totals, with the game's own verdict in place of a forced one.
 * Returns that verdict. */
static unsigned
count_verdict (const RpGameTotals *after)
{
  unsigned verdict = RP_N_VERDICTS;

  for (unsigned i = 0; i < RP_N_VERDICTS; i++)
    if (after->counts[i] > tick.before.counts[i])
      {
        verdict = i == tick.forced_verdict ? tick.own_verdict : i;
        if (verdict < RP_N_VERDICTS)
          counts[verdict] += after->counts[i] - tick.before.counts[i];
      }

  return verdict;
}

static void
put_checkpoint (RpBuffer *row)
{
  RpGameTotals after = rp_level_get_totals ();

  put (
    row,
    "\"checkpoint\":{\"floor\":%d,\"floor_after\":%d,\"free_roam_section\":%d,\"next_floor_auto\":%s",
    tick.hit.floor, after.floor, tick.hit.free_roam_section,
    truth (tick.hit.flags & RP_GAME_HIT_NEXT_FLOOR_AUTO));
  put_verdict (row, ",\"verdict\":", count_verdict (&after));
  put (
    row,
    ",\"counts\":{\"too_early\":%d,\"very_early\":%d,\"early_perfect\":%d,\"perfect\":%d,\"late_perfect\":%d,\"very_late\":%d,",
    counts[TOO_EARLY], counts[VERY_EARLY], counts[EARLY_PERFECT],
    counts[PERFECT_MINUS] + counts[X_PERFECT] + counts[PERFECT] + counts[PERFECT_PLUS],
    counts[LATE_PERFECT], counts[VERY_LATE]);
  if (rp_level_number_verdict (X_PERFECT) >= 0)
    put (row, "\"perfect_minus\":%d,\"x_perfect\":%d,\"perfect_plus\":%d}}", counts[PERFECT_MINUS],
         counts[X_PERFECT], counts[PERFECT_PLUS]);
  else
    put (row, "\"perfect_minus\":null,\"x_perfect\":null,\"perfect_plus\":null}}");
}

void
rp_tracer_end_hit (void)
{
  const RpGameHit *hit = &tick.hit;
  RpBuffer row = { 0 };

  if (sink == NULL)
    return;
  if (n_ticks == 0)
    send_opening ();

  put (&row,
       "{\"event\":\"tick\",\"run_id\":1,\"tick_index\":%u,\"global_tick_index\":%u,\"channels\":{",
       n_ticks, n_ticks);
  put (&row,
       "\"step\":{\"is_auto\":%s,\"midspin\":%s,\"no_fail_miss\":%s,\"autoplay\":%s,\"keys\":[",
       truth (hit->flags & RP_GAME_HIT_AUTO), truth (hit->flags & RP_GAME_HIT_MIDSPIN),
       truth (hit->flags & RP_GAME_HIT_NO_FAIL_MISS), truth (hit->flags & RP_GAME_HIT_AUTOPLAY));
  rp_buffer_append (&row, keys.data, keys.size);
  rp_buffer_clear (&keys);
  put (&row, "]},");
  put_checkpoint (&row);

  put_real (&row, ",\"state\":{\"target_angle\":", hit->target_angle);
  put_real (&row, ",\"angle\":", hit->angle);
  put_real (&row, ",\"overload\":", hit->overload);
  put_real (&row, ",\"speed\":", tick.speed);
  put (&row, ",\"clockwise\":%s", truth (tick.is_clockwise));
  put_real (&row, "},\"timing\":{\"floor_time\":", tick.floor_time);
  put_real (&row, ",\"song_time\":", tick.song_time);
  put_verdict (&row, "}},\"evidence\":{\"forced_verdict\":", tick.forced_verdict);
  put_real (&row, ",\"own_angle\":", tick.own_angle);
  put (&row, "}");
  send_row (&row);
  n_ticks++;
}
