#pragma once

#include "trace/rp-publish.h"
#include "trace/rp-trace.h"

G_BEGIN_DECLS

/* Makes the four files of one run of a capture, in a publication. */

typedef struct _RpBundleWriter RpBundleWriter;

/* `run` must outlive it. `stem` is the files' name without a suffix. */
RpBundleWriter *rp_bundle_writer_new (const RpTraceGame *game, const RpCapturedRun *run,
                                      RpPublication *publication, const char *stem, GError **error);
void rp_bundle_writer_free (RpBundleWriter *self);

/* What the formats cannot hold fails in RP_TRACE_ERROR. */
gboolean rp_bundle_writer_add (RpBundleWriter *self, const RpValue *row, GError **error);
/* Once the run has ended. */
gboolean rp_bundle_writer_flush (RpBundleWriter *self, GError **error);
/* `raw` is a map of what the trace's source says of the raw file. */
gboolean rp_bundle_writer_finish (RpBundleWriter *self, RpValue raw, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RpBundleWriter, rp_bundle_writer_free)

G_END_DECLS
