#pragma once

#include "render/scene/rp-track.h"
#include "render/scene/rp-tweens.h"

/* Each decoration with the changes that its tags bring it. Immutable. */

typedef struct _RpEmitter RpEmitter;

typedef struct
{
  const RpDecoration *decoration;
  const double *values;   /* at the start */
  const RpTweens *tweens; /* shared by all with the same tags */
  GStrv tags;
  RpEmitter *emitter; /* of that kind only */
} RpActor;

typedef struct
{
  const RpEffects *effects;
  RpActor *actors; /* one for each of the effects' decorations */

  /* Each of these has an item for each of the effects' strings, which is NULL unless it is used. */
  RpTweens **tweens;
  GStrv *tags;
  char **markups[RP_N_FONTS];
} RpDecorations;

/* The effects must outlive it. */
RpDecorations *rp_decorations_new (const RpEffects *effects, GError **error);
void rp_decorations_free (RpDecorations *self);

static inline double
rp_actor_get (const RpActor *self, RpProperty property, double time)
{
  return self->tweens != NULL ? rp_tweens_get (self->tweens, property, time, self->values[property])
                              : self->values[property];
}

static inline RpVector
rp_actor_get_pair (const RpActor *self, RpProperty property, double time)
{
  return (RpVector){ rp_actor_get (self, property, time), rp_actor_get (self, property + 1, time) };
}

static inline gboolean
rp_actor_has (const RpActor *self, RpProperty toggle, double time)
{
  return rp_actor_get (self, toggle, time) != 0;
}

static inline RpColour
rp_actor_get_colour (const RpActor *self, RpProperty property, double time)
{
  return rp_tweens_get_colour (self->tweens, property, time, self->values[property]);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RpDecorations, rp_decorations_free)
