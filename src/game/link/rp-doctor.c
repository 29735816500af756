#include "config.h"

#include "game/link/rp-doctor.h"

#include <glib/gi18n.h>

#include "game/link/rp-game-folder.h"
#include "game/link/rp-mods.h"
#include "util/rp-file.h"

#define MAX_ASSEMBLY_SIZE ((gsize) 256 * 1024 * 1024)
#define MAX_BASE_TYPES 32

/* In the order of RpFeature. */
static const struct
{
  const char *name;
  const char *label;
} feature_texts[RP_N_FEATURES] = {
  { "link", N_ ("Link to the game") },
  { "record", N_ ("Recording") },
  { "record_async_keys", N_ ("Recording asynchronous keys") },
  { "playback", N_ ("Playback") },
  { "save_guard", N_ ("Save guard") },
  { "editor", N_ ("Playback in the editor") },
  { "official_levels", N_ ("Playback of official levels") },
  { "sync_keys", N_ ("Synchronous keys in playback") },
  { "async_keys", N_ ("Asynchronous keys in playback") },
  { "render", N_ ("Rendering") },
  { "render_game", N_ ("Rendering the game’s view") },
  { "render_camera", N_ ("Rendering the clean camera") },
  { "effects", N_ ("Removing effects") },
  { "practice", N_ ("Practice") },
  { "spectre", N_ ("Working beside SpectreReplay") },
};

typedef struct
{
  GBytes *files[RP_IN_SPECTRE];
  RpAssembly *assemblies[RP_IN_SPECTRE];
  int build;
} Game;

const char *
rp_feature_get_label (RpFeature feature)
{
  return _ (feature_texts[g_bit_nth_lsf (feature, -1)].label);
}

static void
game_clear (Game *game)
{
  for (guint i = 0; i < G_N_ELEMENTS (game->files); i++)
    {
      g_clear_pointer (&game->assemblies[i], rp_assembly_close);
      g_clear_pointer (&game->files[i], g_bytes_unref);
    }
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Game, game_clear)

/* A patch needs the method in the very type; the rest may be inherited. */
static gboolean
is_in (const RpAssembly *assembly, const RpGameMember *member, guint n_types)
{
  g_autofree char *getter = g_strconcat ("get_", member->name, NULL);
  guint32 type = assembly != NULL ? rp_assembly_find_type (assembly, member->type) : 0;

  for (guint i = 0; type != 0 && i < n_types; i++, type = rp_assembly_get_base (assembly, type))
    if (member->shape != NULL
          ? rp_assembly_find_method (assembly, type, member->name, member->shape, 0) != 0
          : rp_assembly_find_method (assembly, type, getter, "?\?()", 0) != 0
              || rp_assembly_find_field (assembly, type, member->name) != 0)
      return TRUE;

  return FALSE;
}

static gboolean
is_present (const Game *game, const RpGameMember *member, guint n_types)
{
  for (RpAssemblyId file = 0; file < G_N_ELEMENTS (game->assemblies); file++)
    if (rp_catalog_may_hold (file, member->assembly)
        && is_in (game->assemblies[file], member, n_types))
      return TRUE;

  return FALSE;
}

static void
examine_member (const Game *game, const RpGameMember *member, guint n_types, json_object *feature)
{
  g_autofree char *name = g_strconcat (member->type, ".", member->name, NULL);
  gboolean present = is_present (game, member, n_types);

  json_object_array_add (json_object_object_get (feature, present ? "present" : "missing"),
                         rp_json_string (name));
  if (!present && member->required)
    rp_json_set_boolean (feature, "works", FALSE);
}

static json_object *
examine_feature (const Game *game, RpFeature bit)
{
  json_object *feature = json_object_new_object ();

  rp_json_set_boolean (feature, "works", TRUE);
  json_object_object_add (feature, "present", json_object_new_array ());
  json_object_object_add (feature, "missing", json_object_new_array ());

  for (guint i = 0; i < RP_N_MEMBERS; i++)
    if (rp_members[i].features & bit)
      examine_member (game, &rp_members[i], MAX_BASE_TYPES, feature);

  for (guint i = 0; i < rp_n_patches; i++)
    if ((rp_patches[i].target.features & bit) && rp_patch_applies (&rp_patches[i], game->build))
      examine_member (game, &rp_patches[i].target, 1, feature);

  return feature;
}

