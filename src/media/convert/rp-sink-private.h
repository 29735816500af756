#pragma once

#include "media/rp-av-private.h"

/* The file that a conversion writes. */
typedef struct
{
  AVFormatContext *output;
  RpVideoFormat format;
  char *path;
  GArray *lanes; /* one for each stream */
} RpSink;

RpSink *rp_sink_new (const char *path, RpVideoFormat format, GError **error);
void rp_sink_free (RpSink *self);

AVStream *rp_sink_add_stream (RpSink *self);
/* Whether the muxer takes that stream, when it is tried alone. */
gboolean rp_sink_can_hold (const RpSink *self, const AVStream *stream);
gboolean rp_sink_start (RpSink *self, GError **error);

/* Takes the packet's contents. Both of its times are set, in `time_base`. */
gboolean rp_sink_write (RpSink *self, const AVStream *stream, AVPacket *packet,
                        AVRational time_base, GError **error);
/* Shows the last frame until `end`, in seconds. */
gboolean rp_sink_end_picture (RpSink *self, const AVStream *stream, double end, GError **error);
gboolean rp_sink_finish (RpSink *self, GError **error);
