#pragma once

#include "media/rp-video-writer.h"
#include "model/strip/rp-strip-options.h"
#include "render/overlay/rp-layout.h"
#include "render/sound/rp-soundtrack.h"
#include "util/rp-json.h"

#define RP_VIDEO_MAX_FPS 240
#define RP_MAX_SUPERSAMPLING 4
#define RP_MAX_TAIL 600
/* A speed is a whole number of these parts of 1. */
#define RP_SPEED_STEPS 1000

typedef enum
{
  RP_SOURCE_PREVIEW,
  RP_SOURCE_GAME,   /* its window, with the interface */
  RP_SOURCE_CAMERA, /* the game's, without it */
  RP_N_SOURCES,
} RpPictureSource;

typedef struct
{
  RpPictureSource source;
  RpVideoSpec video; /* `has_alpha` asks for the overlay alone */
  int supersampling;
  int first_floor; /* both are -1 for the whole run */
  int last_floor;
  double tail;  /* real seconds of the run */
  double speed; /* below 1 for slow motion */
  RpSceneParts hidden;
  RpLayout layout;
  RpSounds sounds;
  RpMix mix;
  gboolean overwrite;

  /* For the game. */
  RpStripOptions removed;
  gboolean is_deterministic;
} RpRenderOptions;

extern const RpRenderOptions rp_default_render_options;

/* Takes the value of one of the command's options, such as "size" or "max-size", as it is typed. A
 * bad value is a G_OPTION_ERROR. */
gboolean rp_render_options_set (RpRenderOptions *self, const char *key, const char *text,
                                GError **error);
/* An option's value, as rp_render_options_set() takes it. */
char *rp_render_options_dup (const RpRenderOptions *self, const char *key);
/* Those of the `sounds` that the format can hold. */
RpSounds rp_render_options_get_sounds (const RpRenderOptions *self);
/* Refuses options that are valid one by one, but not together. */
gboolean rp_render_options_check (const RpRenderOptions *self, GError **error);

json_object *rp_render_options_to_json (const RpRenderOptions *self);
/* What the object lacks gets its default. */
gboolean rp_render_options_from_json (RpRenderOptions *self, json_object *object, GError **error);
