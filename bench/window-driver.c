/* Goes through the window's actions on the inputs in the current folder, and prints their costs as
 * JSON. With an argument, it stops after the step of that name. */

#include "app/settings/rp-language.h"
#include "rp-test-window.h"
#include "ui/rp-application.h"
#include "window-meter.h"

#define RUN "run.sprp level.adofai"
#define LIBRARY "cache/reprise/index.db"
#define TICKS "a.cdt"
#define N_MOVES 20

typedef struct _Step Step;

struct _Step
{
  const char *name; /* NULL if it only leads to the next step */
  void (*take) (const Step *step, GtkWidget *widget);
  const char *widget; /* a template id or a type name; more of them lead further in */
  const char *what;
  const char *value; /* a GVariant in which ~ is the current folder, or else plain text */
  const char *shows; /* a widget or a text that must be there afterwards */
  const char *files; /* for the baseline */
  guint n_times;     /* if not 0, it is taken once a frame */
};

static GApplication *application;

/* The newest dialog, or else the main window. */
static GtkWidget *
get_top (void)
{
  GListModel *windows = gtk_window_get_toplevels ();

  for (guint i = g_list_model_get_n_items (windows); i-- > 0;)
    {
      g_autoptr (GtkWidget) window = g_list_model_get_item (windows, i);

      if (gtk_widget_get_visible (window))
        return window;
    }

  return NULL;
}

static GVariant *
parse_value (const Step *step)
{
  g_autofree char *folder = g_get_current_dir ();
  g_autoptr (GString) text = g_string_new (step->value);

  g_string_replace (text, "~", folder, 0);
  return step->value != NULL ? g_variant_parse (NULL, text->str, NULL, NULL, NULL) : NULL;
}

static void
launch (const Step *step, GtkWidget *widget)
{
  g_application_activate (application);
}

static void
act (const Step *step, GtkWidget *widget)
{
  g_autoptr (GVariant) target = parse_value (step);

  if (!gtk_widget_activate_action_variant (widget, step->what, target))
    g_error ("There is no action %s", step->what);
}

static void
set (const Step *step, GtkWidget *widget)
{
  g_autoptr (GVariant) variant = parse_value (step);
  g_auto (GValue) value = G_VALUE_INIT;

  g_dbus_gvariant_to_gvalue (variant, &value);
  g_object_set_property (G_OBJECT (widget), step->what, &value);
}

static void
enter (const Step *step, GtkWidget *entry)
{
  gtk_editable_set_text (GTK_EDITABLE (entry), step->value);
  g_signal_emit_by_name (entry, step->what);
}

static void
choose_row (const Step *step, GtkWidget *list)
{
  gtk_widget_activate (
    gtk_widget_get_ancestor (rp_test_text (list, step->what), GTK_TYPE_LIST_BOX_ROW));
}

static void
press (const Step *step, GtkWidget *widget)
{
  g_signal_emit_by_name (gtk_widget_get_ancestor (rp_test_widget (widget, step->what) != NULL
                                                    ? rp_test_widget (widget, step->what)
                                                    : rp_test_text (widget, step->what),
                                                  GTK_TYPE_BUTTON),
                         "clicked");
}

static void
sort (const Step *step, GtkWidget *view)
{
  g_autoptr (GtkColumnViewColumn) column = g_list_model_get_item (
    gtk_column_view_get_columns (GTK_COLUMN_VIEW (view)), g_ascii_strtoull (step->what, NULL, 10));

  g_assert_nonnull (gtk_column_view_column_get_sorter (column));
  gtk_column_view_sort_by_column (GTK_COLUMN_VIEW (view), column, GTK_SORT_DESCENDING);
}

/* By `what` of its whole range, and around at the end. */
static void
slide (const Step *step, GtkWidget *widget)
{
  GtkAdjustment *range = GTK_IS_RANGE (widget)
                           ? gtk_range_get_adjustment (GTK_RANGE (widget))
                           : gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (widget));
  double end = gtk_adjustment_get_upper (range);
  double to =
    fmod (gtk_adjustment_get_value (range) + end * g_ascii_strtod (step->what, NULL), end);
  gboolean handled;

  if (GTK_IS_RANGE (widget))
    g_signal_emit_by_name (widget, "change-value", GTK_SCROLL_JUMP, to, &handled);
  else
    gtk_adjustment_set_value (range, to);
}

