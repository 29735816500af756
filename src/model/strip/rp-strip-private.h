#pragma once

#include "model/strip/rp-strip.h"

typedef struct
{
  RpSpan text;
  const char *type;
  RpStripSwitch remover;
  RpStripTie tie;
  guint8 is_action : 1;      /* rather than one of the decorations */
  guint8 is_translucent : 1; /* a move or position with an opacity other than 100 */
} RpStripItem;

struct _RpStrip
{
  char *path;
  GBytes *text;
  RpChart *chart;
  GArray *root;  /* of RpMember */
  GArray *items; /* of RpStripItem: the actions, and then the decorations */
  GStringChunk *types;
  RpSpan actions;
  RpSpan decorations;
};

/* As if the file at `path` had this text. */
RpStrip *rp_strip_new (const char *path, GBytes *text, GError **error);

gboolean rp_strip_item_is_removed (const RpStripItem *item, guint32 switches);
