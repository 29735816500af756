#pragma once

#include <gio/gio.h>

/* How each system starts the stand-in. linux/ and windows/ implement it. */

/* Makes the test's home folder the place where the app looks for Steam and for Unity's saves. */
void rp_launcher_adopt_home (void);
/* As Steam would, with the launch options that the folder's hook and mod loader need. */
GStrv rp_launcher_dup_command (const char *folder);
/* The child ends with us. A frozen game would otherwise outlive a failed test, and Meson would wait
 * for its stderr to close. */
GSubprocess *rp_launcher_spawn (GSubprocessLauncher *launcher, const char *const *argv,
                                GError **error);
