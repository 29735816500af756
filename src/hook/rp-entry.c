#include "hook/rp-entry.h"

#include <string.h>

#include "hook/mono/rp-frame-end.h"
#include "hook/mono/rp-patcher.h"
#include "hook/playback/rp-key-playback.h"
#include "hook/render/rp-clock.h"
#include "hook/rp-hook.h"
#include "hook/system/rp-fuse.h"
#include "hook/system/rp-log.h"

static const char *
get_base_name (const char *path)
{
  const char *separator;

  while ((separator = strpbrk (path, "/" RP_SEPARATOR)) != NULL)
    path = separator + 1;
  return path;
}

/* NULL if the file is to be opened as it is. */
static void *
open_woven (const char *data, uint32_t size, int *status, const char *name)
{
  RP_AUTO_BUFFER woven = { 0 };
  void *image = NULL;

  for (RpAssemblyId id = 0; name != NULL && id < RP_N_ASSEMBLIES; id++)
    {
      char file_name[64];

      snprintf (file_name, sizeof file_name, "%s.dll", rp_assembly_names[id]);
      if (strcmp (get_base_name (name), file_name) != 0)
        continue;

      rp_fuse_enter (RP_WORK_WEAVING);
      if (rp_patcher_weave (id, data, size, &woven))
        {
          rp_mono.add_internal_call (RP_GATE_NAME, (const void *) rp_patcher_gate);
          rp_frame_end_add_internal_calls ();
          image = rp_mono.image_open_from_data_with_name ((char *) woven.data, woven.size, true,
                                                          status, false, name);
          if (image == NULL)
            rp_patcher_forget (id);
        }

      rp_fuse_leave (RP_WORK_WEAVING);
      rp_log ("%s opened, %s", file_name, image != NULL ? "woven" : "as it is");
      if (id == RP_IN_GAME && image != NULL && !rp_patcher_has_failed (RP_FEATURE_LINK))
        rp_fuse_enter (RP_WORK_STARTING);
      rp_hook_report_status ();
    }

  return image;
}

static void *
open_image (char *data, uint32_t size, int copy, int *status, int reflection_only, const char *name)
{
  void *image = reflection_only ? NULL : open_woven (data, size, status, name);

  return image != NULL ? image
                       : rp_mono.image_open_from_data_with_name (data, size, copy, status,
                                                                 reflection_only, name);
}

/* Which of the two functions the Linux player uses is unconfirmed. */
static void *
open_nameless_image (char *data, uint32_t size, int copy, int *status, int reflection_only)
{
  RpAssembly *assembly = reflection_only ? NULL : rp_assembly_open (data, size);
  void *image = NULL;

  if (assembly != NULL)
    {
      image = open_woven (data, size, status, rp_assembly_get_file_name (assembly));
      rp_assembly_close (assembly);
    }

  return image != NULL
           ? image
           : rp_mono.image_open_from_data_full (data, size, copy, status, reflection_only);
}

/* An internal call cannot be replaced once it has been used, so it is wrapped as it is added. */
static void
add_internal_call (const char *name, const void *function)
{
  rp_mono.add_internal_call (name, rp_clock_wrap (name, rp_key_playback_wrap (name, function)));
}

bool
rp_entry_arrive (RpFindFolder *find_folder)
{
  static bool has_looked, is_in_game;
  char folder[RP_PATH_SIZE];

  if (has_looked)
    return is_in_game;

  has_looked = true;
  is_in_game = find_folder (folder);
  if (is_in_game)
    {
      rp_system_set_folder (folder);
      rp_log ("loaded into the game");
    }

  return is_in_game;
}

static bool
start (void *mono, RpLookUp look_up)
{
  if (!rp_fuse_arm ())
    {
      rp_log ("staying off");
      return false;
    }

  rp_log ("the player asked for Mono");
  if (!rp_mono_load (mono, look_up))
    return false;

  rp_hook_start ();
  return true;
}

void *
rp_entry_intercept (void *mono, const char *name, RpLookUp look_up, RpFindFolder *find_folder)
{
  static bool has_tried, has_started;
  void *wrapper;

  if (strcmp (name, "mono_image_open_from_data_with_name") == 0)
    wrapper = (void *) open_image;
  else if (strcmp (name, "mono_image_open_from_data_full") == 0)
    wrapper = (void *) open_nameless_image;
  else if (strcmp (name, "mono_add_internal_call") == 0)
    wrapper = (void *) add_internal_call;
  else
    return NULL;

  if (!has_tried)
    {
      has_tried = true;
      has_started = rp_entry_arrive (find_folder) && start (mono, look_up);
    }

  return has_started ? wrapper : NULL;
}
