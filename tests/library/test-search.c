#include "rp-test.h"

#include "library/browse/rp-annotations.h"
#include "library/browse/rp-query.h"
#include "library/browse/rp-search.h"
#include "library/core/rp-library-private.h"
#include "platform/rp-process.h"
#include "util/rp-text.h"

#define NOON(day)                                                                                  \
  (G_GINT64_CONSTANT (1793534400000)                                                               \
   + ((day) -1) * G_GINT64_CONSTANT (86400000)) /* of November 2026 */

typedef struct
{
  char letter; /* names the file, and stands for the run in the expected results */
  const char *song;
  const char *totals;
  RpSimulatedPlayer player;
} Attempt;

#define TOTALS(near, pure) "[0,0," #near ",0," #pure ",0,0,0,0,0,0,0,0,0,0,0]"

static const Attempt attempts[] = {
  { 'a',
    "<b>불</b>과 얼음",
    TOTALS (0, 100),
    { .seed = 1, .sigma_ms = 4, .start_time = NOON (0) } },
  { 'b',
    "<b>불</b>과 얼음",
    TOTALS (8, 92),
    { .seed = 2, .sigma_ms = 14, .start_time = NOON (1) } },
  { 'c',
    "<b>불</b>과 얼음",
    TOTALS (0, 20),
    { .seed = 3,
      .sigma_ms = 7,
      .start_time = NOON (15),
      .stop_floor = 99,
      .judge_mode = "Strict" } },
  { 'd',
    "Höher ガラス 100% Re:Zero",
    TOTALS (20, 80),
    { .seed = 4, .sigma_ms = 20, .start_time = NOON (30), .speed_trial = 1.5 } },
  { 'e',
    "Höher ガラス 100% Re:Zero",
    TOTALS (0, 50),
    { .seed = 5, .sigma_ms = 2, .start_time = NOON (31), .start_floor = 100 } },
  { 'f',
    "練習曲 a_b 'x'",
    "",
    { .seed = 6, .start_time = NOON (32), .as_official = TRUE, .no_fail = TRUE } },
};

static RpLibrary *
make_library (void)
{
  RpLibrary *library = rp_test_open_library ();
  const char *ids[G_N_ELEMENTS (attempts)];

  for (guint i = 0; i < G_N_ELEMENTS (attempts); i++)
    {
      g_autofree char *name =
        g_strdup_printf ("runs/%s/%c.sprp", i < 2 ? "old ones" : "new", attempts[i].letter);
      g_autofree char *chart_name =
        g_strdup_printf ("runs/%u.adofai", g_str_hash (attempts[i].song));
      g_autoptr (RpChart) chart =
        rp_test_compose_chart (attempts[i].song, 200, rp_test_home (chart_name));
      g_autoptr (RpRun) run = rp_simulate_run (chart, &attempts[i].player);

      rp_run_set_string (&run->meta.song_name, attempts[i].song);
      rp_run_set_string (&run->meta.judgement_list, attempts[i].totals);
      run->meta.stored_x_accuracy = 0;
      ids[i] = rp_test_save_run (run, rp_test_home (name));
    }

  rp_test_tag (library, ids[0], "PB");
  rp_test_tag (library, ids[3], "pb");
  rp_test_tag (library, ids[1], "say \"hi\"; DROP TABLE tags");
  rp_library_set_favourite (library, (const char *const[]){ ids[1], NULL }, TRUE, NULL);
  rp_library_set_note (library, ids[2], "Choked at the Drop", NULL);
  rp_test_scan (library, rp_test_home ("runs"));

  return library;
}

static void
assert_order (RpLibrary *library, const char *query, RpSort sort, gboolean descending,
              const char *expected)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GArray) keys = rp_library_search (library, query, sort, descending, &error);
  g_autoptr (GString) letters = g_string_new (NULL);

  g_assert_no_error (error);
  for (guint i = 0; i < keys->len; i++)
    {
      g_autoptr (RpRunRow) row = rp_library_get_row (library, g_array_index (keys, guint32, i));

      g_string_append_c (letters, strrchr (row->path, G_DIR_SEPARATOR)[1]);
    }

  if (!g_str_equal (letters->str, expected))
    g_error ("“%s” gives %s, not %s", query, letters->str, expected);
}

