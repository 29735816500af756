#pragma once

#include "model/chart/rp-dialect.h"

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
