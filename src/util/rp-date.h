#pragma once

#include <glib.h>

/* As g_date_time_new_from_unix_local(), but quick enough for each row of a long list. */
GDateTime *rp_date_new_local (gint64 seconds);
