#pragma once

#include "render/sound/rp-sound-match.h"
#include "render/video/rp-video-composer.h"

/* A run's overlay for *footage*: a video of that run which the user recorded. The two are lined up
 * by the *offset*, which is the time of the run's first hit in the footage. */

typedef struct _RpFootageOverlay RpFootageOverlay;

RpFootageOverlay *rp_footage_overlay_new (RpAnalysis *analysis, const RpLayout *layout,
                                          GError **error);
void rp_footage_overlay_free (RpFootageOverlay *self);

/* `time` is real seconds after the first hit. The picture lasts until the next call. It is NULL
 * before the run starts and soon after it ends, where footage shows something else. */
const RpPicture *rp_footage_overlay_draw (RpFootageOverlay *self, double time, int width,
                                          int height, double pixel_aspect);

typedef enum
{
  RP_CLUE_NO_SOUND,
  RP_CLUE_NOTHING,
  RP_CLUE_SONG,
  RP_CLUE_HITS,
} RpClue;

typedef struct
{
  RpClue clue;
  RpSoundMatch match; /* its times are offsets */
} RpFootageOffset;

/* Listens to the footage for the run's song, and else for its hits. Finding neither is no error. */
gboolean rp_footage_find_offset (const char *path, const RpRenderSource *source,
                                 RpFootageOffset *offset, GCancellable *cancellable,
                                 GError **error);
/* A sentence on what was found, or on why nothing is sure. */
char *rp_footage_offset_describe (const RpFootageOffset *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RpFootageOverlay, rp_footage_overlay_free)
