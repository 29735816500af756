#pragma once

#include "shared/cil/rp-assembly.h"
#include "shared/rp-protocol.h"

/* Rewrites methods to call a gate before and after their body while a byte in C is non-zero.
 * Register an RpGateFunc as RP_GATE_NAME before the woven image is used. */

#define RP_GATE_ARGUMENTS 6

/* An assembly that knows IEnumerator also gains this one, whose methods are all internal calls. */
#define RP_FRAMES_TYPE "Reprise.Frames"

/* `call` is the target's id times two, plus one after the body. `result` and the arguments, `this`
 * first, are addresses, or NULL where the method has none. Before the body, a non-zero answer
 * skips it, leaving the result zeroed. A body that throws gets no second call. */
typedef int32_t (*RpGateFunc) (int32_t call, void *result, void *, void *, void *, void *, void *,
                               void *);

typedef struct
{
  uint32_t method;
  int32_t id;
  const volatile uint8_t *armed; /* its address is written into the code */
  bool woven; /* set by weaving: false for a method that has to be left as it is */
} RpWeaveTarget;

/* Makes a new image. `assembly` is of no further use afterwards. */
bool rp_weave (RpAssembly *assembly, RpWeaveTarget *targets, size_t n_targets, RpBuffer *image);
