#pragma once

#include "model/analysis/rp-analysis.h"

/* Figures in words, for the window and the terminal alike. Unknown values read as RP_UNKNOWN_MARK.
 */

#define RP_UNKNOWN_MARK "—"

char *rp_describe_percent (double fraction);
/* Which builds of the game compute accuracies as that era does. */
const char *rp_describe_formula (RpEra era);
char *rp_describe_whole (double value);
char *rp_describe_ms (double ms);
char *rp_describe_signed_ms (double ms);
char *rp_describe_degrees (double degrees);
char *rp_describe_signed_degrees (double degrees);
char *rp_describe_rate (double rate);
char *rp_describe_progress (RpOutcome outcome, double start_progress, double progress);

/* Such as "Strict · 1.2× · No-fail". */
char *rp_describe_conditions (const char *judge_mode, double rate, gboolean no_fail,
                              gboolean autoplay, gboolean edited);
char *rp_describe_run_conditions (const RpAnalysis *analysis);

/* Tiles count from 0, as in the files and in the game's editor. A hit's tile is the one being left.
 */
char *rp_describe_tiles (int first_floor, int last_floor);
char *rp_describe_tile (const RpAnalysis *analysis, guint hit);

/* An estimated time or key is marked with ≈. */
char *rp_describe_hit_time (const RpAnalysis *analysis, guint hit);
char *rp_describe_hit_key (const RpAnalysis *analysis, guint hit);
char *rp_describe_hit_judgement (const RpAnalysis *analysis, guint hit);

/* Minutes and seconds, with up to three decimals. */
char *rp_describe_time (double seconds, guint decimals);

/* Such as "40%, about 1:30 left"; NULL while that cannot be told. */
char *rp_describe_time_left (double fraction, GTimeSpan elapsed);

/* Local date and time, from Unix seconds. */
char *rp_describe_date (gint64 date);
/* The same, but as "Today 18:43" where that is shorter. */
char *rp_describe_recent_date (gint64 date);

/* A title in plain text, or a placeholder if it is empty. */
char *rp_describe_song (const char *rich_title);
char *rp_describe_artist (const char *rich_artist);
