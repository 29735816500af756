#include "app/settings/rp-presets.h"

#include <glib/gi18n.h>

#include "app/settings/rp-settings.h"
#include "util/rp-error.h"

static GVariant *
dup_presets (void)
{
  g_autoptr (GSettings) settings = rp_settings_dup ();

  return g_settings_get_value (settings, "presets");
}

gboolean
rp_presets_parse (RpStripOptions *options, const char *text, GError **error)
{
  g_autoptr (GVariant) presets = NULL;

  /* Damaged settings must not stand in the way of a text that does not need them. */
  if (rp_strip_options_parse (options, text, NULL))
    return TRUE;

  presets = dup_presets ();
  return rp_settings_check (error)
         && rp_strip_options_parse_with_presets (options, text, presets, error);
}

GStrv
rp_presets_dup_names (void)
{
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();
  g_autoptr (GVariant) presets = dup_presets ();
  GVariantIter iter;
  const char *name;

  rp_strip_add_built_in_preset_names (names);
  g_variant_iter_init (&iter, presets);
  while (g_variant_iter_next (&iter, "{&s&s}", &name, NULL))
    g_strv_builder_add (names, name);

  return g_strv_builder_end (names);
}

gboolean
rp_presets_save (const char *name, const RpStripOptions *options, GError **error)
{
  g_autofree char *trimmed = g_strstrip (g_utf8_make_valid (name, -1));
  g_autofree char *text = options != NULL ? rp_strip_options_to_string (options) : NULL;
  g_auto (GVariantBuilder) changed = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a{ss}"));
  g_autoptr (GSettings) settings = rp_settings_dup ();
  g_autoptr (GVariant) presets = dup_presets ();
  const char *other, *other_text;
  GVariantIter iter;

  if (strchr (trimmed, ',') != NULL
      || rp_strip_options_parse (&(RpStripOptions){ 0 }, trimmed, NULL))
    return rp_fail (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                    _ ("A preset needs a name of its own, without commas"));
  if (!rp_settings_check (error))
    return FALSE;

  g_variant_iter_init (&iter, presets);
  while (g_variant_iter_next (&iter, "{&s&s}", &other, &other_text))
    if (!g_str_equal (other, trimmed))
      g_variant_builder_add (&changed, "{ss}", other, other_text);
  if (text != NULL)
    g_variant_builder_add (&changed, "{ss}", trimmed, text);

  g_settings_set_value (settings, "presets", g_variant_builder_end (&changed));
  return rp_settings_save (settings, error);
}
