#pragma once

#include <gio/gio.h>

/* If so, the game runs without Proton. */
extern const gboolean rp_process_is_on_windows;

/* Comes first in main(). Sets the terminal up for UTF-8, and returns the program's arguments. */
GStrv rp_process_start (char **argv);
/* bindtextdomain() for any folder's name. */
void rp_process_bind_catalogues (const char *domain, const char *folder);

/* The folder that holds the running program's file. */
char *rp_process_dup_folder (void);
int rp_process_get_id (void);

/* Lets the program `name`, which lies beside this one, take this one's place: it gets the terminal,
 * and its exit status becomes ours. Returns only if that fails, with an error that names it. */
void rp_process_hand_over (const char *name, char **argv, char **environment, GError **error);

/* Starts a child that does not hear the terminal's Ctrl+C, and that is interrupted when we end. Its
 * standard output goes to our standard error. */
GSubprocess *rp_child_spawn (GSubprocessLauncher *launcher, const char *const *argv,
                             GError **error);

/* Ways to stop a child, from the gentlest to the one that it cannot refuse. */
typedef enum
{
  RP_STOP_INTERRUPT,
  RP_STOP_TERMINATE,
  RP_STOP_KILL,
  RP_N_STOPS,
} RpStop;

/* Stops the child's own children too. Does nothing if the child has ended. */
void rp_child_stop (GSubprocess *child, RpStop how);
/* Whether a child that has ended did so by one of the two gentle stops. */
gboolean rp_child_was_stopped_gently (GSubprocess *child);
