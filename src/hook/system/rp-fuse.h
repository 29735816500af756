#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Keeps a fault of ours from ending the game twice. The work that is under way is counted in a
 * mapped file, which outlives the game however that dies, and the next launch reads it. */

typedef enum
{
  RP_WORK_WEAVING,
  RP_WORK_STARTING, /* from when the game gets woven code until its first frame */
  RP_WORK_FRAME_END,
  RP_WORK_PATCH, /* plus the patch's row */
} RpWork;

/* Returns false if the hook is to stay off. */
bool rp_fuse_arm (void);

/* For any thread, and they nest. */
void rp_fuse_enter (size_t work);
void rp_fuse_leave (size_t work);
/* Ends RP_WORK_STARTING. */
void rp_fuse_note_first_frame (void);
