#include "shared/rp-strip-ties.h"

#include <stdlib.h>
#include <string.h>

/* The game files the decorations that have no tag under one of their own. No other has a space. */
#define NO_TAG " "

typedef struct
{
  const char *start;
  size_t length;
} Word;

/* Steps to the next tag of a list, starting from an empty word at its head. */
static bool
next_word (Word *word)
{
  word->start += word->length;
  word->start += strspn (word->start, " ");
  word->length = strcspn (word->start, " ");
  return word->length > 0;
}

static int
compare_tags (const void *a, const void *b)
{
  return strcmp (*(char *const *) a, *(char *const *) b);
}

static int
compare_word_with_tag (const void *key, const void *item)
{
  const Word *word = key;
  const char *tag = *(char *const *) item;
  int order = strncmp (word->start, tag, word->length);

  return order != 0 ? order : -(tag[word->length] != '\0');
}

/* Out of memory loses the tag rather than ending the game. */
static void
add_word (RpStripTags *set, Word word)
{
  bool is_full = (set->count & (set->count - 1)) == 0;
  char **tags = is_full ? realloc (set->tags, (2 * set->count + 1) * sizeof *tags) : set->tags;

  if (tags == NULL)
    return;

  set->tags = tags;
  set->is_sorted = false;
  tags[set->count] = calloc (word.length + 1, 1);
  if (tags[set->count] != NULL)
    memcpy (tags[set->count++], word.start, word.length);
}

static bool
has_word (RpStripTags *set, Word word)
{
  if (!set->is_sorted)
    qsort (set->tags, set->count, sizeof *set->tags, compare_tags);

  set->is_sorted = true;
  return bsearch (&word, set->tags, set->count, sizeof *set->tags, compare_word_with_tag) != NULL;
}

static void
add_tags (RpStripTags *set, const RpStripEvent *event, const char *key)
{
  for (Word word = { event->read (event->event, key), 0 }; next_word (&word);)
    add_word (set, word);
}

static bool
meets (RpStripTags *set, const RpStripEvent *event, const char *key)
{
  for (Word word = { set->count > 0 ? event->read (event->event, key) : "", 0 }; next_word (&word);)
    if (has_word (set, word))
      return true;

  return false;
}

static void
clear_tags (RpStripTags *set)
{
  for (size_t i = 0; i < set->count; i++)
    free (set->tags[i]);
  free (set->tags);
}

/* The game writes "none" in the player's language. */
static bool
is_blank_tag (const char *lower)
{
  static const char *const blanks[] = { "none",    "없음",     "无",     "無",      "なし",
                                        "ninguno", "ninguna",  "nenhum", "nenhuma", "aucun",
                                        "aucune",  "kein",     "keine",  "brak",    "žádný",
                                        "žádné",   "niciunul", "нет",    "không" };

  for (size_t i = 0; i < sizeof blanks / sizeof *blanks; i++)
    if (strcmp (lower, blanks[i]) == 0)
      return true;

  return false;
}

static void
add_conditions (RpStripTies *self, const RpStripEvent *event)
{
  static const char *const keys[] = {
    "perfectTag",  "hitTag",  "earlyPerfectTag", "latePerfectTag", "barelyTag", "veryEarlyTag",
    "veryLateTag", "missTag", "tooEarlyTag",     "tooLateTag",     "lossTag",   "onCheckpointTag",
  };
  RpStripTags named = { 0 };

  for (size_t i = 0; i < sizeof keys / sizeof *keys; i++)
    add_tags (&named, event, keys[i]);

  for (size_t i = 0; i < named.count; i++)
    if (!is_blank_tag (event->lower (event->event, named.tags[i])))
      add_word (&self->conditions, (Word){ named.tags[i], strlen (named.tags[i]) });

  clear_tags (&named);
}

static bool
is_on (const RpStripEvent *event, const char *key)
{
  const char *value = event->read (event->event, key);

  return strcmp (value, "true") == 0 || strcmp (value, "Enabled") == 0;
}

