#include "util/rp-batch.h"

#include <glib/gi18n.h>

#include "util/rp-file.h"

#define MAX_NAME_SIZE 255

typedef struct
{
  const RpBatchKind *kind;
  GPtrArray *items;
  const char *destination; /* resolved */
  GHashTable *seen;        /* resolved paths of files and folders */
  GHashTable *taken;       /* names, without their letter case, as some drives ignore it */
} Plan;

typedef struct
{
  const RpBatchKind *kind;
  const RpBatchOrder *order;
  RpBatchItem **items; /* those that wait */
  guint n_items;
  guint group_size;
  GMutex lock;
  double n_done;
} Batch;

/* One item's share of the batch's progress. */
typedef struct
{
  Batch *batch;
  double fraction;
} Share;

G_DEFINE_ENUM_TYPE (RpBatchStatus, rp_batch_status,
                    G_DEFINE_ENUM_VALUE (RP_BATCH_WAITING, "waiting"),
                    G_DEFINE_ENUM_VALUE (RP_BATCH_CONVERTED, "converted"),
                    G_DEFINE_ENUM_VALUE (RP_BATCH_SKIPPED, "skipped"),
                    G_DEFINE_ENUM_VALUE (RP_BATCH_FAILED, "failed"))

static void
item_free (gpointer data)
{
  RpBatchItem *item = data;

  g_free (item->input);
  g_free (item->output);
  g_free (item->reason);
  g_strfreev (item->notes);
  g_free (item);
}

static gboolean
take_name (Plan *plan, const char *path)
{
  g_autofree char *valid = g_utf8_make_valid (path, -1);

  return g_hash_table_add (plan->taken, g_utf8_casefold (valid, -1));
}

/* Its output is the bare folder until all inputs are known. */
static RpBatchItem *
add_item (Plan *plan, const char *path, const char *folder)
{
  RpBatchItem *item = g_new0 (RpBatchItem, 1);

  item->input = g_strdup (path);
  item->output = rp_file_resolve (folder);
  g_ptr_array_add (plan->items, item);
  return item;
}

static void
set_outcome (RpBatchItem *item, RpBatchStatus status, const char *reason)
{
  item->status = status;
  item->reason = g_strdup (reason);
}

static void add_folder (Plan *plan, const char *path, const char *folder);

static void
add_path (Plan *plan, const char *path, const char *folder, gboolean is_found)
{
  g_autofree char *resolved = rp_file_resolve (path);
  gboolean is_link = is_found && g_file_test (path, G_FILE_TEST_IS_SYMLINK);
  const RpBatchKind *kind = plan->kind;
  const char *reason;

  /* A link that comes before its file must not take that file off the list. */
  if (!g_hash_table_add (plan->seen, g_strdup (is_link ? path : resolved)))
    return;

  take_name (plan, resolved);
  if (g_file_test (path, G_FILE_TEST_IS_DIR))
    add_folder (plan, path, folder);
  else if (kind->get_reason_to_skip != NULL
           && (reason = kind->get_reason_to_skip (kind, path, is_found)) != NULL)
    set_outcome (add_item (plan, path, folder), RP_BATCH_SKIPPED, reason);
  else
    add_item (plan, path, folder);
}

/* Why something in a folder is not looked at, or NULL. */
static const char *
get_reason_to_pass (const Plan *plan, const char *path, const char *name)
{
  g_autofree char *target = rp_file_resolve (path);
  gboolean is_link = g_file_test (path, G_FILE_TEST_IS_SYMLINK);

  if (name[0] == '.')
    return _ ("It is hidden");
  if (g_str_equal (target, plan->destination))
    return _ ("It is the folder for the results");
  if (is_link && g_file_test (path, G_FILE_TEST_IS_DIR))
    return _ ("It is a link to a folder");
  if (is_link && g_hash_table_contains (plan->seen, target))
    return _ ("It is a link to another of these files");

  return NULL;
}

static void
add_folder (Plan *plan, const char *path, const char *folder)
{
  gboolean lists_all = plan->kind->get_reason_to_skip != NULL;
  g_autoptr (GError) error = NULL;
  g_auto (GStrv) children = rp_folder_list (path, NULL, &error);

  if (children == NULL)
    set_outcome (add_item (plan, path, folder), RP_BATCH_FAILED, error->message);

  for (guint i = 0; children != NULL && children[i] != NULL; i++)
    {
      const char *child = children[i];
      g_autofree char *name = g_path_get_basename (child);
      g_autofree char *subfolder = g_build_filename (folder, name, NULL);
      const char *reason = get_reason_to_pass (plan, child, name);

      if (reason != NULL && lists_all)
        set_outcome (add_item (plan, child, folder), RP_BATCH_SKIPPED, reason);
      else if (reason == NULL && g_file_test (child, G_FILE_TEST_IS_DIR))
        add_path (plan, child, subfolder, TRUE);
      else if (reason == NULL && (lists_all || plan->kind->is_input (child)))
        add_path (plan, child, folder, TRUE);
    }
}

