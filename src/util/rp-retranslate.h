#pragma once

#include <glib.h>

/* A stored message was written in the language of its day. The catalogues, read backwards, tell
 * which messages it was made of and what was filled in, so it can be written again in today's. */

/* Names the folder of the current text domain's catalogues. For before any thread starts. */
void rp_retranslate_init (const char *folder);

/* Any part that no catalogue knows, such as a path, stays as it is. NULL gives NULL. */
char *rp_retranslate (const char *stored);