json_object *
rp_doctor_examine (const char *folder, GError **error)
{
  g_auto (Game) game = { 0 };
  g_autofree char *fault = rp_game_folder_dup_fault (folder);
  g_autoptr (GPtrArray) saves = rp_game_folder_list_saves (folder);
  json_object *report, *features;
  int stated_build;

  for (guint i = 0; i < G_N_ELEMENTS (game.files); i++)
    {
      g_autofree char *path = rp_game_folder_dup_assembly_path (folder, rp_assembly_names[i]);

      game.files[i] = rp_file_read (path, MAX_ASSEMBLY_SIZE, NULL);
      if (game.files[i] != NULL)
        game.assemblies[i] = rp_assembly_open (g_bytes_get_data (game.files[i], NULL),
                                               g_bytes_get_size (game.files[i]));
    }

  if (game.assemblies[RP_IN_GAME] == NULL)
    {
      g_set_error_literal (
        error, RP_GAME_ERROR, RP_GAME_ERROR_DAMAGED,
        _ (
          "The game’s Assembly-CSharp.dll is missing or damaged. Verify the game’s files in Steam."));
      return NULL;
    }

  game.build = rp_catalog_guess_build (game.assemblies[RP_IN_GAME]);
  stated_build = rp_catalog_read_build (game.assemblies[RP_IN_GAME]);

  report = json_object_new_object ();
  rp_json_set_string (report, "reprise", PACKAGE_VERSION);
  json_object_object_add (report, "build",
                          stated_build > 0 ? json_object_new_int (stated_build) : NULL);
  rp_json_set_string (report, "platform",
                      rp_game_folder_is_for_windows (folder) ? "Windows" : "Linux");
  rp_json_set_boolean (report, "installed", rp_game_folder_has_hook (folder));
  rp_json_set_string (report, "fault", fault);
  rp_json_set_int (report, "saves", saves->len);
  json_object_object_add (report, "loaders", rp_mods_list_loaders (folder));
  json_object_object_add (report, "mods", rp_mods_list (folder));

  /* The mod, which is last, can be anywhere; the hook reports on it from inside the game. */
  features = json_object_new_object ();
  json_object_object_add (report, "features", features);
  for (guint i = 0; (1u << i) != RP_FEATURE_SPECTRE; i++)
    json_object_object_add (features, feature_texts[i].name, examine_feature (&game, 1 << i));

  if (!rp_json_get_boolean (json_object_object_get (features, "save_guard"), "works"))
    rp_json_set_boolean (json_object_object_get (features, "playback"), "works", FALSE);

  return report;
}

static const char *
get_item (json_object *array, gsize index)
{
  return json_object_get_string (json_object_array_get_idx (array, index));
}

static void
format_feature (GString *text, RpFeature bit, json_object *feature)
{
  json_object *missing = json_object_object_get (feature, "missing");
  guint n_present = json_object_array_length (json_object_object_get (feature, "present"));
  guint n_missing = json_object_array_length (missing);

  g_string_append_printf (text, "\n%s: ", rp_feature_get_label (bit));
  g_string_append_printf (text,
                          rp_json_get_boolean (feature, "works")
                            ? _ ("available, %u of %u members present")
                            : _ ("UNAVAILABLE, %u of %u members present"),
                          n_present, n_present + n_missing);

  for (guint i = 0; i < n_missing; i++)
    {
      g_string_append (text, "\n  ");
      g_string_append_printf (text, _ ("missing: %s"), get_item (missing, i));
    }
}

static void
format_mod (GString *text, json_object *mod)
{
  json_object *methods = json_object_object_get (mod, "may_replace");
  g_autofree char *name =
    g_strjoin (" ", rp_json_get_text (mod, "name"), rp_json_get_text (mod, "version"), NULL);

  g_string_append_printf (text, _ ("Mod: %s"), g_strchomp (name));
  for (gsize i = 0; i < json_object_array_length (methods); i++)
    {
      g_string_append (text, "\n  ");
      /* Translators: %s is a method of the game that a mod changes and the hook needs. */
      g_string_append_printf (text, _ ("may replace: %s"), get_item (methods, i));
    }
  g_string_append_c (text, '\n');
}

static void
format_surroundings (GString *text, json_object *report)
{
  json_object *loaders = json_object_object_get (report, "loaders");
  json_object *mods = json_object_object_get (report, "mods");
  const char *fault = rp_json_get_text (report, "fault");
  g_autofree char *explanation = rp_game_explain_fault (fault);

  if (*fault != '\0')
    g_string_append_printf (text, "%s\n", explanation);
  if (rp_json_get_int (report, "saves") == 0)
    g_string_append_printf (text, "%s\n", _ ("No save was found to copy aside."));

  for (gsize i = 0; i < json_object_array_length (loaders); i++)
    {
      g_string_append_printf (text, _ ("Mod loader: %s"), get_item (loaders, i));
      g_string_append_c (text, '\n');
    }

  for (gsize i = 0; i < json_object_array_length (mods); i++)
    format_mod (text, json_object_array_get_idx (mods, i));
}

char *
rp_doctor_format (json_object *report)
{
  json_object *features = json_object_object_get (report, "features");
  json_object *build = json_object_object_get (report, "build");
  g_autofree char *build_name =
    build != NULL ? g_strdup_printf ("r%d", json_object_get_int (build)) : g_strdup (_ ("unknown"));
  GString *text = g_string_new (NULL);

  g_string_append_printf (text, _ ("Reprise %s, game build %s for %s"), PACKAGE_VERSION, build_name,
                          rp_json_get_text (report, "platform"));
  g_string_append_printf (text, "\n%s\n",
                          rp_json_get_boolean (report, "installed")
                            ? _ ("The hook is installed.")
                            : _ ("The hook is not installed."));
  format_surroundings (text, report);

  for (guint i = 0; (1u << i) != RP_FEATURE_SPECTRE; i++)
    format_feature (text, 1 << i, json_object_object_get (features, feature_texts[i].name));

  g_string_append_printf (text, "\n\n%s",
                          _ ("The hook has been tested against a stand-in, not the real game."));
  return g_string_free (text, FALSE);
}
