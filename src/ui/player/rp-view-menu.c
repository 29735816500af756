#include "ui/player/rp-view-menu.h"

#include <glib/gi18n.h>

#include "app/settings/rp-settings.h"

typedef struct
{
  guint flag;
  const char *action;
  const char *label;
} Switch;

static const Switch chart_switches[] = {
  { RP_SCENE_CAMERA, "video.show-camera", N_ ("_Camera") },
  { RP_SCENE_COLOURS, "video.show-colours", N_ ("Track C_olours") },
  { RP_SCENE_MOVES, "video.show-moves", N_ ("Track _Moves") },
  { RP_SCENE_BACKGROUND, "video.show-background", N_ ("_Background") },
  { RP_SCENE_DECORATIONS, "video.show-decorations", N_ ("_Decorations") },
  { RP_SCENE_FILTERS, "video.show-filters", N_ ("_Filters") },
  { RP_SCENE_FLASHES, "video.show-flashes", N_ ("F_lashes") },
  { RP_SCENE_SHAKES, "video.show-shakes", N_ ("_Shakes") },
  { 0 },
};

static const Switch overlay_switches[] = {
  { RP_SCENE_JUDGEMENTS, "video.show-judgements", N_ ("_Judgements") },
  { RP_SCENE_METER, "video.show-meter", N_ ("_Error Meter") },
  { RP_SCENE_KEYS, "video.show-keys", N_ ("_Keys") },
  { RP_SCENE_SCORE, "video.show-score", N_ ("_Accuracy") },
  { RP_SCENE_TITLE, "video.show-title", N_ ("_Title") },
  { RP_SCENE_CARDS, "video.show-cards", N_ ("Countdown and _Result") },
  { 0 },
};

static const Switch sound_switches[] = {
  { RP_SOUND_SONG, "video.hear-song", N_ ("_Song") },
  { RP_SOUND_HITS, "video.hear-hits", N_ ("_Hit Sounds") },
  { RP_SOUND_MICROPHONE, "video.hear-keyboard", N_ ("Key_board Audio") },
  { 0 },
};

typedef void (*Append) (GMenu *menu, const char *label, GMenuModel *part);

static void
append_switches (GMenu *menu, Append append, const char *label, const Switch *switches, guint flags)
{
  g_autoptr (GMenu) part = g_menu_new ();

  for (const Switch *item = switches; item->flag != 0; item++)
    if (flags & item->flag)
      g_menu_append (part, _ (item->label), item->action);

  append (menu, label, G_MENU_MODEL (part));
}

GMenuModel *
rp_view_menu_new_for_video (void)
{
  GMenu *menu = g_menu_new ();

  append_switches (menu, g_menu_append_section, _ ("From the Chart"), chart_switches, G_MAXUINT);
  append_switches (menu, g_menu_append_section, _ ("Over the Track"), overlay_switches, G_MAXUINT);
  return G_MENU_MODEL (menu);
}

/* All in one list would not fit a small screen. */
GMenuModel *
rp_view_menu_new_for_preview (RpSceneParts parts, RpSounds sounds)
{
  GMenu *menu = g_menu_new ();
  g_autoptr (GMenu) others = g_menu_new ();
  g_autoptr (GMenuItem) layout = g_menu_item_new (_ ("Overlay La_yout…"), "run.edit-layout");

  g_menu_item_set_attribute (layout, "hidden-when", "s", "action-missing");
  g_menu_append (menu, _ ("Calm _View"), "app." RP_CALM_VIEW);
  append_switches (menu, g_menu_append_section, _ ("From the Chart"), chart_switches, parts);
  append_switches (others, g_menu_append_submenu, _ ("Over the Track"), overlay_switches, parts);
  append_switches (others, g_menu_append_submenu, _ ("Sound"), sound_switches, sounds);
  g_menu_append_item (others, layout);
  g_menu_append_section (menu, NULL, G_MENU_MODEL (others));
  return G_MENU_MODEL (menu);
}

static gboolean
is_motion_reduced (void)
{
  gboolean animates;

#if GTK_CHECK_VERSION(4, 22, 0)
  int reduces;

  g_object_get (gtk_settings_get_default (), "gtk-interface-reduced-motion", &reduces, NULL);
  if (reduces)
    return TRUE;
#endif

  g_object_get (gtk_settings_get_default (), "gtk-enable-animations", &animates, NULL);
  return !animates;
}

static void
change_calm (GSimpleAction *action, GVariant *is_calm)
{
  g_autoptr (GSettings) settings = rp_settings_dup ();

  g_settings_set_value (settings, RP_CALM_VIEW, is_calm);
  g_simple_action_set_state (action, is_calm);
}

GAction *
rp_calm_view_action_new (void)
{
  g_autoptr (GSettings) settings = rp_settings_dup ();
  GSimpleAction *action = g_simple_action_new_stateful (
    RP_CALM_VIEW, NULL,
    g_variant_new_boolean (g_settings_get_boolean (settings, RP_CALM_VIEW)
                           || is_motion_reduced ()));

  g_signal_connect (action, "change-state", G_CALLBACK (change_calm), NULL);
  return G_ACTION (action);
}
