#pragma once

#include "cli/rp-cli.h"
#include "model/strip/rp-practice.h"

typedef struct
{
  char *floors;
  char *speed;
} RpPracticeOptions;

#define RP_PASSAGE_OPTION(options)                                                                 \
  {                                                                                                \
    "floors", 0, 0, G_OPTION_ARG_FILENAME, &(options)->floors,                                     \
      N_ ("From standing on A to landing on B, counted from 0"), N_ ("A..B")                       \
  }
#define RP_PRACTICE_SPEED_OPTION(options)                                                          \
  {                                                                                                \
    "speed", 0, 0, G_OPTION_ARG_FILENAME, &(options)->speed, N_ ("The speed, such as 0.8 or 80%"), \
      N_ ("FACTOR")                                                                                \
  }

/* `level` is a chart, a replay of the level, or an official level's id. */
RpPractice *rp_practice_options_read (const RpPracticeOptions *self, const char *level,
                                      GError **error);
