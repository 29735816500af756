#include "media/convert/rp-source-private.h"

#include <glib/gi18n.h>
#include <libavutil/parseutils.h>
#include <math.h>

#include "util/rp-error.h"

/* Sets what was read of a source against what it states, and says what is missing. */

/* How far short of its stated length a file may end. */
#define END_TOLERANCE_SECONDS 1.0
#define ROUNDING_SECONDS 0.05
/* The most of a fragmented file that can be anything but packets, after the last of them. */
#define TAIL_FRACTION 0.1
#define TAIL_BYTES 1024

void
rp_source_report_damage (RpSource *self, double time)
{
  self->first_damage = fmin (self->first_damage, fmax (time, 0));
  self->last_damage = fmax (self->last_damage, time);
}

/* FFmpeg takes a fragment that it cannot read for the end of the file. */
static gboolean
has_unread_fragments (const RpSource *self)
{
  double size = (double) avio_size (self->input->pb);

  return self->is_fragmented && size - (double) self->read_to > size * TAIL_FRACTION + TAIL_BYTES;
}

/* An AVI file has no times, so only its index or its count shows that frames were stepped over. */
static void
compare_with_index (RpSource *self)
{
  for (guint i = 0; i < self->n_streams; i++)
    {
      const AVStream *stream = self->input->streams[i];
      int n_missing = avformat_index_get_entries_count (stream) - (int) self->streams[i].n_packets;
      double n_short = (double) stream->nb_frames
                       - (self->streams[i].end - self->offset) / av_q2d (stream->time_base);

      if (n_missing <= 0 && n_short > RP_LEAST_LOST_FRAMES)
        n_missing = (int) fmin (round (n_short), G_MAXINT);

      if (stream->codecpar->codec_type != AVMEDIA_TYPE_VIDEO || n_missing <= 0)
        continue;

      self->length = self->end;
      rp_notes_add (self->notes,
                    ngettext ("It is damaged: %d frame is missing",
                              "It is damaged: %d frames are missing", n_missing),
                    n_missing);
    }
}

gboolean
rp_source_check_end (RpSource *self, GError **error)
{
  double shortfall = self->length - self->end;

  if (!rp_av_check (self->input->pb->error, RP_MEDIA_ERROR_FAILED, _ ("It cannot be read"), error))
    return FALSE;

  /* Matroska has its index last, and nothing is lost with that. */
  if (rp_av_input_is (self->input, "matroska") && self->length > 0 && shortfall < ROUNDING_SECONDS)
    self->is_cut = FALSE;
  self->is_cut |= has_unread_fragments (self);

  if (self->end <= 0 || (self->is_cut && shortfall > END_TOLERANCE_SECONDS))
    return rp_fail (error, RP_MEDIA_ERROR, RP_MEDIA_ERROR_DAMAGED,
                    _ ("It is cut short or damaged after %.1f s"), self->end);

  /* Only MP4 and Matroska show whether they are whole. If so, their last frame just stays. */
  if (self->is_cut)
    rp_notes_add (self->notes,
                  _ ("It is cut short or damaged after %.1f s; what followed is missing"),
                  self->end);
  else if (shortfall > END_TOLERANCE_SECONDS && !rp_av_input_is (self->input, "mov,matroska"))
    rp_notes_add (self->notes,
                  _ ("It states a length of %.1f s, but frames are missing after %.1f s"),
                  self->length, self->end);

  if (rp_av_input_is (self->input, "avi"))
    compare_with_index (self);

  return TRUE;
}

double
rp_source_get_picture_end (const RpSource *self, guint index)
{
  const AVStream *stream = self->input->streams[index];
  double end = self->streams[index].end, stated = 0;
  gint64 tagged;

  if (self->is_cut || self->n_splices > 0)
    return end;

  if (self->is_mov && stream->start_time != AV_NOPTS_VALUE)
    stated = ((double) stream->start_time + (double) stream->duration) * av_q2d (stream->time_base)
             + self->offset;
  else if (av_parse_time (&tagged, rp_av_get_tag (stream->metadata, "DURATION"), TRUE) >= 0)
    stated = (double) tagged / AV_TIME_BASE + self->offset;
  else if (self->length > self->end + RP_LEAST_GAP_SECONDS)
    stated = self->length;

  if (!self->is_fragmented)
    stated = MIN (stated, self->length);

  return stated > end + ROUNDING_SECONDS ? stated : end;
}

void
rp_source_note_damage (RpSource *self)
{
  if (self->last_damage > self->first_damage + END_TOLERANCE_SECONDS)
    rp_notes_add (self->notes,
                  _ ("It is damaged between %.1f s and %.1f s, where frames or sound are missing"),
                  self->first_damage, self->last_damage);
  else if (!isnan (self->first_damage))
    rp_notes_add (self->notes, _ ("It is damaged at %.1f s, where frames or sound are missing"),
                  self->first_damage);
}
