#include "rp-test-media.h"
#include "rp-test-switches.h"

#include "model/strip/rp-strip.h"

/* The source is read here by regular expressions and json-c, which share nothing with our reader.
 */

static const char *const lists[] = { "actions", "decorations" };

/* Puts a comma between any two values, and nowhere else. */
static json_object *
read_leniently (const char *path)
{
  g_autoptr (GRegex) token = g_regex_new ("\"(?:[^\"\\\\]++|\\\\.)*+\"|[][{}:]|[^][{}:,\\s\"]+",
                                          G_REGEX_RAW | G_REGEX_DOTALL | G_REGEX_OPTIMIZE, 0, NULL);
  g_autoptr (GString) mended = g_string_new (NULL);
  g_autoptr (GMatchInfo) match = NULL;
  g_autofree char *text = NULL;
  const char *root;
  gsize size;

  g_assert_true (g_file_get_contents (path, &text, &size, NULL));
  root = strchr (text, '{');
  for (g_regex_match_full (token, root, text + size - root, 0, 0, &match, NULL);
       g_match_info_matches (match); g_match_info_next (match, NULL))
    {
      int start, end;

      g_match_info_fetch_pos (match, 0, &start, &end);
      if (mended->len > 0 && strchr ("[{:", mended->str[mended->len - 1]) == NULL
          && strchr ("]}:", root[start]) == NULL)
        g_string_append_c (mended, ',');
      g_string_append_len (mended, root + start, end - start);
    }

  return json_tokener_parse (mended->str);
}

static json_object *
read_strictly (const char *path)
{
  json_tokener *tokener = json_tokener_new ();
  g_autofree char *text = NULL;
  g_autofree char *ascii = NULL;
  json_object *root;
  gsize size;

  g_assert_true (g_file_get_contents (path, &text, &size, NULL));
  g_assert_true (g_utf8_validate_len (text, size, NULL));

  /* In its strict mode, json-c 0.18 takes every byte above 127 for a control character. */
  ascii = g_strdup (text);
  for (char *byte = ascii; *byte != '\0'; byte++)
    if ((guchar) *byte > 127)
      *byte = '?';

  json_tokener_set_flags (tokener, JSON_TOKENER_STRICT);
  root = json_tokener_parse_ex (tokener, ascii, (int) size + 1);
  json_tokener_free (tokener);
  g_assert_nonnull (root);
  json_object_put (root);

  root = json_tokener_parse (text);
  return root;
}

static void
assert_same (json_object *a, json_object *b)
{
  struct json_object_iter member;

  if (json_object_is_type (a, json_type_object))
    {
      g_assert_cmpint (json_object_object_length (a), ==, json_object_object_length (b));
      json_object_object_foreachC (a, member)
        assert_same (member.val, json_object_object_get (b, member.key));
    }
  else if (json_object_is_type (a, json_type_array))
    {
      g_assert_cmpuint (json_object_array_length (a), ==, json_object_array_length (b));
      for (gsize i = 0; i < json_object_array_length (a); i++)
        assert_same (json_object_array_get_idx (a, i), json_object_array_get_idx (b, i));
    }
  else if (json_object_is_type (a, json_type_double))
    {
      g_assert_cmpfloat (json_object_get_double (a), ==, json_object_get_double (b));
      g_assert_null (strpbrk (json_object_get_string (b), "eE"));
    }
  else
    g_assert_true (json_object_equal (a, b));
}

static gsize
count_items (json_object *root, const char *key)
{
  json_object *list = json_object_object_get (root, key);

  return list != NULL ? json_object_array_length (list) : 0;
}

static json_object *
get_item (json_object *root, const char *key, gsize index)
{
  return json_object_array_get_idx (json_object_object_get (root, key), index);
}

static gboolean
is_one_of (const char *word, const char *choices, const char *separator)
{
  g_auto (GStrv) all = g_strsplit (choices, separator, -1);

  return *word != '\0' && g_strv_contains ((const char *const *) all, word);
}

static gboolean
meets (json_object *event, const char *key, const GString *set)
{
  g_auto (GStrv) tags = g_strsplit (set->len > 0 ? rp_json_get_text (event, key) : "", " ", -1);

  for (char **tag = tags; *tag != NULL; tag++)
    if (is_one_of (*tag, set->str, " "))
      return TRUE;
  return FALSE;
}

