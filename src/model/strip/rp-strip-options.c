#include "model/strip/rp-strip-options.h"

#include <glib/gi18n.h>

#include "util/rp-file.h"
#include "util/rp-json.h"

#define DEFAULT_ZOOM 250
#define MAX_FILE_SIZE ((gsize) 1024 * 1024)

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

static char *
dup_presets_path (void)
{
  return g_build_filename (g_get_user_config_dir (), "reprise", "presets.json", NULL);
}

static json_object *
load_presets (GError **error)
{
  g_autofree char *path = dup_presets_path ();
  g_autoptr (json_object) root = g_file_test (path, G_FILE_TEST_EXISTS)
                                   ? rp_json_load (path, MAX_FILE_SIZE, error)
                                   : json_object_new_object ();

  if (json_object_is_type (root, json_type_object))
    return g_steal_pointer (&root);

  if (root != NULL)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, _ ("The presets are damaged"));
  rp_file_prefix_error (error, path);
  return NULL;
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
add_words (RpStripOptions *self, const char *text, gboolean takes_presets, GError **error)
{
  g_auto (GStrv) words = g_strsplit (text, ",", -1);

  for (char **word = words; *word != NULL; word++)
    {
      g_autoptr (json_object) presets = NULL;

      if (add_word (self, g_strstrip (*word)))
        continue;
      if (takes_presets && (presets = load_presets (error)) == NULL)
        return FALSE;

      if (json_object_object_get (presets, *word) == NULL)
        {
          g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                       _ ("“%s” is no switch, no preset and no zoom from 100 to 1000"), *word);
          return FALSE;
        }

      if (!add_words (self, rp_json_get_text (presets, *word), FALSE, error))
        return FALSE;
    }

  return TRUE;
}

gboolean
rp_strip_options_parse (RpStripOptions *self, const char *text, GError **error)
{
  *self = (RpStripOptions){ .zoom = DEFAULT_ZOOM };
  return add_words (self, text, TRUE, error);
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

GStrv
rp_strip_presets_dup_names (void)
{
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();
  g_autoptr (json_object) presets = load_presets (NULL);
  struct json_object_iter preset;

  for (guint i = 0; i < G_N_ELEMENTS (built_in); i++)
    g_strv_builder_add (names, built_in[i].name);

  if (presets != NULL)
    json_object_object_foreachC (presets, preset) g_strv_builder_add (names, preset.key);

  return g_strv_builder_end (names);
}

gboolean
rp_strip_preset_is_built_in (const char *name)
{
  return add_word (&(RpStripOptions){ 0 }, name);
}

gboolean
rp_strip_preset_save (const char *name, const RpStripOptions *options, GError **error)
{
  g_autofree char *trimmed = g_strstrip (g_utf8_make_valid (name, -1));
  g_autofree char *text = options != NULL ? rp_strip_options_to_string (options) : NULL;
  g_autofree char *path = dup_presets_path ();
  g_autoptr (json_object) presets = NULL;

  if (rp_strip_preset_is_built_in (trimmed) || strchr (trimmed, ',') != NULL)
    {
      g_set_error_literal (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                           _ ("A preset needs a name of its own, without commas"));
      return FALSE;
    }

  presets = load_presets (error);
  if (presets == NULL)
    return FALSE;

  if (text != NULL)
    rp_json_set_string (presets, trimmed, text);
  else
    json_object_object_del (presets, trimmed);

  return rp_file_make_parent (path, error) && rp_json_save (presets, path, error);
}
