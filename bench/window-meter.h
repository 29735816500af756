#pragma once

#include <gtk/gtk.h>

/* Runs the main loop, and measures each of its turns. */

/* Times are in seconds. Painting is what GTK's renderer does with a finished snapshot. */
typedef struct
{
  double shown;     /* until the end of the last frame */
  double processor; /* of all threads */
  double stall;     /* the longest turn without its painting, in the main thread's processor time */
  double wall_stall; /* the same by the clock */
  double painting;   /* the longest in one turn, in processor time */
  double peak_mb;
} RpWindowCost;

/* Comes before any kind of window is used. */
void rp_meter_install (void);

void rp_meter_start (void);
/* Counts the call as a turn. */
void rp_meter_call (GFunc func, gconstpointer data);
void rp_meter_run_until_frame (void);
/* Until no thread has had anything to do for a while. */
void rp_meter_run_until_quiet (void);
RpWindowCost rp_meter_finish (void);

/* The seconds that GTK's renderer takes to paint all of a window. */
double rp_meter_time_frame (GtkWidget *window);
