#pragma once

#include "trace/rp-publish.h"
#include "trace/rp-trace.h"

/* Makes the four files of one run of a capture, in a publication. */

typedef struct _RpTraceBundleWriter RpTraceBundleWriter;

/* `run` must outlive it. `stem` is the files' name without a suffix. */
RpTraceBundleWriter *rp_trace_bundle_writer_new (const RpTraceGame *game, const RpCapturedRun *run,
                                                 RpPublication *publication, const char *stem,
                                                 GError **error);
void rp_trace_bundle_writer_free (RpTraceBundleWriter *self);

/* What the formats cannot hold fails in RP_TRACE_ERROR. */
gboolean rp_trace_bundle_writer_add (RpTraceBundleWriter *self, const RpValue *row, GError **error);
/* Once the run has ended. */
gboolean rp_trace_bundle_writer_flush (RpTraceBundleWriter *self, GError **error);
/* `raw` is a map of what the trace's source says of the raw file. */
gboolean rp_trace_bundle_writer_finish (RpTraceBundleWriter *self, RpValue raw, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RpTraceBundleWriter, rp_trace_bundle_writer_free)
