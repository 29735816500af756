#include "config.h"

#include "app/settings/rp-settings.h"

#define G_SETTINGS_ENABLE_BACKEND
#include <gio/gsettingsbackend.h>
#include <glib/gi18n.h>

#include "app/settings/rp-settings-import.h"
#include "app/settings/rp-shipped-folder.h"
#include "util/rp-file.h"

/* An empty file beside the settings, so that deleting those does not bring the old ones back. */
#define IMPORT_MARK "imported"
/* Data on the shared settings: a GSettings on the same file, which shows no unsaved change. */
#define APPLIED_KEY "rp-applied"

static char *
dup_path (void)
{
  return rp_folder_dup_path (RP_FOLDER_CONFIG, "preferences.ini");
}

static GSettingsSchema *
get_schema (void)
{
  static GSettingsSchema *schema;

  if (schema == NULL)
    {
      g_autofree char *folder = rp_dup_shipped_folder ("src/app", DATADIR_FROM_BINDIR "/reprise");
      g_autoptr (GError) error = NULL;
      g_autoptr (GSettingsSchemaSource) source =
        g_settings_schema_source_new_from_directory (folder, NULL, FALSE, &error);

      if (source == NULL)
        g_error ("Reprise is not fully installed: %s", error->message);
      schema = g_settings_schema_source_lookup (source, APP_ID, FALSE);
    }

  return schema;
}

/* Until our file exists, the files of Reprise 0.1 stand for it. */
static GKeyFile *
load (const char *path, GError **error)
{
  g_autoptr (GKeyFile) file = g_key_file_new ();
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *mark = rp_folder_dup_path (RP_FOLDER_CONFIG, IMPORT_MARK);

  if (!g_file_test (path, G_FILE_TEST_EXISTS))
    return g_file_test (mark, G_FILE_TEST_EXISTS) || rp_settings_import (file, folder, error)
             ? g_steal_pointer (&file)
             : NULL;
  if (g_key_file_load_from_file (file, path, G_KEY_FILE_NONE, error))
    return g_steal_pointer (&file);

  rp_file_prefix_error (error, path);
  return NULL;
}

/* NULL if the key is not set. */
static GVariant *
read_value (GKeyFile *file, const char *key, const GVariantType *type, GError **error)
{
  g_autofree char *text = g_key_file_get_value (file, RP_SETTINGS_GROUP, key, NULL);
  GVariant *value = text != NULL ? g_variant_parse (type, text, NULL, NULL, NULL) : NULL;

  if (text == NULL || value != NULL)
    return value;

  /* GSettings forgives a text without quotes. */
  if (g_variant_type_equal (type, G_VARIANT_TYPE_STRING) && g_utf8_validate (text, -1, NULL))
    return g_variant_take_ref (g_variant_new_string (text));

  g_set_error (error, G_KEY_FILE_ERROR, G_KEY_FILE_ERROR_INVALID_VALUE,
               _ ("The value of “%s” cannot be read"), key);
  return NULL;
}

/* If this fails, the old files are simply read again the next time. */
static void
keep_import (GKeyFile *file, const char *path)
{
  g_autofree char *mark = rp_folder_dup_path (RP_FOLDER_CONFIG, IMPORT_MARK);
  gsize size;
  char *text = g_key_file_to_data (file, &size, NULL);
  g_autoptr (GBytes) contents = g_bytes_new_take (text, size);
  g_autoptr (GBytes) nothing = g_bytes_new (NULL, 0);

  if (size > 0 && rp_file_publish (path, contents, FALSE, NULL))
    rp_file_publish (mark, nothing, TRUE, NULL);
}

/* The values in the file, by key. The first call after an upgrade writes the file. */
static GVariant *
load_values (GError **error)
{
  g_autofree char *path = dup_path ();
  g_autoptr (GKeyFile) file = load (path, error);
  g_auto (GStrv) keys = g_settings_schema_list_keys (get_schema ());
  g_auto (GVariantDict) values = G_VARIANT_DICT_INIT (NULL);
  GError *failure = NULL;

  if (file == NULL)
    return NULL;
  if (!g_file_test (path, G_FILE_TEST_EXISTS))
    keep_import (file, path);

  for (char **name = keys; *name != NULL && failure == NULL; name++)
    {
      g_autoptr (GSettingsSchemaKey) key = g_settings_schema_get_key (get_schema (), *name);
      g_autoptr (GVariant) value =
        read_value (file, *name, g_settings_schema_key_get_value_type (key), &failure);

      if (value != NULL && g_settings_schema_key_range_check (key, value))
        g_variant_dict_insert_value (&values, *name, value);
    }

  if (failure == NULL)
    return g_variant_ref_sink (g_variant_dict_end (&values));

  rp_file_prefix_error (&failure, path);
  g_propagate_error (error, failure);
  return NULL;
}

gboolean
rp_settings_check (GError **error)
{
  g_autoptr (GVariant) values = load_values (error);

  return values != NULL;
}