/* The fixtures' hitboxes are all of the old kind. */
static gboolean
has_hitbox (json_object *event)
{
  return g_str_equal (rp_json_get_text (event, "failHitbox"), "Enabled");
}

static gboolean
moves_untagged (json_object *event)
{
  return g_str_equal (rp_json_get_text (event, "eventType"), "MoveDecorations")
         && *rp_json_get_text (event, "tag") == '\0';
}

/* Returns whether a hitbox has no tag. */
static gboolean
gather_hitboxes (json_object *root, GString *targets)
{
  gboolean is_any_untagged = FALSE;

  for (gsize i = 0; i < count_items (root, "decorations"); i++)
    if (has_hitbox (get_item (root, "decorations", i)))
      {
        const char *tag = rp_json_get_text (get_item (root, "decorations", i), "tag");

        g_string_append_printf (targets, " %s", tag);
        is_any_untagged |= *tag == '\0';
      }

  return is_any_untagged;
}

static void
gather_tags (json_object *root, GString *conditions, GString *targets)
{
  struct json_object_iter member;

  for (gsize i = 0; i < count_items (root, "actions"); i++)
    if (g_str_equal (rp_json_get_text (get_item (root, "actions", i), "eventType"),
                     "SetConditionalEvents"))
      json_object_object_foreachC (
        get_item (root, "actions", i),
        member) if (g_str_has_suffix (member.key, "Tag")
                    && !is_one_of (json_object_get_string (member.val), "NONE|None|없음", "|"))
        g_string_append_printf (conditions, " %s", json_object_get_string (member.val));

  for (gsize i = 0; i < count_items (root, "actions"); i++)
    if (meets (get_item (root, "actions", i), "eventTag", conditions)
        && is_one_of (rp_json_get_text (get_item (root, "actions", i), "eventType"),
                      removed_types[3][1], "|"))
      g_string_append_printf (targets, " %s",
                              rp_json_get_text (get_item (root, "actions", i), "tag"));
}

static json_object *
strip_to_json (const RpStrip *strip, const char *switches)
{
  g_autoptr (GError) error = NULL;
  RpStripOptions options;

  g_assert_true (rp_strip_options_parse (&options, switches, NULL));
  rp_strip_save (strip, &options, rp_test_home ("out/a.adofai"), TRUE, FALSE, &error);
  g_assert_no_error (error);
  return read_strictly (rp_test_home ("out/a.adofai"));
}

static void
check_switch (const RpStrip *strip, json_object *source, const RpChart *chart, guint index)
{
  g_autoptr (GString) conditions = g_string_new (NULL);
  g_autoptr (GString) targets = g_string_new (NULL);
  g_auto (GStrv) types = g_strsplit (removed_types[index][1], "|", -1);
  g_autoptr (GPtrArray) kept = g_ptr_array_new ();
  g_autoptr (json_object) result = NULL;
  g_autoptr (RpChart) stripped = NULL;
  guint n_removed = 0, next = 0;
  gboolean keeps_untagged = FALSE;
  RpStripOptions options;

  if (g_str_equal (removed_types[index][0], "decorations"))
    {
      gather_tags (source, conditions, targets);
      keeps_untagged = gather_hitboxes (source, targets);
    }

  for (guint list = 0; list < 2; list++)
    for (gsize i = 0; i < count_items (source, lists[list]); i++)
      {
        json_object *event = get_item (source, lists[list], i);

        if (g_strv_contains ((const char *const *) types, rp_json_get_text (event, "eventType"))
            && !meets (event, "eventTag", conditions) && !meets (event, "tag", targets)
            && !has_hitbox (event) && !(keeps_untagged && moves_untagged (event)))
          n_removed++;
        else
          g_ptr_array_add (kept, event);
      }

  rp_strip_options_parse (&options, removed_types[index][0], NULL);
  g_assert_cmpuint (rp_strip_count (strip, options.switches), ==, n_removed);
  /* Those with nothing to remove all write the same file. */
  if (n_removed == 0 && index > 0)
    return;

  result = strip_to_json (strip, removed_types[index][0]);
  g_assert_cmpuint (count_items (result, lists[0]) + count_items (result, lists[1]), ==, kept->len);
  for (guint list = 0; list < 2; list++)
    for (gsize i = 0; i < count_items (result, lists[list]); i++)
      assert_same (kept->pdata[next++], get_item (result, lists[list], i));

  g_assert_cmpint (json_object_object_length (source), ==, json_object_object_length (result));
  assert_same (json_object_object_get (source, "angleData"),
               json_object_object_get (result, "angleData"));
  if (!g_str_equal (removed_types[index][0], "backgrounds"))
    assert_same (json_object_object_get (source, "settings"),
                 json_object_object_get (result, "settings"));

  stripped = rp_chart_load (rp_test_home ("out/a.adofai"), NULL);
  g_assert_cmpuint (stripped->n_floors, ==, chart->n_floors);
  g_assert_cmpint (stripped->floor_hash.current, ==, chart->floor_hash.current);
  for (guint i = 1; i < chart->n_floors; i++)
    g_assert_cmpfloat (rp_chart_get_time (stripped, i), ==, rp_chart_get_time (chart, i));
}

