#include "hook/rp-hook.h"

#include <string.h>

#include "hook/level/rp-spectre.h"
#include "hook/link/rp-link.h"
#include "hook/link/rp-spool.h"
#include "hook/mono/rp-access.h"
#include "hook/mono/rp-frame-end.h"
#include "hook/mono/rp-patcher.h"
#include "hook/playback/rp-playback.h"
#include "hook/record/rp-recorder.h"
#include "hook/render/rp-clock.h"
#include "hook/system/rp-fuse.h"
#include "hook/system/rp-log.h"

#define LANGUAGE_INTERVAL 256 /* frames */

static char language[sizeof ((RpHookStatus *) NULL)->language];
static bool has_resolved;
static bool loader_ticks;

static void
note_missing (RpHookStatus *status, const RpGameMember *member)
{
  size_t length = strlen (status->missing);
  char line[256];

  snprintf (line, sizeof line, "%s.%s\n", member->type, member->name);
  if (strstr (status->missing, line) == NULL)
    snprintf (status->missing + length, sizeof status->missing - length, "%s", line);

  if (member->required)
    status->features &= ~member->features;
}

/* Until the first frame only the patches are known, and nothing counts as working. */
void
rp_hook_report_status (void)
{
  RpHookStatus status = { .build = rp_patcher_get_build (),
                          .features = has_resolved ? RP_ALL_FEATURES : 0,
                          .has_spectre = rp_spectre_is_loaded () };

  for (size_t i = 0; i < rp_n_patches; i++)
    if (rp_patcher_is_missing (i))
      note_missing (&status, &rp_patches[i].target);

  for (RpMemberId id = 0; has_resolved && id < RP_N_MEMBERS; id++)
    if (!rp_member_has (id) && (rp_members[id].assembly != RP_IN_SPECTRE || status.has_spectre))
      note_missing (&status, &rp_members[id]);

  if (!(status.features & RP_FEATURE_GUARD) || !(status.features & RP_FEATURE_SPECTRE))
    status.features &= ~(unsigned) RP_FEATURE_PLAYBACK;
  if (has_resolved && !(rp_clock_can_pin () && rp_frame_end_can_call ()))
    note_missing (&status, &(RpGameMember){
                             .features = RP_FEATURE_RENDER,
                             .required = true,
                             .type = rp_clock_can_pin () ? "Reprise" : "UnityEngine.AudioSettings",
                             .name = rp_clock_can_pin () ? "Frames" : "dspTime" });

  memcpy (status.language, language, sizeof language);
  status.is_hopeless = rp_patcher_has_failed (RP_FEATURE_LINK);
  rp_patcher_set_supported (status.features);
  rp_link_set_status (&status);
}

/* Without a settings file, runs are recorded: a run that was not cannot be had back. */
static void
load_settings (void)
{
  RpHookSettings settings = { RP_SETTINGS_VERSION, RP_RECORD_RUNS, RP_DEFAULT_SAVE_KEY,
                              RP_DEFAULT_DISCARD_KEY },
                 stored;
  char path[RP_PATH_SIZE];

  rp_system_get_path (path, sizeof path, RP_SETTINGS_FILE, NULL);
  if (rp_system_read (path, &stored, sizeof stored) && stored.version == RP_SETTINGS_VERSION)
    settings = stored;

  rp_recorder_configure (&settings);
}

static void
obey (const RpMessage *message, const void *payload)
{
  if (message->type == RP_MESSAGE_SETTINGS && message->size == sizeof (RpHookSettings))
    rp_recorder_configure (payload);
  else if (message->type == RP_MESSAGE_OPEN && message->size == sizeof (RpOpenRequest))
    {
      rp_log_message (message->type, payload);
      rp_playback_open (payload);
    }
  else if (message->type == RP_MESSAGE_PLAN)
    rp_playback_take_plan (payload, message->size);
  else if (message->type == RP_MESSAGE_STOP)
    rp_playback_stop ();
}

/* The game sets it some time after it starts, and the player may change it. */
static void
watch_language (void)
{
  static unsigned n_ticks;
  char name[sizeof language] = "";

  if (n_ticks++ % LANGUAGE_INTERVAL != 0)
    return;

  rp_member_get_enum_name (RP_M_LANGUAGE, NULL, name, sizeof name);
  if (strcmp (name, language) != 0)
    {
      memcpy (language, name, sizeof language);
      rp_hook_report_status ();
    }
}

static void
tick (void)
{
  if (!has_resolved)
    {
      has_resolved = true;
      rp_fuse_note_first_frame ();
      rp_access_resolve ();
      rp_spectre_look ();
      rp_hook_report_status ();
      rp_spool_start ();
      load_settings ();
    }

  watch_language ();
  rp_link_receive (obey);
  rp_playback_tick ();
  rp_recorder_tick ();
}

bool
rp_hook_on_loader_update (const RpCall *call)
{
  loader_ticks = true;
  tick ();
  return false;
}

/* The loader outlives scenes and so is the better clock, but a build may lack it. */
bool
rp_hook_on_conductor_update (const RpCall *call)
{
  if (!loader_ticks)
    tick ();
  return false;
}

bool
rp_hook_skip (const RpCall *call)
{
  return true;
}

bool
rp_hook_mute (const RpCall *call)
{
  return rp_patcher_own_calls == 0;
}

/* The results screen still needs the figures that saving would have computed. */
bool
rp_hook_skip_score (const RpCall *call)
{
  rp_member_call (RP_M_TOTAL_ACCURACY, call->self, NULL);
  return true;
}

void
rp_hook_start (void)
{
  static RpHandler *const handlers[] = {
#define PATCH(assembly, type, name, shape, kind, priority, builds, feature, required, handler)     \
  handler,
#include "shared/rp-patches.inc"
#undef PATCH
  };

  rp_patcher_set_handlers (handlers);
  rp_spectre_set_callback (rp_hook_report_status);
  rp_patcher_switch (RP_FEATURE_LINK, true);
  rp_hook_report_status ();
  rp_link_start ();
}
