#pragma once

#include "hook/system/rp-system.h"
#include "shared/cil/rp-buffer.h"
#include "shared/rp-protocol.h"

/* The hook's end of the link. A thread of its own connects whenever the app is there; the other
 * threads only queue. Losing the app arrives as RP_MESSAGE_STOP. */

void rp_link_start (void);

/* Sent now, and again on each connection. */
void rp_link_set_status (const RpHookStatus *status);
/* Dropped while there is no connection. */
void rp_link_send (RpMessageType type, const void *payload, size_t size);
void rp_link_receive (void (*obey) (const RpMessage *message, const void *payload));

/* Connects and exchanges the secrets. */
RpSocket rp_link_dial (const RpLinkFile *link, int patience);

void rp_message_append (RpBuffer *messages, uint32_t type, const void *payload, size_t size);
