#include "cli/rp-cli.h"

/* Without these families, their commands are handed over to reprise-media. */
const RpCommand *const *const rp_media_families = NULL;
