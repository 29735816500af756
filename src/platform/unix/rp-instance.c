#include "platform/rp-instance.h"

/* GApplication does it through D-Bus, once it runs. */
gboolean
rp_instance_hand_over (GApplication *application, const char *const *paths)
{
  return FALSE;
}
