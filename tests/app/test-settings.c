#include "rp-test-cli.h"

#include <glib/gstdio.h>

#include "app/settings/rp-presets.h"
#include "app/settings/rp-settings.h"

static const char *const released_names[] = { "settings.ini", "video.json", "presets.json" };

static char *
dup_config_path (const char *name)
{
  g_autofree char *folder = g_build_filename (g_get_user_config_dir (), "reprise", NULL);

  g_assert_cmpint (g_mkdir_with_parents (folder, 0700), ==, 0);
  return g_build_filename (folder, name, NULL);
}

static void
write_config (const char *name, const char *text)
{
  g_autofree char *path = dup_config_path (name);

  rp_test_write_text (path, text);
}

static char *
read_config (const char *name)
{
  g_autofree char *path = dup_config_path (name);
  char *text = NULL;

  g_file_get_contents (path, &text, NULL, NULL);
  return text;
}

/* 9c5a909 wrote these, with nearly every choice changed. */
static void
copy_released (void)
{
  for (guint i = 0; i < G_N_ELEMENTS (released_names); i++)
    {
      g_autofree char *path = dup_config_path (released_names[i]);

      rp_test_copy (rp_test_sibling (rp_test_data ("released-settings/any"), released_names[i]),
                    path);
    }
}

static void
test_imports_released (void)
{
  static const char expected[] =
    "{'language': <'game'>, 'game-language': <'ko'>, 'window-width': <901>, 'window-height': <702>,"
    " 'window-maximized': <false>, 'record': <false>, 'keep-failed': <false>,"
    " 'skip-autoplay': <true>, 'skip-misses': <true>, 'encrypt': <false>, 'microphone': <true>,"
    " 'capture-traces': <true>, 'save-key': <@u 116>, 'discard-key': <@u 117>,"
    " 'inject-keys': <false>, 'follow': <false>, 'save-stripped': <true>,"
    " 'effects': <'filters,camera,reset-camera,zoom=300'>, 'copy-folder': <b\"/copies/ it's\">,"
    " 'game-folder': <b'/games/얼불춤; \"A\\\\B\"'>,"
    " 'render-source': <'camera'>, 'render-format': <'mov'>, 'render-size': <'1280x720'>,"
    " 'render-fps': <'60000/1001'>, 'render-quality': <'best'>, 'render-supersample': <'2'>,"
    " 'render-tail': <'3.5'>, 'render-overlay': <true>, 'render-song': <false>,"
    " 'render-hit-sounds': <true>, 'use-graphics-card': <false>, 'use-deterministic-clock': <true>,"
    " 'convert-to': <'webm'>, 'hear-song': <true>, 'hear-hits': <false>, 'hear-keyboard': <true>,"
    " 'show-camera': <true>, 'show-colours': <true>, 'show-moves': <true>, 'show-meter': <false>,"
    " 'show-judgements': <true>, 'show-keys': <true>, 'show-score': <true>, 'show-title': <false>,"
    " 'presets': <{'My way': 'filters,checkpoints', '연습 \"1\"': 'camera,reset-camera,zoom=400'}>}";
  g_autoptr (GVariant) values = g_variant_ref_sink (g_variant_new_parsed (expected));
  g_autofree char *language = NULL, *folder = NULL;
  GSettings *settings;
  GVariantIter iter;
  const char *key;
  GVariant *value;

  copy_released ();
  language = rp_settings_peek_string ("game-language");
  g_assert_cmpstr (language, ==, "ko");

  settings = rp_settings_dup ();
  g_variant_iter_init (&iter, values);
  while (g_variant_iter_loop (&iter, "{&sv}", &key, &value))
    {
      g_autoptr (GVariant) actual = g_settings_get_value (settings, key);

      g_assert_cmpvariant (actual, value);
    }

  folder = rp_settings_dup_path (settings, "video-folder");
  g_assert_cmpstr (folder, ==, G_DIR_SEPARATOR_S "videos" G_DIR_SEPARATOR_S "caf\351");

  g_assert_finalize_object (settings);
}

static void
test_imports_once (void)
{
  GSettings *settings;

  copy_released ();
  settings = rp_settings_dup ();
  g_settings_reset (settings, "microphone");
  g_assert_true (rp_settings_save (settings, NULL));
  g_assert_finalize_object (settings);

  settings = rp_settings_dup ();
  g_assert_false (g_settings_get_boolean (settings, "microphone"));
  g_assert_finalize_object (settings);

  for (guint i = 0; i < G_N_ELEMENTS (released_names); i++)
    {
      g_autofree char *left = read_config (released_names[i]);
      g_autoptr (GBytes) original =
        rp_test_read (rp_test_sibling (rp_test_data ("released-settings/any"), released_names[i]));

      g_assert_cmpmem (left, strlen (left), g_bytes_get_data (original, NULL),
                       g_bytes_get_size (original));
    }
}

/* The file's name and its text. */
static const char *const damaged[][2] = {
  { "preferences.ini", "[settings]\nrecord=false\nno key file\n" },
  { "preferences.ini", "[settings]\nrecord=flase\n" },
  { "settings.ini", "[game]\nrecord=false\nno key file\n" },
  { "settings.ini", "[game]\nrecord=flase\n" },
  { "presets.json", "{\"mine\": \"filters\"" },
  { "presets.json", "{\"\xff\": \"filters\"}" },
};

