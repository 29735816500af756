#include "model/edit/rp-replay-save.h"

#include <glib/gi18n.h>

#include "model/edit/rp-edit-private.h"
#include "model/formats/rp-replay-file.h"
#include "model/formats/rp-share-file.h"
#include "model/replay/rp-audio.h"
#include "model/replay/rp-payload.h"
#include "util/rp-replace.h"

static gboolean
check_read_back (GBytes *read_back, GBytes *written, GError **error)
{
  return g_bytes_equal (read_back, written)
         || rp_edit_refuse (error, _ ("The file does not read back as it was written"));
}

/* Packs a payload, and makes sure that it unpacks again. */
static GBytes *
wrap (GBytes *payload, GError **error)
{
  g_autoptr (GBytes) wrapped = rp_wrapper_wrap (payload, RP_WRAPPER_BROTLI, error);
  g_autoptr (GBytes) unwrapped =
    wrapped != NULL ? rp_wrapper_unwrap (wrapped, &(RpWrapper){ 0 }, error) : NULL;

  return unwrapped != NULL && check_read_back (unwrapped, payload, error)
           ? g_steal_pointer (&wrapped)
           : NULL;
}

static gboolean
write_draft (RpDraft *draft, const char *path, GBytes *wrapped, GError **error)
{
  gboolean is_plain = rp_replay_is_named_plain (path);
  g_autoptr (GBytes) file = is_plain
                              ? g_bytes_ref (wrapped)
                              : rp_container_seal (wrapped, RP_PACKAGING_SPRP.container, error);
  g_autoptr (GBytes) stored = NULL;
  g_autoptr (GBytes) read_back = NULL;

  if (file == NULL || !rp_file_make_parent (path, error) || !rp_draft_open (draft, path, error)
      || !rp_draft_write (draft, file, error)
      || (stored = rp_file_read (draft->path, RP_REPLAY_MAX_SIZE, error)) == NULL)
    return FALSE;

  read_back =
    is_plain ? g_bytes_ref (stored) : rp_container_open (stored, &(RpContainer){ 0 }, error);
  return read_back != NULL && check_read_back (read_back, wrapped, error);
}

/* Its name is in the payload, so no other will do. */
static gboolean
carry_sidecar (const RpRun *run, const char *from, const char *to, GError **error)
{
  const RpMetadata *meta = &run->meta;
  g_autofree char *source =
    run->sections[RP_SECTION_AUDIO].present
      ? NULL
      : rp_audio_find_sidecar (from, meta->audio_file_name, meta->audio_hash);
  g_autofree char *folder = g_path_get_dirname (to);
  g_autofree char *path = g_build_filename (folder, meta->audio_file_name, NULL);
  g_autoptr (GBytes) wav = source != NULL ? rp_file_read (source, G_MAXINT, error) : NULL;
  g_autoptr (GError) failure = NULL;
  g_autofree char *present = NULL;

  if (wav == NULL)
    return source == NULL;
  if (rp_file_publish (path, wav, FALSE, &failure))
    return TRUE;

  present = rp_audio_find_sidecar (to, meta->audio_file_name, meta->audio_hash);
  return present != NULL
         || rp_edit_refuse (error, _ ("Its keyboard audio cannot be put beside it as “%s”: %s"),
                            meta->audio_file_name, failure->message);
}

static gboolean
draft_run (const RpRun *run, RpDraft *draft, const char *path, GError **error)
{
  g_autoptr (GBytes) payload = rp_payload_encode (run);
  g_autoptr (GBytes) wrapped = wrap (payload, error);
  g_autoptr (RpRun) read_back = wrapped != NULL ? rp_payload_decode (payload, error) : NULL;

  return read_back != NULL && write_draft (draft, path, wrapped, error);
}

static gboolean
save_run (const RpRun *run, const char *from, const char *to, gboolean overwrite, GError **error)
{
  g_auto (RpDraft) draft = { 0 };

  return rp_file_check_free (to, overwrite, error) && draft_run (run, &draft, to, error)
         && carry_sidecar (run, from, to, error) && rp_draft_rename (&draft, to, overwrite, error);
}

