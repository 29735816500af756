#include "trace/rp-trace-game.h"

#include <glib/gi18n.h>

const RpTraceGame *
rp_trace_game_find (gint64 version, gboolean of_capture, GError **error)
{
  g_autoptr (GString) known = g_string_new (NULL);

  for (const RpTraceGame *const *game = rp_trace_games; *game != NULL; game++)
    {
      int own = of_capture ? (*game)->capture_version : (*game)->schema_version;

      if (own == version)
        return *game;

      /* Translators: a project and the version of its file format, as one item of a list. */
      g_string_append_printf (known, known->len == 0 ? _ ("%s’s %d") : _ (" and %s’s %d"),
                              (*game)->format_owner, own);
    }

  return rp_fail_null (error, RP_TRACE_ERROR, RP_TRACE_ERROR_DAMAGED,
                       of_capture ? _ ("This is capture format %lld; only %s are read")
                                  : _ ("This trace has schema %lld; only %s are read"),
                       (long long) version, known->str);
}

const RpType *
rp_trace_game_get_type (const RpTraceGame *self, const char *name)
{
  g_autofree char *whole = g_strconcat (self->prefix, "_", name, NULL);

  return rp_type_find (whole);
}

gboolean
rp_trace_game_conform (const RpTraceGame *self, const char *name, RpValue *value, GError **error)
{
  return rp_type_conform (rp_trace_game_get_type (self, name), value, FALSE, NULL, error);
}

gboolean
rp_trace_require (const char *condition, GError **error)
{
  return condition == NULL || rp_trace_fail (error, _ ("this does not hold: %s"), condition);
}

gboolean
rp_trace_check_version (const RpValue *holder, const char *key, int version, GError **error)
{
  const RpValue *found = rp_value_find (holder, key);

  return found->type != MSGPACK_OBJECT_POSITIVE_INTEGER || found->via.i64 == version
         || rp_trace_fail (error, _ ("Its %s is %lld, and only %d is read"), key,
                           (long long) found->via.i64, version);
}

gboolean
rp_trace_game_verify (const RpTraceGame *self)
{
  g_autofree char *captured =
    rp_type_dup_keys (rp_trace_game_get_type (self, "tick_row"), "channels");
  g_autofree char *stored = rp_type_dup_keys (rp_trace_game_get_type (self, "record"), "channels");
  g_auto (GStrv) names = g_strsplit (stored, " ", -1);
  gboolean agree = g_str_equal (captured, stored) && g_strv_length (names) == self->n_channels;

  for (guint i = 0; i < self->n_channels; i++)
    agree &= g_strv_contains ((const char *const *) names, self->channels[i].name);

  return agree;
}
