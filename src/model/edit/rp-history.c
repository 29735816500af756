#include "model/edit/rp-history.h"

struct _RpHistory
{
  GPtrArray *revisions;
  guint position;
};

RpHistory *
rp_history_new (RpRevision *original)
{
  RpHistory *self = g_new0 (RpHistory, 1);

  self->revisions = g_ptr_array_new_with_free_func ((GDestroyNotify) rp_revision_unref);
  g_ptr_array_add (self->revisions, original);
  return self;
}

void
rp_history_push (RpHistory *self, RpRevision *revision)
{
  g_ptr_array_set_size (self->revisions, (int) ++self->position);
  g_ptr_array_add (self->revisions, revision);
}

void
rp_history_free (RpHistory *self)
{
  g_ptr_array_unref (self->revisions);
  g_free (self);
}

RpRevision *
rp_history_get (RpHistory *self)
{
  return self->revisions->pdata[self->position];
}

gboolean
rp_history_can_step (RpHistory *self, int direction)
{
  return self->position + direction < self->revisions->len;
}

void
rp_history_step (RpHistory *self, int direction)
{
  g_return_if_fail (rp_history_can_step (self, direction));

  self->position += direction;
}
