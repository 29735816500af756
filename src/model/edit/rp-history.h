#pragma once

#include "model/edit/rp-edit.h"

/* The revisions of one run, for undo and redo. */

typedef struct _RpHistory RpHistory;

/* This and rp_history_push() take ownership of the revision. */
RpHistory *rp_history_new (RpRevision *original);
/* Forgets what could have been redone. */
void rp_history_push (RpHistory *self, RpRevision *revision);
void rp_history_free (RpHistory *self);

RpRevision *rp_history_get (RpHistory *self);
/* -1 is undo, and 1 redo. */
gboolean rp_history_can_step (RpHistory *self, int direction);
void rp_history_step (RpHistory *self, int direction);

/* Whether it stands anywhere but at the original. */
static inline gboolean
rp_history_is_changed (RpHistory *self)
{
  return rp_history_can_step (self, -1);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RpHistory, rp_history_free)
