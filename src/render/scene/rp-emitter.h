#pragma once

#include "render/scene/rp-decorations.h"

/* When each particle of a decoration is born, and what has become of it at any time. A particle
 * follows from its number alone, so nothing is simulated. Immutable. */

/* An emitter has no more alive than this, whatever the chart allows. */
#define RP_MAX_PARTICLES 20000

typedef struct
{
  double birth;   /* on the game's clock */
  RpVector start; /* tiles from the emitter, before its scale */
  RpVector way;   /* tiles that it has gone since */
  double rotation;
  double size; /* the game's units */
  RpColour colour;
  RpVector cell, n_cells; /* the part of the picture that it shows */
} RpParticle;

typedef void (*RpParticleFunc) (const RpParticle *particle, gpointer user_data);

/* How much it takes to make one. */
guint64 rp_emitter_count_changes (const RpActor *actor);
RpEmitter *rp_emitter_new (const RpActor *actor);
void rp_emitter_free (RpEmitter *self);

/* Visits the living ones, from the youngest. Each that it looks at is taken from `budget`.
 * Returns FALSE if a limit left some out. */
gboolean rp_emitter_visit (const RpActor *actor, const RpEffects *effects, double time,
                           guint *budget, RpParticleFunc visit, gpointer user_data);
