#pragma once

#include <gio/gio.h>

/* A context for OpenGL ES 3 or OpenGL 3.3 that needs no window. Use it only on threads on which no
 * toolkit has a context of its own. */

typedef struct _RpGlContext RpGlContext;

/* It starts out as the thread's current context. */
RpGlContext *rp_gl_context_new (GError **error);
void rp_gl_context_free (RpGlContext *self);

/* A context can be current on one thread at a time. */
gboolean rp_gl_context_enter (RpGlContext *self);
void rp_gl_context_leave (RpGlContext *self);

/* FALSE if there is no graphics card for sure. It loads no driver, which takes long. */
gboolean rp_gl_context_may_find_card (void);
