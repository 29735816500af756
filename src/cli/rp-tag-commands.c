#include "cli/rp-cli.h"

#include "app/library/rp-index.h"
#include "cli/rp-output.h"
#include "library/browse/rp-annotations.h"
#include "library/browse/rp-overview.h"
#include "library/browse/rp-run-row.h"
#include "trace/rp-trace.h"

static gboolean overwrite;

static const GOptionEntry export_entries[] = {
  RP_OVERWRITE_OPTION (&overwrite),
  G_OPTION_ENTRY_NULL,
};

static char *
dup_id (RpLibrary *library, const char *path, GError **error)
{
  g_autoptr (RpTrace) trace = NULL;
  g_autoptr (RpRun) run = NULL;
  char *id;

  if (rp_trace_has_extension (path))
    return (trace = rp_trace_open_leniently (path, error)) != NULL ? g_strdup (trace->id) : NULL;

  if ((id = rp_library_dup_file_run_id (library, path)) != NULL)
    return id;

  return (run = rp_index_read_run (path, error)) != NULL ? rp_run_dup_id (run) : NULL;
}

static RpExit
command_tag_set (const RpInvocation *invocation, GError **error)
{
  g_autoptr (RpLibrary) library = rp_library_open (RP_LIBRARY_PLAYER, error);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) run_ids = NULL;
  RpExit status = RP_EXIT_DONE;

  if (library == NULL)
    return RP_EXIT_FAILED;

  for (GStrv path = invocation->arguments + 1; *path != NULL; path++)
    {
      g_autoptr (GError) failure = NULL;
      g_autofree char *id = dup_id (library, *path, &failure);

      if (id != NULL)
        g_strv_builder_add (builder, id);
      else
        {
          rp_print_message ("%s", failure->message);
          status = RP_EXIT_FAILED;
        }
    }

  run_ids = g_strv_builder_end (builder);
  if (!rp_library_set_tagged (library, (const char *const *) run_ids, invocation->arguments[0],
                              g_str_equal (invocation->name, "tag add"), error))
    return RP_EXIT_FAILED;

  if (invocation->json)
    rp_print_json_count ("runs", g_strv_length (run_ids));

  return status;
}

static RpExit
command_tag_list (const RpInvocation *invocation, GError **error)
{
  g_autoptr (RpLibrary) library = rp_library_open (RP_LIBRARY_PLAYER, error);
  g_autoptr (GArray) tags = library != NULL ? rp_library_list_tags (library, error) : NULL;

  if (tags == NULL)
    return RP_EXIT_FAILED;

  for (guint i = 0; i < tags->len; i++)
    {
      const RpOverviewItem *tag = &g_array_index (tags, RpOverviewItem, i);

      if (invocation->json)
        {
          json_object *object = json_object_new_object ();

          rp_json_set_string (object, "tag", tag->name);
          rp_json_set_int (object, "runs", tag->count);
          rp_print_json_item (i, object);
        }
      else
        rp_print_line ("%6u  %s", tag->count, tag->name);
    }

  if (invocation->json)
    rp_print_json_end (tags->len);

  return RP_EXIT_DONE;
}

static RpExit
command_tag_transfer (const RpInvocation *invocation, GError **error)
{
  gboolean is_import = g_str_equal (invocation->name, "tag import");
  g_autoptr (RpLibrary) library = rp_library_open (RP_LIBRARY_PLAYER, error);
  const char *path = invocation->arguments[0];
  g_autofree char *sentence = NULL;
  guint n_runs;

  if (library == NULL
      || !(is_import ? rp_library_import_annotations (library, path, &n_runs, error)
                     : rp_library_export_annotations (library, path, overwrite, &n_runs, error)))
    return RP_EXIT_FAILED;

  sentence = rp_annotations_describe_transfer (n_runs);
  if (invocation->json)
    rp_print_json_count ("runs", n_runs);
  else
    rp_print_line ("%s", sentence);

  return RP_EXIT_DONE;
}

const RpCommand rp_tag_commands[] = {
  { "tag add", command_tag_set, NULL, NULL },
  { "tag remove", command_tag_set, NULL, NULL },
  { "tag list", command_tag_list, NULL, NULL },
  { "tag export", command_tag_transfer, export_entries, NULL },
  { "tag import", command_tag_transfer, NULL, NULL },
  { 0 },
};
