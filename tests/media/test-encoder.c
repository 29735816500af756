#include "rp-test-media.h"

#include "library/browse/rp-opened-run.h"
#include "media/rp-gst-private.h"
#include "render/video/rp-render.h"

/* The choice of an encoder. A graphics card is stood in for by x264, under the name and with the
 * properties that GStreamer's manual gives the card's element. */

#define WORKS "x264enc byte-stream=true"

typedef struct
{
  const char *element;
  const char *mode_property;
  GEnumValue modes[3];
  const char *numbers[6];
} Card;

static const Card nvidia = {
  "nvh264enc", "rc-mode", { { 0, "cbr", "cbr" }, { 1, "vbr", "vbr" } }, { "bitrate", "gop-size" }
};
static const Card cuda = { "nvcudah264enc",
                           "rate-control",
                           { { 0, "cbr", "cbr" }, { 1, "vbr", "vbr" } },
                           { "bitrate", "gop-size" } };
static const Card va = { "vah264enc",
                         "rate-control",
                         { { 0, "cqp", "cqp" }, { 1, "vbr", "vbr" } },
                         { "bitrate", "key-int-max", "qpi", "qpp", "qpb" } };
static const Card va_with_only_cqp = { "vah264lpenc",
                                       "rate-control",
                                       { { 0, "cqp", "cqp" } },
                                       { "bitrate", "key-int-max", "qpi", "qpp", "qpb" } };

static const Card intel = { "qsvh264enc",
                            "rate-control",
                            { { 0, "cbr", "cbr" }, { 1, "vbr", "vbr" } },
                            { "bitrate", "max-bitrate", "gop-size" } };
static const Card amd = { "amfh264enc",
                          "rate-control",
                          { { 0, "lcvbr", "lcvbr" }, { 1, "vbr", "vbr" } },
                          { "bitrate", "max-bitrate", "gop-size" } };
static const Card any_on_windows = { "mfh264enc",
                                     "rc-mode",
                                     { { 0, "cbr", "cbr" }, { 1, "pcvbr", "pcvbr" } },
                                     { "bitrate", "max-bitrate" } };

static const char *card_insides;
/* What the latest card was told. */
static char card_settings[200];

static void
card_set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  g_autofree char *text = gst_value_serialize (value);
  g_autofree char *setting = g_strdup_printf ("%s=%s ", spec->name, text);

  g_strlcat (card_settings, setting, sizeof card_settings);
}

static void
card_class_init (gpointer klass, gpointer data)
{
  const Card *card = data;
  g_autofree char *name = g_strconcat (G_OBJECT_CLASS_NAME (klass), "Mode", NULL);

  gst_element_class_set_static_metadata (klass, "Mock", "Codec/Encoder/Video/Hardware",
                                         "A graphics card", "Reprise");
  G_OBJECT_CLASS (klass)->set_property = card_set_property;
  g_object_class_install_property (klass, 1,
                                   g_param_spec_enum (card->mode_property, NULL, NULL,
                                                      g_enum_register_static (name, card->modes), 0,
                                                      G_PARAM_WRITABLE));
  for (guint i = 0; card->numbers[i] != NULL; i++)
    g_object_class_install_property (
      klass, 2 + i,
      g_param_spec_uint (card->numbers[i], NULL, NULL, 0, 2048000, 0, G_PARAM_WRITABLE));
}

static void
card_init (GTypeInstance *card, gpointer klass)
{
  GstElement *insides = gst_parse_bin_from_description (card_insides, TRUE, NULL);

  *card_settings = '\0';
  gst_bin_add (GST_BIN (card), insides);
  for (const GList *pad = insides->pads; pad != NULL; pad = pad->next)
    gst_element_add_pad (GST_ELEMENT (card),
                         gst_ghost_pad_new (GST_PAD_NAME (pad->data), pad->data));
}

static void
remove_element (const char *name)
{
  GstPluginFeature *feature = gst_registry_lookup_feature (gst_registry_get (), name);

  if (feature != NULL)
    gst_registry_remove_feature (gst_registry_get (), feature);
  g_clear_pointer (&feature, gst_object_unref);
}

/* Leaves GStreamer only this card, or none. */
static void
plug_in (const Card *card, const char *insides)
{
  static const Card *const all[] = { &nvidia, &cuda,          &va, &va_with_only_cqp, &intel,
                                     &amd,    &any_on_windows };
  g_autofree char *name = NULL;

  gst_init (NULL, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (all); i++)
    remove_element (all[i]->element);
  if (card == NULL)
    return;

  name = g_strconcat ("RpTest", card->element, NULL);
  if (g_type_from_name (name) == 0)
    g_type_register_static (GST_TYPE_BIN, name,
                            &(GTypeInfo){ .class_size = sizeof (GstBinClass),
                                          .class_init = card_class_init,
                                          .class_data = card,
                                          .instance_size = sizeof (GstBin),
                                          .instance_init = card_init },
                            0);
  gst_element_register (NULL, card->element, GST_RANK_NONE, g_type_from_name (name));
  card_insides = insides;
}