static void
drop (const Step *step, GtkWidget *window)
{
  g_autofree char *path = g_canonicalize_filename (step->what, NULL);

  rp_test_drop (window, path);
}

static void
idle (const Step *step, GtkWidget *widget)
{
}

#define CLOSE                                                                                      \
  {                                                                                                \
    .name = NULL, act, NULL, "window.close"                                                        \
  }
#define BACK(label)                                                                                \
  {                                                                                                \
    .name = (label), (act), NULL, "win.back"                                                       \
  }
#define RUN_LIST "RpRunTable GtkColumnListView"
#define PAGE "RpRunPage"
#define TAB(name) set, "main_stack", "visible-child-name", "'" name "'"

static const Step steps[] = {
  { .name = "Open the library", launch, .shows = "RpRunTable", .files = LIBRARY },
  { .name = "Search", enter, "search_entry", "search-changed", "ur:<140", "RpRunTable", LIBRARY },
  { .name = "Search, without a match",
    enter,
    "search_entry",
    "search-changed",
    "zz",
    .files = LIBRARY },
  { .name = "Clear the search",
    enter,
    "search_entry",
    "search-changed",
    "",
    "RpRunTable",
    LIBRARY },
  { .name = "Sort the runs", sort, "RpRunTable view", "3", .files = LIBRARY },
  { .name = "Scroll the runs", slide, "RpRunTable view", "0.0002", .n_times = N_MOVES },
  { .name = "Jump through the runs", slide, "RpRunTable view", "0.23", .n_times = 4 },
  { .name = "Select all", act, RUN_LIST, "list.select-all", .shows = "selected" },
  { .name = "Open the tags", act, "RpRunTable", "runs.tag", .shows = "RpTagPopover" },
  { .name = "Tag all", enter, "RpTagPopover entry", "activate", "all", .files = LIBRARY },
  { .name = "Favourite all", act, "RpRunTable", "runs.favourite", .files = LIBRARY },
  { .name = "Ask to trash all", act, "RpRunTable", "runs.trash", NULL, "to the Trash?", LIBRARY },
  CLOSE,
  { .name = "Ask to convert all",
    act,
    "RpRunTable",
    "runs.convert",
    NULL,
    "RpRepackDialog",
    LIBRARY },
  CLOSE,
  { .name = NULL, act, "RpRunTable", "runs.unselect" },
  { .name = NULL, act, RUN_LIST, "list.select-item", "(@u 0, false, false)" },
  { .name = NULL, act, RUN_LIST, "list.select-item", "(@u 999, false, true)" },
  { .name = "Ask to render 1,000 runs",
    act,
    "RpRunTable",
    "runs.render",
    .shows = "RpRenderDialog" },
  CLOSE,
  { .name = NULL, act, "RpRunTable", "runs.unselect" },
  { .name = "Show the bests", choose_row, "RpSidebar", "Bests", .files = LIBRARY },
  { .name = "Show the charts", choose_row, "RpSidebar", "Charts", NULL, "attempts", LIBRARY },
  { .name = "Open a chart's page",
    act,
    "charts view",
    "list.activate-item",
    "@u 0",
    "RpChartView",
    LIBRARY },
  { .name = "Its progress", set, "tabs", "visible-child-name", "'progress'" },
  { .name = "Its timing", set, "tabs", "visible-child-name", "'timing'" },
  { .name = "Loop a passage", act, "RpChartPage", "chart.loop", "(@u 100, @u 120)", .n_times = 1 },
  { .name = NULL, act, "RpChartView", "watch.pause" },
  BACK ("Leave a chart's page"),
  { .name = "Show all runs", choose_row, "RpSidebar", "All Runs", .files = LIBRARY },

  { .name = "Open an attempt",
    act,
    NULL,
    "win.open-run",
    "b'~/attempts/1001.sprp'",
    "Attempt 1002",
    "attempts/1001.sprp attempts/grind.adofai" },
  { .name = "Go to the next attempt",
    act,
    PAGE,
    "run.next-attempt",
    NULL,
    "Attempt 1003",
    "attempts/1002.sprp attempts/grind.adofai" },
  { .name = "Compare with the best",
    act,
    PAGE,
    "run.compare-best",
    NULL,
    "RpComparisonPanel",
    "attempts/1002.sprp attempts/0.sprp attempts/grind.adofai" },
  BACK ("Go back to the library"),

  { .name = "Open a long run", act, NULL, "win.open-run", "b'~/run.sprp'", PAGE, RUN },
  { .name = "Step to the next hit", act, PAGE, "playhead.step", "1", .n_times = N_MOVES },
  { .name = "Scrub", act, PAGE, "playhead.step", "97", .n_times = N_MOVES },
  { .name = "Zoom in", act, PAGE, "playhead.zoom", "1", .n_times = 6 },
  { .name = "Zoom to fit", act, PAGE, "playhead.zoom-to-fit" },
  { .name = "Start playing", act, PAGE, "watch.play", .n_times = 1 },
  { .name = "Play", idle, .n_times = N_MOVES },
  { .name = NULL, act, PAGE, "watch.pause" },
  { .name = "Enlarge the picture", act, PAGE, "run.enlarge" },
  { .name = NULL, act, PAGE, "run.enlarge" },
  { .name = "Add a bookmark", act, PAGE, "run.bookmark" },
  { .name = "Favourite a run", act, PAGE, "run.favourite" },
  { .name = "Copy the picture", act, PAGE, "run.copy-frame" },
  { .name = "Show the hits", TAB ("hits"), "RpHitTable" },
  { .name = "Sort the hits", sort, "RpHitTable view", "2" },
  { .name = "Jump through the hits", slide, "RpHitTable view", "0.23", .n_times = 4 },
  { .name = "Show the notes", TAB ("notes"), "RpNotesPanel" },
  { .name = NULL, TAB ("watch") },
  { .name = "Open the share dialog", act, NULL, "win.share", .shows = "Share" },
  CLOSE,
  { .name = "Open the effects dialog",
    act,
    PAGE,
    "run.strip",
    NULL,
    "RpStripDialog",
    "level.adofai" },
  CLOSE,
  { .name = "Open the render dialog", act, PAGE, "run.render", .shows = "RpRenderPreview" },
  { .name = "Choose a tall video", press, NULL, "short_button" },
  { .name = "Scrub its preview", slide, "scrubber", "0.043", .n_times = N_MOVES },
  CLOSE,
  { .name = "Open the layout editor", act, PAGE, "run.edit-layout", .shows = "RpLayoutStage" },
  { .name = "Show the tall layout", press, NULL, "tall_button" },
  { .name = "Choose a part", set, "part_row", "selected", "@u 1" },
  { .name = "Resize the part", set, "size_button", "value", "150.0" },
  { .name = "Undo that", act, NULL, "layout.undo" },
  CLOSE,
  { .name = "Show the editor", act, PAGE, "run.edit", .shows = "RpEditForm" },
  { .name = "Change the title", enter, "RpEditForm song", "apply", "New", "• New" },
  { .name = "Undo an edit", act, PAGE, "run.undo" },
  { .name = "Select to the end", act, PAGE, "playhead.extend", "2147483647" },
  { .name = "Trim", act, "RpEditForm", "edit.trim", .shows = "• Long" },
  { .name = "Ask to anonymise",
    act,
    "RpEditForm",
    "edit.anonymize",
    .shows = "Anonymise for Sharing" },
  CLOSE,
  { .name = NULL, act, PAGE, "run.undo" },
  { .name = "Compare two long runs",
    act,
    NULL,
    "win.compare",
    "(b'~/run.sprp', b'~/rival.sprp')",
    "RpComparisonPanel",
    RUN " rival.sprp" },
  BACK ("Leave a long run"),
  { .name = "Watch a chart", drop, NULL, "level.adofai", NULL, "RpPreview", "level.adofai" },
  BACK (NULL),

  { .name = "Open a trace", drop, NULL, TICKS, NULL, "Healthy", TICKS },
  { .name = "Scrub the trace", act, "RpTracePage", "playhead.step", "97", .n_times = N_MOVES },
  { .name = "Query the trace",
    enter,
    "RpTraceQuery entry",
    "activate",
    "ticks where tick_index > 900",
    .files = TICKS },
  { .name = "Compare two traces",
    act,
    NULL,
    "win.open-trace",
    "(b'~/a.cdt', b'~/a.cdt', '')",
    "RpTraceInspector",
    TICKS " " TICKS },
  BACK (NULL),

  { .name = "Show the videos", act, NULL, "win.videos", .shows = "RpQueuePage" },
  { .name = "Open the cut dialog", act, "RpQueuePage", "videos.cut", .shows = "RpFootageDialog" },
  { .name = "Choose a video", drop, NULL, "clip.mkv", .shows = "slider" },
  { .name = "Scrub the video", slide, "slider", "0.043", .n_times = N_MOVES },
  CLOSE,
  { .name = "Open the join dialog", act, "RpQueuePage", "videos.join", .shows = "RpFootageDialog" },
  CLOSE,
  BACK (NULL),
  { .name = "Open the preferences", act, NULL, "win.preferences", .shows = "AdwPreferencesWindow" },
  CLOSE,
  { .name = "Open the shortcuts",
    act,
    NULL,
    "win.show-help-overlay",
    .shows = "RpShortcutsDialog" },
  CLOSE,
  { .name = "Open About", act, NULL, "app.about", .shows = "AdwAboutWindow" },
  CLOSE,
};