/* Tries a.mp4, then a.mov.mp4, then a.mov.2.mp4 and so on. */
static void
name_output (Plan *plan, RpBatchItem *item)
{
  g_autofree char *name = g_path_get_basename (item->input);
  g_autofree char *folder = g_steal_pointer (&item->output);

  const char *extension =
    plan->kind->is_input (item->input) ? strrchr (name, '.') : name + strlen (name);

  for (guint n = 0; item->output == NULL || !take_name (plan, item->output); n++)
    {
      g_autofree char *ending =
        n < 2 ? g_strdup_printf ("%s.%s", n == 0 ? "" : extension, plan->kind->extension)
              : g_strdup_printf ("%s.%u.%s", extension, n, plan->kind->extension);
      gsize length = MIN ((gsize) (extension - name), MAX_NAME_SIZE - strlen (ending));

      while (length > 0 && (name[length] & 0xc0) == 0x80)
        length--;

      g_free (item->output);
      item->output =
        g_strdup_printf ("%s" G_DIR_SEPARATOR_S "%.*s%s", folder, (int) length, name, ending);
    }
}

const char *
rp_batch_describe_current (void)
{
  return _ ("It is already in this format");
}

void
rp_batch_item_skip (RpBatchItem *item)
{
  set_outcome (item, RP_BATCH_SKIPPED, rp_batch_describe_current ());
}

GPtrArray *
rp_batch_plan (const RpBatchKind *kind, const char *const *paths, const char *folder)
{
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) taken = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autofree char *destination = rp_file_resolve (folder);
  Plan plan = { kind, g_ptr_array_new_with_free_func (item_free), destination, seen, taken };

  for (; *paths != NULL; paths++)
    add_path (&plan, *paths, folder, FALSE);

  for (guint i = 0; i < plan.items->len; i++)
    {
      RpBatchItem *item = plan.items->pdata[i];

      if (item->status != RP_BATCH_SKIPPED)
        name_output (&plan, item);
    }

  return plan.items;
}

static void
report_progress (double fraction, gpointer data)
{
  Share *share = data;
  Batch *batch = share->batch;

  if (batch->order->progress == NULL || (fraction < share->fraction + 0.01 && fraction < 1))
    return;

  g_mutex_lock (&batch->lock);
  batch->n_done += fraction - share->fraction;
  share->fraction = fraction;
  batch->order->progress (batch->n_done / batch->n_items, batch->order->progress_data);
  g_mutex_unlock (&batch->lock);
}

static void
convert_item (Batch *batch, RpBatchItem *item)
{
  Share share = { .batch = batch };
  const RpBatchOrder order = { batch->order->overwrite, report_progress, &share,
                               batch->order->cancellable };
  g_autoptr (GError) error = NULL;

  item->status = RP_BATCH_CONVERTED;
  if (!g_cancellable_set_error_if_cancelled (order.cancellable, &error))
    batch->kind->convert (batch->kind, item, &order, &error);

  if (error != NULL)
    set_outcome (item, RP_BATCH_FAILED, error->message);

  report_progress (1, &share);
}

static void
convert_group (gpointer data, gpointer user_data)
{
  RpBatchItem **items = data;
  Batch *batch = user_data;
  guint n_items = MIN (batch->group_size, batch->items + batch->n_items - items);

  if (n_items > 1 && !g_cancellable_is_cancelled (batch->order->cancellable))
    batch->kind->prepare (items, n_items);

  for (guint i = 0; i < n_items; i++)
    convert_item (batch, items[i]);
}

/* Once for all its files, as each flush makes the disk commit. */
static void
flush_folders (const Batch *batch)
{
  g_autoptr (GHashTable) flushed = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < batch->n_items; i++)
    {
      char *folder = g_path_get_dirname (batch->items[i]->output);

      if (g_hash_table_add (flushed, folder))
        rp_folder_flush (folder);
    }
}

void
rp_batch_run (const RpBatchKind *kind, GPtrArray *items, const RpBatchOrder *order)
{
  g_autofree RpBatchItem **waiting = g_new (RpBatchItem *, items->len);
  Batch batch = { .kind = kind, .order = order, .items = waiting };
  guint n_threads = g_get_num_processors () * kind->threads_per_core;
  GThreadPool *pool = g_thread_pool_new (convert_group, &batch, (int) n_threads, FALSE, NULL);

  for (guint i = 0; i < items->len; i++)
    if (((RpBatchItem *) items->pdata[i])->status == RP_BATCH_WAITING)
      waiting[batch.n_items++] = items->pdata[i];

  /* A few files are sooner done on many threads than in one group. */
  batch.group_size = MAX (MIN (kind->group_size, batch.n_items / n_threads), 1);
  for (guint i = 0; i < batch.n_items; i += batch.group_size)
    g_thread_pool_push (pool, &waiting[i], NULL);

  g_thread_pool_free (pool, FALSE, TRUE);
  flush_folders (&batch);
  g_mutex_clear (&batch.lock);
}
