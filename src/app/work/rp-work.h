#pragma once

#include <gio/gio.h>

/* How work leaves the main thread: a GTask around a function that blocks. Each rp_x_async() is
 * built on this, and its rp_x_finish() gives the result a type. */

/* Runs on a thread. Returns the result, which may be NULL, or sets `error`. */
typedef gpointer (*RpWorkFunc) (gpointer data, GCancellable *cancellable, GError **error);

typedef struct
{
  RpWorkFunc func;
  GDestroyNotify free_data;   /* may be NULL, and may be called on any thread */
  GDestroyNotify free_result; /* may be NULL */
} RpWork;

/* Takes `data`. `work` must be static. */
void rp_work_async (const RpWork *work, gpointer data, GCancellable *cancellable,
                    GAsyncReadyCallback callback, gpointer user_data);
/* Fails with G_IO_ERROR_CANCELLED once the work is cancelled, even if it was already done. So a
 * widget that cancels in dispose is never handed a result afterwards. */
gpointer rp_work_finish (GAsyncResult *result, GError **error);
/* Defines such an rp_x_finish(). */
#define RP_DEFINE_FINISH(Type, name)                                                               \
  Type name (GAsyncResult *result, GError **error) { return rp_work_finish (result, error); }

/* Cancels the work that has `*cancellable`, which may be NULL, and clears the pointer. */
void rp_cancellable_clear (GCancellable **cancellable);
/* The same, and puts a new one in its place for the next piece of work. */
GCancellable *rp_cancellable_renew (GCancellable **cancellable);

static inline gboolean
rp_error_is_cancelled (const GError *error)
{
  return g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

/* For callers without a main loop of their own, such as commands and tests:
 *
 *   g_autoptr (GAsyncResult) result = NULL;
 *   rp_x_async (..., rp_work_store_result, &result);
 *   x = rp_x_finish (rp_work_wait (&result), error); */
void rp_work_store_result (GObject *source, GAsyncResult *result, gpointer place);
GAsyncResult *rp_work_wait (GAsyncResult **place);
