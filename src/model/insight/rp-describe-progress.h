#pragma once

#include "model/insight/rp-insight.h"

/* Passages, the chance of a clear and the days of practice in words. */

/* A percentage that is never rounded to 0 or 100. */
char *rp_describe_chance (double chance);
/* Such as "Likely 31% to 46%". */
char *rp_describe_chance_range (const RpChance *chance);

/* Its range, and what it means for the player. */
char *rp_describe_clear_chance_basis (const RpInsight *insight);

char *rp_describe_passage_deaths (const RpPassage *passage);
/* What goes wrong there, in short lines. The first has the causes of death, if any is known. */
GStrv rp_describe_passage_faults (const RpPassage *passage);
char *rp_describe_passage_trend (const RpPassage *passage);
/* Why there are none. */
char *rp_describe_no_passages (const RpInsight *insight);

/* Such as "Today" or "3 Nov". */
char *rp_describe_day (gint32 day);
/* Such as "1 h 5 min". */
char *rp_describe_playing_time (double seconds);
/* Its attempts, time and new bests. */
char *rp_describe_practice (const RpDay *day);
