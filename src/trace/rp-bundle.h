#pragma once

#include "trace/rp-trace.h"

/* A bundle is a trace, and the replay, evidence and report that were made from the same capture.
 * The four files differ only in their suffixes. */

#define RP_REPLAY_SUFFIX ".crd"
#define RP_EVIDENCE_SUFFIX ".evidence.msgpack.zst"
#define RP_CRD_MAX_SIZE ((guint64) 64 << 20)

/* The path with another suffix in place of .cdt. */
char *rp_trace_bundle_dup_path (const char *trace_path, const char *suffix);
/* Those that exist, the trace first. */
GStrv rp_trace_bundle_list_files (const char *trace_path);

/* These read all of the file, and check that it is this trace's. Errors name it. */
gboolean rp_trace_bundle_check_replay (const RpTrace *trace, GError **error);
gboolean rp_trace_bundle_check_evidence (const RpTrace *trace, GError **error);

/* Every file arrives in the new folder before any leaves the old one. Names that are taken there
 * are an error. Returns the trace's new path. */
char *rp_trace_bundle_move (const char *trace_path, const char *folder, GError **error);
