#include "trace/rp-bundle-writer.h"

#include "trace/rp-bundle.h"
#include "trace/rp-trace-writer.h"
#include "trace/rp-zstd.h"
#include "util/rp-digest.h"

#define REPLAY_LEVEL 19
#define EVIDENCE_LEVEL 10

struct _RpTraceBundleWriter
{
  const RpTraceGame *game;
  const RpCapturedRun *run;
  char *path; /* of the trace */
  RpZone *zone;
  RpTraceBundleHeads heads;
  RpTraceWriter *trace;
  RpScratch steps;
  RpScratch evidence;
};

RpTraceBundleWriter *
rp_trace_bundle_writer_new (const RpTraceGame *game, const RpCapturedRun *run,
                            RpPublication *publication, const char *stem, GError **error)
{
  g_autofree char *name = g_strconcat (stem, RP_TRACE_EXTENSION, NULL);
  g_autoptr (RpTraceBundleWriter) self = g_new (RpTraceBundleWriter, 1);

  *self = (RpTraceBundleWriter){ .game = game,
                                 .run = run,
                                 .path = rp_publication_dup_path (publication, name),
                                 .zone = rp_zone_new () };
  self->heads = game->make_heads (self->zone, run);

  if (!rp_trace_game_conform (game, "replay_header", &self->heads.replay_header, error)
      || (game->check_replay_header != NULL
          && !rp_trace_require (game->check_replay_header (&self->heads.replay_header), error))
      || (self->trace = rp_trace_writer_new (game, self->path, error)) == NULL
      || !rp_scratch_open (&self->steps, self->path, error)
      || !rp_scratch_open (&self->evidence, self->path, error))
    return NULL;

  return g_steal_pointer (&self);
}

void
rp_trace_bundle_writer_free (RpTraceBundleWriter *self)
{
  g_clear_pointer (&self->trace, rp_trace_writer_free);
  rp_scratch_clear (&self->steps);
  rp_scratch_clear (&self->evidence);
  msgpack_zone_free (self->zone);
  g_free (self->path);
  g_free (self);
}

/* A row of evidence comes behind its length. */
static GString *
pack_row (RpValue row)
{
  GString *packed = g_string_set_size (g_string_new (NULL), sizeof (guint32));
  guint32 size;

  rp_value_pack (&row, packed);
  size = packed->len - sizeof size;
  memcpy (packed->str, &size, sizeof size);
  return packed;
}

static RpValue
make_row (RpZone *zone, const char *kind, RpValue members)
{
  return rp_value_join (zone, rp_value_new_map (zone, "kind", rp_value_new_text (kind), NULL),
                        members);
}

gboolean
rp_trace_bundle_writer_add (RpTraceBundleWriter *self, const RpValue *row, GError **error)
{
  g_autoptr (RpZone) zone = rp_zone_new ();
  g_autoptr (GString) evidence = pack_row (make_row (
    zone, "tick", rp_value_pick (zone, row, "run_id tick_index global_tick_index evidence")));
  g_autoptr (GString) packed_step = g_string_new (NULL);
  RpValue meta = rp_value_new_map (zone, "source", self->heads.source, NULL);
  RpValue record = rp_value_pick (zone, row, self->game->record_keys);
  RpValue step = self->game->make_step (zone, row);

  rp_value_pack (&step, packed_step);
  return rp_trace_writer_add (self->trace, &meta, &record, error)
         && rp_scratch_add (&self->steps, packed_step->str, packed_step->len, error)
         && rp_scratch_add (&self->evidence, evidence->str, evidence->len, error);
}

gboolean
rp_trace_bundle_writer_flush (RpTraceBundleWriter *self, GError **error)
{
  return rp_trace_writer_flush (self->trace, error);
}

