#include "model/chart/rp-effect-reader.h"

#define PACK_PREFIX "CameraFilterPack_"

/* Most of SetFilter's filters come from the pack that SetFilterAdvanced chooses from. There one
 * field, which is `at_zero` + `per_one` × the intensity, stands for the intensity. */
static const struct
{
  const char *name;
  const char *name_in_pack;
  const char *field;
  double per_one;
  double at_zero;
} filters[RP_N_FILTERS] = {
  [RP_FILTER_VHS] = { .name = "VHS", "Real_VHS", "TRACKING", 0.212 },
  [RP_FILTER_FUNK] = { .name = "Funk", "FX_Funk" },
  [RP_FILTER_LED] = { .name = "LED", "TV_LED" },
  [RP_FILTER_STATIC] = { .name = "Static", "Noise_TV", "Fade", 1 },
  [RP_FILTER_FISHEYE] = { .name = "Fisheye", "Distortion_FishEye", "Distortion", 1 },
  [RP_FILTER_FIFTIES_TV] = { .name = "FiftiesTV", "TV_50" },
  [RP_FILTER_EIGHTIES_TV] = { .name = "EightiesTV", "TV_80" },
  [RP_FILTER_DRAWING] = { .name = "Drawing", "Drawing_Paper", "Fade_With_Original", 1 },
  [RP_FILTER_ARCADE] = { .name = "Arcade", "TV_ARCADE" },
  [RP_FILTER_COMPRESSION] = { .name = "Compression", "TV_CompressionFX", "Parasite", 3 },
  [RP_FILTER_GLITCH] = { .name = "Glitch", "FX_Glitch1" },
  [RP_FILTER_WAVES] = { .name = "Waves", "Distortion_Wave_Horizontal", "WaveIntensity", 10 },
  [RP_FILTER_NIGHT_VISION] = { .name = "NightVision", "Oculus_NightVision1" },
  [RP_FILTER_PIXELATE] = { .name = "Pixelate", "Pixel_Pixelisation", "_Pixelisation", 4 },
  [RP_FILTER_SEPIA] = { .name = "Sepia", "Color_Sepia", "_Fade", 1 },
  [RP_FILTER_GRAYSCALE] = { .name = "Grayscale", "Color_GrayScale", "_Fade", 1 },
  [RP_FILTER_RAIN] = { .name = "Rain", "Atmosphere_Rain", "Intensity", 0.5 },
  [RP_FILTER_INVERT] = { .name = "Invert", "Color_Invert" },
  [RP_FILTER_WEIRD_3D] = { .name = "Weird3D", "TV_Video3D" },
  [RP_FILTER_BLIZZARD] = { .name = "Blizzard", "Blizzard", "_Speed", 1 },
  [RP_FILTER_NEON] = { .name = "Neon", "Edge_Neon" },
  [RP_FILTER_HANDHELD] = { .name = "Handheld", "FX_8bits_gb" },
  [RP_FILTER_PIXEL_SNOW] = { .name = "PixelSnow", "Atmosphere_Snow_8bits", "Threshold", 0.1, 0.9 },
  [RP_FILTER_MOTION_BLUR] = { .name = "MotionBlur" },
  [RP_FILTER_GRAIN] = { .name = "Grain", "Film_Grain", "Value", 32 },
  [RP_FILTER_BLOOM] = { .name = "Bloom" },
  [RP_FILTER_ABERRATION] = { .name = "Aberration",
                             "Color_Chromatic_Aberration",
                             "Offset",
                             0.04,
                             -0.02 },
  [RP_FILTER_SCREEN_TILE] = { .name = "ScreenTile" },
  [RP_FILTER_SCREEN_SCROLL] = { .name = "ScreenScroll" },
  [RP_FILTER_TUNNEL] = { .name = "Tunnel" },
  [RP_FILTER_HEXAGON_BLACK] = { .name = "HexagonBlack", "FX_Hexagon_Black", "Value", 1 },
  [RP_FILTER_POSTERIZE] = { .name = "Posterize", "TV_Posterize", "Posterize", 20 },
  [RP_FILTER_BLUR] = { .name = "Blur", "Blur_Blurry", "Amount", 2 },
  [RP_FILTER_BLUR_FOCUS] = { .name = "BlurFocus", "Blur_Focus", "_Size", 1 },
  [RP_FILTER_SHARPEN] = { .name = "Sharpen", "Sharpen_Sharpen", "Value2", 1 },
  [RP_FILTER_CONTRAST] = { .name = "Contrast", "Color_Contrast", "Contrast", 1, 1 },
  [RP_FILTER_EDGE_BLACK_LINE] = { .name = "EdgeBlackLine", "Edge_BlackLine" },
  [RP_FILTER_OIL_PAINT] = { .name = "OilPaint", "Pixelisation_OilPaint", "Value", 1 },
  [RP_FILTER_WATER_DROP] = { .name = "WaterDrop", "AAA_WaterDrop", "Distortion", -56, 64 },
  [RP_FILTER_LIGHT_WATER] = { .name = "LightWater", "Light_Water2", "Intensity", 2.4 },
  [RP_FILTER_SUPER_DOT] = { .name = "SuperDot", "FX_superDot" },
  [RP_FILTER_GAUSSIAN_BLUR] = { .name = "GaussianBlur", "Blur_GaussianBlur", "Size", 1 },
  [RP_FILTER_PETALS] = { .name = "Petals" },
  [RP_FILTER_PETALS_INSTANT] = { .name = "PetalsInstant" },
};

