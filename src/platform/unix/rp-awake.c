#include "platform/rp-awake.h"

#include <gio/gio.h>
#include <glib/gi18n.h>

#define INHIBIT_SUSPEND 4

/* The portal ends the request when its connection closes, so the request gets a connection of its
 * own. The address is read here because GIO would launch a bus where there is none. */
RpAwake
rp_awake_keep (void)
{
  const char *address = g_getenv ("DBUS_SESSION_BUS_ADDRESS");
  GDBusConnectionFlags flags =
    G_DBUS_CONNECTION_FLAGS_AUTHENTICATION_CLIENT | G_DBUS_CONNECTION_FLAGS_MESSAGE_BUS_CONNECTION;
  GDBusConnection *bus =
    address != NULL ? g_dbus_connection_new_for_address_sync (address, flags, NULL, NULL, NULL)
                    : NULL;

  if (bus != NULL)
    g_dbus_connection_call (
      bus, "org.freedesktop.portal.Desktop", "/org/freedesktop/portal/desktop",
      "org.freedesktop.portal.Inhibit", "Inhibit",
      g_variant_new_parsed ("('', %u, {'reason': <%s>})", INHIBIT_SUSPEND, _ ("Making videos")),
      NULL, G_DBUS_CALL_FLAGS_NONE, -1, NULL, NULL, NULL);

  return (RpAwake){ bus };
}

void
rp_awake_clear (RpAwake *self)
{
  if (self->request != NULL)
    g_dbus_connection_close_sync (self->request, NULL, NULL);
  g_clear_object (&self->request);
}
