#pragma once

#include "shared/rp-buffer.h"
#include "shared/rp-protocol.h"
#include "hook/system/rp-system.h"

/* The hook's end of the link. A thread of its own connects whenever the app is there; the other
 * threads only queue. Losing the app arrives as RP_FRAME_STOP. */

void rp_link_start (void);

/* Sent now, and again on each connection. */
void rp_link_set_status (const RpHookStatus *status);
/* Dropped while there is no connection. */
void rp_link_send (RpFrameType type, const void *payload, size_t size);
void rp_link_receive (void (*obey) (const RpFrame *frame, const void *payload));

/* Connects and exchanges the secrets. */
RpSocket rp_link_dial (const RpLinkFile *link, int patience);

void rp_frame_append (RpBuffer *frames, uint32_t type, const void *payload, size_t size);