static void
assert_matches (const char *const (*cases)[2], guint n_cases)
{
  g_autoptr (RpLibrary) library = make_library ();

  for (guint i = 0; i < n_cases; i++)
    assert_order (library, cases[i][0], RP_SORT_DATE, FALSE, cases[i][1]);
}

static void
test_titles (void)
{
  static const char *const cases[][2] = {
    { "", "abcdef" },
    { "불", "abc" },
    { "불과", "abc" },
    { "부", "" },
    { "\u1107\u116e\u11af", "abc" },
    { "曲", "f" },
    { "習曲", "f" },
    { "ガ", "de" },
    { "カ", "" },
    { "ｶﾞﾗｽ", "de" },
    { "HÖH", "de" },
    { "hoher", "de" },
    { "ester", "abcdef" },
    { "얼음\u3000불", "abc" },
    { "\"과 얼\"", "abc" },
    { "\"얼음 불\"", "" },
    { "Tester - Höher", "de" },
    { "%", "de" },
    { "_", "f" },
    { "'x'", "f" },
    { "<b>", "" },
    { "re:zero", "de" },
    { "-불", "def" },
    { "\"-불\"", "" },
    { "\xff", "" },
  };

  assert_matches (cases, G_N_ELEMENTS (cases));
}

static void
test_terms (void)
{
  static const char *const cases[][2] = {
    { "tag:pb", "ad" },
    { "TAG:Pb 불", "a" },
    { "-tag:pb", "bcef" },
    { "tag:p", "" },
    { "tag:\"say \"\"hi\"\"; drop table tags\"", "b" },
    { "xacc:>98", "ace" },
    { "xacc:>=98", "abce" },
    { "xacc:<98", "d" },
    { "xacc:<=98%", "bd" },
    { "xacc:>97,5", "abce" },
    { "xacc:98", "b" },
    { "xacc:=100", "ace" },
    { "xacc:95..98", "bd" },
    { "xacc:95..97.999", "d" },
    { "-xacc:>98", "bdf" },
    { "ur:<100", "ace" },
    { "ur:>100 is:clear", "bd" },
    { "rate:1.5", "d" },
    { "progress:<60", "c" },
    { "date:>2026-11", "ef" },
    { "date:>=2026-11", "bcdef" },
    { "date:2026-11", "bcd" },
    { "date:<2026-11", "a" },
    { "date:<=2026-11-15", "abc" },
    { "date:2026", "abcdef" },
    { "date:2026-11-02..2026-11-30", "cd" },
    { "is:clear", "abdf" },
    { "-is:clear", "ce" },
    { "is:best", "acdf" },
    { "is:favorite", "b" },
    { "is:official is:nofail -is:charted", "f" },
    { "is:noted", "c" },
    { "is:tagged", "abd" },
    { "note:drop", "c" },
    { "judge:strict", "c" },
    { "-judge:Strict xacc:>99 불", "a" },
  };

  assert_matches (cases, G_N_ELEMENTS (cases));
}

