#include "media/rp-encoder-private.h"

#include <glib/gi18n.h>
#include <math.h>

#include "util/rp-error.h"

#define KEY_FRAME_SECONDS 4
#define TRIAL_FRAMES 5
#define TRIAL_TIMEOUT (10 * GST_SECOND)
#define MAX_KILOBITS 200000

#define TO_NV12 "videoconvert ! video/x-raw,format=NV12,colorimetry=bt709"
#define TO_A444                                                                                    \
  "videoconvert n-threads=0 dither=none ! video/x-raw,format=A444_10LE,colorimetry=bt709"
#define AVC "video/x-h264,stream-format=avc,alignment=au"
#define PARSED_AVC "h264parse ! " AVC

static const struct
{
  const char *x264;
  const char *vp9;
  const char *nvenc;
  double bits_per_pixel; /* for a graphics card that follows a bit rate */
  int quantizer;         /* for encoders that have no better measure of quality */
} tiers[RP_N_QUALITIES] = {
  { "ultrafast", "deadline=1 cpu-used=8 lag-in-frames=0", "p2", 0.08, 24 },
  { "veryfast", "deadline=1 cpu-used=6 lag-in-frames=0", "p4", 0.11, 22 },
  { "medium", "deadline=1000000 cpu-used=4", "p5", 0.15, 20 },
  { "slow", "deadline=1000000 cpu-used=2", "p6", 0.22, 18 },
};

typedef enum
{
  NVENC,
  NVENC_CUDA,
  VA_VBR,
  VA_CQP,
  PEAK_VBR,
  MEDIA_FOUNDATION,
  X264,
  OPENH264,
  VP9,
  PRORES,
  GIF,
} Settings;

typedef struct
{
  const char *name;
  const char *element;
  Settings settings;
  const char *before;
  const char *after;
  const char *brand; /* of a graphics card's encoder */
} Encoder;

/* In the order in which they are tried. GStreamer 1.26 gave nvcudah264enc the name nvh264enc. */
static const Encoder cards[] = {
  { "nvenc", "nvh264enc", NVENC, TO_NV12, PARSED_AVC, "NVENC" },
  { "nvenc", "nvcudah264enc", NVENC_CUDA, TO_NV12, PARSED_AVC, "NVENC" },
  { "vaapi", "vah264enc", VA_VBR, TO_NV12, PARSED_AVC, "VA-API" },
  { "vaapi", "vah264lpenc", VA_VBR, TO_NV12, PARSED_AVC, "VA-API" },
  { "vaapi", "vah264enc", VA_CQP, TO_NV12, PARSED_AVC, "VA-API" },
  { "vaapi", "vah264lpenc", VA_CQP, TO_NV12, PARSED_AVC, "VA-API" },
  { "qsv", "qsvh264enc", PEAK_VBR, TO_NV12, PARSED_AVC, "Quick Sync" },
  { "amf", "amfh264enc", PEAK_VBR, TO_NV12, PARSED_AVC, "AMF" },
  { "mediafoundation", "mfh264enc", MEDIA_FOUNDATION, TO_NV12, PARSED_AVC, "Media Foundation" },
};
static const Encoder x264 = { "x264", "x264enc", X264, "identity", AVC, NULL };
/* Fedora has only this one. */
static const Encoder openh264 = {
  "openh264", "openh264enc", OPENH264, "identity", PARSED_AVC, NULL
};
static const Encoder vp9 = { "vp9", "vp9enc", VP9, "identity", "video/x-vp9", NULL };
static const Encoder prores = {
  "prores", "avenc_prores_ks", PRORES, TO_A444, "video/x-prores", NULL
};

static const Encoder gif = { "gif", "identity", GIF, "identity", "identity", NULL };

static char *
dup_x264_quality (double quantizer)
{
  if (quantizer == 0)
    return g_strdup ("quantizer=18");

  /* The property takes a whole number, so a zone over all frames makes up the rest. x264 reads
   * its factor by the locale, so that is written without a decimal point. */
  return g_strdup_printf ("quantizer=%.0f ?option-string=zones=0,%d,b=%.0fe-3", round (quantizer),
                          G_MAXINT, 1000 * exp2 ((round (quantizer) - quantizer) / 6));
}

static char *
dup_vp9_quality (double quantizer)
{
  /* About where VP9 looks as H.264 does. Level 0 would be lossless. */
  int level = (int) CLAMP (round ((quantizer - 10) * 2.2), 1, 63);

  return quantizer == 0
           ? g_strdup ("cq-level=22")
           : g_strdup_printf ("cq-level=%d min-quantizer=%d max-quantizer=%d", level, level, level);
}

