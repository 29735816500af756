#pragma once

#include "trace/rp-value.h"

/* Field mismatches, {path kind expected actual}, as reports list them. */

typedef enum
{
  RP_MISMATCH_DOUBLES = 1 << 0, /* floats have 64 bits rather than 32 */
  RP_MISMATCH_SORTED = 1 << 1,  /* keys go in byte order rather than the schema's */
} RpMismatchFlags;

/* Adds to the array those within two values at `path`, which may be empty. */
void rp_mismatches_add (json_object *mismatches, const char *path, const RpValue *expected,
                        const RpValue *actual, RpMismatchFlags flags);
/* Takes the array, and gives {diff_count mismatches}, or NULL if it is empty. */
json_object *rp_mismatches_wrap (json_object *mismatches);

/* Every mismatch within a report or a part of one, as an array. */
json_object *rp_mismatches_gather (json_object *report);
/* One in a line of text: both values, their bits and their distance. */
char *rp_mismatch_describe (json_object *mismatch);