static void
test_fixture (gconstpointer expected_path)
{
  g_autofree char *stem =
    g_strndup (expected_path, strlen (expected_path) - strlen (".expected.json"));
  g_autofree char *path = g_strconcat (stem, ".adofai", NULL);
  g_autoptr (RpStrip) strip = rp_strip_load (path, NULL);
  g_autoptr (RpChart) chart = rp_chart_load (path, NULL);
  g_autoptr (json_object) source = read_leniently (path);

  for (guint i = 0; i < G_N_ELEMENTS (removed_types); i++)
    check_switch (strip, source, chart, i);
}

static json_object *
strip_text (const char *text, const char *switches)
{
  g_autofree char *quoted = g_strdelimit (g_strdup (text), "'", '"');
  g_autoptr (RpStrip) strip = NULL;

  rp_test_write_text (rp_test_home ("chart/a.adofai"), quoted);
  strip = rp_strip_load (rp_test_home ("chart/a.adofai"), NULL);
  return strip_to_json (strip, switches);
}

static void
assert_member (json_object *root, const char *pointer, const char *expected)
{
  g_autofree char *text =
    g_strdelimit (g_strdup (json_object_to_json_string_ext (rp_test_get (root, pointer),
                                                            JSON_C_TO_STRING_NOSLASHESCAPE)),
                  "\"", '\'');

  g_assert_cmpstr (text, ==, expected);
}

static void
test_conditional_decorations (void)
{
  static const char chart[] =
    "{'angleData': [0], 'settings': {}, 'actions': [{'eventType': 'SetConditionalEvents', 'missTag': 'NONE', 'hitTag': 'なし', 'onCheckpointTag': 'saved x'}"
    "{'eventType': 'MoveDecorations', 'eventTag': 'y saved', 'tag': 'flag pole'} {'eventType': 'MoveDecorations', 'eventTag': 'NONE なし', 'tag': 'cloud'} {'eventType': 'SetText', 'tag': 'pole'}],"
    "'decorations': [{'eventType': 'AddDecoration', 'tag': 'cloud'} {'eventType': 'AddText', 'tag': 'a flag'} {'eventType': 'AddParticle'}]}";
  g_autoptr (json_object) some = strip_text (chart, "decorations,particles");
  g_autoptr (json_object) all = strip_text (chart, "all-decorations");

  g_assert_cmpuint (count_items (some, "actions"), ==, 3);
  assert_member (some, "/decorations", "[{'eventType':'AddText','tag':'a flag'}]");
  g_assert_cmpuint (count_items (all, "actions"), ==, 1);
  assert_member (all, "/decorations", "[]");
}

/* By the letter that each has as its "n". */
static void
assert_kept (json_object *root, const char *expected)
{
  g_autoptr (GString) kept = g_string_new (NULL);

  for (guint list = 0; list < 2; list++)
    for (gsize i = 0; i < count_items (root, lists[list]); i++)
      g_string_append (kept, rp_test_get_string (get_item (root, lists[list], i), "/n"));

  g_assert_cmpstr (kept->str, ==, expected);
}

