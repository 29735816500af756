#pragma once

#include "model/chart/rp-chart.h"
#include "model/strip/rp-strip-options.h"
#include "util/rp-json.h"

/* A chart whose events have been sorted by the switches that remove them. Immutable. */

typedef struct _RpStrip RpStrip;

/* Errors name the file. Text that is not UTF-8 is refused, as it could not be written back. */
RpStrip *rp_strip_load (const char *path, GError **error);
RpStrip *rp_strip_ref (RpStrip *self);
void rp_strip_unref (RpStrip *self);

const char *rp_strip_get_path (const RpStrip *self);

/* How many events of each type these switches remove. */
json_object *rp_strip_count_by_type (const RpStrip *self, guint32 switches);
guint rp_strip_count (const RpStrip *self, guint32 switches);
/* The same for one switch, except that the one for opacity counts the events it changes, and a
 * switch that extends another counts only what it adds. */
guint rp_strip_count_switch (const RpStrip *self, RpStripSwitch which);
/* A sentence on how these switches alter play, or NULL if they do not. */
const char *rp_strip_get_warning (const RpStrip *self, guint32 switches);

/* Writes strict JSON whose files are found from `path`. The source is replaced only with
 * `overwrite_source`, which sends it to the trash, and any other file only with `overwrite`. */
gboolean rp_strip_save (const RpStrip *self, const RpStripOptions *options, const char *path,
                        gboolean overwrite, gboolean overwrite_source, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RpStrip, rp_strip_unref)
