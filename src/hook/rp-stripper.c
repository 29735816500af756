#include "hook/rp-stripper.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "chart/rp-strip-switches.h"
#include "hook/rp-access.h"
#include "hook/rp-patcher.h"

#define CHART_EXTENSION ".adofai"

/* The parsed chart is made of Dictionary<string, object> and List<object>. */
typedef struct
{
  void *actions;
  void *decorations;
  /* Sets of tags, each with its NUL. */
  RpBuffer conditions;
  RpBuffer targets;
} Chart;

static RpStripRequest options;

static void *
get_member (void *object, const char *key)
{
  void *value = NULL;

  rp_call_by_name (object, "TryGetValue", "#b(so)", (void *[]){ rp_string_new (key), &value });
  return value;
}

static void
set_member (void *object, const char *key, void *value)
{
  rp_call_by_name (object, "set_Item", "#-(so)", (void *[]){ rp_string_new (key), value });
}

static int32_t
count_items (void *list)
{
  size_t count;

  rp_get_items (list, &count);
  return (int32_t) count;
}

static void *
get_item (void *list, int32_t index)
{
  size_t count;

  return ((void *const *) rp_get_items (list, &count))[index];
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

static void
read_tags (void *event, const char *key, RpBuffer *tags)
{
  read_text (get_member (event, key), tags);
  for (size_t i = 0; i < tags->size; i++)
    tags->data[i] = tags->data[i] == ' ' ? '\0' : tags->data[i];
}

/* The first if `tag` is NULL, and NULL after the last. */
static const char *
get_next_tag (const RpBuffer *tags, const char *tag)
{
  size_t offset = tag != NULL ? (size_t) (tag - (const char *) tags->data) + strlen (tag) + 1 : 0;

  return offset < tags->size && !tags->failed ? (const char *) tags->data + offset : NULL;
}

static bool
contains (const RpBuffer *set, const char *wanted)
{
  for (const char *tag = NULL; (tag = get_next_tag (set, tag)) != NULL;)
    if (strcmp (tag, wanted) == 0)
      return true;

  return false;
}

static bool
is_blank (const char *tag)
{
  RP_AUTO_BUFFER lower = { 0 };

  return rp_strip_is_blank_tag (
    read_text (rp_call_by_name (rp_string_new (tag), "ToLowerInvariant", "#s()", NULL), &lower));
}

static void
add_tags (RpBuffer *set, void *event, const char *key, bool skips_blanks)
{
  RP_AUTO_BUFFER tags = { 0 };

  read_tags (event, key, &tags);
  for (const char *tag = NULL; (tag = get_next_tag (&tags, tag)) != NULL;)
    if (*tag != '\0' && !contains (set, tag) && !(skips_blanks && is_blank (tag)))
      rp_buffer_append (set, tag, strlen (tag) + 1);
}

static bool
meets (const RpBuffer *set, void *event, const char *key)
{
  RP_AUTO_BUFFER tags = { 0 };

  if (set->size > 0)
    read_tags (event, key, &tags);
  for (const char *tag = NULL; (tag = get_next_tag (&tags, tag)) != NULL;)
    if (contains (set, tag))
      return true;

  return false;
}

static RpStripSwitch
find_remover (void *event)
{
  RP_AUTO_BUFFER type = { 0 };

  return rp_strip_switch_for_event (read_text (get_member (event, "eventType"), &type));
}

/* First the events that a judgement sets off, and then the decorations that those act on. */
static void
find_conditional_tags (Chart *chart)
{
  RP_AUTO_BUFFER type = { 0 };

  for (int32_t i = 0, count = count_items (chart->actions); i < count; i++)
    if (strcmp (read_text (get_member (get_item (chart->actions, i), "eventType"), &type),
                "SetConditionalEvents")
        == 0)
      for (const char *const *key = rp_strip_condition_keys; *key != NULL; key++)
        add_tags (&chart->conditions, get_item (chart->actions, i), *key, true);

  for (int32_t i = 0, count = count_items (chart->actions); i < count; i++)
    {
      void *event = get_item (chart->actions, i);

      if (meets (&chart->conditions, event, "eventTag")
          && find_remover (event) == RP_STRIP_DECORATIONS)
        add_tags (&chart->targets, event, "tag", false);
    }
}

static void
filter_events (const Chart *chart, void *events)
{
  int32_t count = count_items (events), n_kept = 0, n_removed;

  for (int32_t i = 0; i < count; i++)
    {
      void *event = get_item (events, i);
      RpStripSwitch remover = find_remover (event);
      bool is_conditional =
        remover == RP_STRIP_DECORATIONS
        && (meets (&chart->conditions, event, "eventTag") || meets (&chart->targets, event, "tag"));

      if (rp_strip_removes (options.switches, remover, events == chart->actions, is_conditional))
        continue;

      if ((options.switches & RP_STRIP_BIT (TRACK_OPACITY))
          && (remover == RP_STRIP_TRACK_MOVES || remover == RP_STRIP_TRACK_POSITION)
          && get_member (event, "opacity") != NULL)
        set_member (event, "opacity", rp_box_int (100));

      if (n_kept < i)
        rp_call_by_name (events, "set_Item", "#-(io)", (void *[]){ &n_kept, event });
      n_kept++;
    }

  n_removed = count - n_kept;
  rp_call_by_name (events, "RemoveRange", "#-(ii)", (void *[]){ &n_kept, &n_removed });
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
      rp_call_by_name (pair, "Add", "#-(o)", (void *[]){ rp_box_int (read_integer (json + 1)) });
      rp_call_by_name (pair, "Add", "#-(o)",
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
  if (rp_get_items (chart.actions, &(size_t){ 0 }) == NULL)
    return false;

  if (options.switches & RP_STRIP_BIT (DECORATIONS))
    find_conditional_tags (&chart);
  filter_events (&chart, chart.actions);
  filter_events (&chart, chart.decorations);
  reset_settings (&chart, get_member (root, "settings"));

  rp_buffer_clear (&chart.conditions);
  rp_buffer_clear (&chart.targets);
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
