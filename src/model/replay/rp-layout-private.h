#pragma once

#include "model/replay/rp-run.h"

/* The payload's layout as tables, shared by its reader and its writer. */

#define RP_PAYLOAD_MAGIC "SPRcrpl" /* and its NUL */
#define RP_OLD_PAYLOAD_MAGIC "CRPcrpl"
#define RP_MAGIC_SIZE 8
#define RP_FORMAT_VERSION 2
#define RP_FIRST_OPTIONAL_SECTION RP_SECTION_CURSOR

/* Key events and cursor points are stored as they lie in memory, without their padding. */
#define RP_KEY_RECORD_SIZE 11
G_STATIC_ASSERT (offsetof (RpKeyEvent, pressed) + 1 == RP_KEY_RECORD_SIZE);
G_STATIC_ASSERT (sizeof (RpCursorPoint) == 16);

typedef struct
{
  const char *magic;
  gint32 newest_version;
  /* With fewer bytes left, header included, an optional section counts as absent. */
  gsize fixed_size;
} RpSectionLayout;

/* A member of RpRun that is stored as it is. */
typedef struct
{
  gsize offset;
  gsize size; /* 0 for a string */
  RpSection section;
  gint32 since_version;
} RpFieldLayout;

extern const RpSectionLayout rp_section_layouts[RP_N_SECTIONS];

/* In file order. */
extern const RpFieldLayout rp_field_layouts[];
extern const guint rp_n_field_layouts;

static inline gboolean
rp_field_is_stored (const RpFieldLayout *field, const RpRun *run, RpSection section)
{
  return field->section == section && run->sections[section].version >= field->since_version;
}
