#pragma once

#include "app/video/rp-layouts.h"
#include "cli/rp-cli.h"
#include "model/chart/rp-chart.h"
#include "model/formats/rp-share-file.h"

/* For the commands that draw a run. */

#define RP_SIZE_DESCRIPTION N_ ("The picture’s size; 1920x1080 by default")
#define RP_HIDE_DESCRIPTION                                                                        \
  N_ (                                                                                             \
    "Any of camera, colours, moves, background, decorations, filters, flashes, shakes, judgements, meter, keys, score, title, cards")
#define RP_CALM_OPTION(place)                                                                      \
  {                                                                                                \
    "calm", 0, 0, G_OPTION_ARG_NONE, place, N_ ("Leave out flashes and shakes"), NULL              \
  }
#define RP_LAYOUT_OPTION(place)                                                                                     \
  {                                                                                                                 \
    "layout", 0, 0, G_OPTION_ARG_FILENAME, place,                                                                   \
      N_ (                                                                                                          \
        "The overlay’s layout: studio (the default), neon, arcade, paper, minimal, one that you saved, or a file"), \
      N_ ("NAME|FILE")                                                                                              \
  }

/* `text` is that option's, or NULL. */
static inline gboolean
rp_cli_read_layout (const char *text, RpLayout *layout, GError **error)
{
  return text == NULL || rp_layouts_find (layout, text, error);
}

/* As rp_cli_open_run(), but a chart is played by autoplay. */
static inline RpOpenedRun *
rp_cli_open_run_or_chart (const char *path, const char *chart, GError **error)
{
  if (!rp_path_names_chart (path))
    return rp_cli_open_run (path, chart, error);
  if (chart == NULL)
    {
      rp_cli_note_other_charts (path);
      return rp_opened_run_new_autoplay (path, error);
    }

  rp_cli_refuse_usage (error, _ ("Give --chart only with a replay"));
  return NULL;
}
