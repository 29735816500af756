#include "model/strip/rp-strip-options.h"

#include <glib/gi18n.h>

#include "util/rp-error.h"

#define DEFAULT_ZOOM 250

static const struct
{
  const char *name;
  const char *events;
} switches[] = {
#define X(id, name, events) { name, events },
  RP_STRIP_SWITCHES (X)
#undef X
};

static const struct
{
  const char *name;
  guint32 switches;
} built_in[] = {
  { "visual", RP_STRIP_VISUAL },
  { "calm", RP_STRIP_BIT (FILTERS) | RP_STRIP_BIT (ADVANCED_FILTERS) | RP_STRIP_BIT (PARTICLES)
              | RP_STRIP_BIT (FRAME_RATE) },
  { "practice",
    (RP_STRIP_VISUAL
     & ~(RP_STRIP_BIT (TRACK_POSITION) | RP_STRIP_BIT (HIT_SOUNDS) | RP_STRIP_BIT (HOLD_SOUNDS)))
      | RP_STRIP_BIT (ALL_DECORATIONS) | RP_STRIP_BIT (RESET_CAMERA)
      | RP_STRIP_BIT (RESET_ANIMATION) | RP_STRIP_BIT (RESET_COLOUR) },
};

const char *
rp_strip_switch_get_name (RpStripSwitch which)
{
  return switches[which].name;
}

const char *
rp_strip_switch_get_label (RpStripSwitch which)
{
  const char *const labels[RP_N_STRIP_SWITCHES] = {
    _ ("Filters"),          _ ("Advanced Filters"), _ ("Particles"),
    _ ("Decorations"),      _ ("Backgrounds"),      _ ("Camera Moves"),
    _ ("Planet Orbit"),     _ ("Planet Scale"),     _ ("Planet Radius"),
    _ ("Track Animation"),  _ ("Track Position"),   _ ("Track Moves"),
    _ ("Track Colour"),     _ ("Track Opacity"),    _ ("Hit Sounds"),
    _ ("Hold Sounds"),      _ ("Frame Rate"),       _ ("Repeats"),
    _ ("Hidden Icons"),     _ ("Checkpoints"),      _ ("Input Events"),
    _ ("All Decorations"),  _ ("Reset the Camera"), _ ("Reset the Animation"),
    _ ("Reset the Colour"),
  };

  return labels[which];
}

char *
rp_strip_switch_dup_description (RpStripSwitch which)
{
  const char *const sentences[RP_N_STRIP_SWITCHES] = {
    [RP_STRIP_DECORATIONS] =
      _ ("Decorations and their moves, except those that have hitboxes or react to judgements"),
    [RP_STRIP_BACKGROUNDS] = _ ("CustomBackground, and the background’s image and video"),
    [RP_STRIP_TRACK_OPACITY] = _ ("Makes MoveTrack and PositionTrack leave tiles opaque"),
    [RP_STRIP_ALL_DECORATIONS] =
      _ ("Also those that react to judgements, and those with hitboxes, which alters play"),
    [RP_STRIP_RESET_CAMERA] = _ ("The camera follows the player, at the chosen zoom"),
    [RP_STRIP_RESET_ANIMATION] = _ ("Tiles fade in eight beats ahead, and out at once"),
    [RP_STRIP_RESET_COLOUR] = _ ("The track has the game’s standard look"),
  };

  return sentences[which] != NULL ? g_strdup (sentences[which])
                                  : g_strstrip (g_strdup (switches[which].events));
}

RpStripSwitch
rp_strip_switch_get_parent (RpStripSwitch which)
{
  static const RpStripSwitch parents[] = { RP_STRIP_DECORATIONS, RP_STRIP_CAMERA,
                                           RP_STRIP_TRACK_ANIMATION, RP_STRIP_TRACK_COLOUR };

  return which >= RP_STRIP_ALL_DECORATIONS ? parents[which - RP_STRIP_ALL_DECORATIONS] : which;
}

/* Anything but a preset of the user's. */
static gboolean
add_word (RpStripOptions *self, const char *word)
{
  g_autofree char *name = g_strdelimit (g_ascii_strdown (word, -1), "_ ", '-');
  g_autoptr (GString) british = g_string_new (name);
  guint32 found = 0;
  gint64 zoom;

  g_string_replace (british, "color", "colour", 1);
  for (RpStripSwitch i = 0; i < RP_N_STRIP_SWITCHES; i++)
    if (g_str_equal (british->str, switches[i].name))
      found = 1U << i | 1U << rp_strip_switch_get_parent (i);
  for (guint i = 0; i < G_N_ELEMENTS (built_in); i++)
    if (g_str_equal (name, built_in[i].name))
      found = built_in[i].switches;

  self->switches |= found;
  if (!g_str_has_prefix (name, "zoom=")
      || !g_ascii_string_to_signed (name + strlen ("zoom="), 10, RP_STRIP_MIN_ZOOM,
                                    RP_STRIP_MAX_ZOOM, &zoom, NULL))
    return found != 0 || *word == '\0' || g_str_equal (name, "none");

  self->zoom = (int) zoom;
  return add_word (self, switches[RP_STRIP_RESET_CAMERA].name);
}

static gboolean
add_words (RpStripOptions *self, const char *text, GVariant *presets, GError **error)
{
  g_auto (GStrv) words = g_strsplit (text, ",", -1);

  for (char **word = words; *word != NULL; word++)
    {
      const char *preset;

      if (add_word (self, g_strstrip (*word)))
        continue;

      if (presets == NULL || !g_variant_lookup (presets, *word, "&s", &preset))
        return rp_fail (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                        _ ("“%s” is no switch, no preset and no zoom from 100 to 1000"), *word);

      if (!add_words (self, preset, NULL, error))
        return FALSE;
    }

  return TRUE;
}

gboolean
rp_strip_options_parse_with_presets (RpStripOptions *self, const char *text, GVariant *presets,
                                     GError **error)
{
  *self = (RpStripOptions){ .zoom = DEFAULT_ZOOM };
  return add_words (self, text, presets, error);
}

gboolean
rp_strip_options_parse (RpStripOptions *self, const char *text, GError **error)
{
  return rp_strip_options_parse_with_presets (self, text, NULL, error);
}

char *
rp_strip_options_to_string (const RpStripOptions *self)
{
  GString *text = g_string_new (NULL);

  for (RpStripSwitch i = 0; i < RP_N_STRIP_SWITCHES; i++)
    if (self->switches & 1U << i)
      g_string_append_printf (text, text->len > 0 ? ",%s" : "%s", switches[i].name);
  if (self->switches & RP_STRIP_BIT (RESET_CAMERA))
    g_string_append_printf (text, ",zoom=%d", self->zoom);

  return g_string_free (text, FALSE);
}

void
rp_strip_add_built_in_preset_names (GStrvBuilder *names)
{
  for (guint i = 0; i < G_N_ELEMENTS (built_in); i++)
    g_strv_builder_add (names, built_in[i].name);
}
