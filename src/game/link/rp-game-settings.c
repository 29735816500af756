#include "game/link/rp-game-settings.h"

#include <glib/gi18n.h>

#include "shared/rp-key-codes.h"
#include "shared/rp-protocol.h"
#include "util/rp-file.h"
#include "util/rp-settings-file.h"

#define GROUP "game"
#define VK_ESCAPE 27
#define VK_F9 120
#define VK_F10 121

struct _RpGameSettings
{
  GObject parent_instance;
  RpGameOptions options;
  GKeyFile *known; /* the fields as they were last read or saved */
  GError *read_error;
};

/* A property's id is its index plus one. */
static const struct
{
  const char *name;
  GType type;
  glong offset;
  guint initial;
} fields[] = {
  { "folder", G_TYPE_STRING, offsetof (RpGameOptions, folder), 0 },
  { "record", G_TYPE_BOOLEAN, offsetof (RpGameOptions, record), TRUE },
  { "keep-failed", G_TYPE_BOOLEAN, offsetof (RpGameOptions, keep_failed), TRUE },
  { "skip-autoplay", G_TYPE_BOOLEAN, offsetof (RpGameOptions, skip_autoplay), FALSE },
  { "skip-misses", G_TYPE_BOOLEAN, offsetof (RpGameOptions, skip_misses), FALSE },
  { "encrypt", G_TYPE_BOOLEAN, offsetof (RpGameOptions, encrypt), TRUE },
  { "microphone", G_TYPE_BOOLEAN, offsetof (RpGameOptions, microphone), FALSE },
  { "copy-folder", G_TYPE_STRING, offsetof (RpGameOptions, copy_folder), 0 },
  { "capture-traces", G_TYPE_BOOLEAN, offsetof (RpGameOptions, capture_traces), FALSE },
  { "save-key", G_TYPE_UINT, offsetof (RpGameOptions, save_key), RP_DEFAULT_SAVE_KEY },
  { "discard-key", G_TYPE_UINT, offsetof (RpGameOptions, discard_key), RP_DEFAULT_DISCARD_KEY },
  { "inject-keys", G_TYPE_BOOLEAN, offsetof (RpGameOptions, inject_keys), TRUE },
  { "follow", G_TYPE_BOOLEAN, offsetof (RpGameOptions, follow), TRUE },
  { "effects", G_TYPE_STRING, offsetof (RpGameOptions, effects), 0 },
  { "save-stripped", G_TYPE_BOOLEAN, offsetof (RpGameOptions, save_stripped), FALSE },
};

G_DEFINE_FINAL_TYPE (RpGameSettings, rp_game_settings, G_TYPE_OBJECT)

static gpointer
get_field (gpointer self, guint index)
{
  return G_STRUCT_MEMBER_P (&RP_GAME_SETTINGS (self)->options, fields[index].offset);
}

static void
rp_game_settings_get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  gpointer field = get_field (object, id - 1);

  if (G_VALUE_HOLDS_STRING (value))
    g_value_set_string (value, *(char **) field);
  else if (G_VALUE_HOLDS_BOOLEAN (value))
    g_value_set_boolean (value, *(gboolean *) field);
  else
    g_value_set_uint (value, *(guint *) field);
}

static void
rp_game_settings_set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  gpointer field = get_field (object, id - 1);

  if (G_VALUE_HOLDS_STRING (value))
    {
      g_free (*(char **) field);
      *(char **) field = g_value_dup_string (value);
    }
  else if (G_VALUE_HOLDS_BOOLEAN (value))
    *(gboolean *) field = g_value_get_boolean (value);
  else
    *(guint *) field = g_value_get_uint (value);
}

static void
rp_game_settings_finalize (GObject *object)
{
  RpGameSettings *self = RP_GAME_SETTINGS (object);

  rp_game_options_clear (&self->options);
  g_key_file_unref (self->known);
  g_clear_error (&self->read_error);

  G_OBJECT_CLASS (rp_game_settings_parent_class)->finalize (object);
}

static void
rp_game_settings_class_init (RpGameSettingsClass *klass)
{
  const GParamFlags flags = G_PARAM_READWRITE | G_PARAM_CONSTRUCT | G_PARAM_STATIC_STRINGS;
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->get_property = rp_game_settings_get_property;
  object_class->set_property = rp_game_settings_set_property;
  object_class->finalize = rp_game_settings_finalize;

  for (guint i = 0; i < G_N_ELEMENTS (fields); i++)
    {
      const char *name = fields[i].name;
      GParamSpec *spec;

      if (fields[i].type == G_TYPE_STRING)
        spec = g_param_spec_string (name, NULL, NULL, "", flags);
      else if (fields[i].type == G_TYPE_BOOLEAN)
        spec = g_param_spec_boolean (name, NULL, NULL, fields[i].initial != 0, flags);
      else
        spec = g_param_spec_uint (name, NULL, NULL, 0, G_MAXUINT, fields[i].initial, flags);

      g_object_class_install_property (object_class, i + 1, spec);
    }
}

static void
rp_game_settings_init (RpGameSettings *self)
{
  self->known = g_key_file_new ();
}

