#pragma once

#include "render/video/rp-render-options.h"

G_BEGIN_DECLS

/* A run's video while it is made, whoever draws its pictures. It adds the overlay and the sounds
 * that are ours. */

typedef struct _RpFilm RpFilm;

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
  RpEncoderChoice encoder;
  GStrv notes;
} RpRenderResult;

typedef struct
{
  RpSeries *series;
  double start; /* chart times: of the first frame, and of the end without the tail */
  double end;
  int width; /* of the video; even */
  int height;
  int supersampling;
} RpFilmPlan;

/* `source` and `options` must outlive it. */
RpFilm *rp_film_new (const RpRenderSource *source, const char *output,
                     const RpRenderOptions *options, const RpFilmPlan *plan,
                     GCancellable *cancellable, GError **error);
/* Leaves nothing behind unless it was finished. */
void rp_film_free (RpFilm *self);

guint64 rp_film_count_frames (RpFilm *self);
/* In chart seconds. */
double rp_film_get_frame_length (RpFilm *self);

/* Where the game's picture goes before each frame. */
RpPicture rp_film_get_canvas (RpFilm *self);
gboolean rp_film_add_frame (RpFilm *self, GError **error);

/* How many more frames of sound the pictures so far need. */
gsize rp_film_count_sound_due (RpFilm *self);
/* `games_sound` is stereo at RP_MIX_RATE, or NULL. */
void rp_film_add_sound (RpFilm *self, const float *games_sound, gsize n_frames);

/* Takes the text. */
void rp_film_take_note (RpFilm *self, char *note);
gboolean rp_film_finish (RpFilm *self, RpRenderResult *result, GError **error);

/* Artist and song, from their rich text. */
char *rp_film_dup_title (const char *song, const char *artist);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RpFilm, rp_film_free)

G_END_DECLS
