#pragma once

#include "media/convert/rp-frame-times-private.h"
#include "media/convert/rp-notes-private.h"

/* The file that is converted. Its packets come on one unbroken clock that starts at 0, and it keeps
 * account of what is damaged or missing. Times are in seconds on that clock. */

/* A gap shorter than these does not count as missing. */
#define RP_LEAST_GAP_SECONDS 0.2
#define RP_LEAST_LOST_FRAMES 2.5

typedef struct
{
  AVRational time_base; /* of the packets that are read */
  AVRational rate;      /* 0 unless it is constant */
  RpFrameTimes *times;  /* may be NULL */
  guint n_packets;
  double end;      /* of what is shown of it so far */
  double position; /* of its latest packet; NAN before the first */
  double offset;   /* what is added to the file's times */
  guint n_splices; /* that it has passed */
  gboolean has_gap;
} RpSourceStream;

typedef struct
{
  char *path;
  RpAvInput *input;
  RpNotes *notes;
  guint n_streams; /* at opening; the input may find more */
  RpSourceStream *streams;
  gint64 start;  /* the file's time at our 0, in AV_TIME_BASE */
  double length; /* as the file states it, or 0 */
  double end;    /* of all streams so far */
  double time;   /* of the latest packet */
  double offset;
  guint n_splices;
  gboolean is_broadcast; /* MPEG-TS or the like, which may be cut and joined anywhere */
  gboolean is_mov;       /* MP4 or MOV */
  gboolean is_fragmented;
  gboolean has_skipped; /* its start */

  gint64 read_to;      /* the end of the furthest packet, in bytes */
  gint64 trouble_at;   /* where the demuxer complained, until a packet follows; or -1 */
  gboolean is_cut;     /* known at the end */
  double first_damage; /* NAN if there is none */
  double last_damage;
} RpSource;

/* Opens any format that FFmpeg reads, except still pictures. */
RpAvInput *rp_source_open_input (const char *path, GError **error);
/* A `thorough` opening looks far into the file for streams that start late. Reading begins at
 * `span` or before it, and times may be rough after it. */
RpSource *rp_source_open (const char *path, gboolean thorough, RpPeriod span, RpNotes *notes,
                          GCancellable *cancellable, GError **error);
void rp_source_free (RpSource *self);
/* The same file and streams, to be read ahead. */
RpAvInput *rp_source_reopen_input (const RpSource *self, GError **error);

/* FALSE at the end, or where reading fails. */
gboolean rp_source_read (RpSource *self, AVPacket *packet);
double rp_source_get_fraction (const RpSource *self);
void rp_source_report_damage (RpSource *self, double time);

/* After the last packet: fails if too much is missing, and notes lesser damage. */
gboolean rp_source_check_end (RpSource *self, GError **error);
/* Also after the last packet: the time at which a video stream's last frame ends. */
double rp_source_get_picture_end (const RpSource *self, guint index);
void rp_source_note_damage (RpSource *self);

gboolean rp_picture_check_size (int width, int height, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RpSource, rp_source_free)
