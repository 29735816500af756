#pragma once

#include "model/insight/rp-insight.h"

/* Passages, the chance of a clear and the days of practice in words. */

/* A percentage that is never rounded to 0 or 100. */
char *rp_describe_chance (double chance);
/* Such as "Likely 31% to 46%". */
char *rp_describe_chance_range (const RpChance *chance);

/* Its range, and what it means for the player. */
char *rp_describe_clear_chance_basis (const RpInsight *insight);

char *rp_describe_deaths (guint deaths, guint attempts);
/* What goes wrong in a passage. These three are NULL if there is nothing to say. */
char *rp_describe_passage_causes (const RpPassage *passage);
char *rp_describe_passage_leaning (const RpPassage *passage);
char *rp_describe_passage_key (const RpPassage *passage);
char *rp_describe_passage_trend (const RpPassage *passage);
/* Why there are none. */
char *rp_describe_no_passages (const RpInsight *insight);

/* Such as "Today" or "3 Nov". */
char *rp_describe_day (gint32 day);
/* Such as "1 h 5 min". */
char *rp_describe_playing_time (double seconds);
/* Its attempts, time and new bests. */
char *rp_describe_practice (const RpDay *day);
/* Its clears, or else how far its best attempt got. Empty if none began at the start. */
char *rp_describe_day_result (const RpDay *day);
