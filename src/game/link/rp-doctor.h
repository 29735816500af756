#pragma once

#include "shared/rp-catalog.h"
#include "util/rp-json.h"

/* Looks through the game's files, without running them, for what each feature needs. The report
 * has no paths, so that it can be pasted anywhere. */
json_object *rp_doctor_examine (const char *folder, GError **error);
char *rp_doctor_format (json_object *report);

const char *rp_feature_get_label (RpFeature feature);