static void
assert_limit_is_met (const char *encoder)
{
  g_autoptr (RpOpenedRun) run = NULL;
  RpRenderOptions options = rp_default_render_options;
  g_auto (RpRenderResult) result = { 0 };
  g_autoptr (GError) error = NULL;

  rp_test_write_level ("0, 90, 45", "", "");
  run = rp_opened_run_load (rp_test_home ("run.psprp"), NULL, NULL);
  options.video = (RpVideoSpec){ RP_VIDEO_MP4, RP_QUALITY_FAST, 256, 144, 5, 1, .max_size = 12000 };
  options.sounds = 0;
  options.tail = 0;
  rp_render (&(RpRenderSource){ run->analysis, run->path, run->chart_path, NULL },
             rp_test_home ("small.mp4"), &options, NULL, NULL, &result, NULL, &error);
  g_assert_no_error (error);

  g_assert_cmpstr (result.encoder.name, ==, encoder);
  shell_succeeds ("size=$(wc -c <small.mp4); test $size -le 12000 -a $size -ge 9600");
}

static void
assert_choice (gboolean cpu_only, const char *name, const char *reason)
{
  g_autoptr (RpOpenedRun) run = NULL;
  RpRenderOptions options = rp_default_render_options;
  g_auto (RpRenderResult) result = { 0 };
  g_autoptr (GError) error = NULL;

  rp_test_write_level ("x3", "", "");
  run = rp_opened_run_load (rp_test_home ("run.psprp"), NULL, NULL);
  options.video =
    (RpVideoSpec){ RP_VIDEO_MP4, RP_QUALITY_FAST, 64, 36, 5, 1, .cpu_only = cpu_only };
  options.overwrite = TRUE;
  rp_render (&(RpRenderSource){ run->analysis, run->path, run->chart_path, NULL },
             rp_test_home ("a.mp4"), &options, NULL, NULL, &result, NULL, &error);
  g_assert_no_error (error);

  g_assert_cmpstr (result.encoder.name, ==, name);
  g_assert_cmpstr (result.encoder.reason, ==, reason);
  rp_test_assert_evenly_spaced ("a.mp4", 5, result.n_frames);
  assert_prints ("h264 bt709",
                 PROBE "-select_streams v -show_entries stream=codec_name,color_space a.mp4");
  ffmpeg ("-xerror -i a.mp4 -f null -");
}

static void
test_cards (void)
{
  plug_in (&nvidia, WORKS);
  assert_choice (FALSE, "nvenc", "nvh264enc (VBR) passed its trial.");
  g_assert_cmpstr (card_settings, ==, "rc-mode=vbr bitrate=1000 gop-size=20 ");
  assert_choice (TRUE, "x264", "The graphics card was switched off for this video.");
  assert_limit_is_met ("x264");

  plug_in (&cuda, WORKS);
  assert_choice (FALSE, "nvenc", "nvcudah264enc (VBR) passed its trial.");

  plug_in (&va, WORKS);
  assert_choice (FALSE, "vaapi", "vah264enc (VBR) passed its trial.");
  g_assert_cmpstr (card_settings, ==, "rate-control=vbr bitrate=1000 key-int-max=20 ");

  plug_in (&va_with_only_cqp, WORKS);
  assert_choice (
    FALSE, "vaapi",
    "vah264lpenc (VBR) failed its trial: It does not take the setting “rate-control=vbr”\n"
    "vah264lpenc (CQP) passed its trial.");
  g_assert_cmpstr (card_settings, ==, "rate-control=cqp qpi=22 qpp=22 qpb=22 key-int-max=20 ");

  plug_in (&intel, WORKS);
  assert_choice (FALSE, "qsv", "qsvh264enc (VBR) passed its trial.");
  g_assert_cmpstr (card_settings, ==,
                   "rate-control=vbr bitrate=1000 max-bitrate=2000 gop-size=20 ");

  plug_in (&amd, WORKS);
  assert_choice (FALSE, "amf", "amfh264enc (VBR) passed its trial.");

  plug_in (&any_on_windows, WORKS);
  assert_choice (FALSE, "mediafoundation", "mfh264enc (VBR) passed its trial.");
  g_assert_cmpstr (card_settings, ==, "rc-mode=pcvbr bitrate=1000 max-bitrate=2000 ");
}

static void
test_software_is_no_card (void)
{
  g_autoptr (GstElement) loaded = NULL;

  plug_in (NULL, NULL);
  loaded = gst_object_ref_sink (gst_element_factory_make ("x264enc", NULL));
  gst_element_register (NULL, "mfh264enc", GST_RANK_NONE, G_OBJECT_TYPE (loaded));
  assert_choice (FALSE, "x264", "GStreamer found no graphics card with an H.264 encoder.");
}