static void
test_damage_is_left_alone (gconstpointer data)
{
  const char *const *file = data;
  g_autoptr (GError) error = NULL;
  g_autofree char *left = NULL;
  g_autofree char *path = dup_config_path (file[0]);
  GSettings *settings;

  write_config (file[0], file[1]);
  settings = rp_settings_dup ();
  g_assert_false (rp_settings_check (&error));
  rp_assert_contains (error->message, file[0]);

  g_settings_set_boolean (settings, "follow", FALSE);
  g_assert_false (rp_settings_save (settings, NULL));
  g_assert_false (rp_presets_save ("mine", &(RpStripOptions){ .switches = 1 }, NULL));
  g_assert_true (rp_presets_parse (&(RpStripOptions){ 0 }, "visual", NULL));
  g_assert_finalize_object (settings);

  left = read_config (file[0]);
  g_assert_cmpstr (left, ==, file[1]);

  /* Nothing was written that would hide the file once it is mended. */
  g_assert_cmpint (g_remove (path), ==, 0);
  g_assert_null (read_config ("preferences.ini"));
}

static void
test_damage_while_running (void)
{
  g_autoptr (GSettings) settings = rp_settings_dup ();
  g_autofree char *left = NULL;

  write_config (damaged[0][0], damaged[0][1]);
  g_settings_set_boolean (settings, "follow", FALSE);
  g_assert_false (rp_settings_save (settings, NULL));
  left = read_config (damaged[0][0]);
  g_assert_cmpstr (left, ==, damaged[0][1]);
}

static void
test_keeps_changes_of_others (void)
{
  g_autoptr (GSettings) settings = rp_settings_dup ();
  g_autofree char *text = NULL;

  write_config ("preferences.ini", "[settings]\nrecord=false\n");
  rp_test_wait_for (!g_settings_get_boolean (settings, "record"));
  g_settings_set_boolean (settings, "follow", FALSE);
  g_assert_true (rp_settings_save (settings, NULL));

  text = read_config ("preferences.ini");
  rp_assert_contains (text, "record=false");
  rp_assert_contains (text, "follow=false");
}

/* Neither test lets the main loop tell GSettings of the change. */
static void
test_keeps_unheard_changes (void)
{
  g_autoptr (GSettings) settings = rp_settings_dup ();
  g_autofree char *text = NULL;

  write_config ("preferences.ini", "[settings]\nrecord=false\nfollow=true\n");
  g_settings_set_boolean (settings, "follow", FALSE);
  g_assert_true (rp_settings_save (settings, NULL));

  text = read_config ("preferences.ini");
  rp_assert_contains (text, "record=false");
  rp_assert_contains (text, "follow=false");
}

static void
test_imports_what_is_mended (void)
{
  g_autoptr (GSettings) settings = NULL;
  g_autofree char *text = NULL;

  write_config ("settings.ini", "[game]\nrecord=flase\n");
  settings = rp_settings_dup ();
  write_config ("settings.ini", "[game]\nrecord=false\n");
  g_settings_set_int (settings, "window-width", 900);
  g_assert_true (rp_settings_save (settings, NULL));

  text = read_config ("preferences.ini");
  rp_assert_contains (text, "record=false");
  rp_assert_contains (text, "window-width=900");
}

static void
test_deleting_gives_the_defaults (void)
{
  g_autofree char *path = dup_config_path ("preferences.ini");
  g_autoptr (GSettings) settings = NULL;

  copy_released ();
  g_assert_true (rp_settings_check (NULL));
  g_assert_cmpint (g_remove (path), ==, 0);

  settings = rp_settings_dup ();
  g_assert_false (g_settings_get_boolean (settings, "microphone"));
}

static void
test_unsaved_changes_pass (void)
{
  GSettings *settings = rp_settings_dup ();

  g_settings_set_string (settings, "effects", "visual");
  g_assert_finalize_object (settings);
  g_assert_null (rp_settings_peek_string ("effects"));
}

static void
test_presets (void)
{
  g_auto (GStrv) names = NULL;
  RpStripOptions options;

  copy_released ();
  g_assert_true (rp_presets_parse (&options, "My way, particles", NULL));
  g_assert_cmpuint (options.switches, ==,
                    RP_STRIP_BIT (FILTERS) | RP_STRIP_BIT (CHECKPOINTS) | RP_STRIP_BIT (PARTICLES));

  g_assert_false (rp_presets_save ("Visual", &options, NULL));
  g_assert_false (rp_presets_save ("a,b", &options, NULL));
  g_assert_true (rp_presets_save (" more ", &options, NULL));
  g_assert_true (rp_presets_save ("My way", NULL, NULL));
  g_assert_false (rp_presets_parse (&options, "My way", NULL));

  names = rp_presets_dup_names ();
  g_assert_cmpstrv (names,
                    ((const char *[]){ "visual", "calm", "practice", "연습 \"1\"", "more", NULL }));
}

int
main (int argc, char **argv)
{
  rp_test_init (&argc, &argv);

  g_test_add_func ("/settings/imports-released", test_imports_released);
  g_test_add_func ("/settings/imports-once", test_imports_once);
  for (guint i = 0; i < G_N_ELEMENTS (damaged); i++)
    {
      g_autofree char *name = g_strdup_printf ("/settings/damage-is-left-alone/%u", i);

      g_test_add_data_func (name, damaged[i], test_damage_is_left_alone);
    }
  g_test_add_func ("/settings/damage-while-running", test_damage_while_running);
  g_test_add_func ("/settings/keeps-changes-of-others", test_keeps_changes_of_others);
  g_test_add_func ("/settings/keeps-unheard-changes", test_keeps_unheard_changes);
  g_test_add_func ("/settings/imports-what-is-mended", test_imports_what_is_mended);
  g_test_add_func ("/settings/deleting-gives-the-defaults", test_deleting_gives_the_defaults);
  g_test_add_func ("/settings/unsaved-changes-pass", test_unsaved_changes_pass);
  g_test_add_func ("/settings/presets", test_presets);

  return g_test_run ();
}
