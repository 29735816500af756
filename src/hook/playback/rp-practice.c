#include "hook/playback/rp-practice.h"

#include <string.h>

#include "hook/level/rp-level.h"
#include "hook/playback/rp-level-loader.h"

/* Many levels share one scene, which tells them apart by these two. */
typedef struct
{
  char internal_name[64];
  char path[RP_PATH_SIZE];
} LevelName;

static LevelName practised;

static void
read_level_name (LevelName *name)
{
  RP_AUTO_BUFFER path = { 0 };
  size_t n_paths;
  void *const *paths =
    rp_collection_get_items (rp_member_get_object (RP_M_CUSTOM_PATHS, NULL), &n_paths);

  memset (name, 0, sizeof *name);
  if (paths != NULL && n_paths > 0 && rp_string_append_to (paths[0], &path) && path.size > 0
      && path.size < sizeof name->path)
    memcpy (name->path, path.data, path.size);
  rp_member_get_text (RP_M_INTERNAL_NAME, NULL, name->internal_name, sizeof name->internal_name);
}

static void
set_passage (int32_t first, int32_t last)
{
  rp_member_set (RP_M_START_FLOOR, NULL, first);
  rp_member_set (RP_M_PRACTICE_LENGTH, NULL, last - first);
}

void
rp_practice_enter (const RpOpenRequest *request)
{
  rp_member_set (RP_M_SPEED_TRIAL_MODE, NULL, false);
  rp_member_set (RP_M_PRACTICE_MODE, NULL, true);
  set_passage (request->start_floor, request->end_floor);
  read_level_name (&practised);
}

/* The game's own practice neither starts nor ends on these. */
static bool
is_passed_through (int32_t number)
{
  void *floor = rp_level_get_floor (number);

  return rp_member_get (RP_M_FLOOR_MIDSPIN, floor) || rp_member_get (RP_M_FREE_ROAM, floor);
}

void
rp_practice_begin (const RpOpenRequest *request)
{
  int32_t first = request->start_floor, last = request->end_floor;

  while (first > 0 && is_passed_through (first))
    first--;
  while (is_passed_through (last) && rp_level_get_floor (last + 1) != NULL)
    last++;

  set_passage (first, last);
  /* The game counts practice itself as a checkpoint. */
  rp_level_loader_reset_totals (1);
}

bool
rp_practice_goes_on (void)
{
  LevelName present;

  read_level_name (&present);
  return rp_member_get (RP_M_PRACTICE_MODE, NULL) && rp_level_loader_is_in_level ()
         && memcmp (&present, &practised, sizeof present) == 0;
}
