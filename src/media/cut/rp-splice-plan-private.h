#pragma once

#include "media/cut/rp-survey-private.h"

/* Decides which frames of a montage are copied, and which are encoded. */

/* A piece has a *head* that is encoded, then a *body* that is copied, then an encoded *tail*. Any
 * of them may be empty. Without a body, all of it is head. */
typedef struct
{
  RpSurvey *survey;
  guint body_first; /* packets */
  guint body_end;
  guint tail_entry; /* the packet from which the tail is decoded */
  guint n_head;     /* frames */
  guint n_body;
} RpSplice;

typedef struct
{
  GArray *splices;       /* of RpSplice, one for each piece */
  const RpSurvey *model; /* the piece whose kind of picture the result has */
  AVRational time_base;
  AVRational rate; /* 0 unless all pieces have the same */
  guint n_copied;
  guint n_encoded;

  /* If anything is copied. */
  RpParameterSets *sets; /* of the bodies */
  guint depth;           /* by how many frames their decoding may run ahead */
  const char *encoder;   /* that writes what can stand beside them, or NULL */
} RpSplicePlan;

/* `surveys` must outlive the plan. At first, everything is encoded. */
gboolean rp_splice_plan_init (RpSplicePlan *self, GPtrArray *surveys, GError **error);
/* Finds what can be copied, given that the result's format accepts the model's stream. */
void rp_splice_plan_find_bodies (RpSplicePlan *self);
void rp_splice_plan_clear (RpSplicePlan *self);
