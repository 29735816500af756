#include "shared/cil/rp-game-build.h"

int
rp_game_build_read (const RpAssembly *game)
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
rp_game_build_guess (const RpAssembly *game)
{
  if (has_method (game, "scrPlayer", "Hit", "#b(gb)"))
    return 150;

  return has_method (game, "scrMisc", "GetHitMarginInDeg", ".v(*)") ? 149 : 148;
}
