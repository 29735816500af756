#pragma once

#include "util/rp-zip.h"

/* Windows writes a zip's names in its own code page, and does not say which. A chart's text is
 * always UTF-8, and has some of the same words: its files' names, its title and its charter. */

/* The one in which the names share the most words with a chart of the zip. UTF-8 if none does. */
const char *rp_zip_names_choose_encoding (RpZip *zip);

/* UTF-8, with "/" between its parts. Bytes that are not text in this encoding are shown as numbers.
 * NULL if it leads out of the zip, or is no file of a level. */
char *rp_zip_name_decode (const RpZipEntry *entry, const char *encoding);
