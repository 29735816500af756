#pragma once

#include <stddef.h>

#include "shared/rp-strip-switches.h"

/* Follows a chart's tags to the events that are more than a sight. For `chart strip` and for the
 * hook alike, so it needs only libc.
 *
 * Give every event to rp_strip_ties_find_sources(), then every event to
 * rp_strip_ties_follow(), and then ask rp_strip_ties_get() about each. */

typedef struct
{
  /* A member's text, valid until the next call: "true" for that value, and empty if absent. */
  const char *(*read) (void *event, const char *key);
  /* The text in lower case, valid as long. */
  const char *(*lower) (void *event, const char *text);
  void *event;
  const char *type;
  RpStripSwitch remover;
  bool is_action;
} RpStripEvent;

typedef struct
{
  char **tags;
  size_t count;
  bool is_sorted;
} RpStripTags;

/* Zero it to start. */
typedef struct
{
  RpStripTags conditions;   /* event tags that a judgement or a hitbox sets off */
  RpStripTags reacting;     /* the decorations that those events act on */
  RpStripTags hitboxes;     /* decorations that have a hitbox, or that one looks for */
  RpStripTags hitbox_moves; /* event tags of the events that act on those */
  uint32_t carriers;        /* the switches whose events carry a hitbox along */
} RpStripTies;

void rp_strip_ties_find_sources (RpStripTies *self, const RpStripEvent *event);
/* The next two need not see the events of a switch for which this is false. */
bool rp_strip_ties_may_hold (const RpStripTies *self, RpStripSwitch remover);
void rp_strip_ties_follow (RpStripTies *self, const RpStripEvent *event);
RpStripTie rp_strip_ties_get (RpStripTies *self, const RpStripEvent *event);
void rp_strip_ties_clear (RpStripTies *self);
