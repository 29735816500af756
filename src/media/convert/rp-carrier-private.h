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

/* Whether the stream can be stored as it is, and players of the format expect such a thing. */
gboolean rp_video_format_accepts (RpVideoFormat format, const AVStream *stream);
gboolean rp_codec_is_pcm (enum AVCodecID codec);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RpCarrier, rp_carrier_free)
