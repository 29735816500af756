#pragma once

#include <gio/gio.h>

/* Until it is cleared, Ctrl+C and SIGTERM cancel `cancellable` instead of ending the program. They
 * are heard while the main context runs. */
typedef struct
{
  GCancellable *cancellable;
  guint sources[2];
} RpInterrupt;

RpInterrupt rp_interrupt_catch (void);
void rp_interrupt_clear (RpInterrupt *self);

static inline gboolean
rp_interrupt_has_come (const RpInterrupt *self)
{
  return g_cancellable_is_cancelled (self->cancellable);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (RpInterrupt, rp_interrupt_clear)
