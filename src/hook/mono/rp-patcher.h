#pragma once

#include "hook/system/rp-system.h"
#include "shared/rp-catalog.h"
#include "shared/rp-protocol.h"

/* Weaves the rows of rp-patches.inc into the game, and passes each call of a woven method on to the
 * handlers of its rows. */

/* One call of a patched method. */
typedef struct
{
  void *self;             /* NULL in a static method */
  void *result;           /* its address */
  void *const *arguments; /* their addresses */
} RpCall;

/* A replacement returns false to let the body run after all. Other answers are ignored. */
typedef bool RpHandler (const RpCall *call);

/* Each is defined by its feature. */
#define PATCH(assembly, type, name, shape, kind, priority, builds, feature, required, handler)     \
  RpHandler handler;
#include "shared/rp-patches.inc"
#undef PATCH

/* While this is above zero, the handlers that mute live play let calls through: they are ours. */
extern unsigned rp_patcher_own_calls;

/* One for each row. Call it before anything is woven. */
void rp_patcher_set_handlers (RpHandler *const *table);

/* A feature is supported if all that it needs has been found in the game. */
void rp_patcher_set_supported (unsigned features);
bool rp_patcher_supports (unsigned features);

/* Returns false if the original bytes should be used. */
bool rp_patcher_weave (RpAssemblyId id, const void *data, size_t size, RpBuffer *woven);
/* For an image that Mono would not take. */
void rp_patcher_forget (RpAssemblyId id);

int32_t rp_patcher_gate (int32_t call, void *result, void *, void *, void *, void *, void *,
                         void *);

/* Takes effect at once. A method none of whose features is on is not armed. */
void rp_patcher_switch (unsigned features, bool on);

/* Whether a patch that this build should have is not in place. */
bool rp_patcher_is_missing (size_t patch);
/* Whether the game's code has loaded with none of the feature's patches in place. */
bool rp_patcher_has_failed (unsigned feature);
/* 0 if the game does not say. */
int rp_patcher_get_build (void);