/* For rp_element_configure(). */
static char *
dup_settings (const Encoder *encoder, const RpVideoSpec *spec, double asked_quantizer)
{
  double fps = (double) spec->fps_n / spec->fps_d;
  int key_frames = MAX ((int) (fps * KEY_FRAME_SECONDS), 1);
  double bits = tiers[spec->quality].bits_per_pixel * spec->width * spec->height * fps;
  int kilobits = (int) CLAMP (bits / 1000, 1000, MAX_KILOBITS);
  int quantizer =
    asked_quantizer > 0 ? (int) round (asked_quantizer) : tiers[spec->quality].quantizer;
  g_autofree char *quality = NULL;

  switch (encoder->settings)
    {
    case NVENC:
    case NVENC_CUDA:
      return g_strdup_printf ("%s=vbr bitrate=%d ?gop-size=%d ?preset=%s",
                              encoder->settings == NVENC ? "rc-mode" : "rate-control", kilobits,
                              key_frames, tiers[spec->quality].nvenc);
    case VA_VBR:
      return g_strdup_printf ("rate-control=vbr bitrate=%d ?key-int-max=%d", kilobits, key_frames);
    case VA_CQP:
      return g_strdup_printf ("rate-control=cqp ?qpi=%d ?qpp=%d ?qpb=%d ?key-int-max=%d", quantizer,
                              quantizer, quantizer, key_frames);
    case PEAK_VBR:
    case MEDIA_FOUNDATION:
      /* The driver's own peak may lie below the bit rate. */
      return g_strdup_printf ("%s bitrate=%d ?max-bitrate=%d ?gop-size=%d",
                              encoder->settings == PEAK_VBR ? "rate-control=vbr" : "?rc-mode=pcvbr",
                              kilobits, 2 * kilobits, key_frames);
    case X264:
      /* Without a buffer size of 0, the default bitrate would cap the quality. */
      quality = dup_x264_quality (asked_quantizer);
      return g_strdup_printf ("pass=qual %s vbv-buf-capacity=0 ?speed-preset=%s ?key-int-max=%d",
                              quality, tiers[spec->quality].x264, key_frames);
    case OPENH264:
      return g_strdup_printf ("rate-control=quality qp-max=%d qp-min=%d bitrate=%d ?gop-size=%d",
                              quantizer, quantizer, kilobits * 1000, key_frames);
    case VP9:
      quality = dup_vp9_quality (asked_quantizer);
      return g_strdup_printf (
        "end-usage=cq %s target-bitrate=%d %s ?row-mt=true ?threads=%u ?keyframe-max-dist=%d",
        quality, MAX_KILOBITS * 1000, tiers[spec->quality].vp9, MIN (g_get_num_processors (), 16),
        key_frames);
    case PRORES:
      return g_strdup ("profile=4444 pass=quant quantizer=4 ?threads=0");
    case GIF:
      return g_strdup ("");
    }

  g_return_val_if_reached (NULL);
}

char *
rp_video_spec_dup_caps (const RpVideoSpec *spec)
{
  return g_strdup_printf (
    "video/x-raw,%s,width=%d,height=%d,framerate=%d/%d,pixel-aspect-ratio=1/1,interlace-mode=progressive",
    rp_video_spec_has_planes (spec) ? "format=I420,colorimetry=bt709,chroma-site=jpeg"
                                    : "format=BGRA",
    spec->width, spec->height, spec->fps_n, spec->fps_d);
}

static RpPipeline *
build (const Encoder *encoder, const RpVideoSpec *spec, double quantizer, const char *source,
       GError **error)
{
  g_autofree char *caps = rp_video_spec_dup_caps (spec);
  g_autofree char *description = g_strdup_printf (
    "%s ! %s ! %s ! %s name=encoder ! %s ! queue ! appsink name=sink sync=false wait-on-eos=false",
    source, caps, encoder->before, encoder->element, encoder->after);
  g_autofree char *settings = dup_settings (encoder, spec, quantizer);
  g_autoptr (RpPipeline) pipeline = rp_pipeline_new (description, error);

  if (pipeline == NULL
      || !rp_element_configure (rp_pipeline_get (pipeline, "encoder"), settings, error))
    return NULL;

  return g_steal_pointer (&pipeline);
}

