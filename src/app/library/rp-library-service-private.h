#pragma once

#include "app/library/rp-library-service.h"

G_BEGIN_DECLS

/* Work for the store's thread, with copies of its arguments. */
typedef struct _RpRequest RpRequest;

struct _RpRequest
{
  /* A question returns its answer; a change returns whether it was made. */
  gpointer (*ask) (RpLibrary *library, const RpRequest *request, GError **error);
  gboolean (*change) (RpLibrary *library, const RpRequest *request, GError **error);
  GDestroyNotify free_answer;
  gboolean then_scan;

  GArray *keys; /* turned into `run_ids` before the work starts */
  GStrv run_ids;
  GStrv paths;
  RpAnalysis *analysis;
  char *name;
  char *text;
  gint64 level[3]; /* its key, a group and a stamp */
  guint number;
  gboolean flag;
};

/* Both take what the request points to. */
void rp_library_service_submit_question (RpLibraryService *self, RpRequest request,
                                         GCancellable *cancellable, GAsyncReadyCallback callback,
                                         gpointer user_data);
void rp_library_service_submit_change (RpLibraryService *self, RpRequest request);

G_END_DECLS
