#pragma once

#include "shared/cil/rp-assembly.h"

/* Everything in the game that the hook touches. The hook resolves it in the running game, and
 * `game doctor` in the game's files. None of it has been tried on the real game. */

typedef enum
{
  RP_FEATURE_LINK = 1 << 0,
  RP_FEATURE_RECORD = 1 << 1,
  RP_FEATURE_RECORD_ASYNC = 1 << 2,
  RP_FEATURE_PLAYBACK = 1 << 3,
  RP_FEATURE_GUARD = 1 << 4,
  RP_FEATURE_EDITOR = 1 << 5,
  RP_FEATURE_OFFICIAL = 1 << 6,
  RP_FEATURE_SYNC_KEYS = 1 << 7,
  RP_FEATURE_ASYNC_KEYS = 1 << 8,
  RP_FEATURE_RENDER = 1 << 9,
  RP_FEATURE_SCREEN = 1 << 10,
  RP_FEATURE_CAMERA = 1 << 11,
  RP_FEATURE_STRIP = 1 << 12,
  RP_FEATURE_PRACTICE = 1 << 13,
  RP_FEATURE_SPECTRE = 1 << 14,
} RpFeature;

#define RP_N_FEATURES 15
#define RP_ALL_FEATURES ((1u << RP_N_FEATURES) - 1)

typedef enum
{
  RP_IN_GAME,
  RP_IN_FIRST_PASS,
  RP_IN_TOOLS,
  RP_IN_SKYHOOK,
  RP_IN_CORE,
  RP_IN_INPUT,
  RP_IN_AUDIO,
  RP_IN_SCREEN,
  RP_IN_VIDEO,
  RP_IN_SPECTRE,
  RP_N_ASSEMBLIES,
} RpAssemblyId;

typedef enum
{
  RP_PREFIX,
  RP_POSTFIX,
  RP_REPLACE, /* a prefix that skips the body unless it declines */
} RpPatchKind;

typedef struct
{
  RpAssemblyId assembly;
  unsigned features; /* that use it */
  const char *type;
  const char *name;
  const char *shape; /* NULL for a property or, failing that, a field */
  bool required;     /* if not, its features do without */
} RpGameMember;

typedef struct
{
  RpGameMember target; /* of one feature; its name may end in * */
  RpPatchKind kind;
  int priority; /* higher runs first, and a skipped body skips the prefixes after it */
  int first_build;
  int last_build;
} RpPatch;

typedef enum
{
#define MEMBER(id, ...) RP_M_##id,
#include "shared/rp-members.inc"
#undef MEMBER
  RP_N_MEMBERS,
} RpMemberId;

extern const char *const rp_assembly_names[RP_N_ASSEMBLIES];
extern const RpGameMember rp_members[RP_N_MEMBERS];
extern const RpPatch rp_patches[];
extern const size_t rp_n_patches;

/* The build number in Assembly-CSharp, or 0. */
int rp_catalog_read_build (const RpAssembly *game);
/* The first build with the signatures that this one has, whatever its number. */
int rp_catalog_guess_build (const RpAssembly *game);

/* The game's own code is spread over three assemblies, and a row of RP_IN_GAME may be in any. */
static inline bool
rp_catalog_may_hold (RpAssemblyId file, RpAssemblyId home)
{
  return file == home || (home == RP_IN_GAME && file <= RP_IN_TOOLS);
}

static inline bool
rp_patch_applies (const RpPatch *patch, int build)
{
  return build >= patch->first_build && build <= patch->last_build;
}
