#pragma once

#include "render/scene/rp-planets.h"

/* What is in view at any time. Immutable. */

typedef struct _RpCamera RpCamera;

typedef struct
{
  RpVector centre;
  double rotation; /* degrees, counter-clockwise */
  double height;   /* tiles */
} RpView;

/* Without a camera effect, it just follows the planets. They and the effects must outlive it. */
RpCamera *rp_camera_new (const RpPlanets *planets, const RpEffects *effects);
void rp_camera_free (RpCamera *self);

RpView rp_camera_get_view (const RpCamera *self, double time);
/* The point that trails the planets, whether or not the view is tied to it. */
RpVector rp_camera_get_follow_point (const RpCamera *self, double time);