gboolean
rp_revision_save (const RpRevision *self, const char *path, gboolean overwrite, GError **error)
{
  if (!rp_replay_has_native_extension (path))
    return rp_edit_refuse (error, _ ("A replay’s name should end in .sprp or .psprp"));
  if (rp_file_is_same (path, self->source_path))
    return rp_edit_refuse (
      error,
      _ (
        "That is the original. Replacing it is a choice of its own, which sends it to the trash."));

  return save_run (self->analysis->run, self->source_path, path, overwrite, error);
}

char *
rp_revision_suggest_path (const RpRevision *self, const char *folder)
{
  const char *stored = self->analysis->run->meta.file_name;
  g_autofree char *name =
    rp_file_name_from_text (*stored != '\0' ? stored : self->analysis->run->meta.song_name);
  g_autofree char *stem = g_strdup_printf (C_ ("file name", "%s (edited)"), name);

  return rp_file_dup_free_path (folder, g_strchug (stem),
                                rp_replay_is_named_plain (self->source_path) ? "psprp" : "sprp",
                                NULL);
}

/* The bytes of the file, if they are still those of `run`. */
static GBytes *
read_again (const char *path, const RpRun *run, GError **error)
{
  g_autoptr (GBytes) file = rp_file_read (path, RP_REPLAY_MAX_SIZE, NULL);
  g_autoptr (RpRun) present = file != NULL ? rp_replay_decode (file, NULL, NULL) : NULL;
  g_autoptr (GBytes) payload = present != NULL ? rp_payload_encode (present) : NULL;
  g_autoptr (GBytes) expected = rp_payload_encode (run);

  if (payload != NULL && g_bytes_equal (payload, expected))
    return g_steal_pointer (&file);

  rp_file_refuse_changed (path, error);
  return NULL;
}

/* The names of a link and of the file behind it stay, or the link would lead nowhere. */
static char *
rename_if_name_tells_time (const RpRevision *self)
{
  g_autofree char *folder = g_path_get_dirname (self->source_path);
  g_autofree char *name = g_path_get_basename (self->source_path);
  g_autofree char *path = NULL;

  if (strspn (name, "0123456789") != 14 || rp_run_get_date (self->analysis->run) != RP_TIME_UNKNOWN
      || g_file_test (self->source_path, G_FILE_TEST_IS_SYMLINK))
    return g_strdup (self->source_path);

  path = rp_revision_suggest_path (self, folder);
  return rp_file_rename (self->source_path, path, FALSE, NULL) ? g_steal_pointer (&path)
                                                               : g_strdup (self->source_path);
}

char *
rp_revision_replace_source (const RpRevision *self, const RpRun *original, GError **error)
{
  g_autofree char *path = rp_file_resolve (self->source_path);
  g_autoptr (GBytes) file = NULL;
  g_auto (RpDraft) draft = { 0 };

  if (!rp_replay_has_native_extension (path))
    g_set_error_literal (error, RP_EDIT_ERROR, RP_EDIT_ERROR_REFUSED,
                         rp_zip_has_extension (path)
                           ? _ ("A shared run cannot be replaced. Save a copy instead.")
                           : _ ("Another mod’s replay cannot be replaced. Save a copy instead."));
  else if ((file = read_again (path, original, error)) != NULL
           && draft_run (self->analysis->run, &draft, path, error)
           && rp_file_replace (path, file, &draft, error))
    return rename_if_name_tells_time (self);

  return NULL;
}

gboolean
rp_revision_needs_chart_link (const RpRevision *self, const RpRun *original)
{
  return self->analysis->fitted != NULL && self->chart_path != NULL
         && !g_str_equal (original->meta.level_path, self->analysis->run->meta.level_path);
}

gboolean
rp_revision_export_audio (const RpRevision *self, const char *path, gboolean overwrite,
                          GError **error)
{
  gint32 sample_rate;
  g_autoptr (GBytes) samples =
    rp_run_read_keyboard_audio (self->analysis->run, self->source_path, &sample_rate, error);
  g_autoptr (GBytes) wav = samples != NULL ? rp_audio_to_wav (samples, sample_rate) : NULL;

  if (wav != NULL && !rp_file_has_extension (path, ".wav"))
    return rp_edit_refuse (error, _ ("The audio’s name should end in .wav"));

  return wav != NULL && rp_file_export (path, wav, overwrite, error);
}

