#pragma once

#include "render/scene/rp-decorations.h"

/* A chart's effects other than those on the track and the camera, sorted so that any time can be
 * looked up. Immutable. */

#define RP_NO_PICTURE G_MAXUINT

typedef struct
{
  double time;
  RpVector shift;
  RpVector speed;
} RpScroll;

/* A filter has these properties in `filters`, from RP_N_FILTER_PROPERTIES times its number on. */
enum
{
  RP_FILTER_IS_ON,
  RP_FILTER_INTENSITY,
  RP_ADVANCED_FILTER_IS_ON,
  RP_ADVANCED_FILTER_INTENSITY,
  RP_N_FILTER_PROPERTIES,
};

typedef struct
{
  RpEffects *effects;
  RpDecorations *decorations;
  RpTweens *level; /* every RpProperty that is no decoration's */
  RpTweens *filters;
  GArray *flashes[2]; /* of RpEffect: behind and in front */
  GArray *shakes;     /* of RpEffect */
  GArray *scrolls;    /* of RpScroll */
  char **plain_words; /* for each string that the game's own text can be */

  guint *picture_of_file;
  GPtrArray *pictures; /* paths */
  GPtrArray *missing;  /* names of files */
  char *video;
  gboolean is_plain;
} RpScenery;

/* Takes the effects. Without `has_backdrop`, only the background's colour is kept. */
RpScenery *rp_scenery_new (RpEffects *effects, const char *chart_path, gboolean has_backdrop,
                           GError **error);
void rp_scenery_free (RpScenery *self);

/* Adds a sentence each on what is not drawn and on the files that are missing. */
void rp_scenery_add_notes (const RpScenery *self, GStrvBuilder *notes);

/* What a filter tweens from when it is switched on. */
double rp_filter_get_first_intensity (RpFilter filter, gboolean is_advanced);

/* For a property that changes from floor to floor, `time` is the floor. */
static inline double
rp_scenery_get (const RpScenery *self, RpProperty property, double time)
{
  return rp_tweens_get (self->level, property, time, self->effects->initial[property]);
}

static inline RpVector
rp_scenery_get_pair (const RpScenery *self, RpProperty property, double time)
{
  return (RpVector){ rp_scenery_get (self, property, time),
                     rp_scenery_get (self, property + 1, time) };
}

static inline gboolean
rp_scenery_has (const RpScenery *self, RpProperty toggle, double time)
{
  return rp_scenery_get (self, toggle, time) != 0;
}

static inline RpColour
rp_scenery_get_colour (const RpScenery *self, RpProperty property, double time)
{
  return rp_tweens_get_colour (self->level, property, time, self->effects->initial[property]);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RpScenery, rp_scenery_free)