static void
test_failed_trials (void)
{
  plug_in (NULL, NULL);
  assert_choice (FALSE, "x264", "GStreamer found no graphics card with an H.264 encoder.");

  plug_in (&nvidia, "identity error-after=2 ! x264enc");
  assert_choice (FALSE, "x264",
                 "nvh264enc (VBR) failed its trial: Failed after iterations as requested.");

  plug_in (&nvidia, "capsfilter caps=\"video/x-raw,width=[160,4096]\" ! x264enc");
  assert_choice (FALSE, "x264",
                 "nvh264enc (VBR) failed its trial: It does not accept this size, rate or format");
}

static void
test_without_x264 (void)
{
  g_autoptr (GstElementFactory) x264 = NULL;

  plug_in (NULL, NULL);
  if (!rp_element_exists ("openh264enc"))
    {
      g_test_skip ("needs GStreamer’s openh264enc");
      return;
    }

  x264 = gst_element_factory_find ("x264enc");
  remove_element ("x264enc");
  assert_choice (TRUE, "openh264",
                 "The graphics card was switched off for this video.\n"
                 "GStreamer lacks x264, which would make a smaller file.");
  assert_limit_is_met ("openh264");
  gst_registry_add_feature (gst_registry_get (), GST_PLUGIN_FEATURE (x264));
}

static void
test_settings (void)
{
  static const char *const refused[] = { "gone=1", "leaky=false", "max-size-buffers=many",
                                         "current-level-bytes=1" };
  g_autoptr (RpPipeline) pipeline =
    rp_pipeline_new ("queue name=queue ! identity name=identity", NULL);
  GstElement *queue = rp_pipeline_get (pipeline, "queue");

  for (guint i = 0; i < G_N_ELEMENTS (refused); i++)
    {
      g_autofree char *settings = g_strdup_printf ("?%s max-size-bytes=%u", refused[i], i);
      g_autoptr (GError) error = NULL;
      guint size;

      g_assert_true (rp_element_configure (queue, settings, NULL));
      g_object_get (queue, "max-size-bytes", &size, NULL);
      g_assert_cmpuint (size, ==, i);

      g_assert_false (rp_element_configure (queue, refused[i], &error));
      rp_assert_contains (error->message, refused[i]);
    }

  g_assert_false (
    rp_element_configure (rp_pipeline_get (pipeline, "identity"), "drop-probability=-1", NULL));
}

/* A render would succeed without its optional settings, but they are meant to be there. */
static void
test_every_setting_is_known (void)
{
  rp_test_write_level ("x2", "", "");
  assert_prints (
    "x264 vp9 prores x264 vp9 prores x264 vp9 prores x264 vp9 prores",
    "for quality in fastest fast balanced best; do for output in a.mp4 a.webm 'a.mov --overlay'; do"
    " G_MESSAGES_DEBUG=Reprise-media \"$RP_CLI\" render run.psprp --cpu --size 64x36 --fps 1 --overwrite --quality $quality -o $output;"
    " done; done 2>&1 | sed -n 's/.*CPU, with \\(.*\\)\\./\\1/p; /without the setting/p'");
}

static void
test_the_reason_is_shown (void)
{
  const char *reason = "The graphics card was switched off for this video.";
  g_autoptr (json_object) result = NULL;
  g_auto (RpOutput) text = { 0 };

  rp_test_write_level ("x2", "", "");
  result = cli_json (0, "render", "--json", "--cpu", "--size", "64x36", rp_test_home ("run.psprp"),
                     "-o", rp_test_home ("a.mp4"));
  g_assert_cmpstr (rp_test_get_string (result, "/encoder_reason"), ==, reason);

  text = cli (0, "render", "--cpu", "--size", "64x36", rp_test_home ("run.psprp"), "-o",
              rp_test_home ("b.mp4"));
  rp_assert_contains (text.out, "Encoded on the CPU, with x264.\n");
  rp_assert_contains (text.out, reason);
}

int
main (int argc, char **argv)
{
  rp_test_init (&argc, &argv);

  g_test_add_func ("/encoder/cards", test_cards);
  g_test_add_func ("/encoder/software-is-no-card", test_software_is_no_card);
  g_test_add_func ("/encoder/failed-trials", test_failed_trials);
  g_test_add_func ("/encoder/without-x264", test_without_x264);
  g_test_add_func ("/encoder/settings", test_settings);
  g_test_add_func ("/encoder/every-setting-is-known", test_every_setting_is_known);
  g_test_add_func ("/encoder/the-reason-is-shown", test_the_reason_is_shown);

  return g_test_run ();
}
