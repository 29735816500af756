#pragma once

#include "chart/rp-strip-switches.h"

/* The settings that switches put back, as JSON. This header depends on nothing. The zoom is chosen.
 * X (switch, key, value, whether a chart that lacks the key needs it) */
#define RP_STRIP_SETTINGS(X)                                                                       \
  X (BACKGROUNDS, "backgroundColor", "\"000000\"", 0)                                              \
  X (BACKGROUNDS, "bgImage", "\"\"", 0)                                                            \
  X (BACKGROUNDS, "bgImageColor", "\"ffffff\"", 0)                                                 \
  X (BACKGROUNDS, "bgDisplayMode", "\"FitToScreen\"", 0)                                           \
  X (BACKGROUNDS, "parallax", "[100, 100]", 0)                                                     \
  X (BACKGROUNDS, "scalingRatio", "100", 0)                                                        \
  X (BACKGROUNDS, "unscaledSize", "100", 0)                                                        \
  X (BACKGROUNDS, "showDefaultBGIfNoImage", "true", 0)                                             \
  X (BACKGROUNDS, "showDefaultBGTile", "true", 0)                                                  \
  X (BACKGROUNDS, "defaultBGTileColor", "\"101121\"", 0)                                           \
  X (BACKGROUNDS, "defaultBGShapeType", "\"Default\"", 0)                                          \
  X (BACKGROUNDS, "defaultBGShapeColor", "\"ffffff\"", 0)                                          \
  X (BACKGROUNDS, "lockRot", "false", 0)                                                           \
  X (BACKGROUNDS, "loopBG", "false", 0)                                                            \
  X (BACKGROUNDS, "bgVideo", "\"\"", 0)                                                            \
  X (RESET_CAMERA, "relativeTo", "\"Player\"", 0)                                                  \
  X (RESET_CAMERA, "position", "[0, 0]", 0)                                                        \
  X (RESET_CAMERA, "rotation", "0", 0)                                                             \
  X (RESET_CAMERA, "zoom", "", 1)                                                                  \
  X (RESET_ANIMATION, "trackAnimation", "\"Fade\"", 1)                                             \
  X (RESET_ANIMATION, "trackDisappearAnimation", "\"Fade\"", 1)                                    \
  X (RESET_ANIMATION, "beatsAhead", "8", 1)                                                        \
  X (RESET_ANIMATION, "beatsBehind", "0", 1)                                                       \
  X (RESET_COLOUR, "trackStyle", "\"Standard\"", 0)                                                \
  X (RESET_COLOUR, "trackColorType", "\"Single\"", 0)                                              \
  X (RESET_COLOUR, "trackColor", "\"debb7bff\"", 0)
