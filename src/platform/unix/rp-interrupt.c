#include "platform/rp-interrupt.h"

#include <glib-unix.h>

static gboolean
cancel (gpointer cancellable)
{
  g_cancellable_cancel (cancellable);
  return G_SOURCE_CONTINUE;
}

RpInterrupt
rp_interrupt_catch (void)
{
  GCancellable *cancellable = g_cancellable_new ();

  return (RpInterrupt){ cancellable,
                        { g_unix_signal_add (SIGINT, cancel, cancellable),
                          g_unix_signal_add (SIGTERM, cancel, cancellable) } };
}

void
rp_interrupt_clear (RpInterrupt *self)
{
  for (guint i = 0; i < G_N_ELEMENTS (self->sources); i++)
    g_clear_handle_id (&self->sources[i], g_source_remove);
  g_clear_object (&self->cancellable);
}
