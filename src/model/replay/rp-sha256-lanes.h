#pragma once

#include <glib.h>

/* PBKDF2's inner loop, run side by side on independent inputs. Each input is a lane. */

#define RP_MAX_LANES 16
#define RP_SHA256_WORDS 8

typedef struct
{
  guint32 start[2][RP_SHA256_WORDS]; /* the states of HMAC's inner and outer hash */
  guint32 digest[RP_SHA256_WORDS][RP_MAX_LANES];
  guint32 sum[RP_SHA256_WORDS][RP_MAX_LANES];
} RpLanes;

typedef struct
{
  const char *name;
  guint n_lanes;
  /* Each step replaces `digest` by its HMAC, and folds that into `sum`. */
  void (*iterate) (RpLanes *lanes, guint steps);
} RpLaneKernel;

extern const guint32 rp_sha256_round_constants[64];

/* The kernels that this processor runs, from the quickest at 0. NULL past the last. */
const RpLaneKernel *rp_lane_kernel_get (guint rank);
