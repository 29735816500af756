#include "app/work/rp-work-progress.h"

#include <stdatomic.h>

/* A thread can report thousands of times a second, which no bar could show. */
#define NOTIFY_DELAY_MS 50

struct _RpWorkProgress
{
  GObject parent_instance;
  guint delay_ms;
  _Atomic double fraction;
  atomic_bool is_notifying;
};

G_DEFINE_FINAL_TYPE (RpWorkProgress, rp_work_progress, G_TYPE_OBJECT)

static void
rp_work_progress_get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  g_value_set_double (value, RP_WORK_PROGRESS (object)->fraction);
}

static void
rp_work_progress_class_init (RpWorkProgressClass *klass)
{
  G_OBJECT_CLASS (klass)->get_property = rp_work_progress_get_property;
  g_object_class_install_property (G_OBJECT_CLASS (klass), 1,
                                   g_param_spec_double ("fraction", NULL, NULL, 0, 1, 0,
                                                        G_PARAM_READABLE | G_PARAM_STATIC_STRINGS));
}

static void
rp_work_progress_init (RpWorkProgress *self)
{
  self->delay_ms = NOTIFY_DELAY_MS;
}

RpWorkProgress *
rp_work_progress_new (void)
{
  return g_object_new (RP_TYPE_WORK_PROGRESS, NULL);
}

void
rp_work_progress_set_delay (RpWorkProgress *self, guint delay_ms)
{
  self->delay_ms = delay_ms;
}

double
rp_work_progress_get_fraction (RpWorkProgress *self)
{
  return self->fraction;
}

static gboolean
notify_cb (gpointer data)
{
  RP_WORK_PROGRESS (data)->is_notifying = FALSE;
  g_object_notify (data, "fraction");
  return G_SOURCE_REMOVE;
}

void
rp_work_progress_report (double fraction, gpointer data)
{
  RpWorkProgress *self = data;

  self->fraction = CLAMP (fraction, 0, 1);
  if (!atomic_exchange (&self->is_notifying, TRUE))
    g_timeout_add_full (G_PRIORITY_DEFAULT, self->delay_ms, notify_cb, g_object_ref (self),
                        g_object_unref);
}
