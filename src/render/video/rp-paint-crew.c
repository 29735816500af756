#include "render/video/rp-paint-crew.h"

#define FRAMES_AHEAD 2

typedef struct
{
  const RpPaintOrder *order;
  RpScenePainter *painter;
  GThread *thread;
  GAsyncQueue *times; /* of double; NaN ends the thread */
  GAsyncQueue *frames;
} Member;

struct _RpPaintCrew
{
  RpPaintOrder order;
  Member *members;
  guint n_members;
  guint64 n_asked;
  guint64 n_taken;
};

RpPicture
rp_paint_crew_view_surface (cairo_surface_t *surface)
{
  int width = cairo_image_surface_get_width (surface);

  return (RpPicture){ (guint32 *) cairo_image_surface_get_data (surface), width,
                      cairo_image_surface_get_height (surface), width };
}

static gpointer
paint (gpointer data)
{
  const Member *self = data;

  for (;;)
    {
      g_autofree double *time = g_async_queue_pop (self->times);
      RpPicture picture;

      if (isnan (*time))
        return NULL;

      picture = rp_paint_crew_view_surface (rp_scene_painter_draw (self->painter, *time));
      g_async_queue_push (self->frames, self->order->keep (&picture, self->order->user_data));
    }
}

static void
ask_ahead (RpPaintCrew *self)
{
  guint64 end =
    MIN (self->n_taken + (guint64) FRAMES_AHEAD * self->n_members, self->order.n_frames);

  for (; self->n_asked < end; self->n_asked++)
    {
      double time = self->order.start + (double) self->n_asked * self->order.frame_length;

      g_async_queue_push (self->members[self->n_asked % self->n_members].times,
                          g_memdup2 (&time, sizeof time));
    }
}

RpPaintCrew *
rp_paint_crew_new (GPtrArray *painters, const RpPaintOrder *order)
{
  RpPaintCrew *self = g_new (RpPaintCrew, 1);

  *self = (RpPaintCrew){ *order, g_new (Member, painters->len), .n_members = painters->len };
  for (guint i = 0; i < self->n_members; i++)
    {
      Member *member = &self->members[i];

      *member = (Member){ &self->order, painters->pdata[i], NULL, g_async_queue_new_full (g_free),
                          g_async_queue_new_full (order->free_frame) };
      member->thread = g_thread_new ("painter", paint, member);
    }

  ask_ahead (self);
  return self;
}

void
rp_paint_crew_free (RpPaintCrew *self)
{
  for (guint i = 0; i < self->n_members; i++)
    g_async_queue_push_front (self->members[i].times,
                              g_memdup2 (&(double){ NAN }, sizeof (double)));

  for (guint i = 0; i < self->n_members; i++)
    {
      g_thread_join (self->members[i].thread);
      g_async_queue_unref (self->members[i].times);
      g_async_queue_unref (self->members[i].frames);
    }

  g_free (self->members);
  g_free (self);
}

gpointer
rp_paint_crew_take (RpPaintCrew *self)
{
  gpointer frame;

  g_return_val_if_fail (self->n_taken < self->order.n_frames, NULL);

  frame = g_async_queue_pop (self->members[self->n_taken++ % self->n_members].frames);
  ask_ahead (self);
  return frame;
}
