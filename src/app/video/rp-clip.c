#include "app/video/rp-clip.h"

#include "app/video/rp-video-choices.h"

/* A death by a missed floor comes a while after the last hit. */
static double
find_ending (const RpSeries *series)
{
  double last_hit = series->times[series->n_points - 1];
  RpPlanets *planets;
  RpStages stages;

  if (series->analysis->chart == NULL)
    return last_hit;

  planets = rp_planets_new (series, series->analysis->chart, NULL, NULL);
  stages = rp_stages_find (series, planets);
  rp_planets_free (planets);
  return stages.ending == RP_ENDING_DEATH ? stages.end : last_hit;
}

/* A range that has nothing in common with the run stays as it is, and is refused. */
static gboolean
set_range (RpRenderOptions *options, const RpSeries *series, int first, int last, GError **error)
{
  const RpRun *run = series->analysis->run;
  int lowest = run->n_hits > 0 ? run->hits[0].floor : 0;
  int highest = run->n_hits > 0 ? rp_run_get_end_floor (run) : 0;
  double start, end;

  options->first_floor = MAX (MIN (first, highest - 1), lowest);
  options->last_floor = MAX (MIN (last, highest), options->first_floor + 1);
  if (first > highest || last < lowest)
    {
      options->first_floor = MAX (first, 0);
      options->last_floor = last;
    }
  else if (lowest == highest)
    options->first_floor = options->last_floor = -1;

  if (!rp_render_find_span (series, options, &start, &end, error))
    return FALSE;

  if (last > highest)
    options->tail = fmin (
      options->tail + (find_ending (series) - end) / rp_series_get_rate (series), RP_MAX_TAIL);
  return TRUE;
}

RpJob *
rp_clip_add (RpQueue *queue, GSettings *settings, RpOpenedRun *run, const RpSeries *series,
             int first_floor, int last_floor, GError **error)
{
  g_autofree char *folder = rp_video_choices_dup_folder (settings);
  RpRenderOrder order = { rp_video_choices_get_render (settings), run, .output = folder,
                          .is_folder = TRUE };
  GListModel *jobs = rp_queue_get_jobs (queue);
  g_autoptr (RpJob) job = NULL;

  rp_video_choices_get_song (settings, run->analysis, &order.options.mix);
  rp_game_get_removed (rp_queue_get_game (queue), &order.options.removed, NULL);
  rp_render_order_settle (&order);
  if (!set_range (&order.options, series, first_floor, last_floor, error)
      || !rp_queue_add_renders (queue, &order, error))
    return NULL;

  job = g_list_model_get_item (jobs, g_list_model_get_n_items (jobs) - 1);
  return job;
}
