#pragma once

#include <gio/gio.h>

/* Runs the stand-in game for tests and benchmarks. Its commands are in README.md. */
typedef struct _RpStandIn RpStandIn;

/* Something that the build made, such as "assemblies/SpectreReplay.dll". */
char *rp_stand_in_dup_part (const char *name);
void rp_stand_in_copy_part (const char *name, const char *folder, const char *as);
/* `variant` is one of those in build.sh. */
void rp_stand_in_set_up (const char *folder, const char *variant);
/* Adds the mod loader and its mod. */
void rp_stand_in_add_doorstop (const char *folder);
/* On Linux: installs a variant, or "doorstop", of the game for Windows. FALSE if Mono for Windows
 * has not been built. */
gboolean rp_stand_in_set_up_for_proton (const char *folder, const char *what);
/* Names with spaces between them, for the next start. */
void rp_stand_in_set_switches (const char *folder, const char *switches);

/* With the hook and the mod loader, if the folder has them. */
RpStandIn *rp_stand_in_start (const char *folder);
/* By a shell, in `folder`. This is for Linux only. */
RpStandIn *rp_stand_in_start_command (const char *folder, const char *command);
/* Returns its exit status, or -1 after a signal. */
int rp_stand_in_quit (RpStandIn *self);
void rp_stand_in_kill (RpStandIn *self);
void rp_stand_in_free (RpStandIn *self);

/* One command, or several with ; between them. */
void rp_stand_in_say (RpStandIn *self, const char *format, ...) G_GNUC_PRINTF (2, 3);
/* Runs the main loop until the game's next line with this start, and returns the rest of it. */
const char *rp_stand_in_expect (RpStandIn *self, const char *start);
/* Says a command of one word, and returns what follows that word in the reply. */
const char *rp_stand_in_ask (RpStandIn *self, const char *question);
/* The lines with this start that expecting has passed over since the last call for it. */
GStrv rp_stand_in_take (RpStandIn *self, const char *start);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RpStandIn, rp_stand_in_free)
