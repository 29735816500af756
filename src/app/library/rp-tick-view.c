#include "app/library/rp-tick-view.h"

#include <glib/gi18n.h>
#include <math.h>

#include "app/work/rp-work.h"
#include "trace/rp-trace-cursor.h"
#include "trace/rp-trace-diff.h"
#include "trace/rp-trace-inspect.h"

typedef struct
{
  RpLoadedTrace *loaded;
  gint64 tick;
  gint64 uid;
  gboolean finds_life;
} Request;

static void
request_free (gpointer request)
{
  rp_loaded_trace_unref (((Request *) request)->loaded);
  g_free (request);
}

static void
add_choice (RpTickView *self, gint64 uid, char *name)
{
  g_array_append_val (self->uids, uid);
  g_ptr_array_add (self->names, name);
}

static void
describe_record (RpTickView *self, const RpLoadedTrace *loaded, const RpValue *record)
{
  g_autoptr (GPtrArray) entities = rp_trace_list_entities (loaded->trace, record);
  g_autoptr (json_object) focus =
    loaded->expected != NULL ? rp_trace_focus (loaded->expected, loaded->trace, self->tick, NULL)
                             : NULL;
  const RpValue *shown = self->uid == 0 ? rp_value_find (record, "channels") : NULL;

  if (rp_json_get_boolean (focus, "diverged"))
    {
      g_string_append (self->text, _ ("Differs from what is expected:"));
      rp_trace_describe_mismatches (self->text, focus);
      g_string_append (self->text, "\n\n");
    }

  for (guint i = 0; i < entities->len; i++)
    {
      g_autofree char *pool = rp_value_dup_text (entities->pdata[i], "pool_kind");
      gint64 uid = rp_value_int (entities->pdata[i], "uid");

      add_choice (self, uid, g_strdup_printf ("%s %" G_GINT64_FORMAT, pool, uid));
      if (uid == self->uid)
        shown = entities->pdata[i];
    }

  if (shown != NULL)
    rp_trace_describe_value (self->text, shown);
  else
    {
      add_choice (self, self->uid, g_strdup_printf ("%" G_GINT64_FORMAT, self->uid));
      g_string_append (self->text, _ ("This entity does not exist at this tick."));
    }
}

static gpointer
read_tick (gpointer data, GCancellable *cancellable, GError **error)
{
  const Request *request = data;
  RpTrace *trace = request->loaded->trace;
  RpTickView *self = g_new (RpTickView, 1);
  g_auto (RpTraceCursor) cursor = { .trace = trace };
  g_autoptr (GError) failure = NULL;
  const RpValue *record = rp_trace_cursor_get (&cursor, request->tick, &failure);
  g_autoptr (json_object) life =
    request->finds_life && request->uid != 0
      ? rp_trace_report_entity (trace, request->uid, RP_ALL_TICKS, cancellable, NULL)
      : NULL;

  self->tick = request->tick;
  self->uid = request->uid;
  self->text = g_string_new (record == NULL ? failure->message : NULL);
  self->uids = g_array_new (FALSE, FALSE, sizeof (gint64));
  self->names = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  self->first_tick = life != NULL ? (double) rp_json_get_int (life, "spawn_tick") : NAN;
  self->last_tick = life != NULL ? (double) rp_json_get_int (life, "despawn_tick") : NAN;

  add_choice (self, 0, g_strdup (_ ("Whole Tick")));
  if (record != NULL)
    describe_record (self, request->loaded, record);
  return self;
}

void
rp_tick_view_read_async (RpLoadedTrace *loaded, gint64 tick, gint64 uid, gboolean finds_life,
                         GCancellable *cancellable, GAsyncReadyCallback callback,
                         gpointer user_data)
{
  static const RpWork work = { read_tick, request_free, (GDestroyNotify) rp_tick_view_free };
  Request request = { rp_loaded_trace_ref (loaded), tick, uid, finds_life };

  rp_work_async (&work, g_memdup2 (&request, sizeof request), cancellable, callback, user_data);
}

RP_DEFINE_FINISH (RpTickView *, rp_tick_view_read_finish)

void
rp_tick_view_free (RpTickView *self)
{
  g_string_free (self->text, TRUE);
  g_array_unref (self->uids);
  g_ptr_array_unref (self->names);
  g_free (self);
}
