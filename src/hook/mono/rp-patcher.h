#pragma once

#include "hook/rp-hook.h"

/* Weaves the rows of rp-patches.inc into the game and dispatches their gates. */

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
