#pragma once

#include "media/convert/rp-sink-private.h"
#include "media/convert/rp-source-private.h"

/* A carrier takes one stream from the source (the input file) to the sink (the output file), by
 * copying it or by encoding it anew.
 *
 * Some things show only midway through a file, such as a gap or a larger picture. To look for them
 * first would make every conversion read its file twice. So a carrier that meets one writes it into
 * its plan, and the conversion starts over. */

typedef struct
{
  gboolean must_encode;
  gboolean is_private;
  /* The largest picture, or the fullest sound, that was met; 0 at first. */
  int width;
  int height;
  AVRational aspect;
  guint64 channels;
  int sample_rate;
} RpCarrierPlan;

typedef struct _RpCarrier RpCarrier;

typedef struct
{
  gsize size; /* of the instance, which starts with an RpCarrier */
  /* Sets up the codec and the time base of `to`. */
  gboolean (*open) (RpCarrier *carrier, GError **error);
  /* May change the packet. NULL ends the stream. */
  gboolean (*push) (RpCarrier *carrier, AVPacket *packet, GError **error);
  void (*clear) (RpCarrier *carrier);
  /* These two are called around each part of a result that is made of parts. They may be NULL. */
  gboolean (*enter) (RpCarrier *carrier, GError **error);
  gboolean (*leave) (RpCarrier *carrier, GError **error);
} RpCarrierClass;

struct _RpCarrier
{
  const RpCarrierClass *class;
  RpSource *source;
  RpSink *sink;
  RpCarrierPlan *plan;
  RpNotes *notes;
  GCancellable *cancellable;
  AVStream *from;
  AVStream *to;
  AVRational time_base; /* of the packets to come */
  RpPeriod span;        /* of the result: what the source is to fill */
  double shift;         /* seconds by which the packets' times were moved from the source's */
  gconstpointer setup;  /* for a class that needs more */
};

extern const RpCarrierClass rp_copier_class;
extern const RpCarrierClass rp_video_recoder_class;
extern const RpCarrierClass rp_audio_recoder_class;
extern const RpCarrierClass rp_subtitle_recoder_class;

/* The error by which a conversion starts over. */
#define RP_START_OVER (rp_start_over_quark ())
GQuark rp_start_over_quark (void);
/* Sets that error. Returns FALSE. */
gboolean rp_start_over (GError **error);

/* NULL if the stream has to be left out. */
const RpCarrierClass *rp_carrier_class_choose (const AVStream *stream, const RpCarrierPlan *plan,
                                               RpVideoFormat format);
/* `fields` has all but `to`, which is added to the sink. */
RpCarrier *rp_carrier_new (const RpCarrier *fields, GError **error);
void rp_carrier_free (RpCarrier *self);
gboolean rp_carrier_push (RpCarrier *self, AVPacket *packet, GError **error);
/* `time` is the result's. */
void rp_carrier_report_damage (const RpCarrier *self, double time);

/* Starts their sink, or starts over if it refuses a copied stream. A carrier may be NULL. */
gboolean rp_carriers_start (RpCarrier **carriers, guint n_carriers, RpSink *sink, GError **error);
/* Notes that a stream of the source has no carrier. */
void rp_source_note_left_out (const RpSource *source, const AVStream *stream);
const char *rp_codec_get_name (const AVCodecParameters *codec, char tag[AV_FOURCC_MAX_STRING_SIZE]);

/* Describes `to` as a copy of `from`. */
gboolean rp_copier_copy_setup (RpCarrier *carrier, GError **error);
/* For a part without `from`: writes silence until that time of the result. */
gboolean rp_audio_recoder_fill (RpCarrier *carrier, double time, GError **error);

/* Whether the stream can be stored as it is, and players of the format expect such a thing. */
gboolean rp_video_format_accepts (RpVideoFormat format, const AVStream *stream);
gboolean rp_codec_is_pcm (enum AVCodecID codec);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RpCarrier, rp_carrier_free)