static gboolean
run_trial (const Encoder *card, const RpVideoSpec *spec, GError **error)
{
  g_autoptr (RpPipeline) pipeline =
    build (card, spec, 0, "videotestsrc num-buffers=" G_STRINGIFY (TRIAL_FRAMES), error);
  g_autoptr (GstMessage) end = NULL;
  g_autoptr (GstSample) sample = NULL;
  g_autoptr (GError) failure = NULL;
  gboolean has_started;

  if (pipeline == NULL)
    return FALSE;

  has_started = gst_element_set_state (pipeline, GST_STATE_PLAYING) != GST_STATE_CHANGE_FAILURE;
  end = rp_pipeline_pop (pipeline, has_started ? TRIAL_TIMEOUT : 0, GST_MESSAGE_EOS, &failure);
  sample = gst_app_sink_try_pull_sample (rp_pipeline_get (pipeline, "sink"), 0);

  if (failure != NULL)
    return rp_propagate (error, g_steal_pointer (&failure));

  return (end != NULL && sample != NULL)
         || rp_fail (error, RP_MEDIA_ERROR, RP_MEDIA_ERROR_FAILED, "%s",
                     has_started ? _ ("It returned no pictures") : _ ("It does not start"));
}

static void
add_reason (GString *reasons, char *sentence)
{
  if (reasons->len > 0)
    g_string_append_c (reasons, '\n');
  g_string_append (reasons, sentence);
  g_free (sentence);
}

/* Without a graphics card, mfh264enc is Windows' encoder for the CPU, which x264 outdoes. */
static gboolean
is_plugged_in (const Encoder *card)
{
  g_autoptr (GstElementFactory) factory =
    rp_element_exists (card->element) ? gst_element_factory_find (card->element) : NULL;

  return factory != NULL
         && (card->settings != MEDIA_FOUNDATION
             || strstr (gst_element_factory_get_metadata (factory, GST_ELEMENT_METADATA_KLASS),
                        "Hardware")
                  != NULL);
}

static const Encoder *
find_card (const RpVideoSpec *spec, GString *reasons)
{
  for (const Encoder *card = cards; card < cards + G_N_ELEMENTS (cards); card++)
    {
      g_autofree char *label =
        g_strdup_printf ("%s (%s)", card->element, card->settings == VA_CQP ? "CQP" : "VBR");
      g_autoptr (GError) error = NULL;

      if (!is_plugged_in (card))
        continue;

      if (run_trial (card, spec, &error))
        {
          /* Translators: the name of a video encoder. */
          add_reason (reasons, g_strdup_printf (_ ("%s passed its trial."), label));
          return card;
        }

      /* Translators: the name of a video encoder, and its error. */
      add_reason (reasons, g_strdup_printf (_ ("%s failed its trial: %s"), label, error->message));
    }

  if (reasons->len == 0)
    g_string_assign (reasons, _ ("GStreamer found no graphics card with an H.264 encoder."));
  return NULL;
}

static const Encoder *
choose (const RpVideoSpec *spec, double quantizer, GString *reasons)
{
  const Encoder *card;

  if (spec->has_alpha || spec->format == RP_VIDEO_WEBM || spec->format == RP_VIDEO_GIF)
    {
      g_string_assign (reasons, _ ("The graphics card is used only for H.264."));
      return spec->has_alpha ? &prores : spec->format == RP_VIDEO_GIF ? &gif : &vp9;
    }

  if (spec->cpu_only)
    g_string_assign (reasons, _ ("The graphics card was switched off for this video."));
  else if (quantizer > 0)
    g_string_assign (reasons,
                     _ ("The CPU fits more detail into a limit on size than a graphics card."));
  else if ((card = find_card (spec, reasons)) != NULL)
    return card;

  if (rp_element_exists (x264.element) || !rp_element_exists (openh264.element))
    return &x264;

  add_reason (reasons, g_strdup (_ ("GStreamer lacks x264, which would make a smaller file.")));
  return &openh264;
}

RpPipeline *
rp_encoder_open (const RpVideoSpec *spec, double quantizer, RpEncoderChoice *choice, GError **error)
{
  GString *reasons = g_string_new (NULL);
  const Encoder *encoder = choose (spec, quantizer, reasons);

  *choice = (RpEncoderChoice){ encoder->name, g_string_free (reasons, FALSE) };
  return build (encoder, spec, quantizer, "appsrc name=source format=time max-bytes=0", error);
}

char *
rp_encoder_describe (const char *name)
{
  for (const Encoder *card = cards; card < cards + G_N_ELEMENTS (cards); card++)
    if (g_str_equal (card->name, name))
      return g_strdup_printf (_ ("Encoded on the graphics card, with %s."), card->brand);

  return g_strdup_printf (_ ("Encoded on the CPU, with %s."), name);
}
