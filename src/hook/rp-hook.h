#pragma once

/* The hook's main loop. Once a frame it obeys the app, and drives the playback and the recorder. */

/* Call it once, when Mono's functions have been loaded. */
void rp_hook_start (void);
/* Works out which features work, and tells the app. Call it whenever that may have changed. */
void rp_hook_report_status (void);
