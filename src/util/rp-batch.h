#pragma once

#include <gio/gio.h>

/* Converting many files, of which each succeeds or fails alone. */

/* Called on the working thread with the part that is done, from 0 to 1. */
typedef void (*RpProgressFunc) (double fraction, gpointer user_data);

typedef enum
{
  RP_BATCH_WAITING,
  RP_BATCH_CONVERTED,
  RP_BATCH_SKIPPED,
  RP_BATCH_FAILED,
} RpBatchStatus;

/* Its nicks are the names in JSON. */
#define RP_TYPE_BATCH_STATUS (rp_batch_status_get_type ())
GType rp_batch_status_get_type (void);

typedef struct
{
  char *input;
  char *output; /* where it goes if it is converted */
  RpBatchStatus status;
  char *reason; /* for skipping or failing */
  GStrv notes;  /* on a conversion; may be NULL */
} RpBatchItem;

typedef struct
{
  gboolean overwrite;
  RpProgressFunc progress; /* may be NULL */
  gpointer progress_data;
  GCancellable *cancellable;
} RpBatchOrder;

/* A format to convert to. */
typedef struct _RpBatchKind RpBatchKind;

struct _RpBatchKind
{
  const char *extension;
  gboolean (*is_input) (const char *path); /* by its extension */
  /* Returns NULL for a file that is to be converted. A kind that has this accounts for every file
   * of a folder; another looks only at its inputs. `is_found` is FALSE if the user named the file.
   */
  const char *(*get_reason_to_skip) (const RpBatchKind *kind, const char *path, gboolean is_found);
  void (*convert) (const RpBatchKind *kind, RpBatchItem *item, const RpBatchOrder *order,
                   GError **error);
  guint threads_per_core;
  guint group_size;
  /* For a kind that saves work on several items together; may be NULL. It gets up to `group_size`
   * items, which the same thread converts next. */
  void (*prepare) (RpBatchItem *const *items, guint n_items);
};

/* Lists the files, and those at any depth of the folders, as RpBatchItems. Their outputs are in
 * `folder`, with subfolders as in the input, and have names that no other item or input has. */
GPtrArray *rp_batch_plan (const RpBatchKind *kind, const char *const *paths, const char *folder);

/* Converts the waiting items on all cores. Progress is that of the batch, from one thread at a
 * time.
 */
void rp_batch_run (const RpBatchKind *kind, GPtrArray *items, const RpBatchOrder *order);

const char *rp_batch_describe_current (void);
/* As already being in the format. */
void rp_batch_item_skip (RpBatchItem *item);