static GtkWidget *target;

static void
take_cb (gpointer data, gpointer unused)
{
  const Step *step = data;

  step->take (step, target);
}

static GtkWidget *
find_target (const Step *step)
{
  g_auto (GStrv) names = g_strsplit (step->widget != NULL ? step->widget : "", " ", -1);
  GtkWidget *widget = get_top ();

  for (guint i = 0; names[i] != NULL; i++)
    if ((widget = rp_test_widget (widget, names[i])) == NULL)
      g_error ("There is no %s", step->widget);

  return widget;
}

/* What starts the player, or lets it play, never comes to rest. */
static gboolean
plays_on (const Step *step)
{
  return step->n_times == 1 || step->take == idle;
}

static RpWindowCost
measure (const Step *step)
{
  RpWindowCost cost;

  g_debug ("%s", step->name != NULL ? step->name : step->what);
  target = find_target (step);
  rp_meter_start ();
  for (guint i = 0; i < MAX (step->n_times, 1); i++)
    {
      rp_meter_call (take_cb, step);
      if (step->n_times > 0)
        rp_meter_run_until_frame ();
    }

  if (!plays_on (step))
    rp_meter_run_until_quiet ();

  cost = rp_meter_finish ();
  cost.shown /= MAX (step->n_times, 1);
  cost.processor /= MAX (step->n_times, 1);

  if (step->shows != NULL && rp_test_widget (get_top (), step->shows) == NULL
      && rp_test_text (get_top (), step->shows) == NULL)
    g_error ("“%s” does not show %s", step->name, step->shows);

  return cost;
}

