#include "shared/rp-catalog.h"

#include <limits.h>

#define REQUIRED true
#define OPTIONAL false
#define ANY_BUILD 0, INT_MAX
#define BEFORE_R149 0, 148
#define FROM_R149 149, INT_MAX
#define BEFORE_R150 0, 149
#define FROM_R150 150, INT_MAX

enum
{
  LINK = RP_FEATURE_LINK,
  RECORD = RP_FEATURE_RECORD,
  RECORD_ASYNC = RP_FEATURE_RECORD_ASYNC,
  PLAYBACK = RP_FEATURE_PLAYBACK,
  GUARD = RP_FEATURE_GUARD,
  EDITOR = RP_FEATURE_EDITOR,
  OFFICIAL = RP_FEATURE_OFFICIAL,
  SYNC_KEYS = RP_FEATURE_SYNC_KEYS,
  ASYNC_KEYS = RP_FEATURE_ASYNC_KEYS,
  RENDER = RP_FEATURE_RENDER,
  SCREEN = RP_FEATURE_SCREEN,
  CAMERA = RP_FEATURE_CAMERA,
  STRIP = RP_FEATURE_STRIP,
  PRACTICE = RP_FEATURE_PRACTICE,
  SPECTRE = RP_FEATURE_SPECTRE,
  BOTH = RECORD | PLAYBACK,
  ASYNC = RECORD_ASYNC | ASYNC_KEYS,
};

const char *const rp_assembly_names[RP_N_ASSEMBLIES] = {
  [RP_IN_GAME] = "Assembly-CSharp",
  [RP_IN_FIRST_PASS] = "Assembly-CSharp-firstpass",
  [RP_IN_TOOLS] = "RDTools",
  [RP_IN_SKYHOOK] = "SkyHook.Unity",
  [RP_IN_CORE] = "UnityEngine.CoreModule",
  [RP_IN_INPUT] = "UnityEngine.InputLegacyModule",
  [RP_IN_AUDIO] = "UnityEngine.AudioModule",
  [RP_IN_SCREEN] = "UnityEngine.ScreenCaptureModule",
  [RP_IN_VIDEO] = "UnityEngine.VideoModule",
  [RP_IN_SPECTRE] = "SpectreReplay",
};

const RpGameMember rp_members[RP_N_MEMBERS] = {
#define MEMBER(id, assembly, type, name, shape, features, required)                                \
  { RP_IN_##assembly, features, type, name, shape, required },
#include "shared/rp-members.inc"
#undef MEMBER
};

const RpPatch rp_patches[] = {
#define PATCH(assembly, type, name, shape, kind, priority, builds, feature, required, handler)     \
  { { RP_IN_##assembly, feature, type, name, shape, required }, RP_##kind, priority, builds },
#include "shared/rp-patches.inc"
#undef PATCH
};

const size_t rp_n_patches = RP_COUNT (rp_patches);

int
rp_catalog_read_build (const RpAssembly *game)
{
  static const char *const homes[] = { "Releases", "GCNS" };
  int32_t build;

  for (size_t i = 0; i < RP_COUNT (homes); i++)
    if (rp_assembly_read_constant (
          game,
          rp_assembly_find_field (game, rp_assembly_find_type (game, homes[i]), "releaseNumber"),
          &build))
      return build;

  return 0;
}

static bool
has_method (const RpAssembly *game, const char *type, const char *name, const char *shape)
{
  return rp_assembly_find_method (game, rp_assembly_find_type (game, type), name, shape, 0) != 0;
}

int
rp_catalog_guess_build (const RpAssembly *game)
{
  if (has_method (game, "scrPlayer", "Hit", "#b(gb)"))
    return 150;

  return has_method (game, "scrMisc", "GetHitMarginInDeg", ".v(*)") ? 149 : 148;
}
