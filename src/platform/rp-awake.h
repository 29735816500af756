#pragma once

#include <glib.h>

/* Until it is cleared, the desktop is asked not to suspend. Where none answers, nothing happens. */
typedef struct
{
  gpointer request;
} RpAwake;

RpAwake rp_awake_keep (void);
void rp_awake_clear (RpAwake *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (RpAwake, rp_awake_clear)
