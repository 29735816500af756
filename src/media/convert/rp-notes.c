#include "media/convert/rp-notes-private.h"

#include <glib/gi18n.h>

void
rp_notes_add (RpNotes *self, const char *format, ...)
{
  g_autofree char *text = NULL;
  va_list arguments;

  va_start (arguments, format);
  text = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  if (!g_ptr_array_find_with_equal_func (self, text, g_str_equal, NULL))
    g_ptr_array_add (self, g_steal_pointer (&text));
}

void
rp_notes_add_place (RpNotes *self)
{
  rp_notes_add (self, _ ("Left out the location: the place where it was shot"));
}
