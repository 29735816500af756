#pragma once

#include "render/scene/rp-camera.h"
#include "render/scene/rp-scenery.h"
#include "render/scene/rp-stages.h"

/* All that is needed to draw a run at any time, for the preview and for video alike. Immutable; may
 * be shared between threads. */

/* What can be left out. */
typedef enum
{
  RP_SCENE_CAMERA = 1 << 0, /* these three are the chart's */
  RP_SCENE_COLOURS = 1 << 1,
  RP_SCENE_MOVES = 1 << 2,
  RP_SCENE_JUDGEMENTS = 1 << 3,
  RP_SCENE_METER = 1 << 4,
  RP_SCENE_KEYS = 1 << 5,
  RP_SCENE_SCORE = 1 << 6,
  RP_SCENE_TITLE = 1 << 7,
  RP_SCENE_BACKGROUND = 1 << 8, /* these five are the chart's too */
  RP_SCENE_DECORATIONS = 1 << 9,
  RP_SCENE_FILTERS = 1 << 10, /* and all else that changes the whole picture */
  RP_SCENE_FLASHES = 1 << 11,
  RP_SCENE_SHAKES = 1 << 12,
  RP_SCENE_CARDS = 1 << 13, /* the countdown, the ending and the result */
} RpSceneParts;

/* What a calm view leaves out. */
#define RP_SCENE_RESTLESS (RP_SCENE_FLASHES | RP_SCENE_SHAKES)

/* In the order of the bits, and then NULL. */
extern const char *const rp_scene_part_names[];

typedef struct
{
  RpSeries *series;
  RpSceneParts hidden;
  double rate;
  GStrv notes;        /* on what is missing from the picture */
  double *accuracies; /* X-accuracy after each of the series' points */

  /* The rest is NULL without a chart. */
  RpChart *chart;
  GArray *effects; /* of RpEffect */
  double song_volume;
  RpScenery *scenery;
  RpTrack *track;
  RpPlanets *planets;
  RpCamera *camera;
  RpStages stages;     /* all zero if the cards are hidden */
  GPtrArray *pictures; /* the paths of the regular files that a draw list's pictures stand for */
  char *video;         /* the path of the background's video, or NULL */
  gboolean video_loops;
  gboolean has_effects; /* the chart's file could be read */
  gboolean has_visuals; /* some draw list of it may not be plain */

  /* NULL unless the series has a rival. */
  RpPlanets *ghost;
  double *ghost_accuracies;
} RpScene;

/* Reads the effects at `chart_path`. If they cannot be had, the track is plain and a note says why.
 */
RpScene *rp_scene_new (RpSeries *series, const char *chart_path, RpSceneParts hidden);
RpScene *rp_scene_ref (RpScene *self);
void rp_scene_unref (RpScene *self);

/* Whether the chart hides the text of the hit that lands on this floor. */
gboolean rp_scene_hides_judgement (const RpScene *self, guint floor);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RpScene, rp_scene_unref)
