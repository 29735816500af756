#include "app/settings/rp-settings-import.h"

#include <glib/gi18n.h>

#include "util/rp-error.h"
#include "util/rp-file.h"
#include "util/rp-json.h"

#define MAX_JSON_SIZE ((gsize) 1024 * 1024)

/* `value` is floating. */
static void
put (GKeyFile *settings, const char *prefix, const char *name, GVariant *value)
{
  g_autoptr (GVariant) owned = g_variant_ref_sink (value);
  g_autofree char *key = g_strconcat (prefix, name, NULL);
  g_autofree char *text = g_variant_print (owned, FALSE);

  g_key_file_set_value (settings, RP_SETTINGS_GROUP, key, text);
}

static GVariant *
read_ini_value (GKeyFile *ini, const char *group, const char *key, char type, GError **error)
{
  g_autofree char *text = NULL;

  if (type == 'b')
    return g_variant_new_boolean (g_key_file_get_boolean (ini, group, key, error));
  if (type == 'u')
    return g_variant_new_uint32 (g_key_file_get_integer (ini, group, key, error));
  if (type == 'i')
    return g_variant_new_int32 (CLAMP (g_key_file_get_integer (ini, group, key, NULL), 0, 32767));

  text = g_key_file_get_string (ini, group, key, error);
  return (type == 's' ? g_variant_new_string : g_variant_new_bytestring) (text != NULL ? text : "");
}

static gboolean
import_ini (GKeyFile *settings, const char *path, GError **error)
{
  static const struct
  {
    const char *group;
    const char *names;
    char type;           /* as in GVariant; 'y' is a path */
    const char *new_key; /* NULL if the names stay */
  } rows[] = {
    { "language", "choice", 's', "language" },
    { "language", "game", 's', "game-language" },
    { "window", "width", 'i', "window-width" },
    { "window", "height", 'i', "window-height" },
    { "window", "maximized", 'b', "window-maximized" },
    { "game", "folder", 'y', "game-folder" },
    { "game", "copy-folder", 'y', NULL },
    { "game", "effects", 's', NULL },
    { "game", "save-key discard-key", 'u', NULL },
    { "game", "record keep-failed skip-autoplay skip-misses encrypt microphone", 'b', NULL },
    { "game", "capture-traces inject-keys follow save-stripped", 'b', NULL },
  };
  g_autoptr (GKeyFile) ini = g_key_file_new ();
  GError *failure = NULL;

  g_key_file_load_from_file (ini, path, G_KEY_FILE_NONE, &failure);
  for (guint i = 0; i < G_N_ELEMENTS (rows); i++)
    {
      g_auto (GStrv) names = g_strsplit (rows[i].names, " ", -1);

      for (char **name = names; *name != NULL && failure == NULL; name++)
        if (g_key_file_has_key (ini, rows[i].group, *name, NULL))
          put (settings, "", rows[i].new_key != NULL ? rows[i].new_key : *name,
               read_ini_value (ini, rows[i].group, *name, rows[i].type, &failure));
    }

  return failure == NULL || rp_propagate (error, failure);
}

/* These are only the last choices in dialogs, so a damaged file stands for the defaults. */
static gboolean
import_video (GKeyFile *settings, const char *path, GError **error)
{
  static const char *const texts[] = { "source",  "format",      "size", "fps",
                                       "quality", "supersample", "tail" };
  static const char *const sounds[] = { "song", "hits", "keyboard" };
  static const struct
  {
    const char *name;
    const char *new_key;
    gboolean is_inverted;
  } switches[] = {
    { "overlay", "render-overlay", FALSE },
    { "no-song", "render-song", TRUE },
    { "no-hit-sounds", "render-hit-sounds", TRUE },
    { "cpu", "use-graphics-card", TRUE },
    { "deterministic", "use-deterministic-clock", FALSE },
  };
  g_autoptr (json_object) root = rp_json_load (path, MAX_JSON_SIZE, NULL);
  g_autofree char *folder = rp_json_dup_path (root, "folder");
  g_auto (GStrv) hidden = g_strsplit (rp_json_get_text (root, "hide"), ",", -1);

  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    if (*rp_json_get_text (root, texts[i]) != '\0')
      put (settings, "render-", texts[i], g_variant_new_string (rp_json_get_text (root, texts[i])));
  for (guint i = 0; i < G_N_ELEMENTS (switches); i++)
    put (settings, "", switches[i].new_key,
         g_variant_new_boolean (rp_json_get_boolean (root, switches[i].name)
                                != switches[i].is_inverted));
  for (guint i = 0; i < G_N_ELEMENTS (sounds); i++)
    put (settings, "hear-", sounds[i],
         g_variant_new_boolean (!(rp_json_get_int (root, "muted") & 1 << i)));
  for (char **part = hidden; *part != NULL; part++)
    if (strspn (*part, G_CSET_a_2_z) == strlen (*part))
      put (settings, "show-", *part, g_variant_new_boolean (FALSE));

  if (*rp_json_get_text (root, "convert-to") != '\0')
    put (settings, "", "convert-to", g_variant_new_string (rp_json_get_text (root, "convert-to")));
  if (folder != NULL)
    put (settings, "", "video-folder", g_variant_new_bytestring (folder));
  return TRUE;
}

static gboolean
import_presets (GKeyFile *settings, const char *path, GError **error)
{
  g_autoptr (json_object) root = rp_json_load (path, MAX_JSON_SIZE, error);
  g_auto (GVariantBuilder) presets = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a{ss}"));
  struct json_object_iter preset;

  if (root == NULL)
    return FALSE;
  if (!json_object_is_type (root, json_type_object)
      || !g_utf8_validate (rp_json_format (root), -1, NULL))
    return rp_fail (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, _ ("The presets are damaged"));

  json_object_object_foreachC (root, preset)
    g_variant_builder_add (&presets, "{ss}", preset.key, rp_json_get_text (root, preset.key));
  put (settings, "", "presets", g_variant_builder_end (&presets));
  return TRUE;
}

gboolean
rp_settings_import (GKeyFile *settings, const char *folder, GError **error)
{
  static const struct
  {
    const char *name;
    gboolean (*import) (GKeyFile *settings, const char *path, GError **error);
  } files[] = {
    { "settings.ini", import_ini },
    { "video.json", import_video },
    { "presets.json", import_presets },
  };

  for (guint i = 0; i < G_N_ELEMENTS (files); i++)
    {
      g_autofree char *path = g_build_filename (folder, files[i].name, NULL);

      if (g_file_test (path, G_FILE_TEST_EXISTS) && !files[i].import (settings, path, error))
        return rp_file_prefix_error (error, path);
    }

  return TRUE;
}