static void
test_hitboxes (void)
{
  static const char chart[] = "{'angleData': [0], 'settings': {}, 'actions': [" HITBOX_ACTIONS
                              "], 'decorations': [" HITBOX_DECORATIONS "]}";
  g_autoptr (json_object) visual = strip_text (chart, "visual");
  g_autoptr (json_object) all = strip_text (chart, "visual,all-decorations");
  g_auto (RpOutput) warned = cli (0, "chart", "strip", rp_test_home ("chart/a.adofai"), "-o",
                                  rp_test_home ("b.adofai"), "--remove", "all-decorations");
  g_autoptr (json_object) lone =
    cli_json (0, "chart", "strip", "--json", rp_test_data ("faults/kill-hitbox.adofai"), "-o",
              rp_test_home ("c.adofai"), "--remove", "visual");

  assert_kept (visual, "abcdefgHIJKLM");
  assert_kept (all, "g");
  rp_assert_contains (warned.err, "plays differently");
  assert_member (lone, "/removed", "{}");
  assert_prints ("1", "grep -c '\"hitbox\": \"Kill\"' c.adofai");
}

static void
test_home_stays_out (void)
{
  g_autofree char *video = g_strescape (rp_test_home ("users/alice/gone.mp4"), NULL);
  g_autofree char *chart = g_strdup_printf (
    "{\"angleData\": [0], \"settings\": {\"songFilename\": \"song.ogg\", \"bgImage\": \"img/a.png\", \"previewImage\": \"a.png\", \"bgVideo\": \"%s\", \"previewIcon\": \"../.ssh/key\", \"trackTexture\": \"../photo.png\"}}",
    video);

  rp_test_write_text (rp_test_home ("users/alice/level/a.adofai"), chart);
  shell_succeeds (
    "cd users/alice; mkdir .ssh level/img; echo key > .ssh/key; echo me > photo.png; cd level; echo song > song.ogg; echo one > img/a.png; echo two > a.png; mkdir ~/out; echo mine > ~/out/song.ogg");

  for (guint i = 0; i < 2; i++)
    shell_succeeds (
      "HOME=~/users/alice \"$RP_CLI\" chart strip users/alice/level/a.adofai -o out/a.adofai --overwrite --remove calm");

  assert_prints ("song (2).ogg a.png a (2).png gone.mp4 key photo.png",
                 "sed -n 's/.*: \"\\(.*\\)\".*/\\1/p' out/a.adofai");
  assert_prints ("5 song one two mine",
                 "cd out; ls -A | wc -l; cat 'song (2).ogg' a.png 'a (2).png' song.ogg");
}

