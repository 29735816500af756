#include "hook/system/rp-fuse.h"

#include <string.h>

#include "hook/system/rp-log.h"
#include "shared/rp-catalog.h"

#define MAX_WORKS 256

/* It has its name with it, as the next launch may have a newer hook. */
typedef struct
{
  uint32_t depth;
  uint32_t was_forgiven;
  char name[56];
} Work;

static Work unmapped[MAX_WORKS];
static Work *works = unmapped;

static void
blow (const char *off_path)
{
  FILE *off = NULL;

  for (Work *work = unmapped; work < unmapped + MAX_WORKS; work++)
    if (work->depth > 0)
      {
        work->name[sizeof work->name - 1] = '\0';
        rp_log ("the last launch died in %s", work->name);
        if (off != NULL || (off = rp_system_append (off_path)) != NULL)
          fprintf (off, "%s ", work->name);
      }

  if (off != NULL)
    fclose (off);
}

static void
name_works (void)
{
  static const char *const names[RP_WORK_PATCH] = { "weaving", "start-up", "frame-capture" };

  memset (unmapped, 0, sizeof unmapped);
  for (size_t i = 0; i < RP_WORK_PATCH; i++)
    snprintf (unmapped[i].name, sizeof unmapped[i].name, "%s", names[i]);
  for (size_t i = 0; i < rp_n_patches && RP_WORK_PATCH + i < MAX_WORKS; i++)
    snprintf (unmapped[RP_WORK_PATCH + i].name, sizeof unmapped[i].name, "%s.%s",
              rp_patches[i].target.type, rp_patches[i].target.name);
}

/* Without its file, the fuse could not blow, so the hook stays off then too. */
bool
rp_fuse_arm (void)
{
  char path[RP_PATH_SIZE], off_path[RP_PATH_SIZE], first_letter;
  bool was_forgiven;
  Work *mapped;

  rp_system_get_path (path, sizeof path, RP_WORK_FILE, NULL);
  rp_system_get_path (off_path, sizeof off_path, RP_OFF_FILE, NULL);
  if (rp_system_read (path, unmapped, sizeof unmapped))
    blow (off_path);
  rp_system_remove (path);

  was_forgiven = unmapped[RP_WORK_STARTING].was_forgiven;
  name_works ();
  unmapped[RP_WORK_STARTING].was_forgiven = was_forgiven;
  if (rp_system_read (off_path, &first_letter, 1)
      || (mapped = rp_system_create_mapped (path, unmapped, sizeof unmapped)) == NULL)
    return false;

  works = mapped;
  return true;
}

void
rp_fuse_enter (size_t work)
{
  __atomic_add_fetch (&works[work % MAX_WORKS].depth, 1, __ATOMIC_RELAXED);
}

void
rp_fuse_leave (size_t work)
{
  __atomic_sub_fetch (&works[work % MAX_WORKS].depth, 1, __ATOMIC_RELAXED);
}

void
rp_fuse_note_first_frame (void)
{
  works[RP_WORK_STARTING].depth = 0;
  works[RP_WORK_STARTING].was_forgiven = false;
}

/* A player may quit while the game loads, but so does one who is left with a black window. So that
 * is forgiven, but not twice in a row. */
__attribute__ ((destructor)) static void
note_quit (void)
{
  Work *starting = &works[RP_WORK_STARTING];

  if (starting->depth > 0 && !starting->was_forgiven)
    {
      starting->depth = 0;
      starting->was_forgiven = true;
    }
}
