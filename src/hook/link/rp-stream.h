#pragma once

#include "hook/link/rp-link.h"

/* Carries a render to the app, on a connection and a thread of its own. Nothing is dropped: when
 * the app is behind, the sender waits. */

typedef struct
{
  const void *data;
  size_t size;
} RpPart;

void rp_stream_open (const RpLinkFile *receiver);
/* Copies the parts into one message. Fails once the app has hung up, or has taken nothing for a
 * minute. */
bool rp_stream_send (RpMessageType type, const RpPart *parts, size_t n_parts);
void rp_stream_close (void);
