#pragma once

#include "model/replay/rp-sha256-lanes.h"

/* PBKDF2-HMAC-SHA256 for several files at once. */

#define RP_SALT_SIZE 16

typedef struct
{
  guint8 salt[RP_SALT_SIZE];
  guint iterations;
  guint8 key[64];
} RpDerivation;

/* Fills in each `key`. Each half of a key takes one lane of `kernel`. nettle derives a single key,
 * and all of them if `kernel` is NULL. */
void rp_pbkdf2_derive (const RpLaneKernel *kernel, const char *password, RpDerivation *derivations,
                       guint n_derivations);
