#include "hook/mono/rp-patcher.h"

#include "hook/mono/rp-weaver.h"
#include "hook/system/rp-fuse.h"

#define MAX_SITES 1024
#define MAX_PATCHES_PER_SITE 6

/* A woven method. */
typedef struct
{
  RpAssemblyId assembly;
  uint32_t method;
  bool is_static;
  unsigned features;
  unsigned n_patches;
  uint16_t patches[MAX_PATCHES_PER_SITE]; /* by priority */
} Site;

enum
{
  N_PATCHES = 0
#define PATCH(...) +1 /* NOLINT(bugprone-macro-parentheses) */
#include "shared/rp-patches.inc"
#undef PATCH
};

unsigned rp_patcher_own_calls;

static RpHandler *const *handlers;
static unsigned supported;
static Site sites[MAX_SITES];
static size_t n_sites;
static volatile uint8_t armed[MAX_SITES];
static unsigned features_on; /* the key thread reads it too */
static bool in_place[N_PATCHES];
static bool was_woven[RP_N_ASSEMBLIES];
static bool has_seen_game;
static int stated_build, build;

void
rp_patcher_set_handlers (RpHandler *const *table)
{
  handlers = table;
}

void
rp_patcher_set_supported (unsigned features)
{
  supported = features;
}

bool
rp_patcher_supports (unsigned features)
{
  return (supported & features) == features;
}

/* Each woven method checks its byte of `armed` before it calls the gate. All bytes are recomputed
 * on each switch, so they cannot drift from the features. */
void
rp_patcher_switch (unsigned features, bool on)
{
  __atomic_store_n (&features_on, on ? features_on | features : features_on & ~features,
                    __ATOMIC_RELAXED);

  for (size_t i = 0; i < n_sites; i++)
    armed[i] = (sites[i].features & features_on) != 0;
}

static bool
add_to_site (RpAssemblyId id, const RpAssembly *assembly, uint32_t method, size_t patch)
{
  Site *site = sites;
  unsigned place;

  while (site < sites + n_sites && (site->assembly != id || site->method != method))
    site++;

  if (site == sites + MAX_SITES || site->n_patches == MAX_PATCHES_PER_SITE)
    return false;
  if (site == sites + n_sites)
    sites[n_sites++] = (Site){ .assembly = id,
                               .method = method,
                               .is_static = rp_assembly_method_is_static (assembly, method) };

  for (place = site->n_patches++;
       place > 0 && rp_patches[site->patches[place - 1]].priority < rp_patches[patch].priority;
       place--)
    site->patches[place] = site->patches[place - 1];

  site->patches[place] = patch;
  site->features |= rp_patches[patch].target.features;
  return true;
}

/* A row stands for every method that it matches, and is in place only if all of them are. */
static bool
find_sites (RpAssemblyId id, const RpAssembly *assembly, size_t patch)
{
  const RpGameMember *target = &rp_patches[patch].target;
  uint32_t type = rp_assembly_find_type (assembly, target->type);
  uint32_t method = 0;
  bool found = false;

  while ((method = rp_assembly_find_method (assembly, type, target->name, target->shape, method))
         != 0)
    {
      if (!add_to_site (id, assembly, method, patch))
        return false;
      found = true;
    }

  return found;
}

static bool
weave_sites (RpAssembly *assembly, size_t first, RpBuffer *woven)
{
  static RpWeaveTarget targets[MAX_SITES];
  bool success;

  for (size_t i = first; i < n_sites; i++)
    targets[i] = (RpWeaveTarget){ sites[i].method, (int32_t) i, &armed[i], false };

  success = n_sites > first && rp_weave (assembly, targets + first, n_sites - first, woven);

  for (size_t i = first; i < n_sites; i++)
    for (unsigned k = 0; k < sites[i].n_patches; k++)
      in_place[sites[i].patches[k]] &= targets[i].woven;

  return success;
}

bool
rp_patcher_weave (RpAssemblyId id, const void *data, size_t size, RpBuffer *woven)
{
  /* A mod that opens the same file again, to read it, gets it as it is. */
  RpAssembly *assembly =
    id <= RP_IN_SKYHOOK && !was_woven[id] ? rp_assembly_open (data, size) : NULL;
  size_t first = n_sites;
  bool success;

  has_seen_game |= id == RP_IN_GAME;
  if (assembly == NULL)
    return false;

  was_woven[id] = true;
  if (id == RP_IN_GAME)
    {
      stated_build = rp_catalog_read_build (assembly);
      build = rp_catalog_guess_build (assembly);
    }

  for (size_t i = 0; i < rp_n_patches; i++)
    if (!in_place[i] && rp_catalog_may_hold (id, rp_patches[i].target.assembly)
        && rp_patch_applies (&rp_patches[i], build))
      in_place[i] = find_sites (id, assembly, i);

  success = weave_sites (assembly, first, woven);
  rp_assembly_close (assembly);
  rp_patcher_switch (0, true);

  return success;
}

void
rp_patcher_forget (RpAssemblyId id)
{
  for (size_t i = 0; i < n_sites; i++)
    for (unsigned k = 0; k < sites[i].n_patches; k++)
      in_place[sites[i].patches[k]] &= sites[i].assembly != id;
}

bool
rp_patcher_is_missing (size_t patch)
{
  return rp_patch_applies (&rp_patches[patch], build) && !in_place[patch];
}

bool
rp_patcher_has_failed (unsigned feature)
{
  for (size_t i = 0; i < rp_n_patches; i++)
    if (in_place[i] && (rp_patches[i].target.features & feature))
      return false;

  return has_seen_game;
}

int
rp_patcher_get_build (void)
{
  return stated_build;
}

static bool
handle (size_t patch, const RpCall *call)
{
  bool answer;

  rp_fuse_enter (RP_WORK_PATCH + patch);
  answer = handlers[patch](call);
  rp_fuse_leave (RP_WORK_PATCH + patch);
  return answer;
}

int32_t
rp_patcher_gate (int32_t call, void *result, void *first, void *second, void *third, void *fourth,
                 void *fifth, void *sixth)
{
  void *const addresses[RP_GATE_ARGUMENTS] = { first, second, third, fourth, fifth, sixth };
  const Site *site = &sites[call / 2];
  const RpCall view = { site->is_static ? NULL : *(void **) first, result,
                        addresses + !site->is_static };
  bool is_after = call % 2 != 0;

  for (unsigned i = 0; i < site->n_patches; i++)
    {
      const RpPatch *patch = &rp_patches[site->patches[i]];
      bool is_on = (patch->target.features & __atomic_load_n (&features_on, __ATOMIC_RELAXED)) != 0;

      if (is_on && (patch->kind == RP_POSTFIX) == is_after && handle (site->patches[i], &view)
          && patch->kind == RP_REPLACE)
        return true;
    }

  return false;
}