static json_object *
describe (const Step *step, RpWindowCost cost)
{
  json_object *row = json_object_new_object ();

  rp_json_set_string (row, "name", step->name);
  rp_json_set_string (row, "files", step->files);
  rp_json_set_number (row, "frame", rp_meter_time_frame (get_top ()));
  rp_json_set_number (row, "shown", cost.shown);
  rp_json_set_number (row, "processor", cost.processor);
  rp_json_set_number (row, "stall", cost.stall);
  rp_json_set_number (row, "wall_stall", cost.wall_stall);
  rp_json_set_number (row, "painting", cost.painting);
  rp_json_set_number (row, "peak_mb", cost.peak_mb);
  return row;
}

int
main (int argc, char **argv)
{
  g_autoptr (json_object) rows = json_object_new_array ();

  /* The steps look for English texts. */
  g_setenv ("LC_ALL", "C.UTF-8", TRUE);
  g_log_writer_default_set_use_stderr (TRUE);
  rp_language_init ();
  gtk_init ();
  rp_meter_install ();
  /* Either would keep frames coming after a result is shown. */
  g_object_set (gtk_settings_get_default (), "gtk-enable-animations", FALSE, "gtk-cursor-blink",
                FALSE, NULL);

  application = G_APPLICATION (rp_application_new ());
  g_assert_true (g_application_register (application, NULL, NULL));

  for (const Step *step = steps; step < steps + G_N_ELEMENTS (steps); step++)
    {
      RpWindowCost cost = measure (step);

      if (step->name != NULL)
        json_object_array_add (rows, describe (step, cost));
      if (argc > 1 && g_strcmp0 (step->name, argv[1]) == 0)
        break;
    }

  puts (rp_json_format (rows));
  return 0;
}
