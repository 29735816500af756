#include "model/edit/rp-edit-private.h"

/* clang-format off */
G_DEFINE_QUARK (rp-edit-error-quark, rp_edit_error)
/* clang-format on */

gboolean
rp_edit_refuse (GError **error, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_propagate_error (error,
                     g_error_new_valist (RP_EDIT_ERROR, RP_EDIT_ERROR_REFUSED, format, arguments));
  va_end (arguments);
  return FALSE;
}
