#include "util/rp-date.h"

#define ZONE_LIFETIME G_TIME_SPAN_SECOND

/* Unless TZ names the zone, GLib asks the system for it at every call. */
static GTimeZone *
dup_local_zone (void)
{
  static GMutex mutex;
  static GTimeZone *zone;
  static gint64 expiry;
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&mutex);
  gint64 now = g_get_monotonic_time ();

  if (zone == NULL || now > expiry || g_getenv ("TZ") != NULL)
    {
      g_clear_pointer (&zone, g_time_zone_unref);
      zone = g_time_zone_new_local ();
      expiry = now + ZONE_LIFETIME;
    }

  return g_time_zone_ref (zone);
}

GDateTime *
rp_date_new_local (gint64 seconds)
{
  g_autoptr (GDateTime) utc = g_date_time_new_from_unix_utc (seconds);
  g_autoptr (GTimeZone) zone = dup_local_zone ();

  return utc != NULL ? g_date_time_to_timezone (utc, zone) : NULL;
}