const char *
rp_filter_get_name (RpFilter filter)
{
  return filters[filter].name;
}

/* RP_N_FILTERS if we have none such. */
static RpFilter
find_filter (RpSpan value, gboolean is_advanced)
{
  g_autofree char *name = rp_span_dup_string (value);
  RpFilter filter = 0;

  if (is_advanced && !g_str_has_prefix (name, PACK_PREFIX))
    return RP_N_FILTERS;

  while (filter < RP_N_FILTERS
         && (is_advanced ? g_strcmp0 (name + strlen (PACK_PREFIX), filters[filter].name_in_pack)
                         : strcmp (name, filters[filter].name))
              != 0)
    filter++;

  return filter;
}

/* The fields are an object, or a string that holds an object's inside. */
static double
read_field (RpSpan fields, RpFilter filter)
{
  g_autofree char *inside = rp_span_is_string (fields) ? rp_span_dup_string (fields) : NULL;
  g_autofree char *object =
    inside != NULL ? g_strconcat ("{", inside, "}", NULL) : g_strndup (fields.start, fields.length);
  g_autoptr (GBytes) text = g_bytes_new_static (object, strlen (object));
  g_autofree char *key = g_strconcat ("filter_", filters[filter].field, NULL);
  g_auto (RpDialect) reader = { 0 };

  rp_dialect_init (&reader, text);
  rp_dialect_read_object (&reader);
  return (rp_dialect_get_number (&reader, key, NAN) / 100 - filters[filter].at_zero)
         / filters[filter].per_one;
}

void
rp_effect_reader_read_filter (RpEffectReader *self, RpEffect *effect)
{
  RpDialect *reader = &self->dialect;
  gboolean is_advanced = !rp_span_is_word (rp_dialect_get (reader, "eventType"), "SetFilter");
  RpFilter filter = find_filter (rp_dialect_get (reader, "filter"), is_advanced);
  gboolean is_on = rp_dialect_get_toggle (reader, "enabled", TRUE);
  double intensity = rp_dialect_get_number (reader, "intensity", 100) / 100;

  if (rp_span_is_word (rp_dialect_get (reader, "plane"), "Background")
      || rp_span_choose (rp_dialect_get (reader, "targetType"), RP_WORDS ("", "Camera"), 2) == 2)
    filter = RP_N_FILTERS;

  if (filter == RP_N_FILTERS && is_on)
    rp_effect_reader_skip (self, rp_dialect_get (reader, "filter"));
  if (is_advanced && filter < RP_N_FILTERS && filters[filter].field != NULL)
    intensity = read_field (rp_dialect_get (reader, "filterProperties"), filter);

  effect->filter.filter = filter;
  effect->filter.intensity = (float) CLAMP (intensity, -RP_FARTHEST, RP_FARTHEST);
  effect->filter.is_on = is_on;
  effect->filter.is_alone = rp_dialect_get_toggle (reader, "disableOthers", FALSE);
  effect->filter.is_advanced = is_advanced;
}