static void
read_field (RpGameSettings *self, GKeyFile *file, guint index, GError **error)
{
  const char *name = fields[index].name;

  if (fields[index].type == G_TYPE_STRING)
    {
      g_autofree char *text = g_key_file_get_string (file, GROUP, name, error);

      g_object_set (self, name, text, NULL);
    }
  else if (fields[index].type == G_TYPE_BOOLEAN)
    g_object_set (self, name, g_key_file_get_boolean (file, GROUP, name, error), NULL);
  else
    g_object_set (self, name, g_key_file_get_integer (file, GROUP, name, error), NULL);
}

static void
write_field (RpGameSettings *self, GKeyFile *file, guint index)
{
  gpointer field = get_field (self, index);

  if (fields[index].type == G_TYPE_STRING)
    g_key_file_set_string (file, GROUP, fields[index].name, *(char **) field);
  else if (fields[index].type == G_TYPE_BOOLEAN)
    g_key_file_set_boolean (file, GROUP, fields[index].name, *(gboolean *) field);
  else
    g_key_file_set_uint64 (file, GROUP, fields[index].name, *(guint *) field);
}

static gboolean
differs_from_known (RpGameSettings *self, RpGameSettings *values, guint index)
{
  g_autoptr (GKeyFile) scratch = g_key_file_new ();
  g_autofree char *known = g_key_file_get_value (self->known, GROUP, fields[index].name, NULL);
  g_autofree char *value = NULL;

  write_field (values, scratch, index);
  value = g_key_file_get_value (scratch, GROUP, fields[index].name, NULL);
  return g_strcmp0 (known, value) != 0;
}

static void
remember_fields (RpGameSettings *self)
{
  for (guint i = 0; i < G_N_ELEMENTS (fields); i++)
    write_field (self, self->known, i);
}

RpGameSettings *
rp_game_settings_load (GError **error)
{
  g_autoptr (RpGameSettings) self = g_object_new (RP_TYPE_GAME_SETTINGS, NULL);
  g_autoptr (GKeyFile) file = rp_settings_file_load (error);
  g_autofree char *path = rp_settings_file_dup_path ();
  GError *failure = NULL;

  if (file == NULL)
    return NULL;

  for (guint i = 0; i < G_N_ELEMENTS (fields) && failure == NULL; i++)
    if (g_key_file_has_key (file, GROUP, fields[i].name, NULL))
      read_field (self, file, i, &failure);

  if (failure == NULL)
    {
      remember_fields (self);
      return g_steal_pointer (&self);
    }

  rp_file_prefix_error (&failure, path);
  g_propagate_error (error, failure);
  return NULL;
}

void
rp_game_settings_reload (RpGameSettings *self)
{
  g_autoptr (RpGameSettings) stored =
    self->read_error == NULL ? rp_game_settings_load (NULL) : NULL;

  for (guint i = 0; stored != NULL && i < G_N_ELEMENTS (fields); i++)
    if (differs_from_known (self, stored, i))
      {
        write_field (stored, self->known, i);
        read_field (self, self->known, i, NULL);
      }
}

RpGameSettings *
rp_game_settings_new_unread (const GError *cause)
{
  RpGameSettings *self = g_object_new (RP_TYPE_GAME_SETTINGS, NULL);

  self->read_error = g_error_copy (cause);
  return self;
}

gboolean
rp_game_settings_check (RpGameSettings *self, GError **error)
{
  if (self->read_error != NULL)
    g_propagate_error (error, g_error_copy (self->read_error));
  return self->read_error == NULL;
}

gboolean
rp_game_settings_save (RpGameSettings *self, GError **error)
{
  g_autoptr (GKeyFile) file =
    rp_game_settings_check (self, error) ? rp_settings_file_load (error) : NULL;
  gboolean is_changed = FALSE;

  if (file == NULL)
    return FALSE;

  if (!g_utf8_validate (self->options.folder, -1, NULL)
      || !g_utf8_validate (self->options.copy_folder, -1, NULL))
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_INVALID_FILENAME,
                           _ ("A folder whose name is not UTF-8 cannot be remembered"));
      return FALSE;
    }

  for (guint i = 0; i < G_N_ELEMENTS (fields); i++)
    if (differs_from_known (self, self, i))
      {
        write_field (self, file, i);
        is_changed = TRUE;
      }

  if (is_changed && !rp_settings_file_save (file, error))
    return FALSE;

  remember_fields (self);
  return TRUE;
}

const RpGameOptions *
rp_game_settings_get (RpGameSettings *self)
{
  return &self->options;
}

RpGameOptions
rp_game_options_copy (const RpGameOptions *options)
{
  RpGameOptions copy = *options;

  copy.folder = g_strdup (options->folder);
  copy.copy_folder = g_strdup (options->copy_folder);
  copy.effects = g_strdup (options->effects);
  return copy;
}

void
rp_game_options_clear (RpGameOptions *options)
{
  g_clear_pointer (&options->folder, g_free);
  g_clear_pointer (&options->copy_folder, g_free);
  g_clear_pointer (&options->effects, g_free);
}

gboolean
rp_game_is_hotkey (guint code)
{
  return rp_key_to_unity (code) != 0 && !rp_key_is_mouse (code) && code != VK_ESCAPE
         && code != VK_F9 && code != VK_F10;
}