static void
test_other_encodings (void)
{
  static const struct
  {
    const char *encoding;
    const char *title;
    const char *message;
  } cases[] = {
    { "CP949", "불과 얼음", "not UTF-8" },
    { "GBK", "冰与火之舞", "not UTF-8" },
    { "SHIFT_JIS", "炎と氷", "not UTF-8" },
    /* Its second byte is a backslash. */
    { "SHIFT_JIS", "表", "not UTF-8" },
    { "UTF-16", "A", "UTF-16" },
    { "UTF-16LE", "A", "UTF-16" },
    { "UTF-16BE", "A", "UTF-16" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_auto (RpOutput) output = { 0 };

      shell_succeeds (
        "echo '{\"angleData\": [0], \"settings\": {\"song\": \"%s\"}}' | iconv -f UTF-8 -t %s | tee copy > a.adofai",
        cases[i].title, cases[i].encoding);
      output = cli (1, "chart", "strip", rp_test_home ("a.adofai"), "--overwrite-source",
                    "--remove", "visual");
      rp_assert_contains (output.err, cases[i].message);
      shell_succeeds ("cmp copy a.adofai");
    }
}

static void
test_other_encodings_are_named (void)
{
  g_auto (RpOutput) garbled = cli (0, "chart", "info", rp_test_data ("faults/cp949.adofai"));
  g_auto (RpOutput) wide = cli (1, "chart", "info", rp_test_data ("faults/utf16.adofai"));
  g_auto (RpOutput) sound = cli (0, "chart", "info", rp_test_data ("replays/charts/basic.adofai"));
  g_auto (RpOutput) run = cli (0, "info", rp_test_data ("replays/clear-r150.sprp"), "--chart",
                               rp_test_data ("faults/cp949.adofai"));

  rp_assert_contains (garbled.err, "not UTF-8");
  rp_assert_contains (run.err, "not UTF-8");
  rp_assert_contains (wide.err, "UTF-16");
  g_assert_null (strstr (sound.err, "UTF"));
}

static void
test_settings_and_options (void)
{
  g_autoptr (json_object) root = strip_text (
    "{'angleData': [0, 1E-07, +5, .5, 3.9E+14,], 'mod': {'a': 'line\nbreak \\q'}, 'settings': {'bgVideo': 'v.mp4', 'loopBG': 'Enabled', 'lockRot': true, 'rotation': 9, 'trackAnimation': 'Drop', 'trackColor': '000000', 'odd': null},"
    "'actions': [7, {'eventType': 'MoveTrack', 'opacity': 0} {'eventType': 'PositionTrack'} {'eventType': 'AddText', 'opacity': 5}]} junk",
    "Backgrounds, track_opacity, zoom=400, reset-animation, reset-color");

  assert_member (root, "/angleData", "[0,0.0000001,5,0.5,390000000000000]");
  assert_member (root, "/mod", "{'a':'line\\nbreak '}");
  assert_member (
    root, "/settings",
    "{'bgVideo':'','loopBG':'Disabled','lockRot':false,'rotation':0,'trackAnimation':'Fade','trackColor':'debb7bff','odd':null,'zoom':400,'trackDisappearAnimation':'Fade','beatsAhead':8,'beatsBehind':0}");
  assert_member (
    root, "/actions",
    "[7,{'eventType':'MoveTrack','opacity':100},{'eventType':'PositionTrack'},{'eventType':'AddText','opacity':5}]");
}

static void
test_files_still_resolve (void)
{
  g_autoptr (json_object) root = NULL;

  shell_succeeds ("mkdir -p chart/img; touch chart/Song.ogg chart/img/a.png");
  root = strip_text (
    "{'angleData': [0], 'settings': {'songFilename': 'song.OGG', 'bgImage': 'gone.png', 'previewImage': ''}, 'decorations': [{'eventType': 'AddDecoration', 'decorationImage': 'img\\\\a.png'}]}",
    "camera");

  assert_member (root, "/settings",
                 "{'songFilename':'../chart/Song.ogg','bgImage':'gone.png','previewImage':''}");
  assert_member (root, "/decorations/0/decorationImage", "'../chart/img/a.png'");
}

static void
test_command (void)
{
  const char *chart = rp_test_home ("chart/level.adofai");
  g_autoptr (json_object) counts = NULL;
  g_autoptr (json_object) result = NULL;

  rp_test_write_level (
    "x3", "",
    "{'floor': 1, 'eventType': 'Flash'} {'floor': 1, 'eventType': 'Flash'} {'floor': 2, 'eventType': 'Checkpoint'} {'floor': 2, 'eventType': 'MoveTrack', 'opacity': 5}");
  counts = cli_json (0, "chart", "strip", "--json", chart);
  result = cli_json (0, "chart", "strip", "--json", chart, "-o", rp_test_home ("a.adofai"),
                     "--remove", "visual");

  rp_assert_near (rp_test_get_number (counts, "/switches/filters"), 2, 0);
  rp_assert_near (rp_test_get_number (counts, "/switches/track-opacity"), 1, 0);
  assert_member (result, "/removed", "{'Flash':2,'MoveTrack':1}");

  assert_prints (
    "1 1 2",
    "cp chart/level.adofai copy; s() { \"$RP_CLI\" chart strip chart/level.adofai \"$@\" >/dev/null || echo $?; }; s -o a.adofai --remove calm; s -o chart/level.adofai --overwrite --remove calm; s -o b.adofai --remove flowers; cmp copy chart/level.adofai");
  assert_prints (
    "0 1",
    "s() { \"$RP_CLI\" chart strip chart/level.adofai \"$@\" >/dev/null; }; s -o b.adofai --remove checkpoints --save-preset 'My way'; s --overwrite-source --remove 'My way,filters'; grep -c 'Flash\\|Checkpoint' chart/level.adofai || grep -c MoveTrack chart/level.adofai");
}

int
main (int argc, char **argv)
{
  rp_test_init (&argc, &argv);

  g_test_add_func ("/strip/conditional-decorations", test_conditional_decorations);
  g_test_add_func ("/strip/hitboxes", test_hitboxes);
  g_test_add_func ("/strip/home-stays-out", test_home_stays_out);
  g_test_add_func ("/strip/other-encodings", test_other_encodings);
  g_test_add_func ("/strip/other-encodings-are-named", test_other_encodings_are_named);
  g_test_add_func ("/strip/settings-and-options", test_settings_and_options);
  g_test_add_func ("/strip/files-still-resolve", test_files_still_resolve);
  g_test_add_func ("/strip/command", test_command);

  rp_test_add_fixtures ("/strip/chart", "charts", test_fixture);

  return g_test_run ();
}
