#include "media/cut/rp-splice-plan-private.h"

#include <glib/gi18n.h>

#include "media/convert/rp-picture-filter-private.h"
#include "util/rp-error.h"

/* Every usual frame rate divides it. */
#define COMMON_TIME_BASE ((AVRational){ 1, 120000 })
#define LONGEST_TICK 0.001

static gint64
get_area (const RpSurvey *survey)
{
  return (gint64) survey->codec->width * survey->codec->height;
}

/* The largest picture loses nothing. Among equals, the longest piece is best left as it is. */
static gboolean
is_better_model (const RpSurvey *survey, const RpSurvey *model)
{
  return get_area (survey) != get_area (model)
           ? get_area (survey) > get_area (model)
           : survey->codec->width == model->codec->width
               && rp_turn_is_sideways (survey->turn) == rp_turn_is_sideways (model->turn)
               && survey->times->len > model->times->len;
}

static void
encode_all (RpSplicePlan *self)
{
  self->n_copied = self->n_encoded = 0;
  for (guint i = 0; i < self->splices->len; i++)
    {
      RpSplice *splice = &g_array_index (self->splices, RpSplice, i);

      *splice = (RpSplice){ splice->survey, .n_head = splice->survey->times->len };
      self->n_encoded += splice->n_head;
    }
}

gboolean
rp_splice_plan_init (RpSplicePlan *self, GPtrArray *surveys, GError **error)
{
  const RpSurvey *first = surveys->pdata[0];

  *self = (RpSplicePlan){ g_array_new (FALSE, FALSE, sizeof (RpSplice)), first, first->time_base,
                          first->rate, .sets = rp_parameter_sets_new () };

  for (guint i = 0; i < surveys->len; i++)
    {
      RpSplice splice = { .survey = surveys->pdata[i] };
      const RpSurvey *survey = splice.survey;
      enum AVColorTransferCharacteristic transfer = survey->codec->color_trc;

      if (transfer != first->codec->color_trc
          && (rp_transfer_is_hdr (transfer) || rp_transfer_is_hdr (first->codec->color_trc)))
        return rp_fail (error, RP_MEDIA_ERROR, RP_MEDIA_ERROR_FAILED,
                        _ ("An HDR video can be joined only with videos of the same kind of HDR"));

      g_array_append_val (self->splices, splice);
      if (is_better_model (survey, self->model))
        self->model = survey;
      if (av_cmp_q (survey->time_base, first->time_base) != 0
          || av_q2d (survey->time_base) > LONGEST_TICK)
        self->time_base = COMMON_TIME_BASE;
      if (av_cmp_q (survey->rate, first->rate) != 0)
        self->rate = (AVRational){ 0, 1 };
    }

  encode_all (self);
  return TRUE;
}

static gboolean
is_turned_alike (const RpSurvey *a, const RpSurvey *b)
{
  return a->turn == NULL || b->turn == NULL
           ? a->turn == b->turn
           : a->turn[0] == b->turn[0] && a->turn[1] == b->turn[1] && a->turn[3] == b->turn[3]
               && a->turn[4] == b->turn[4];
}

static double
get_aspect (const RpSurvey *survey)
{
  return survey->aspect.num > 0 ? av_q2d (survey->aspect) : 1;
}

/* Only H.264 can have the setups of several encoders in one header. */
static gboolean
is_like_model (const RpSurvey *survey, const RpSurvey *model)
{
  const AVCodecParameters *a = survey->codec, *b = model->codec;

  return !survey->is_irregular && a->codec_id == b->codec_id && a->profile == b->profile
         && a->width == b->width && a->height == b->height && a->format == b->format
         && a->color_range == b->color_range && a->color_space == b->color_space
         && a->color_primaries == b->color_primaries && a->color_trc == b->color_trc
         && get_aspect (survey) == get_aspect (model) && is_turned_alike (survey, model)
         && (a->codec_id == AV_CODEC_ID_H264
             || (a->extradata_size == b->extradata_size
                 && (a->extradata_size == 0
                     || memcmp (a->extradata, b->extradata, a->extradata_size) == 0)));
}

/* A body starts at a fresh key frame. It can end wherever it has left no frame out, since a frame
 * refers only to those that are stored before it. Returns its depth. */
static guint
find_body (RpSplice *splice)
{
  const RpSurvey *survey = splice->survey;
  guint first = survey->first_needed, n_head, reach = 0, depth = 0;

  while (first < survey->end_needed
         && !(RP_SURVEY_PACKET (survey, first).is_fresh && rp_survey_wants (survey, first)))
    first++;
  if (first == survey->end_needed)
    return 0;

  n_head = rp_survey_count_before (survey, RP_SURVEY_PACKET (survey, first).time);
  for (guint i = 0; first + i < survey->end_needed && rp_survey_wants (survey, first + i); i++)
    {
      guint place =
        rp_survey_count_before (survey, RP_SURVEY_PACKET (survey, first + i).time) - n_head;

      reach = MAX (reach, place);
      depth = MAX (depth, i - MIN (place, i));
      if (reach == i)
        *splice = (RpSplice){ splice->survey, first, first + i + 1, 0, n_head, i + 1 };
    }

  if (splice->n_head + splice->n_body < survey->times->len)
    splice->tail_entry =
      rp_survey_find_entry (survey, RP_SURVEY_TIME (survey, n_head + splice->n_body));
  return depth;
}

static void
add_body (RpSplicePlan *self, RpSplice *splice)
{
  RpSplice found = *splice;
  guint depth = is_like_model (splice->survey, self->model) ? find_body (&found) : 0;

  if (found.n_body == 0 || !rp_parameter_sets_merge (self->sets, splice->survey->sets))
    return;

  *splice = found;
  self->depth = MAX (self->depth, depth);
  self->n_copied += found.n_body;
  self->n_encoded -= found.n_body;
}

/* A key frame of VP9 says all about itself, and x264 can number its parameter sets as it is told.
 * Other codecs have one setup for the whole stream. */
static const char *
choose_encoder (const RpSplicePlan *self)
{
  const RpSurvey *model = self->model;

  for (guint i = 0; i < self->splices->len; i++)
    {
      const RpSurvey *survey = g_array_index (self->splices, RpSplice, i).survey;

      if (model->turn != NULL && !is_turned_alike (survey, model))
        return NULL;
    }

  if (model->codec->field_order > AV_FIELD_PROGRESSIVE
      || model->codec->color_space == AVCOL_SPC_RGB)
    return NULL;
  if (model->codec->codec_id == AV_CODEC_ID_H264 && rp_parameter_sets_find_free (self->sets) >= 0)
    return "libx264";

  return model->codec->codec_id == AV_CODEC_ID_VP9 ? "libvpx-vp9" : NULL;
}

void
rp_splice_plan_find_bodies (RpSplicePlan *self)
{
  /* The model goes first, so that its parameter sets are the ones that stay. */
  for (int round = 0; round < 2; round++)
    for (guint i = 0; i < self->splices->len; i++)
      {
        RpSplice *splice = &g_array_index (self->splices, RpSplice, i);

        if ((splice->survey == self->model) == (round == 0))
          add_body (self, splice);
      }

  self->encoder = choose_encoder (self);
  if (self->n_encoded > 0 && self->encoder == NULL)
    encode_all (self);
}

void
rp_splice_plan_clear (RpSplicePlan *self)
{
  g_clear_pointer (&self->splices, g_array_unref);
  g_clear_pointer (&self->sets, g_ptr_array_unref);
}
