#include "media/rp-encoder-private.h"

#include "media/rp-gst-private.h"

#define KEY_FRAME_SECONDS 4
#define TRIAL_FRAMES 5
#define TRIAL_TIMEOUT (10 * GST_SECOND)
#define MAX_KILOBITS 200000

static const struct
{
  const char *x264;
  const char *vp9;
  double bits_per_pixel; /* graphics cards share no other measure of quality */
} tiers[RP_N_QUALITIES] = {
  { "ultrafast", "deadline=1 cpu-used=8 lag-in-frames=0", 0.08 },
  { "veryfast", "deadline=1 cpu-used=6 lag-in-frames=0", 0.11 },
  { "medium", "deadline=1000000 cpu-used=4", 0.15 },
  { "slow", "deadline=1000000 cpu-used=2", 0.22 },
};

static const struct
{
  const char *name;
  const char *element;
  const char *key_frame_property;
} cards[] = {
  { "nvenc", "nvh264enc rc-mode=vbr", "gop-size" },
  { "nvenc", "nvcudah264enc rate-control=vbr", "gop-size" },
  { "vaapi", "vah264enc rate-control=vbr", "key-int-max" },
  { "vaapi", "vah264lpenc rate-control=vbr", "key-int-max" },
};

char *
rp_video_spec_dup_caps (const RpVideoSpec *spec)
{
  return g_strdup_printf (
    "video/x-raw,%s,width=%d,height=%d,framerate=%d/%d,pixel-aspect-ratio=1/1,interlace-mode=progressive",
    spec->has_alpha ? "format=BGRA" : "format=I420,colorimetry=bt709,chroma-site=jpeg", spec->width,
    spec->height, spec->fps_n, spec->fps_d);
}

static gboolean
passes_trial (const RpVideoSpec *spec, const char *encoder)
{
  g_autofree char *caps = rp_video_spec_dup_caps (spec);
  g_autofree char *description = g_strdup_printf (
    "videotestsrc num-buffers=%d ! %s ! %s ! appsink name=sink sync=false wait-on-eos=false",
    TRIAL_FRAMES, caps, encoder);
  g_autoptr (RpPipeline) pipeline = rp_pipeline_new (description, NULL);
  g_autoptr (GstMessage) end = NULL;
  g_autoptr (GstSample) sample = NULL;

  if (pipeline == NULL
      || gst_element_set_state (pipeline, GST_STATE_PLAYING) == GST_STATE_CHANGE_FAILURE)
    return FALSE;

  end = rp_pipeline_pop (pipeline, TRIAL_TIMEOUT, GST_MESSAGE_EOS, NULL);
  sample = gst_app_sink_try_pull_sample (rp_pipeline_get (pipeline, "sink"), 0);
  return end != NULL && sample != NULL;
}

char *
rp_encoder_choose (const RpVideoSpec *spec, const char **name)
{
  double fps = (double) spec->fps_n / spec->fps_d;
  int key_frames = (int) (fps * KEY_FRAME_SECONDS);
  double kilobits = tiers[spec->quality].bits_per_pixel * spec->width * spec->height * fps / 1000;

  if (spec->has_alpha)
    {
      *name = "prores";
      return g_strdup (
        "videoconvert n-threads=0 dither=none ! video/x-raw,format=A444_10LE,colorimetry=bt709 ! avenc_prores_ks profile=4444 pass=quant quantizer=4 threads=0");
    }

  if (spec->format == RP_VIDEO_WEBM)
    {
      *name = "vp9";
      return g_strdup_printf (
        "vp9enc end-usage=cq cq-level=22 target-bitrate=%d row-mt=true threads=%u keyframe-max-dist=%d %s",
        MAX_KILOBITS * 1000, MIN (g_get_num_processors (), 16), key_frames,
        tiers[spec->quality].vp9);
    }

  for (guint i = 0; i < G_N_ELEMENTS (cards) && !spec->cpu_only; i++)
    {
      g_autofree char *encoder = g_strdup_printf (
        "videoconvert ! video/x-raw,format=NV12,colorimetry=bt709 ! %s bitrate=%d %s=%d ! h264parse",
        cards[i].element, (int) CLAMP (kilobits, 1000, MAX_KILOBITS), cards[i].key_frame_property,
        key_frames);

      *name = cards[i].name;
      if (passes_trial (spec, encoder))
        return g_steal_pointer (&encoder);
    }

  /* Without a buffer size of 0, the default bitrate would cap the quality. */
  *name = "x264";
  return g_strdup_printf (
    "x264enc speed-preset=%s pass=qual quantizer=18 vbv-buf-capacity=0 key-int-max=%d",
    tiers[spec->quality].x264, key_frames);
}
