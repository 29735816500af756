#pragma once

#include <adwaita.h>

#include "app/video/rp-job.h"

/* Shows the RpJob in its property "job". */

#define RP_TYPE_JOB_ROW (rp_job_row_get_type ())
G_DECLARE_FINAL_TYPE (RpJobRow, rp_job_row, RP, JOB_ROW, AdwBin)
