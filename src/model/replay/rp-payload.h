#pragma once

#include "model/replay/rp-run.h"

/* Encoding a decoded run gives back the same bytes. */
RpRun *rp_payload_decode (GBytes *payload, GError **error);
GBytes *rp_payload_encode (const RpRun *run);
