#pragma once

#include "app/library/rp-loaded-trace.h"

/* One tick of a trace, or one entity at that tick, as text for people. Uid 0 is the whole tick. */
typedef struct
{
  gint64 tick;
  gint64 uid;
  GString *text;     /* also says why a tick cannot be read */
  GArray *uids;      /* of gint64: all that could be shown at this tick */
  GPtrArray *names;  /* one for each uid, then NULL */
  double first_tick; /* the entity's life; NaN unless it was asked for and found */
  double last_tick;
} RpTickView;

/* Finding an entity's life reads the whole trace. The result is NULL only if it is cancelled. */
void rp_tick_view_read_async (RpLoadedTrace *loaded, gint64 tick, gint64 uid, gboolean finds_life,
                              GCancellable *cancellable, GAsyncReadyCallback callback,
                              gpointer user_data);
RpTickView *rp_tick_view_read_finish (GAsyncResult *result, GError **error);
void rp_tick_view_free (RpTickView *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RpTickView, rp_tick_view_free)
