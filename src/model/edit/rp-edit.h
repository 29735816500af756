#pragma once

#include "model/analysis/rp-analysis.h"

/* Edits make new runs, each marked as edited. None can change a hit or join two attempts. */

#define RP_EDIT_ERROR (rp_edit_error_quark ())

typedef enum
{
  RP_EDIT_ERROR_REFUSED,
  RP_EDIT_ERROR_NEEDS_CHART,
} RpEditError;

GQuark rp_edit_error_quark (void);

typedef enum
{
  RP_EDIT_TRIM, /* from standing on the floor `first` to landing on `second` */
  RP_EDIT_SONG, /* these three take `text` */
  RP_EDIT_ARTIST,
  RP_EDIT_CHART_PATH,
  RP_EDIT_REMOVE_KEY,  /* the code `first` */
  RP_EDIT_RELABEL_KEY, /* from `first` to `second` */
  RP_EDIT_MUTE_AUDIO,
  RP_EDIT_UNMUTE_AUDIO,
  RP_EDIT_SHIFT_AUDIO, /* to be heard `first` ms later */
  RP_EDIT_REMOVE_AUDIO,
  RP_EDIT_ANONYMIZE, /* `first` has a bit for each RpPersonalData to keep */
  RP_N_EDITS,
} RpEditKind;

typedef struct
{
  RpEditKind kind;
  int first;
  int second;
  const char *text;
} RpEdit;

/* What its edit mark lists, in words for people. Empty if it has none. */
char *rp_run_describe_edits (const RpRun *run);

/* A run as it is after some edits. Immutable; may be shared between threads. */
typedef struct _RpRevision RpRevision;

struct _RpRevision
{
  RpAnalysis *analysis;
  char *chart_path;  /* may be NULL */
  char *source_path; /* of the file that was opened */
  char *source_id;
  char *note;                /* a sentence on the last edit, or NULL */
  gboolean hides_chart_path; /* anonymising removed it, so no later edit writes one */
};

/* Before any edit. */
RpRevision *rp_revision_new (RpAnalysis *analysis, const char *path, const char *chart_path);
RpRevision *rp_revision_apply (const RpRevision *self, const RpEdit *edit, GError **error);
/* Fully anonymised, for sharing. Unlike an edit, it keeps what another mod stored of the hits. */
RpRevision *rp_revision_new_anonymous (RpAnalysis *analysis, const char *path, GError **error);
RpRevision *rp_revision_ref (RpRevision *self);
void rp_revision_unref (RpRevision *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RpRevision, rp_revision_unref)
