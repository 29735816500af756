#pragma once

#include "rp-test-system.h"

/* Faults in the file system. Each system's rp-test-faults.c stands in for the calls that change a
 * file or a name, in the test programs that link it. Every such call is a step. */

typedef enum
{
  RP_FAULT_KILL,
  RP_FAULT_FULL_DISK, /* from then on */
} RpFault;

typedef struct
{
  RpFault kind;
  int steps_left; /* before the fault; negative if none is to come */
  gboolean is_disk_full;
  gboolean lacks_links;
  gboolean has_unflushed_rename;
} RpFaults;

extern RpFaults rp_faults;

/* Whether a call may go ahead. */
static inline gboolean
rp_faults_step (gboolean needs_space)
{
  if ((needs_space || rp_faults.kind == RP_FAULT_KILL) && rp_faults.steps_left >= 0
      && rp_faults.steps_left-- == 0)
    {
      if (rp_faults.kind == RP_FAULT_KILL)
        rp_test_die ();
      rp_faults.is_disk_full = TRUE;
    }

  return !rp_faults.is_disk_full || !needs_space;
}
