#pragma once

#include <gio/gio.h>
#include <math.h>

#include "library/browse/rp-run-row.h"
#include "library/scan/rp-scan.h"
#include "model/simulate/rp-simulator.h"
#include "platform/rp-folders.h"
#include "platform/rp-process.h"
#include "rp-test-system.h"
#include "util/rp-json.h"

/* Each test gets empty home and XDG folders of its own. */
void rp_test_init (int *argc, char ***argv);

/* Skips the test there, and then returns TRUE. `reason` follows "on Windows, ". */
gboolean rp_test_skip_on_windows (const char *reason);

/* Adds a test for each NAME.expected.json in tests/data/FOLDER and in the shared fixtures' FOLDER,
 * passing it that file's path. Without the shared fixtures, adds a test that skips. */
void rp_test_add_fixtures (const char *prefix, const char *folder, GTestDataFunc test);

/* These paths live until the program ends. */
const char *rp_test_data (const char *relative);
/* Skips the test and returns NULL without the shared fixtures. */
const char *rp_test_shared (const char *relative);
/* Below the test's home folder; its parent folders are made. */
const char *rp_test_home (const char *relative);
const char *rp_test_sibling (const char *path, const char *name);

GBytes *rp_test_read (const char *path);
void rp_test_write (const char *path, GBytes *contents);
void rp_test_write_text (const char *path, const char *text);
void rp_test_copy (const char *from, const char *to);
void rp_test_move (const char *from, const char *to);

json_object *rp_test_load_json (const char *path);
/* By JSON pointer. The member must exist; null is NULL or NaN. */
json_object *rp_test_get (json_object *root, const char *pointer);
const char *rp_test_get_string (json_object *root, const char *pointer);
double rp_test_get_number (json_object *root, const char *pointer);
double rp_test_item_number (json_object *array, gsize index);

/* Both may be NaN. */
#define rp_assert_near(actual, expected, tolerance)                                                \
  G_STMT_START                                                                                     \
  {                                                                                                \
    double actual_ = (actual), expected_ = (expected);                                             \
    if (!(isnan (actual_) && isnan (expected_)) && !(fabs (actual_ - expected_) <= (tolerance)))   \
      g_error ("%s: %s is %.12g, not %.12g", G_STRLOC, #actual, actual_, expected_);               \
  }                                                                                                \
  G_STMT_END

#define rp_assert_contains(text, part)                                                             \
  G_STMT_START                                                                                     \
  {                                                                                                \
    if (strstr ((text), (part)) == NULL)                                                           \
      g_error ("%s: “%s” lacks “%s”", G_STRLOC, (text), (part));                                   \
  }                                                                                                \
  G_STMT_END

/* A chart at 120 BPM from the insides of its "angleData" and "actions" lists. */
char *rp_test_chart_text (const char *angles, const char *actions);
RpChart *rp_test_parse_chart (const char *text, GError **error);
RpChart *rp_test_make_chart (const char *angles, const char *actions);
/* Composes a chart, and saves it if `path` is not NULL. */
RpChart *rp_test_compose_chart (const char *song, guint n_floors, const char *path);

RpRun *rp_test_load_run (const char *path);
/* Saves with few key iterations, to be quick. Returns the run's id, which lives to the end. */
const char *rp_test_save_run (const RpRun *run, const char *path);
const char *rp_test_simulate (RpChart *chart, RpSimulatedPlayer player, const char *path);

RpLibrary *rp_test_open_library (void);
/* Adds `folder` unless it is NULL, and scans every source. The report lists no directories. */
RpScanReport rp_test_scan (RpLibrary *library, const char *folder);
guint rp_test_count (RpLibrary *library, const char *query);
/* The query must match exactly one run. */
RpRunRow *rp_test_find (RpLibrary *library, const char *query);
void rp_test_tag (RpLibrary *library, const char *run_id, const char *tag);

/* Starts a program with this test's folders and its output piped. */
GSubprocess *rp_test_spawn (const char *program, const char *const *arguments);

/* Runs the main loop until the condition holds. The limit only ends a test that hangs. */
#define rp_test_wait_for(condition)                                                                \
  G_STMT_START                                                                                     \
  {                                                                                                \
    gint64 deadline_ = g_get_monotonic_time () + 5 * G_TIME_SPAN_MINUTE;                           \
    while (!(condition))                                                                           \
      {                                                                                            \
        if (g_get_monotonic_time () > deadline_)                                                   \
          g_error ("%s: gave up waiting for %s", G_STRLOC, #condition);                            \
        if (!g_main_context_iteration (NULL, FALSE))                                               \
          g_usleep (2000);                                                                         \
      }                                                                                            \
  }                                                                                                \
  G_STMT_END
