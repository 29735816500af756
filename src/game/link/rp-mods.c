#include "game/link/rp-mods.h"

#include "game/link/rp-game-folder.h"
#include "platform/rp-memory.h"
#include "shared/rp-catalog.h"
#include "util/rp-file.h"
#include "util/rp-text.h"

#define MAX_INFO_SIZE ((gsize) 1024 * 1024)
#define MAX_ASSEMBLY_SIZE ((gsize) 64 * 1024 * 1024)

json_object *
rp_mods_list_loaders (const char *folder)
{
  g_autofree char *manager =
    rp_game_folder_dup_assembly_path (folder, "UnityModManager/UnityModManager");
  json_object *loaders = json_object_new_array ();

  if (rp_game_folder_has (folder, "libdoorstop.so")
      || rp_game_folder_has (folder, "doorstop_config.ini"))
    json_object_array_add (loaders, rp_json_string ("Doorstop"));
  if (g_file_test (manager, G_FILE_TEST_EXISTS))
    json_object_array_add (loaders, rp_json_string ("Unity Mod Manager"));
  if (rp_game_folder_has (folder, "BepInEx"))
    json_object_array_add (loaders, rp_json_string ("BepInEx"));
  if (rp_game_folder_has (folder, "MelonLoader"))
    json_object_array_add (loaders, rp_json_string ("MelonLoader"));

  return loaders;
}

static GPtrArray *
list_children (const char *directory)
{
  GPtrArray *paths = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GDir) listing = g_dir_open (directory, 0, NULL);
  const char *name;

  while (listing != NULL && (name = g_dir_read_name (listing)) != NULL)
    g_ptr_array_add (paths, g_build_filename (directory, name, NULL));

  g_ptr_array_sort (paths, rp_text_compare_items);
  return paths;
}

static gboolean
holds (GBytes *assembly, const char *bytes, gsize size)
{
  return g_bytes_get_size (assembly) >= size
         && rp_memory_find (g_bytes_get_data (assembly, NULL), g_bytes_get_size (assembly), bytes,
                            size)
              != NULL;
}

/* To patch a method, a mod has its name as a string: UTF-8 in an attribute, or UTF-16 in code, each
 * after its length. To call it, the mod has a reference, whose name has no length before it. */
static gboolean
names_method (GBytes *assembly, const RpGameMember *method)
{
  const char *dot = strrchr (method->type, '.'), *type = dot != NULL ? dot + 1 : method->type;
  gsize length = strlen (method->name);
  g_autofree char *in_attribute = g_strdup_printf ("%c%s", (int) length, method->name);
  g_autofree char *in_code = g_malloc0 (2 * length + 1);

  in_code[0] = (char) (2 * length + 1);
  for (gsize i = 0; i < length; i++)
    in_code[1 + 2 * i] = method->name[i];

  return holds (assembly, type, strlen (type))
         && (holds (assembly, in_attribute, length + 1)
             || holds (assembly, in_code, 2 * length + 1));
}

static void
add_named_methods (GPtrArray *names, const char *path)
{
  g_autoptr (GBytes) assembly =
    rp_file_has_extension (path, ".dll") ? rp_file_read (path, MAX_ASSEMBLY_SIZE, NULL) : NULL;

  for (gsize i = 0; assembly != NULL && i < rp_n_patches; i++)
    {
      const RpGameMember *method = &rp_patches[i].target;
      g_autofree char *name = g_strconcat (method->type, ".", method->name, NULL);

      if (!g_ptr_array_find_with_equal_func (names, name, g_str_equal, NULL)
          && names_method (assembly, method))
        g_ptr_array_add (names, g_steal_pointer (&name));
    }
}

static void
set_printable (json_object *object, const char *key, const char *text)
{
  g_autofree char *printable = !rp_text_is_empty (text) ? rp_text_printable (text) : NULL;

  rp_json_set_string (object, key, printable);
}

/* Unity Mod Manager's mods are folders with an Info.json, and other loaders' may be single files.
 */
static void
add_mod (json_object *mods, const char *path)
{
  g_autoptr (GPtrArray) files = list_children (path);
  g_autoptr (GPtrArray) methods = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (json_object) info = NULL;
  gboolean has_code = FALSE;
  const char *id;
  json_object *mod;

  if (files->len == 0)
    g_ptr_array_add (files, g_strdup (path));

  for (guint i = 0; i < files->len; i++)
    {
      const char *file = files->pdata[i];

      has_code |= rp_file_has_extension (file, ".dll");
      add_named_methods (methods, file);
      if (info == NULL
          && g_ascii_strcasecmp (strrchr (file, G_DIR_SEPARATOR) + 1, "info.json") == 0)
        info = rp_json_load (file, MAX_INFO_SIZE, NULL);
    }

  if (!has_code)
    return;

  id = rp_json_get_text (info, "Id");
  mod = json_object_new_object ();
  g_ptr_array_add (methods, NULL);
  set_printable (mod, "name", *id != '\0' ? id : strrchr (path, G_DIR_SEPARATOR) + 1);
  set_printable (mod, "version", rp_json_get_text (info, "Version"));
  json_object_object_add (mod, "may_replace", rp_json_strv ((const char *const *) methods->pdata));
  json_object_array_add (mods, mod);
}

json_object *
rp_mods_list (const char *folder)
{
  static const char *const homes[] = { "Mods", "BepInEx/plugins" };
  json_object *mods = json_object_new_array ();

  for (guint i = 0; i < G_N_ELEMENTS (homes); i++)
    {
      g_autofree char *home = g_build_filename (folder, homes[i], NULL);
      g_autoptr (GPtrArray) paths = list_children (home);

      for (guint k = 0; k < paths->len; k++)
        add_mod (mods, paths->pdata[k]);
    }

  return mods;
}