/* Returns the file's digest, or nil. */
static RpValue
write_replay (RpTraceBundleWriter *self, GError **error)
{
  g_autofree char *path = rp_trace_bundle_dup_path (self->path, RP_REPLAY_SUFFIX);
  RpValue replay =
    rp_value_new_map (self->zone, "header", self->heads.replay_header, "ticks", RP_NIL, NULL);
  g_autoptr (GString) head = g_string_new (NULL);

  rp_value_pack_around (&replay, self->run->n_ticks, head);
  if (!rp_trace_ensure (head->len + self->steps.size <= RP_CRD_MAX_SIZE,
                        "the replay is at most 64 MiB", error)
      || !rp_zstd_write (path, REPLAY_LEVEL, head, &self->steps, error))
    return RP_NIL;

  return rp_value_take_text (self->zone, rp_digest_file (path, error));
}

static gboolean
write_evidence (RpTraceBundleWriter *self, RpValue bounds, RpValue digests, GError **error)
{
  const RpTraceGame *game = self->game;
  RpZone *zone = self->zone;
  RpValue count = rp_value_new_int (self->run->n_ticks);
  RpValue versions = rp_value_new_map (
    zone, "evidence_format_version", rp_value_new_int (game->evidence_version),
    "capture_format_version", rp_value_new_int (game->capture_version), "trace_format_version",
    rp_value_new_int (RP_TRACE_FORMAT_VERSION), "trace_schema_version",
    rp_value_new_int (game->schema_version), "tick_count", count, NULL);
  RpValue header = make_row (
    zone, "header",
    rp_value_join (zone, rp_value_join (zone, versions, digests), self->heads.evidence_header));
  RpValue footer = rp_value_new_map (zone, "tick_count", count, "first_tick", rp_value_new_int (0),
                                     "last_tick", rp_value_new_int (self->run->n_ticks - 1), NULL);
  g_autoptr (GString) end =
    pack_row (make_row (zone, "footer", rp_value_join (zone, footer, bounds)));
  g_autofree char *path = rp_trace_bundle_dup_path (self->path, RP_EVIDENCE_SUFFIX);
  g_autoptr (GString) head = NULL;

  if (!rp_trace_game_conform (game, "evidence_header", &header, error))
    return FALSE;

  head = pack_row (header);
  return rp_scratch_add (&self->evidence, end->str, end->len, error)
         && rp_zstd_write (path, EVIDENCE_LEVEL, head, &self->evidence, error);
}

gboolean
rp_trace_bundle_writer_finish (RpTraceBundleWriter *self, RpValue raw, GError **error)
{
  RpZone *zone = self->zone;
  gint64 first = rp_value_int (self->run->start, "global_tick_index");
  RpValue bounds =
    rp_value_new_map (zone, "global_tick_first", rp_value_new_int (first), "global_tick_last",
                      rp_value_new_int (first + (self->run->n_ticks - 1)), NULL);
  g_autofree char *report_path = rp_trace_bundle_dup_path (self->path, self->game->report_suffix);
  g_autoptr (json_object) report = self->game->make_report (self->run);
  RpValue replay_digest = write_replay (self, error), trace_digest;
  RpValue source =
    rp_value_extend (zone, rp_value_join (zone, raw, bounds), "replay_sha256", replay_digest, NULL);
  RpValue heads = rp_value_new_map (zone, "producer", self->heads.producer, "source",
                                    rp_value_join (zone, source, self->heads.source), "status",
                                    self->heads.status, NULL);

  if (rp_value_is_nil (&replay_digest, "")
      || !rp_trace_writer_finish (self->trace, heads, FALSE, error))
    return FALSE;

  trace_digest = rp_value_take_text (zone, rp_digest_file (self->path, error));
  return !rp_value_is_nil (&trace_digest, "")
         && write_evidence (self, bounds,
                            rp_value_new_map (zone, "raw_sha256", *rp_value_find (&raw, "sha256"),
                                              "trace_sha256", trace_digest, "replay_sha256",
                                              replay_digest, NULL),
                            error)
         && rp_json_save (report, report_path, error);
}