static void
test_letters (void)
{
  static const char *const alike[][2] = {
    { "Łódź", "lodz" },
    { "Đường", "duong" },
    { "Ørsted", "orsted" },
    { "İstanbul", "istanbul" },
    { "Işık", "isik" },
    { "IŞIK", "isik" },
    { "Straße STRAẞE", "strasse strasse" },
    { "Ægir Œuvre ǽ", "aegir oeuvre ae" },
    { "Þórður", "thordur" },
    { "Ħamrun", "hamrun" },
    { "Don’t — stop", "don't - stop" },
    { "Ёлка", "елка" },
    { "불과 얼음", "불과 얼음" },
    { "ガラス・ー、《練習曲》", "ガラス・ー、《練習曲》" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (alike); i++)
    {
      g_autofree char *folded = rp_text_fold (alike[i][0]);

      g_assert_cmpstr (folded, ==, alike[i][1]);
    }
}

static void
test_stroked_letters (void)
{
  static const char *const words[] = { "lodz", "ŁÓDŹ", "duong", "đuong", "orsted", "ørsted" };
  g_autoptr (RpLibrary) library = rp_test_open_library ();

  rp_test_scan (library, rp_test_data ("search/stroked-letters"));
  for (guint i = 0; i < G_N_ELEMENTS (words); i++)
    g_assert_cmpuint (rp_test_count (library, words[i]), ==, 1);
}

static void
test_letters_in_tags (void)
{
  static const char *const tags[] = { "Łódź", "má", "ma", "mà", "İyi", "ışık" };
  static const char *const cases[][2] = {
    { "tag:łódź", "a" }, { "tag:lodz", "a" }, { "tag:MÁ", "b" },   { "tag:ma", "c" },
    { "tag:mả", "bcd" }, { "tag:iyi", "e" },  { "tag:IŞIK", "f" }, { "-tag:lodz", "bcdef" },
  };
  g_autoptr (RpLibrary) library = make_library ();
  g_autoptr (GArray) keys = rp_library_search (library, "", RP_SORT_DATE, FALSE, NULL);
  g_auto (GStrv) ids = rp_library_dup_run_ids (library, keys, NULL);
  g_autofree char *stored_key = rp_tag_dup_key (tags[0]);

  /* Libraries hold this key, so it must not follow the way that searches fold. */
  g_assert_cmpstr (stored_key, ==, "łódź");

  for (guint i = 0; i < G_N_ELEMENTS (tags); i++)
    rp_test_tag (library, ids[i], tags[i]);
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    assert_order (library, cases[i][0], RP_SORT_DATE, FALSE, cases[i][1]);
}

static RpTerm
parse_range (const char *query)
{
  g_autoptr (GArray) terms = rp_query_parse (query, NULL);
  const RpTerm *term = &g_array_index (terms, RpTerm, 0);

  return (RpTerm){ .low = term->low, .high = term->high };
}

static void
test_nearly_perfect (void)
{
  static const char *const finding[] = {
    "xacc:<100", "xacc:99", "xacc:99.9", "xacc:99.99", "xacc:99.997", "xacc:>99.99",
  };
  static const char *const missing[] = {
    "xacc:100", "xacc:100.0", "xacc:100.00", "xacc:>=100", "xacc:100..101", "xacc:99.98",
  };
  g_autoptr (RpLibrary) library = rp_test_open_library ();

  /* Its X-accuracy is 99.996875%. */
  rp_test_scan (library, rp_test_data ("search/nearly-perfect"));
  for (guint i = 0; i < G_N_ELEMENTS (finding); i++)
    g_assert_cmpuint (rp_test_count (library, finding[i]), ==, 1);
  for (guint i = 0; i < G_N_ELEMENTS (missing); i++)
    g_assert_cmpuint (rp_test_count (library, missing[i]), ==, 0);
}

static void
test_shown_figures (void)
{
  static const struct
  {
    const char *query;
    double value;
    gboolean matches;
  } cases[] = {
    { "progress:100", 0.998, FALSE }, { "progress:99", 0.998, TRUE },
    { "progress:<100", 0.998, TRUE }, { "progress:100", 1, TRUE },
    { "progress:99", 1, FALSE },      { "progress:62", 0.617, TRUE },
    { "acc:100", 0.99997, FALSE },    { "acc:99.99", 0.99997, TRUE },
    { "acc:100.01", 1.00007, TRUE },  { "xacc:98.12", 0.98116, TRUE },
    { "ur:100", 99.7, TRUE },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      RpTerm range = parse_range (cases[i].query);

      if ((cases[i].value >= range.low && cases[i].value < range.high) != cases[i].matches)
        g_error ("“%s” is wrong about %g", cases[i].query, cases[i].value);
    }
}

static double
parse_instant (const char *iso)
{
  g_autoptr (GDateTime) instant = g_date_time_new_from_iso8601 (iso, NULL);

  return (double) g_date_time_to_unix (instant);
}

/* The changes of the clocks are those that zdump(8) lists. */
static void
test_local_days (void)
{
  static const struct
  {
    const char *zone, *query, *start;
    double hours;
  } days[] = {
    { "Asia/Seoul", "date:2026-11-17", "2026-11-17T00:00:00+09", 24 },
    { "Europe/Berlin", "date:2023-03-26", "2023-03-26T00:00:00+01", 23 },
    { "Europe/Berlin", "date:2023-10-29", "2023-10-29T00:00:00+02", 25 },
    /* Midnight is skipped. */
    { "America/Sao_Paulo", "date:2018-11-03", "2018-11-03T00:00:00-03", 24 },
    { "America/Sao_Paulo", "date:2018-11-04", "2018-11-04T01:00:00-02", 23 },
    { "Africa/Cairo", "date:2023-04-28", "2023-04-28T01:00:00+03", 23 },
    { "Asia/Beirut", "date:2022-03-27", "2022-03-27T01:00:00+03", 23 },
    { "America/Asuncion", "date:2023-10", "2023-10-01T01:00:00-03", 31 * 24 - 1 },
    /* The last hour comes twice, or the first. */
    { "America/Sao_Paulo", "date:2018-02-17", "2018-02-17T00:00:00-02", 25 },
    { "America/Havana", "date:2023-11-04", "2023-11-04T00:00:00-04", 24 },
    { "America/Havana", "date:2023-11-05", "2023-11-05T00:00:00-04", 25 },
    /* The whole day is skipped. */
    { "Pacific/Apia", "date:2011-12-30", "2011-12-31T00:00:00+14", 0 },
  };

  if (rp_test_skip_on_windows ("time zones have other names"))
    return;

  for (guint i = 0; i < G_N_ELEMENTS (days); i++)
    {
      RpTerm range;

      g_setenv ("TZ", days[i].zone, TRUE);
      range = parse_range (days[i].query);
      g_assert_cmpfloat (range.low, ==, parse_instant (days[i].start));
      g_assert_cmpfloat ((range.high - range.low) / 3600, ==, days[i].hours);
    }

  g_setenv ("TZ", "UTC", TRUE);
}

static void
test_today (void)
{
  const gint64 day = 86400, offset = 14 * G_GINT64_CONSTANT (3600);
  gint64 today_number;
  RpTerm today, yesterday;

  if (rp_test_skip_on_windows ("time zones have other names"))
    return;

  g_setenv ("TZ", "Pacific/Kiritimati", TRUE);
  do /* once more, should the day have ended in between */
    {
      today_number = (time (NULL) + offset) / day;
      today = parse_range ("date:today");
      yesterday = parse_range ("date:Yesterday");
    }
  while ((g_get_real_time () / G_USEC_PER_SEC + offset) / day != today_number);
  g_setenv ("TZ", "UTC", TRUE);

  g_assert_cmpfloat (today.low, ==, today_number * day - offset);
  g_assert_cmpfloat (today.high, ==, today.low + (double) day);
  g_assert_cmpfloat (yesterday.low, ==, today.low - (double) day);
  g_assert_cmpfloat (yesterday.high, ==, today.low);
}

static void
test_folder (void)
{
  g_autoptr (RpLibrary) library = make_library ();
  g_autofree char *whole = rp_query_make_term ("folder", rp_test_home ("runs/old ones"));
  g_autofree char *prefix = rp_query_make_term ("folder", rp_test_home ("runs/old"));

  assert_order (library, whole, RP_SORT_DATE, FALSE, "ab");
  assert_order (library, prefix, RP_SORT_DATE, FALSE, "");
}

static void
test_best_passes_on (void)
{
  g_autoptr (RpLibrary) library = make_library ();

  rp_test_move (rp_test_home ("runs/old ones/a.sprp"), rp_test_home ("a.sprp"));
  rp_test_scan (library, NULL);
  assert_order (library, "is:best", RP_SORT_DATE, FALSE, "bcdf");
}

static void
test_sorting (void)
{
  g_autoptr (RpLibrary) library = make_library ();

  assert_order (library, "", RP_SORT_DATE, TRUE, "fedcba");
  assert_order (library, "", RP_SORT_UNSTABLE_RATE, FALSE, "eacbdf");
  assert_order (library, "", RP_SORT_UNSTABLE_RATE, TRUE, "dbcaef");
  assert_order (library, "is:clear", RP_SORT_X_ACCURACY, TRUE, "abdf");
  assert_order (library, "is:best -judge:strict", RP_SORT_SONG, FALSE, "dfa");
  assert_order (library, "-is:clear", RP_SORT_PROGRESS, FALSE, "ce");
  assert_order (library, "불", RP_SORT_TAGS, FALSE, "abc");
  assert_order (library, "", RP_SORT_FAVOURITE, FALSE, "bfedca");
}

static void
test_bad_queries (void)
{
  static const char *const cases[][2] = {
    { "xacc:high", "needs a number" }, { "ur:<", "needs a number" },
    { "xacc:1..", "needs a number" },  { "date:01/02/2026", "not a date" },
    { "date:2026-13", "not a date" },  { "date:2026-02-30", "not a date" },
    { "is:great", "clear, best" },     { "judge:hard", "strict" },
    { "tag: pb", "needs a value" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (rp_query_parse (cases[i][0], &error));
      g_assert_error (error, RP_LIBRARY_ERROR, RP_LIBRARY_ERROR_BAD_QUERY);
      rp_assert_contains (error->message, cases[i][1]);
    }
}

/* A connection keeps what its searches have read. */
static void
test_changes_are_seen (void)
{
  g_autoptr (RpChart) chart = rp_test_compose_chart ("Ridge", 20, NULL);
  g_autoptr (RpLibrary) own = rp_test_open_library (), other = rp_test_open_library ();
  RpLibrary *writers[] = { own, other };

  for (guint i = 0; i < G_N_ELEMENTS (writers); i++)
    {
      g_autofree char *name = g_strdup_printf ("in/%u.sprp", i);
      const char *id = rp_test_simulate (chart, (RpSimulatedPlayer){ .seed = i, .sigma_ms = 9 },
                                         rp_test_home (name));

      g_assert_cmpuint (rp_test_count (own, "ridge judge:normal"), ==, i);
      rp_test_scan (writers[i], rp_test_home ("in"));
      g_assert_cmpuint (rp_test_count (own, "ridge judge:normal"), ==, i + 1);
      g_assert_cmpuint (rp_test_count (own, "tag:pb"), ==, i);
      rp_test_tag (writers[i], id, "pb");
      g_assert_cmpuint (rp_test_count (own, "tag:pb"), ==, i + 1);
    }
}

int
main (int argc, char **argv)
{
  rp_test_init (&argc, &argv);

  g_test_add_func ("/search/titles", test_titles);
  g_test_add_func ("/search/terms", test_terms);
  g_test_add_func ("/search/letters", test_letters);
  g_test_add_func ("/search/stroked-letters", test_stroked_letters);
  g_test_add_func ("/search/letters-in-tags", test_letters_in_tags);
  g_test_add_func ("/search/nearly-perfect", test_nearly_perfect);
  g_test_add_func ("/search/shown-figures", test_shown_figures);
  g_test_add_func ("/search/local-days", test_local_days);
  g_test_add_func ("/search/today", test_today);
  g_test_add_func ("/search/folder", test_folder);
  g_test_add_func ("/search/best-passes-on", test_best_passes_on);
  g_test_add_func ("/search/changes-are-seen", test_changes_are_seen);
  g_test_add_func ("/search/sorting", test_sorting);
  g_test_add_func ("/search/bad-queries", test_bad_queries);

  return g_test_run ();
}
