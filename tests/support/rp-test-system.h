#pragma once

#include <gio/gio.h>

/* What the tests do differently on each system. unix/ and windows/ implement it. The tests for
 * Windows expect Wine, through which they reach the host's shell and tools. */

/* Comes before g_test_init(), and before any temporary file is made. It may come twice. */
void rp_test_prepare_system (void);

/* For a variable that the host's programs read too, such as XDG_DATA_HOME. */
char *rp_test_dup_host_path (const char *path);

/* The folder of the files that this process has sent to the trash. */
char *rp_test_dup_trash_folder (void);

/* As Ctrl+C in the terminal does. */
void rp_test_interrupt (GSubprocess *process);

/* Ends this process with no chance to clean up. */
void rp_test_die (void);
/* Whether a process that has ended did so by rp_test_die() or g_subprocess_force_exit(). */
gboolean rp_test_was_killed (GSubprocess *process);
