#pragma once

#include <adwaita.h>

#include "app/library/rp-library-service.h"

G_BEGIN_DECLS

/* The files and folders that could not be read, each with its reason. */

#define RP_TYPE_PROBLEM_LIST (rp_problem_list_get_type ())

G_DECLARE_FINAL_TYPE (RpProblemList, rp_problem_list, RP, PROBLEM_LIST, AdwBin)

/* `problems` is a GArray of RpOverviewItem. */
void rp_problem_list_set_problems (RpProblemList *self, GArray *problems);

G_END_DECLS
