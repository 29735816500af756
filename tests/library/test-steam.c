#include "rp-launcher.h"
#include "rp-test-cli.h"

#include "library/core/rp-steam.h"

#define MODS "steamapps/common/A Dance of Fire and Ice/Mods/"
#define PREFIX "steamapps/compatdata/977950/pfx/"
#define FLATPAK ".var/app/com.valvesoftware.Steam/.local/share/Steam/"
#define MOD_INFO "\xef\xbb\xbf{\"Id\": \"com.spectre.replay\"}"

static void
test_replay_folders (void)
{
  g_autofree char *drive = g_strescape (rp_test_home ("games drive"), NULL);
  g_autofree char *saves = g_strescape (rp_test_home ("saves"), NULL);
  g_autofree char *libraries = g_strdup_printf (
    "\"libraryfolders\"\n{\n\t\"1\"\n\t{\n\t\t\"path\"\t\t\"%s\"\n\t\t\"apps\" { \"977950\"\t\t\"1234\" }\n\t}\n}\n",
    drive);
  g_autofree char *settings = g_strdup_printf ("{\"Strings\": {\"savepath\": \"%s\"}}", saves);
  g_auto (GStrv) none = NULL, folders = NULL;

  rp_launcher_adopt_home ();
  none = rp_steam_find_replay_folders ();
  g_assert_null (none[0]);

  rp_test_write_text (rp_test_home (".local/share/Steam/steamapps/libraryfolders.vdf"), libraries);
  shell_succeeds ("mkdir .steam saves; ln -s ../.local/share/Steam .steam/steam");
  rp_test_write_text (rp_test_home (".local/share/Steam/" MODS "SpectreReplay/info.json"),
                      MOD_INFO);
  rp_test_write_text (rp_test_home (".local/share/Steam/" MODS "Other/info.json"),
                      "{\"Id\": \"other\"}");
  rp_test_write_text (rp_test_home ("games drive/" MODS "Renamed/Info.json"), MOD_INFO);
  rp_test_write_text (rp_test_home ("games drive/" MODS "Renamed/Configs.json"), settings);

  folders = rp_steam_find_replay_folders ();
  g_assert_cmpstrv (folders,
                    ((const char *[]){ rp_test_home (".local/share/Steam/" MODS "SpectreReplay"),
                                       rp_test_home ("games drive/" MODS "Renamed"),
                                       rp_test_home ("saves"), NULL }));
}

static void
test_proton_in_a_flatpak (void)
{
  g_auto (GStrv) folders = NULL;

  if (rp_test_skip_on_windows ("there is no Flatpak"))
    return;

  rp_test_write_text (rp_test_home (FLATPAK MODS "SpectreReplay/info.json"), MOD_INFO);
  rp_test_write_text (rp_test_home (FLATPAK MODS "SpectreReplay/Configs.json"),
                      "{\"Strings\": {\"savepath\": \"C:\\\\replays\\\\\"}}");
  rp_test_home (FLATPAK PREFIX "drive_c/Replays/run.sprp");

  folders = rp_steam_find_replay_folders ();
  g_assert_cmpstrv (folders,
                    ((const char *[]){ rp_test_home (FLATPAK MODS "SpectreReplay"),
                                       rp_test_home (FLATPAK PREFIX "drive_c/Replays"), NULL }));
}

static void
test_translate_path (void)
{
  static const char *const cases[][2] = {
    { "C:\\Users\\지민\\CHARTS\\a.adofai", "steam/" PREFIX "drive_c/users/지민/Charts/A.adofai" },
    { "d:/b.adofai", "steam/" PREFIX "dosdevices/d:/b.adofai" },
    { "E:\\Games\\SteamApps\\workshop\\content\\977950\\1\\main.adofai",
      "steam/steamapps/workshop/content/977950/1/main.adofai" },
  };
  const char *const libraries[] = { rp_test_home ("empty"), rp_test_home ("steam"), NULL };

  if (rp_test_skip_on_windows ("a recorded path needs no translation"))
    return;

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *found = NULL;

      g_assert_null (rp_steam_translate_path (cases[i][0], libraries));
      rp_test_write_text (rp_test_home (cases[i][1]), "");
      found = rp_steam_translate_path (cases[i][0], libraries);
      g_assert_cmpstr (found, ==, rp_test_home (cases[i][1]));
    }

  g_assert_null (rp_steam_translate_path ("", libraries));
  g_assert_null (rp_steam_translate_path ("OfficialLevel 1-X", libraries));
}

int
main (int argc, char **argv)
{
  rp_test_init (&argc, &argv);

  g_test_add_func ("/steam/replay-folders", test_replay_folders);
  g_test_add_func ("/steam/proton-in-a-flatpak", test_proton_in_a_flatpak);
  g_test_add_func ("/steam/translate-path", test_translate_path);

  return g_test_run ();
}
