#pragma once

#include "shared/cil/rp-buffer.h"
#include "shared/rp-protocol.h"

/* Writes recordings to the spool folder as they are made, on a thread of its own, so that neither
 * a closed app nor a crashed game loses one and a long run takes no memory. */

void rp_spool_start (void);

/* The app is told nothing of a trial, and finds it as RP_TRIAL_RECORDING. */
void rp_spool_open (bool is_trial);
void rp_spool_write (uint32_t type, const void *payload, size_t size);
/* Tells the app that the run is over. The recording stays open. */
void rp_spool_announce_finish (void);
void rp_spool_close (bool keep);
