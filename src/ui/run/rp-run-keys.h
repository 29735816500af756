#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* Binds the keys that drive a run's page, wherever the focus is, except where they are text. */
void rp_run_keys_attach (GtkWidget *page);

G_END_DECLS
