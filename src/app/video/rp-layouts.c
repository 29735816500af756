#include "app/video/rp-layouts.h"

#include <glib/gi18n.h>

#include "util/rp-error.h"
#include "util/rp-file.h"
#include "util/rp-text.h"

#define EXTENSION "json"

static char *
dup_folder (void)
{
  return rp_folder_dup_path (RP_FOLDER_CONFIG, "layouts");
}

static GStrv
list_own (void)
{
  g_autofree char *folder = dup_folder ();
  GStrv paths = rp_folder_list (folder, "?*." EXTENSION, NULL);

  return paths != NULL ? paths : g_new0 (char *, 1);
}

static char *
dup_name (const char *path)
{
  char *name = g_filename_display_basename (path);

  *strrchr (name, '.') = '\0';
  return name;
}

static char *
find_own (const char *name)
{
  g_autofree char *valid = g_utf8_make_valid (name, -1);
  g_autofree char *wanted = rp_text_fold_case (valid);
  g_auto (GStrv) paths = list_own ();

  for (char **path = paths; *path != NULL; path++)
    {
      g_autofree char *own = dup_name (*path);
      g_autofree char *folded = rp_text_fold_case (own);

      if (g_str_equal (folded, wanted))
        return g_strdup (*path);
    }

  return NULL;
}

GStrv
rp_layouts_dup_names (void)
{
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();
  g_auto (GStrv) paths = list_own ();
  guint n_shipped;
  const RpLayout *shipped = rp_layout_list_shipped (&n_shipped);

  for (guint i = 0; i < n_shipped; i++)
    g_strv_builder_add (names, shipped[i].name);

  for (char **path = paths; *path != NULL; path++)
    {
      g_autofree char *name = dup_name (*path);

      if (rp_layout_find_shipped (name) == NULL)
        g_strv_builder_add (names, name);
    }

  return g_strv_builder_end (names);
}

static gboolean
refuse_unknown (const char *text, GError **error)
{
  g_autofree char *shown = rp_text_printable (text);
  g_auto (GStrv) names = rp_layouts_dup_names ();
  g_autofree char *known = g_strjoinv (", ", names);

  return rp_fail (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                  _ ("“%s” is neither a file nor one of the layouts: %s"), shown, known);
}

gboolean
rp_layouts_find (RpLayout *layout, const char *name_or_path, GError **error)
{
  const RpLayout *shipped = rp_layout_find_shipped (name_or_path);
  g_autofree char *own = shipped == NULL ? find_own (name_or_path) : NULL;
  g_autofree char *name = own != NULL ? dup_name (own) : NULL;

  if (shipped != NULL)
    {
      *layout = *shipped;
      return TRUE;
    }

  if (own == NULL)
    return g_file_test (name_or_path, G_FILE_TEST_EXISTS)
             ? rp_layout_load (layout, name_or_path, error)
             : refuse_unknown (name_or_path, error);

  return rp_layout_load (layout, own, error)
         && (rp_layout_set_name (layout, name, error) || rp_file_prefix_error (error, own));
}

gboolean
rp_layouts_is_own (const char *name)
{
  g_autofree char *path = rp_layout_find_shipped (name) == NULL ? find_own (name) : NULL;

  return path != NULL;
}

gboolean
rp_layouts_export (const RpLayout *layout, const char *path, GError **error)
{
  g_autoptr (json_object) object = rp_layout_to_json (layout);
  char *text = g_strconcat (rp_json_format (object), "\n", NULL);
  g_autoptr (GBytes) contents = g_bytes_new_take (text, strlen (text));

  return rp_file_export (path, contents, TRUE, error);
}

gboolean
rp_layouts_save (RpLayout *layout, gboolean overwrite, GError **error)
{
  g_autofree char *name = rp_file_name_from_text (rp_layout_or_default (layout)->name);
  g_autofree char *folder = dup_folder ();
  g_autofree char *path = find_own (name);

  if (rp_layout_find_shipped (name) != NULL)
    return rp_fail (error, G_IO_ERROR, G_IO_ERROR_READ_ONLY,
                    _ ("“%s” comes with Reprise, so give your layout another name"), name);
  if (path != NULL && !overwrite)
    return rp_fail (error, G_IO_ERROR, G_IO_ERROR_EXISTS, _ ("You already have a layout “%s”"),
                    name);

  if (path == NULL)
    path = rp_file_dup_free_path (folder, name, EXTENSION, NULL);
  return rp_layout_set_name (layout, name, error) && rp_file_make_directory (folder, error)
         && rp_layouts_export (layout, path, error);
}

char *
rp_layouts_dup_free_name (const char *wanted)
{
  g_autofree char *whole = rp_file_name_from_text (wanted);
  /* There must be room for the number. */
  g_autofree char *stem = g_strchomp (g_utf8_substring (
    whole, 0, MIN (g_utf8_strlen (whole, -1), RP_LAYOUT_MAX_TEXT - (glong) strlen (" 999"))));
  char *name = g_strdup (stem);

  for (guint number = 2; rp_layout_find_shipped (name) != NULL || rp_layouts_is_own (name);
       number++)
    {
      g_free (name);
      name = g_strdup_printf ("%s %u", stem, number);
    }

  return name;
}

gboolean
rp_layouts_import (RpLayout *layout, const char *path, GError **error)
{
  g_autofree char *name = NULL;

  if (!rp_layout_load (layout, path, error))
    return FALSE;

  name = rp_layouts_dup_free_name (layout->name);
  return rp_layout_set_name (layout, name, error) && rp_layouts_save (layout, FALSE, error);
}

gboolean
rp_layouts_trash (const char *name, GError **error)
{
  g_autofree char *path = find_own (name);

  return path == NULL || rp_file_trash (path, error) || rp_file_prefix_error (error, path);
}

/* The setting holds the layout itself, so that no change to a file can spoil the choice. A shipped
 * one goes by its name. A text that makes no sense leaves the default. */
RpLayout
rp_layouts_get_chosen (GSettings *settings)
{
  g_autofree char *text = g_settings_get_string (settings, RP_LAYOUT_SETTING);
  const RpLayout *shipped = rp_layout_find_shipped (text);
  g_autoptr (json_object) object = shipped == NULL ? json_tokener_parse (text) : NULL;
  RpLayout layout = { 0 };

  rp_layout_from_json (&layout, object, NULL);
  return shipped != NULL ? *shipped : *rp_layout_or_default (&layout);
}

void
rp_layouts_choose (GSettings *settings, const RpLayout *layout)
{
  const RpLayout *shipped = rp_layout_find_shipped (rp_layout_or_default (layout)->name);
  g_autoptr (json_object) object = rp_layout_to_json (layout);

  g_settings_set_string (settings, RP_LAYOUT_SETTING,
                         shipped != NULL && rp_layout_equal (shipped, layout)
                           ? shipped->name
                           : json_object_to_json_string_ext (object, JSON_C_TO_STRING_PLAIN));
}
