#pragma once

#include "model/chart/rp-dialect.h"

typedef enum
{
  RP_CURVE_LINEAR,
  RP_CURVE_QUAD,
  RP_CURVE_CUBIC,
  RP_CURVE_QUART,
  RP_CURVE_QUINT,
  RP_CURVE_SINE,
  RP_CURVE_EXPO,
  RP_CURVE_CIRC,
  RP_CURVE_BACK,
  RP_CURVE_ELASTIC,
  RP_CURVE_BOUNCE,
  RP_N_CURVES,
} RpCurve;

/* How an animation speeds up and slows down. All zeros is linear. */
typedef struct
{
  guint8 curve;
  guint8 eases_in;
  guint8 eases_out;
} RpEase;

/* How far the springy curves leave the range from 0 to 1. */
#define RP_EASE_MAX_OVERSHOOT 0.4

/* From a name such as "InOutSine". One that we do not know is linear. */
RpEase rp_ease_parse (RpSpan name);

/* 0 up to the start, and 1 from the end on. */
double rp_ease_apply (RpEase ease, double elapsed, double duration);

static inline guint
rp_ease_pack (RpEase ease)
{
  return ease.curve << 2 | ease.eases_in << 1 | ease.eases_out;
}

static inline RpEase
rp_ease_unpack (guint packed)
{
  return (RpEase){ packed >> 2, packed >> 1 & 1, packed & 1 };
}
