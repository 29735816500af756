#include "hook/mono/rp-frame-end.h"

#include "hook/mono/rp-access-private.h"
#include "hook/mono/rp-weaver.h"
#include "hook/system/rp-fuse.h"

static void (*callback) (void);
static RpHeld coroutine, instruction;

/* Starting a coroutine steps it once, in the middle of the frame. One that was stopped ends here.
 */
static uint8_t
move_next (void *self)
{
  if (self == rp_held (coroutine) && callback != NULL)
    {
      rp_fuse_enter (RP_WORK_FRAME_END);
      callback ();
      rp_fuse_leave (RP_WORK_FRAME_END);
    }

  return self == rp_held (coroutine);
}

static void *
get_current (void *self)
{
  return rp_held (instruction);
}

void
rp_frame_end_add_internal_calls (void)
{
  rp_mono.add_internal_call (RP_FRAMES_TYPE "::MoveNext", (const void *) move_next);
  rp_mono.add_internal_call (RP_FRAMES_TYPE "::get_Current", (const void *) get_current);
}

bool
rp_frame_end_can_call (void)
{
  return rp_find_class (RP_IN_GAME, RP_FRAMES_TYPE) != NULL;
}

void
rp_frame_end_call (void (*function) (void))
{
  callback = NULL;
  rp_hold (&coroutine, NULL);
  if (function == NULL)
    return;

  rp_hold (&instruction, rp_member_construct (RP_M_NEW_FRAME_END, NULL));
  rp_hold (&coroutine,
           rp_mono.object_new (rp_mono.domain_get (), rp_find_class (RP_IN_GAME, RP_FRAMES_TYPE)));
  rp_member_call (RP_M_START_COROUTINE, rp_member_get_object (RP_M_LOADER, NULL),
                  (void *[]){ rp_held (coroutine) });
  callback = function;
}
