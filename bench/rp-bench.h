#pragma once

#include <stdio.h>

#include "library/core/rp-library.h"
#include "model/simulate/rp-simulator.h"
#include "util/rp-json.h"

/* Each benchmark works in the scratch folder that the XDG variables point into. */

void rp_bench_scan (void);
void rp_bench_saves (void);
void rp_bench_chart (void);
void rp_bench_search (void);
void rp_bench_launch (void);
void rp_bench_insight (void);
void rp_bench_timeline (void);
void rp_bench_hook (void);
void rp_bench_commands (void);
void rp_bench_window (void);
void rp_bench_convert (void);
void rp_bench_cut (void);
void rp_bench_render (void);
void rp_bench_game_render (void);
void rp_bench_repack (void);
void rp_bench_trace (void);

/* Times a render against ffmpeg on the same frames, which are in raw.yuv and are then deleted. */
void rp_bench_compare_render (const char *home, const char *command, const char *label);

/* Seconds, on a clock that never steps. */
double rp_bench_now (void);
double rp_bench_median (double *values, guint n_values);

/* A line of the table. With a `limit` that is not NaN, it says whether the value stays within it.
 */
void rp_bench_report (const char *name, double value, const char *unit, double limit);

/* Makes `name` the home of this process's children, and returns that folder. */
char *rp_bench_enter_home (const char *name);
RpChart *rp_bench_compose (const char *song, guint n_floors, const char *folder);

/* Whether the command line asks for this row of a table. */
gboolean rp_bench_wants_row (const char *name);

#define RP_BENCH_LARGE 10
#define RP_BENCH_MAX_GROWTH 12 /* for large inputs, of which the caches hold less */

/* Enters a home with inputs of `scale` times the usual size: level.adofai, and run.sprp and
 * rival.sprp on it. With `real_chart`, that is the level. Each input is written only once. */
char *rp_bench_enter_inputs (const char *name, guint scale, const char *real_chart);
/* These add to such a home. The folder attempts/ has grind.adofai and its runs. */
void rp_bench_add_attempts (const char *home, guint scale);
void rp_bench_add_video (const char *home, guint scale);   /* clip.mkv */
void rp_bench_add_capture (const char *home, guint scale); /* raw.jsonl */
/* lost.sprp, whose chart is nowhere, and noisy.sprp, which is run.sprp with keyboard audio. */
void rp_bench_add_odd_runs (const char *home, guint scale);

/* The seconds that plain libraries take to read these files, which have spaces between them. */
double rp_bench_time_reading (const char *home, const char *files);

/* Calls `work` with each number below `count`, on all cores. */
void rp_bench_for_each (guint count, void (*work) (guint index, gpointer data), gpointer data);

/* Returns the JSON that it prints. `peak_mb` may be NULL. */
json_object *rp_bench_run_cli (const char *const *argv, double *peak_mb);
/* Runs `reprise-cli index FOLDER`. Returns its seconds; `added` and `peak_mb` may be NULL. */
double rp_bench_index (const char *folder, guint *added, double *peak_mb);

/* The seconds that a shell command takes in `folder`, where "$1" is reprise-cli. */
double rp_bench_time_command (const char *folder, const char *command);
