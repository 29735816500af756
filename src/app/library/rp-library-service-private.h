#pragma once

#include "app/library/rp-library-service.h"

/* One call to the library, waiting for its turn on the service's thread. */
typedef struct _RpLibraryCall RpLibraryCall;

struct _RpLibraryCall
{
  /* Returns the result, which may be NULL, or sets `error`. */
  gpointer (*func) (RpLibrary *library, const RpLibraryCall *call, GError **error);
  GDestroyNotify free_result;
  gboolean then_scan;

  RpRuns runs;
  const char *const *strings; /* the ids of `runs`, if there are any */
  const char *texts[3];
  gint64 numbers[3];
};

/* Copies the arguments. The result comes from rp_library_service_call_finish(). Without a callback,
 * the call ends in the signal "changed" or "failed". */
void rp_library_service_call (RpLibraryService *self, RpLibraryCall call, GCancellable *cancellable,
                              GAsyncReadyCallback callback, gpointer user_data);
gpointer rp_library_service_call_finish (GAsyncResult *result, GError **error);
