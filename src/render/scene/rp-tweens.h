#pragma once

#include "model/chart/rp-effects.h"
#include "render/scene/rp-colour.h"

/* Properties that change in time. A tween sends the one before it to its end, so a value follows
 * from the last two that have started. NULL stands for no tweens at all. */

typedef struct _RpTweens RpTweens;

typedef struct
{
  double time;
  double goal;
  float duration;
  RpEase ease;
} RpTween;

RpTweens *rp_tweens_new (guint n_properties);
void rp_tweens_free (RpTweens *self);

/* Add them in the order of time. The effect gives a tween its duration and ease. */
void rp_tweens_add (RpTweens *self, double time, const RpEffect *effect, RpChange change);

/* Of RpTween, or NULL. */
GArray *rp_tweens_list (const RpTweens *self, guint property);
/* The last that has started, or NULL. */
const RpTween *rp_tweens_find (const RpTweens *self, guint property, double time);

double rp_tweens_get (const RpTweens *self, guint property, double time, double initial);
RpColour rp_tweens_get_colour (const RpTweens *self, guint property, double time, double initial);
