#pragma once

#include "render/video/rp-render-options.h"

/* Builds a run's video from pictures that the preview or the game draws. It adds the overlay, and
 * the sounds that do not come from the game. */

typedef struct _RpVideoComposer RpVideoComposer;

/* A run and where its files are. */
typedef struct
{
  RpAnalysis *analysis;
  const char *replay_path;
  const char *chart_path;   /* may be NULL */
  RpComparison *comparison; /* with a ghost, or NULL */
} RpRenderSource;

typedef struct
{
  guint64 n_frames;
  double start; /* the chart time of the first frame */
  int width;
  int height;
  RpEncoderChoice encoder;
  GStrv notes;
} RpRenderResult;

typedef struct
{
  RpSeries *series;
  double start; /* chart times: of the first frame, and of the end without the tail */
  double end;
  RpVideoSpec video; /* with a size and a frame rate that the format can have */
  int supersampling;
} RpVideoComposerPlan;

/* In chart seconds. */
double rp_video_plan_get_frame_length (const RpVideoComposerPlan *plan,
                                       const RpRenderOptions *options);
guint64 rp_video_plan_count_frames (const RpVideoComposerPlan *plan,
                                    const RpRenderOptions *options);

/* `source` and `options` must outlive it. */
RpVideoComposer *rp_video_composer_new (const RpRenderSource *source, const char *output,
                                        const RpRenderOptions *options,
                                        const RpVideoComposerPlan *plan, GCancellable *cancellable,
                                        GError **error);
/* Leaves nothing behind unless it was finished. */
void rp_video_composer_free (RpVideoComposer *self);

/* `progress` may be NULL. */
void rp_video_composer_set_progress (RpVideoComposer *self, RpProgressFunc progress, gpointer data);

guint64 rp_video_composer_count_frames (RpVideoComposer *self);
/* In chart seconds. */
double rp_video_composer_get_frame_length (RpVideoComposer *self);

/* Where the game's picture goes before each frame. */
RpPicture rp_video_composer_get_canvas (RpVideoComposer *self);
gboolean rp_video_composer_add_frame (RpVideoComposer *self, GError **error);

/* How many more frames of sound the pictures so far need. */
gsize rp_video_composer_count_sound_due (RpVideoComposer *self);
/* `games_sound` is stereo at RP_MIX_RATE, or NULL. */
void rp_video_composer_add_sound (RpVideoComposer *self, const float *games_sound, gsize n_frames);

/* Takes the text. */
void rp_video_composer_take_note (RpVideoComposer *self, char *note);
gboolean rp_video_composer_finish (RpVideoComposer *self, RpRenderResult *result, GError **error);

/* Artist and song, from their rich text. */
char *rp_video_composer_dup_title (const char *song, const char *artist);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RpVideoComposer, rp_video_composer_free)
