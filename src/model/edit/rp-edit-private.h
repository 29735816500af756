#pragma once

#include "model/edit/rp-edit.h"
#include "util/rp-error.h"

/* An edit under way. Indexes into `before`'s keys and hits hold for `run` until it is changed. */
typedef struct
{
  const RpRevision *before;
  const RpEdit *edit;
  RpRun *run; /* a copy, without its marks */
  RpChart *chart;
  char *chart_path;
  char *note;
} RpEditing;

#define rp_edit_refuse(error, ...)                                                                 \
  rp_fail (error, RP_EDIT_ERROR, RP_EDIT_ERROR_REFUSED, __VA_ARGS__)

gboolean rp_edit_trim (RpEditing *self, GError **error);
gboolean rp_edit_anonymize (RpEditing *self, GError **error);
gboolean rp_edit_key (RpEditing *self, GError **error);
gboolean rp_edit_audio (RpEditing *self, GError **error);

/* Keeps the presses that made these hits, and any others that begin from `start` to `end`. */
void rp_editing_keep_presses (RpEditing *self, guint first_hit, guint end_hit, double start,
                              double end);
/* `is_kept` has a flag for each key event. */
void rp_editing_keep_key_events (RpEditing *self, const guint8 *is_kept);
/* Keeps the keyboard audio between these chart times, and stores it inside the replay. */
gboolean rp_editing_cut_audio (RpEditing *self, double start, double end, GError **error);
void rp_editing_drop_audio (RpEditing *self);
