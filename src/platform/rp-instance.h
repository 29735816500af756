#pragma once

#include <gio/gio.h>

/* Keeps the user to one window. If Reprise runs already, this hands `paths` to it and returns TRUE.
 * Otherwise `application` gets those of later starts. `paths` may be NULL. */
gboolean rp_instance_hand_over (GApplication *application, const char *const *paths);
