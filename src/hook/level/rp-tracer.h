#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "shared/rp-protocol.h"

/* Writes a raw capture, a row of JSON to each RP_MESSAGE_TRACE, as trace/adofai.schema has it.
 * Nothing is written unless it has been started, and before the first hit. */

typedef void RpTraceSink (RpMessageType type, const void *payload, size_t size);

/* On the floor that the run starts from. */
void rp_tracer_start (RpTraceSink *to, const char *why);
void rp_tracer_stop (bool has_finished);

/* Every edge of the run, in order. One that the game does not get is only counted. */
void rp_tracer_note_key (const RpGameKey *key, bool reaches_game);

/* Just before the game makes a hit. `own_angle` is NaN unless the hit's was imposed. */
void rp_tracer_begin_hit (const RpGameHit *hit, double own_angle);
/* What the game's judge said, and what it was made to say, as verdicts. */
void rp_tracer_note_override (unsigned own, unsigned forced);
void rp_tracer_end_hit (void);
