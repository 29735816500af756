#include "util/rp-libzip-private.h"

#include <gio/gio.h>
#include <gmodule.h>

#include "util/rp-error.h"
#include "util/rp-libzip-name.h"

static RpLibzip functions;

/* Returns why it failed, or NULL. */
static gpointer
load (gpointer unused)
{
  GModule *module = g_module_open (RP_LIBZIP_NAME, G_MODULE_BIND_LAZY | G_MODULE_BIND_LOCAL);

#define AND_FIND(name) &&g_module_symbol (module, "zip_" #name, (gpointer *) &functions.zip_##name)
  return module != NULL RP_LIBZIP_FUNCTIONS (AND_FIND) ? NULL : g_strdup (g_module_error ());
}

const RpLibzip *
rp_libzip_get (GError **error)
{
  static GOnce once = G_ONCE_INIT;
  const char *failure = g_once (&once, load, NULL);

  return failure == NULL
           ? &functions
           : rp_fail_null (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED, "%s", failure);
}
