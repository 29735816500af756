#pragma once

#include "hook/system/rp-system.h"
#include "shared/rp-catalog.h"
#include "shared/rp-protocol.h"

/* One call of a patched method. */
typedef struct
{
  void *self;             /* NULL in a static method */
  void *result;           /* its address */
  void *const *arguments; /* their addresses */
} RpCall;

/* A replacement returns false to let the body run after all. Other answers are ignored. */
typedef bool RpHandler (const RpCall *call);

#define PATCH(assembly, type, name, shape, kind, priority, builds, feature, required, handler)     \
  RpHandler handler; /* NOLINT(readability-redundant-declaration) */
#include "shared/rp-patches.inc"
#undef PATCH

/* Called once the hook knows that it is in the game, and then for each assembly that it weaves. */
void rp_hook_start (void);
void rp_hook_report_status (void);

void rp_hook_set_folder (const char *folder);
/* Our folder in the game's, with `name` and `more`, which may be NULL, below it. */
void rp_hook_get_path (char *path, size_t size, const char *name, const char *more);

/* Whether all that these features need has been found. */
bool rp_hook_supports (unsigned features);

/* While this is above zero, the gates that mute live play let calls through: they are ours. */
extern unsigned rp_hook_own_calls;

/* Seconds on a clock that never steps, and Unix microseconds. */
double rp_hook_now (void);
int64_t rp_hook_wall_time (void);
