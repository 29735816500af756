#pragma once

#include <glib.h>

/* Sentences on how the result of a conversion differs from its source. */
typedef GPtrArray RpNotes;

/* A sentence that is already there is not repeated. */
void rp_notes_add (RpNotes *self, const char *format, ...) G_GNUC_PRINTF (2, 3);
void rp_notes_add_place (RpNotes *self);
