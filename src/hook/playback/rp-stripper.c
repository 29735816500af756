#include "hook/playback/rp-stripper.h"

#include <string.h>
#include <strings.h>

#include "hook/mono/rp-access.h"
#include "shared/rp-strip-ties.h"

#define CHART_EXTENSION ".adofai"

/* The parsed chart is made of Dictionary<string, object> and List<object>. */
typedef struct
{
  void *actions;
  void *decorations;
  RpStripTies ties;
} Chart;

typedef struct
{
  RpStripEvent event;
  void *object;
  RpBuffer type;
  RpBuffer text; /* the last that the ties asked for */
} Event;

static RpStripRequest options;

static void *
get_member (void *object, const char *key)
{
  void *value = NULL;

  rp_object_call (object, "TryGetValue", "#b(so)", (void *[]){ rp_string_new (key), &value });
  return value;
}

static void
set_member (void *object, const char *key, void *value)
{
  rp_object_call (object, "set_Item", "#-(so)", (void *[]){ rp_string_new (key), value });
}

static int32_t
count_items (void *list)
{
  size_t count;

  rp_collection_get_items (list, &count);
  return (int32_t) count;
}

static void *
get_item (void *list, int32_t index)
{
  size_t count;

  return ((void *const *) rp_collection_get_items (list, &count))[index];
}

/* Empty for anything but a string. */
static const char *
read_text (void *string, RpBuffer *storage)
{
  storage->size = 0;
  rp_string_append_to (string, storage);
  rp_buffer_append (storage, NULL, 1);
  return storage->failed ? "" : (const char *) storage->data;
}

static const char *
read_member (void *data, const char *key)
{
  Event *event = data;
  void *value = get_member (event->object, key);

  return rp_is_boxed_true (value) ? "true" : read_text (value, &event->text);
}

static const char *
lower_text (void *data, const char *text)
{
  return read_text (rp_object_call (rp_string_new (text), "ToLowerInvariant", "#s()", NULL),
                    &((Event *) data)->text);
}

static void
event_clear (Event *self)
{
  rp_buffer_clear (&self->type);
  rp_buffer_clear (&self->text);
}

static const RpStripEvent *
read_event (Event *self, const Chart *chart, void *events, int32_t index)
{
  const char *type;

  self->object = get_item (events, index);
  type = read_text (get_member (self->object, "eventType"), &self->type);
  self->event = (RpStripEvent){
    read_member, lower_text, self, type, rp_strip_switch_for_event (type), events == chart->actions
  };
  return &self->event;
}

static void
trace_ties (Chart *chart, void *events, void (*step) (RpStripTies *, const RpStripEvent *))
{
  Event current = { 0 };

  for (int32_t i = 0, count = count_items (events); i < count; i++)
    step (&chart->ties, read_event (&current, chart, events, i));

  event_clear (&current);
}

static void
filter_events (Chart *chart, void *events)
{
  int32_t count = count_items (events), n_kept = 0, n_removed;
  Event current = { 0 };

  for (int32_t i = 0; i < count; i++)
    {
      const RpStripEvent *event = read_event (&current, chart, events, i);

      if (rp_strip_removes (options.switches, event->remover, event->is_action,
                            rp_strip_ties_get (&chart->ties, event)))
        continue;

      if ((options.switches & RP_STRIP_BIT (TRACK_OPACITY))
          && (event->remover == RP_STRIP_TRACK_MOVES || event->remover == RP_STRIP_TRACK_POSITION)
          && get_member (current.object, "opacity") != NULL)
        set_member (current.object, "opacity", rp_box_int (100));

      if (n_kept < i)
        rp_object_call (events, "set_Item", "#-(io)", (void *[]){ &n_kept, current.object });
      n_kept++;
    }

  n_removed = count - n_kept;
  rp_object_call (events, "RemoveRange", "#-(ii)", (void *[]){ &n_kept, &n_removed });
  event_clear (&current);
}

/* Built against glibc 2.38 or later, strtol() would need that glibc in the game too. */
static int32_t
read_integer (const char *text)
{
  int32_t number = 0;

  for (const char *digit = text + strspn (text, " -"); *digit >= '0' && *digit <= '9'; digit++)
    number = number * 10 + (*digit - '0');

  return *text == '-' ? -number : number;
}

/* From as much JSON as the table of resets has. Old builds know a toggle only as a word. */
static void *
make_value (const Chart *chart, const char *json, bool was_text)
{
  char text[32];
  void *pair;

  switch (json[0])
    {
    case '\0':
      return rp_box_int (options.zoom);
    case '"':
      snprintf (text, sizeof text, "%.*s", (int) strlen (json) - 2, json + 1);
      return rp_string_new (text);
    case 't':
    case 'f':
      return was_text ? rp_string_new (json[0] == 't' ? "Enabled" : "Disabled")
                      : rp_box_bool (json[0] == 't');
    case '[':
      pair = rp_list_new_like (chart->actions);
      rp_object_call (pair, "Add", "#-(o)", (void *[]){ rp_box_int (read_integer (json + 1)) });
      rp_object_call (pair, "Add", "#-(o)",
                      (void *[]){ make_value (chart, strchr (json, ',') + 1, false) });
      return pair;
    default:
      return rp_box_int (read_integer (json));
    }
}

static void
reset_settings (const Chart *chart, void *settings)
{
  RP_AUTO_BUFFER text = { 0 };

  for (const RpStripReset *reset = rp_strip_resets; reset < rp_strip_resets + RP_N_STRIP_RESETS;
       reset++)
    {
      void *old = get_member (settings, reset->key);

      if ((options.switches & 1U << reset->by) && (old != NULL || reset->is_needed))
        set_member (settings, reset->key,
                    make_value (chart, reset->value, rp_string_append_to (old, &text)));
    }
}

bool
rp_stripper_on_decode (const RpCall *call)
{
  void *root = *(void **) call->arguments[0];
  Chart chart = { .actions = get_member (root, "actions"),
                  .decorations = get_member (root, "decorations") };

  /* The game will refuse it. */
  if (rp_collection_get_items (chart.actions, &(size_t){ 0 }) == NULL)
    return false;

  trace_ties (&chart, chart.actions, rp_strip_ties_find_sources);
  trace_ties (&chart, chart.decorations, rp_strip_ties_find_sources);
  if (rp_strip_ties_may_hold (&chart.ties, RP_STRIP_DECORATIONS))
    trace_ties (&chart, chart.actions, rp_strip_ties_follow);

  filter_events (&chart, chart.actions);
  filter_events (&chart, chart.decorations);
  reset_settings (&chart, get_member (root, "settings"));

  rp_strip_ties_clear (&chart.ties);
  return false;
}

bool
rp_stripper_on_save (const RpCall *call)
{
  return !options.may_save;
}

/* Exporting and publishing write the chart too. */
bool
rp_stripper_on_write (const RpCall *call)
{
  RP_AUTO_BUFFER path = { 0 };
  const char *extension = strrchr (read_text (*(void **) call->arguments[0], &path), '.');

  return !options.may_save && extension != NULL && strcasecmp (extension, CHART_EXTENSION) == 0;
}

void
rp_stripper_switch (const RpStripRequest *request)
{
  options = request != NULL ? *request : (RpStripRequest){ 0 };
  rp_patcher_switch (RP_FEATURE_STRIP, options.switches != 0);
}