/* Brotli is not run again on what it has packed. A raw payload that it cannot shrink stays raw. */
static void
repack (const RpRun *run, GBytes *payload, GBytes *stored, RpPackaging packaging, RpBatchItem *item,
        const RpBatchOrder *order, GError **error)
{
  g_autoptr (GBytes) wrapped =
    packaging.wrapper == RP_WRAPPER_BROTLI ? g_bytes_ref (stored) : wrap (payload, error);
  gboolean is_plain = rp_replay_is_named_plain (item->output);
  g_auto (RpDraft) draft = { 0 };

  if (wrapped == NULL)
    return;

  if (g_bytes_equal (wrapped, stored)
      && packaging.container.version == (is_plain ? RP_CONTAINER_NONE : RP_CONTAINER_V3)
      && rp_file_has_extension (item->input, is_plain ? ".psprp" : ".sprp"))
    rp_batch_item_skip (item);
  else if (rp_file_check_free (item->output, order->overwrite, error)
           && write_draft (&draft, item->output, wrapped, error)
           && carry_sidecar (run, item->input, item->output, error))
    {
      draft.is_in_batch = TRUE;
      rp_draft_rename (&draft, item->output, order->overwrite, error);
    }
}

gboolean
rp_run_save_converted (RpRun *run, const char *from, const char *to, gboolean overwrite,
                       GError **error)
{
  if (!rp_run_check_convertible (run, error))
    return FALSE;

  rp_run_mark_converted (run, run->import.origin);
  return save_run (run, from, to, overwrite, error);
}

static void
convert_or_repack (const RpBatchKind *kind, RpBatchItem *item, const RpBatchOrder *order,
                   GError **error)
{
  g_autoptr (GBytes) file = rp_replay_read (item->input, error);
  g_autoptr (GBytes) stored = NULL, payload = NULL;
  g_autoptr (RpRun) run = NULL;
  RpPackaging packaging = RP_PACKAGING_PSPRP;
  gboolean is_sealed;
  GError **native_error;

  if (file == NULL)
    return;

  /* Native is tried first, so that it is decoded once. Only an unsealed file can be an import. */
  is_sealed = rp_container_detect (file);
  native_error = is_sealed ? error : NULL;
  stored = is_sealed ? rp_container_open (file, &packaging.container, error) : g_bytes_ref (file);
  payload = stored != NULL ? rp_wrapper_unwrap (stored, &packaging.wrapper, native_error) : NULL;
  run = payload != NULL ? rp_payload_decode (payload, native_error) : NULL;
  if (run == NULL && (is_sealed || (run = rp_replay_decode (file, NULL, error)) == NULL))
    return;

  if (rp_share_detect (file))
    save_run (run, item->input, item->output, order->overwrite, error);
  else if (is_sealed || run->import.origin == RP_ORIGIN_NATIVE)
    repack (run, payload, stored, packaging, item, order, error);
  else
    rp_run_save_converted (run, item->input, item->output, order->overwrite, error);
}

static void
prepare_keys (RpBatchItem *const *items, guint n_items)
{
  g_autoptr (GPtrArray) headers = g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref);

  for (guint i = 0; i < n_items; i++)
    {
      g_auto (RpHandle) file = rp_handle_open (items[i]->input, RP_OPEN_READ, NULL);
      guint8 header[RP_CONTAINER_HEADER_SIZE];

      if (file >= 0 && rp_handle_read (file, 0, header, sizeof header, NULL) == sizeof header)
        g_ptr_array_add (headers, g_bytes_new (header, sizeof header));
    }

  rp_container_prepare ((GBytes **) headers->pdata, headers->len);
}

const RpBatchKind *
rp_replay_batch_kind_find (const char *extension)
{
  /* Spare threads work while others wait for the disk. */
  static const RpBatchKind kinds[] = {
    { "sprp", rp_path_names_run, NULL, convert_or_repack, 4, RP_CONTAINER_GROUP, prepare_keys },
    { "psprp", rp_path_names_run, NULL, convert_or_repack, 4, RP_CONTAINER_GROUP, prepare_keys },
  };

  for (guint i = 0; i < G_N_ELEMENTS (kinds); i++)
    if (g_ascii_strcasecmp (extension, kinds[i].extension) == 0)
      return &kinds[i];

  return NULL;
}
