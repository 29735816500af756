#include "platform/rp-interrupt.h"

#include <windows.h>

/* The cancellables of all who catch Ctrl+C. Only the main thread touches the list. */
static GSList *catchers;

static void
cancel_all_cb (gpointer unused)
{
  for (GSList *item = catchers; item != NULL; item = item->next)
    g_cancellable_cancel (item->data);
}

/* Windows calls this on a thread of its own. */
static BOOL WINAPI
console_cb (DWORD event)
{
  if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT)
    return FALSE;

  g_idle_add_once (cancel_all_cb, NULL);
  return TRUE;
}

RpInterrupt
rp_interrupt_catch (void)
{
  catchers = g_slist_prepend (catchers, g_cancellable_new ());
  SetConsoleCtrlHandler (console_cb, TRUE);
  return (RpInterrupt){ .cancellable = catchers->data };
}

void
rp_interrupt_clear (RpInterrupt *self)
{
  if (self->cancellable == NULL)
    return;

  SetConsoleCtrlHandler (console_cb, FALSE);
  catchers = g_slist_remove (catchers, self->cancellable);
  g_clear_object (&self->cancellable);
}
