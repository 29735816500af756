#include "platform/rp-awake.h"

#include <glib/gi18n.h>
#include <windows.h>

RpAwake
rp_awake_keep (void)
{
  g_autofree wchar_t *text = g_utf8_to_utf16 (_ ("Making videos"), -1, NULL, NULL, NULL);
  REASON_CONTEXT reason = { .Version = POWER_REQUEST_CONTEXT_VERSION,
                            .Flags = POWER_REQUEST_CONTEXT_SIMPLE_STRING,
                            .Reason.SimpleReasonString = text };
  HANDLE request = PowerCreateRequest (&reason);

  if (request == INVALID_HANDLE_VALUE)
    return (RpAwake){ NULL };

  PowerSetRequest (request, PowerRequestSystemRequired);
  return (RpAwake){ request };
}

void
rp_awake_clear (RpAwake *self)
{
  if (self->request == NULL)
    return;

  PowerClearRequest (self->request, PowerRequestSystemRequired);
  CloseHandle (g_steal_pointer (&self->request));
}