static bool
is_decoration (const RpStripEvent *event)
{
  return event->remover == RP_STRIP_DECORATIONS || event->remover == RP_STRIP_PARTICLES;
}

/* Old formats have only the hitbox that kills, as a toggle. */
static bool
has_hitbox (const RpStripEvent *event)
{
  const char *kind;

  if (!is_decoration (event) || strncmp (event->type, "Add", strlen ("Add")) != 0)
    return false;

  kind = event->read (event->event, "hitbox");
  return *kind != '\0' ? strcmp (kind, "None") != 0 : is_on (event, "failHitbox");
}

static bool
is_untagged (const RpStripEvent *event)
{
  return !next_word (&(Word){ event->read (event->event, "tag"), 0 });
}

static void
add_hitbox (RpStripTies *self, const RpStripEvent *event)
{
  if (is_untagged (event))
    add_word (&self->hitboxes, (Word){ NO_TAG, strlen (NO_TAG) });
  add_tags (&self->hitboxes, event, "tag");
  add_tags (&self->hitboxes, event, "hitboxDecoTag");
  add_tags (&self->conditions, event, "hitboxEventTag");

  if (strncmp (event->read (event->event, "relativeTo"), "Camera", strlen ("Camera")) == 0)
    self->carriers |= RP_STRIP_BIT (CAMERA);
  else if (is_on (event, "stickToFloor"))
    self->carriers |= RP_STRIP_BIT (TRACK_MOVES);
}

static bool
concerns_hitbox (RpStripTies *self, const RpStripEvent *event)
{
  if (self->hitboxes.count == 0)
    return false;

  return (self->carriers & 1U << event->remover) != 0 || has_hitbox (event)
         || (is_decoration (event) && meets (&self->hitboxes, event, "tag"))
         || (strcmp (event->type, "MoveDecorations") == 0 && is_untagged (event)
             && has_word (&self->hitboxes, (Word){ NO_TAG, strlen (NO_TAG) }));
}

void
rp_strip_ties_find_sources (RpStripTies *self, const RpStripEvent *event)
{
  if (has_hitbox (event))
    add_hitbox (self, event);
  else if (strcmp (event->type, "SetConditionalEvents") == 0)
    add_conditions (self, event);
}

bool
rp_strip_ties_may_hold (const RpStripTies *self, RpStripSwitch remover)
{
  uint32_t tied = self->conditions.count > 0 ? RP_STRIP_BIT (DECORATIONS) : 0;

  if (self->hitboxes.count > 0)
    tied = self->carriers | RP_STRIP_BIT (DECORATIONS) | RP_STRIP_BIT (PARTICLES)
           | RP_STRIP_BIT (REPEATS);

  return (tied & 1U << remover) != 0;
}

void
rp_strip_ties_follow (RpStripTies *self, const RpStripEvent *event)
{
  if (!event->is_action)
    return;

  if (event->remover == RP_STRIP_DECORATIONS && meets (&self->conditions, event, "eventTag"))
    add_tags (&self->reacting, event, "tag");
  if (concerns_hitbox (self, event))
    add_tags (&self->hitbox_moves, event, "eventTag");
}

RpStripTie
rp_strip_ties_get (RpStripTies *self, const RpStripEvent *event)
{
  if (concerns_hitbox (self, event)
      || (event->remover == RP_STRIP_REPEATS && meets (&self->hitbox_moves, event, "tag")))
    return RP_STRIP_TIE_HITBOX;

  if (event->remover == RP_STRIP_DECORATIONS
      && (meets (&self->conditions, event, "eventTag") || meets (&self->reacting, event, "tag")))
    return RP_STRIP_TIE_REACTION;

  return RP_STRIP_TIE_NONE;
}

void
rp_strip_ties_clear (RpStripTies *self)
{
  clear_tags (&self->conditions);
  clear_tags (&self->reacting);
  clear_tags (&self->hitboxes);
  clear_tags (&self->hitbox_moves);
}