static gboolean
are_equal (GVariant *a, GVariant *b)
{
  return a == b || (a != NULL && b != NULL && g_variant_equal (a, b));
}

/* The backend hears of a change to the file only later, and writes all that it knows. So this takes
 * in the file's values, for each key that has not been changed here. */
static void
catch_up (GSettings *settings, GVariant *values)
{
  GSettings *applied = g_object_get_data (G_OBJECT (settings), APPLIED_KEY);
  g_auto (GStrv) keys = g_settings_schema_list_keys (get_schema ());

  for (char **key = keys; *key != NULL; key++)
    {
      g_autoptr (GVariant) ours = g_settings_get_user_value (settings, *key);
      g_autoptr (GVariant) known = g_settings_get_user_value (applied, *key);
      g_autoptr (GVariant) stored = g_variant_lookup_value (values, *key, NULL);

      if (!are_equal (ours, known) || are_equal (known, stored))
        continue;

      if (stored != NULL)
        g_settings_set_value (settings, *key, stored);
      else
        g_settings_reset (settings, *key);
    }
}

GSettings *
rp_settings_dup (void)
{
  static GSettings *shared;
  g_autofree char *path = dup_path ();
  g_autofree char *target = NULL;
  g_autoptr (GSettingsBackend) backend = NULL;
  g_autoptr (GVariant) values = NULL;

  /* The path changes from one test to the next. The last one's object may still live, because
   * libadwaita 1.2 never frees a preferences window's groups, whose rows are bound to it. */
  if (shared != NULL && g_str_equal (g_object_get_data (G_OBJECT (shared), "path"), path))
    return g_object_ref (shared);

  values = load_values (NULL);
  /* The backend would replace a symbolic link, as tools for dotfiles make. */
  target = rp_file_resolve (path);
  backend = g_keyfile_settings_backend_new (target, g_settings_schema_get_path (get_schema ()),
                                            RP_SETTINGS_GROUP);
  g_set_weak_pointer (&shared, g_settings_new_full (get_schema (), backend, NULL));
  g_object_set_data_full (G_OBJECT (shared), "path", g_steal_pointer (&path), g_free);
  g_object_set_data_full (G_OBJECT (shared), APPLIED_KEY,
                          g_settings_new_full (get_schema (), backend, NULL), g_object_unref);

  /* Otherwise the first change would be written over a damaged file. */
  g_settings_delay (shared);
  if (values != NULL)
    catch_up (shared, values);
  return shared;
}

/* The values that differ from the schema's, by key. */
static GVariant *
dup_user_values (GSettings *settings)
{
  g_auto (GStrv) keys = g_settings_schema_list_keys (get_schema ());
  g_auto (GVariantDict) values = G_VARIANT_DICT_INIT (NULL);

  for (char **key = keys; *key != NULL; key++)
    {
      g_autoptr (GVariant) value = g_settings_get_user_value (settings, *key);

      if (value != NULL)
        g_variant_dict_insert_value (&values, *key, value);
    }

  return g_variant_ref_sink (g_variant_dict_end (&values));
}

gboolean
rp_settings_save (GSettings *settings, GError **error)
{
  g_autoptr (GVariant) stored = NULL, wanted = NULL, saved = NULL;
  g_autofree char *path = dup_path ();

  if (!g_settings_get_has_unapplied (settings))
    return TRUE;
  if ((stored = load_values (error)) == NULL)
    return FALSE;

  catch_up (settings, stored);

  /* In a folder that cannot be written, applying would drop the changes. GSettings reports no other
   * failure, so the file is read back. */
  wanted = dup_user_values (settings);
  if (g_settings_is_writable (settings, "language"))
    g_settings_apply (settings);
  saved = load_values (NULL);
  if (are_equal (saved, wanted))
    return TRUE;

  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_FAILED, _ ("The file cannot be written"));
  return rp_file_prefix_error (error, path);
}

GSimpleActionGroup *
rp_settings_create_actions (void)
{
  g_autoptr (GSettings) settings = rp_settings_dup ();
  g_auto (GStrv) keys = g_settings_schema_list_keys (get_schema ());
  GSimpleActionGroup *group = g_simple_action_group_new ();

  for (char **key = keys; *key != NULL; key++)
    {
      g_autoptr (GAction) action = g_settings_create_action (settings, *key);

      g_action_map_add_action (G_ACTION_MAP (group), action);
    }

  return group;
}

char *
rp_settings_dup_path (GSettings *settings, const char *key)
{
  char *path;

  g_settings_get (settings, key, "^ay", &path);
  return path;
}

void
rp_settings_set_path (GSettings *settings, const char *key, const char *path)
{
  g_settings_set (settings, key, "^ay", path);
}

char *
rp_settings_peek_string (const char *key)
{
  g_autofree char *path = dup_path ();
  g_autoptr (GKeyFile) file = load (path, NULL);
  g_autoptr (GVariant) value =
    file != NULL ? read_value (file, key, G_VARIANT_TYPE_STRING, NULL) : NULL;

  return value != NULL ? g_variant_dup_string (value, NULL) : NULL;
}
