#pragma once

#include "hook/system/rp-system.h"
#include "shared/rp-protocol.h"

/* The hook's log, which players paste into bug reports. So no line may hold a path, a title, a key
 * or a date. */

void rp_log (const char *format, ...) __attribute__ ((format (__printf__, 1, 2)));
/* Logs a message to or from the app, if it is a step worth knowing of. */
void rp_log_message (uint32_t type, const void *payload);
