#pragma once

#include "model/analysis/rp-analysis.h"

typedef struct
{
  /* Calls rp_fuzz_add_seed(), and prepares whatever `run` needs. */
  void (*start) (void);
  void (*run) (GBytes *input);
} RpFuzzTarget;

extern const RpFuzzTarget rp_fuzz_replay, rp_fuzz_imports, rp_fuzz_chart, rp_fuzz_capture,
  rp_fuzz_trace, rp_fuzz_queries, rp_fuzz_weaver, rp_fuzz_link, rp_fuzz_layout;

/* Takes the bytes, which may be NULL. */
void rp_fuzz_add_seed (GBytes *seed);
GBytes *rp_fuzz_read (const char *path);
/* Calls `add` with each file in a folder of tests/data that is not JSON. */
void rp_fuzz_for_each_sample (const char *folder, void (*add) (GBytes *file));

/* In a folder that lasts for the process. */
const char *rp_fuzz_path (const char *name);
const char *rp_fuzz_write (const char *name, GBytes *contents);

/* Does with a run what the library, the run page and the preview would. `chart` may be NULL, and so
 * may the path of its effects. */
void rp_fuzz_use_run (RpRun *run, RpChart *chart, const char *chart_path);
