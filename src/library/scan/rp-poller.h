#pragma once

#include <glib.h>

/* Notices the changes that send no events, by listing folders now and then on another thread. */

typedef struct _RpPoller RpPoller;

/* Called from the main loop. */
typedef void (*RpPollerFunc) (gpointer data);

RpPoller *rp_poller_new (RpPollerFunc changed, gpointer data);
void rp_poller_free (RpPoller *self);

/* It picks those that need listing. Their first listing counts as a change. */
void rp_poller_set_directories (RpPoller *self, const char *const *directories);
