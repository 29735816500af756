#pragma once

#include "media/convert/rp-source-private.h"
#include "media/cut/rp-montage.h"
#include "media/cut/rp-parameter-sets-private.h"

/* What a piece holds, as found by reading its packets without decoding them. */

typedef struct
{
  gint64 time;
  gboolean is_key;
  gboolean is_fresh; /* a key frame after which nothing refers to, or is shown before, it */
  gboolean is_shown; /* by the file */
} RpSurveyPacket;

typedef struct
{
  int index;
  int n_channels;
  int rate;
} RpSurveySound;

typedef struct
{
  RpPiece piece;
  RpNotes *notes;
  RpPeriod read; /* these two say how the source is opened */
  gboolean is_thorough;

  /* The stream of the picture. */
  int index;
  AVCodecParameters *codec;
  AVRational time_base;
  AVRational rate; /* 0 unless it is constant */
  AVRational aspect;
  gint32 *turn;          /* a display matrix, or NULL */
  RpParameterSets *sets; /* empty unless it is H.264 */
  gboolean is_untimed;   /* its packets tell only the order of decoding */
  gboolean is_irregular; /* it changes midway, or is otherwise unfit to be copied */

  GArray *packets;    /* of RpSurveyPacket: all that were read, in that order */
  GArray *times;      /* of gint64: the frames of the piece, in the order of showing */
  guint n_before;     /* frames that were read and are shown before those */
  guint first_needed; /* a decoder needs the packets from this one up to the next */
  guint end_needed;

  GArray *sounds; /* of RpSurveySound */
  double origin;  /* these two are on the source's clock */
  RpPeriod span;
} RpSurvey;

/* The piece's path must outlive it. */
RpSurvey *rp_survey_new (const RpPiece *piece, GCancellable *cancellable, GError **error);
void rp_survey_free (RpSurvey *self);

/* A source that gives the same packets again. */
RpSource *rp_survey_open_source (const RpSurvey *self, GCancellable *cancellable, GError **error);
/* Whether a packet's frame belongs to the piece. */
gboolean rp_survey_wants (const RpSurvey *self, guint packet);
/* The packet at which to start decoding for the frame of that time. */
guint rp_survey_find_entry (const RpSurvey *self, gint64 time);
/* How many frames of the piece come before that time. */
guint rp_survey_count_before (const RpSurvey *self, gint64 time);

#define RP_SURVEY_PACKET(survey, i) g_array_index ((survey)->packets, RpSurveyPacket, i)
#define RP_SURVEY_TIME(survey, i) g_array_index ((survey)->times, gint64, i)

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RpSurvey, rp_survey_free)
