#include "window-meter.h"

#include <math.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

/* Longer than any delay that an action of the window waits out. */
#define QUIET_SECONDS 0.25
#define MAX_SECONDS 300
#define NAP_MICROSECONDS 500
#define NAPS_PER_LOOK 20

typedef struct
{
  double wall;
  double processor; /* of the main thread */
} Time;

static void (*snapshot_window) (GtkWidget *widget, GtkSnapshot *snapshot);
static RpWindowCost cost;
static double start, others_at_start, last_frame, last_turn;
static Time painting_start, painting;

static double
read_clock (clockid_t clock)
{
  struct timespec time;

  clock_gettime (clock, &time);
  return (double) time.tv_sec + (double) time.tv_nsec / 1e9;
}

static Time
get_time_since (Time then)
{
  return (Time){ read_clock (CLOCK_MONOTONIC) - then.wall,
                 read_clock (CLOCK_THREAD_CPUTIME_ID) - then.processor };
}

static Time
get_time (void)
{
  return get_time_since ((Time){ 0 });
}

static double
read_other_threads_clock (void)
{
  return read_clock (CLOCK_PROCESS_CPUTIME_ID) - read_clock (CLOCK_THREAD_CPUTIME_ID);
}

static void
painted_cb (GdkFrameClock *clock)
{
  Time spent = get_time_since (painting_start);

  painting.wall += spent.wall;
  painting.processor += spent.processor;
  last_frame = read_clock (CLOCK_MONOTONIC);
  g_signal_handlers_disconnect_by_func (clock, painted_cb, NULL);
}

/* GTK has no signal between a window's snapshot, which runs our code, and its painting. */
static void
snapshot_and_note (GtkWidget *window, GtkSnapshot *snapshot)
{
  snapshot_window (window, snapshot);
  g_signal_connect (gtk_widget_get_frame_clock (window), "after-paint", G_CALLBACK (painted_cb),
                    NULL);
  painting_start = get_time ();
}

void
rp_meter_install (void)
{
  GtkWidgetClass *window_class = g_type_class_ref (GTK_TYPE_WINDOW);

  snapshot_window = window_class->snapshot;
  window_class->snapshot = snapshot_and_note;
}

void
rp_meter_start (void)
{
  /* This makes Linux forget the peak of memory. */
  FILE *marks = fopen ("/proc/self/clear_refs", "w");

  if (marks != NULL)
    {
      fputs ("5", marks);
      fclose (marks);
    }

  cost = (RpWindowCost){ 0 };
  others_at_start = read_other_threads_clock ();
  start = last_frame = read_clock (CLOCK_MONOTONIC);
}

static void
count_turn (Time turn_start)
{
  Time turn = get_time_since (turn_start);
  double stall = turn.processor - painting.processor;

  /* For `perf report --time`. */
  if (stall > 0.03)
    g_debug ("A stall of %.0f ms at %.6f,%.6f", 1000 * stall, turn_start.wall,
             turn_start.wall + turn.wall);

  last_turn = turn_start.wall + turn.wall;
  cost.processor += turn.processor;
  cost.stall = fmax (cost.stall, stall);
  cost.wall_stall = fmax (cost.wall_stall, turn.wall - painting.wall);
  cost.painting = fmax (cost.painting, painting.processor);
  painting = (Time){ 0 };
}

void
rp_meter_call (GFunc func, gconstpointer data)
{
  Time turn_start = get_time ();

  func ((gpointer) data, NULL);
  count_turn (turn_start);
}

/* Returns whether there was anything to do. */
static gboolean
turn (void)
{
  Time turn_start = get_time ();

  if (turn_start.wall > start + MAX_SECONDS)
    g_error ("The window does not come to rest");

  if (!g_main_context_iteration (NULL, FALSE))
    {
      g_usleep (NAP_MICROSECONDS);
      return FALSE;
    }

  count_turn (turn_start);
  return TRUE;
}

void
rp_meter_run_until_frame (void)
{
  for (double before = last_frame; last_frame == before;)
    turn ();
}

static gboolean
another_thread_works (void)
{
  g_autoptr (GDir) threads = g_dir_open ("/proc/self/task", 0, NULL);

  for (const char *id; (id = g_dir_read_name (threads)) != NULL;)
    {
      g_autofree char *path = g_build_filename ("/proc/self/task", id, "stat", NULL);
      g_autofree char *status = NULL;

      /* It is running, or waits for the disk. */
      if (g_ascii_strtoll (id, NULL, 10) != getpid ()
          && g_file_get_contents (path, &status, NULL, NULL)
          && (strstr (status, ") R ") != NULL || strstr (status, ") D ") != NULL))
        return TRUE;
    }

  return FALSE;
}

void
rp_meter_run_until_quiet (void)
{
  double last_work = read_clock (CLOCK_MONOTONIC);
  guint n_naps = 0;

  while (read_clock (CLOCK_MONOTONIC) < last_work + QUIET_SECONDS)
    if (turn () || (++n_naps % NAPS_PER_LOOK == 0 && another_thread_works ()))
      last_work = read_clock (CLOCK_MONOTONIC);
}

RpWindowCost
rp_meter_finish (void)
{
  g_autofree char *status = NULL;

  g_assert_true (g_file_get_contents ("/proc/self/status", &status, NULL, NULL));
  cost.peak_mb = g_ascii_strtod (strstr (status, "VmHWM:") + strlen ("VmHWM:"), NULL) * 1024 / 1e6;
  cost.processor += read_other_threads_clock () - others_at_start;
  /* An action whose toast waits behind another draws nothing. */
  cost.shown = (last_frame > start ? last_frame : last_turn) - start;
  return cost;
}

double
rp_meter_time_frame (GtkWidget *window)
{
  g_autoptr (GdkPaintable) picture = gtk_widget_paintable_new (window);
  GtkSnapshot *snapshot = gtk_snapshot_new ();
  g_autoptr (GskRenderNode) node = NULL;
  Time frame_start;

  gdk_paintable_snapshot (picture, snapshot, gtk_widget_get_width (window),
                          gtk_widget_get_height (window));
  node = gtk_snapshot_free_to_node (snapshot);
  frame_start = get_time ();
  g_object_unref (
    gsk_renderer_render_texture (gtk_native_get_renderer (GTK_NATIVE (window)), node, NULL));
  return get_time_since (frame_start).wall;
}
