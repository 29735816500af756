#pragma once

#include "model/chart/rp-chart.h"
#include "model/replay/rp-run.h"

/* An imaginary player, for autoplay, the demo, tests and benchmarks. The same values give the same
 * run. */
typedef struct
{
  guint32 seed;
  double bias_ms;
  double sigma_ms;
  double slip_rate; /* the share of hits that are far off */
  guint start_floor;
  guint stop_floor;         /* 0 plays to the end */
  double speed_trial;       /* 0 for none */
  const char *judge_mode;   /* NULL is Normal */
  const char *margin_limit; /* NULL is None */
  gboolean no_fail;
  gboolean is_autoplay; /* the game plays: no errors and no keys */
  gint64 start_time;    /* Unix ms */
  const char *level_path;
  gboolean as_official; /* records it as an official level, named by the chart's song */
  /* Added to the error of the hit that leaves a floor with a key. May be NULL. */
  double (*add_ms) (guint floor, guint key, GRand *random);
} RpSimulatedPlayer;

RpRun *rp_simulate_run (RpChart *chart, const RpSimulatedPlayer *player);
