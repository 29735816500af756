#pragma once

#include <adwaita.h>

#include "app/video/rp-job.h"

G_BEGIN_DECLS

#define RP_TYPE_JOB_ROW (rp_job_row_get_type ())
G_DECLARE_FINAL_TYPE (RpJobRow, rp_job_row, RP, JOB_ROW, AdwBin)

/* `job` may be NULL. */
void rp_job_row_set_job (RpJobRow *self, RpJob *job);

G_END_DECLS
