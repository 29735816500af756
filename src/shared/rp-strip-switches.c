#include "shared/rp-strip-switches.h"

#include <stdio.h>
#include <string.h>

const RpStripReset rp_strip_resets[RP_N_STRIP_RESETS] = {
  { "backgroundColor", "\"000000\"", RP_STRIP_BACKGROUNDS, false },
  { "bgImage", "\"\"", RP_STRIP_BACKGROUNDS, false },
  { "bgImageColor", "\"ffffff\"", RP_STRIP_BACKGROUNDS, false },
  { "bgDisplayMode", "\"FitToScreen\"", RP_STRIP_BACKGROUNDS, false },
  { "parallax", "[100, 100]", RP_STRIP_BACKGROUNDS, false },
  { "scalingRatio", "100", RP_STRIP_BACKGROUNDS, false },
  { "unscaledSize", "100", RP_STRIP_BACKGROUNDS, false },
  { "showDefaultBGIfNoImage", "true", RP_STRIP_BACKGROUNDS, false },
  { "showDefaultBGTile", "true", RP_STRIP_BACKGROUNDS, false },
  { "defaultBGTileColor", "\"101121\"", RP_STRIP_BACKGROUNDS, false },
  { "defaultBGShapeType", "\"Default\"", RP_STRIP_BACKGROUNDS, false },
  { "defaultBGShapeColor", "\"ffffff\"", RP_STRIP_BACKGROUNDS, false },
  { "lockRot", "false", RP_STRIP_BACKGROUNDS, false },
  { "loopBG", "false", RP_STRIP_BACKGROUNDS, false },
  { "bgVideo", "\"\"", RP_STRIP_BACKGROUNDS, false },
  { "relativeTo", "\"Player\"", RP_STRIP_RESET_CAMERA, false },
  { "position", "[0, 0]", RP_STRIP_RESET_CAMERA, false },
  { "rotation", "0", RP_STRIP_RESET_CAMERA, false },
  { "zoom", "", RP_STRIP_RESET_CAMERA, true },
  { "trackAnimation", "\"Fade\"", RP_STRIP_RESET_ANIMATION, true },
  { "trackDisappearAnimation", "\"Fade\"", RP_STRIP_RESET_ANIMATION, true },
  { "beatsAhead", "8", RP_STRIP_RESET_ANIMATION, true },
  { "beatsBehind", "0", RP_STRIP_RESET_ANIMATION, true },
  { "trackStyle", "\"Standard\"", RP_STRIP_RESET_COLOUR, false },
  { "trackColorType", "\"Single\"", RP_STRIP_RESET_COLOUR, false },
  { "trackColor", "\"debb7bff\"", RP_STRIP_RESET_COLOUR, false },
};

RpStripSwitch
rp_strip_switch_for_event (const char *type)
{
  static const char *const events[] = {
#define X(id, name, types) types,
    RP_STRIP_SWITCHES (X)
#undef X
  };
  RpStripSwitch which = strchr (type, ' ') != NULL ? RP_N_STRIP_SWITCHES : 0;
  char word[64];

  snprintf (word, sizeof word, " %s ", type);
  while (which < RP_N_STRIP_SWITCHES && strstr (events[which], word) == NULL)
    which++;
  return which;
}

bool
rp_strip_removes (uint32_t switches, RpStripSwitch remover, bool is_action, RpStripTie tie)
{
  if (switches & RP_STRIP_BIT (ALL_DECORATIONS))
    return !is_action || remover == RP_STRIP_DECORATIONS || (switches & 1U << remover);

  return (switches & 1U << remover) && tie == RP_STRIP_TIE_NONE;
}
