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

/* Without a camera effect, it just follows the planets, which must outlive it. */
RpCamera *rp_camera_new (const RpPlanets *planets, GArray *effects);
void rp_camera_free (RpCamera *self);

RpView rp_camera_get_view (const RpCamera *self, double time);
