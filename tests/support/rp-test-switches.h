#pragma once

/* What each switch must remove, written apart from the product's own table. */
static const char *const removed_types[][2] = {
  { "filters", "Flash|SetFilter|HallOfMirrors|ShakeScreen|Bloom|ScreenTile|ScreenScroll" },
  { "advanced-filters", "SetFilterAdvanced" },
  { "particles", "AddParticle|SetParticle|EmitParticle" },
  { "decorations",
    "AddDecoration|AddText|AddObject|MoveDecorations|SetText|SetDefaultText|SetObject" },
  { "backgrounds", "CustomBackground" },
  { "camera", "MoveCamera" },
  { "planet-orbit", "SetPlanetRotation" },
  { "planet-scale", "ScalePlanets" },
  { "planet-radius", "ScaleRadius" },
  { "track-animation", "AnimateTrack" },
  { "track-position", "PositionTrack" },
  { "track-moves", "MoveTrack" },
  { "track-colour", "ColorTrack|RecolorTrack" },
  { "hit-sounds", "SetHitsound|PlaySound" },
  { "hold-sounds", "SetHoldSound" },
  { "checkpoints", "Checkpoint" },
  { "input-events", "SetInputEvent" },
  { "frame-rate", "SetFrameRate" },
  { "repeats", "RepeatEvents" },
  { "hidden-icons", "Hide" },
};

/* With the visual effects gone, those whose "n" is a letter stay. */
#define HITBOX_ACTIONS                                                                              \
  "{'n': 'a', 'floor': 1, 'eventType': 'MoveDecorations', 'tag': 'x spike', 'eventTag': 'swing'}, " \
  "{'n': 'b', 'floor': 1, 'eventType': 'RepeatEvents', 'tag': 'swing'}, "                           \
  "{'n': '1', 'floor': 1, 'eventType': 'RepeatEvents', 'tag': 'drift'}, "                           \
  "{'n': '2', 'floor': 1, 'eventType': 'MoveDecorations', 'tag': 'spikes', 'eventTag': 'drift'}, "  \
  "{'n': 'c', 'floor': 1, 'eventType': 'MoveDecorations', 'tag': ''}, "                             \
  "{'n': 'd', 'floor': 1, 'eventType': 'SetText', 'tag': 'score', 'eventTag': 'touch'}, "           \
  "{'n': '3', 'floor': 1, 'eventType': 'Flash', 'eventTag': 'touch'}, "                             \
  "{'n': 'e', 'floor': 1, 'eventType': 'MoveDecorations', 'tag': 'ball'}, "                         \
  "{'n': 'f', 'floor': 1, 'eventType': 'MoveCamera'}, "                                             \
  "{'n': '4', 'floor': 1, 'eventType': 'MoveTrack'}, "                                              \
  "{'n': 'g', 'floor': 1, 'eventType': 'KillPlayer', 'eventTag': 'touch'}"

#define HITBOX_DECORATIONS                                                                                                           \
  "{'n': 'H', 'eventType': 'AddDecoration', 'tag': 'spike', 'hitbox': 'Kill'}, "                                                     \
  "{'n': 'I', 'eventType': 'AddDecoration', 'failHitbox': true, 'relativeTo': 'CameraAspect'}, "                                     \
  "{'n': 'J', 'eventType': 'AddDecoration', 'tag': 'old', 'failHitbox': 'Enabled'}, "                                                \
  "{'n': 'K', 'eventType': 'AddDecoration', 'tag': 'goal', 'hitbox': 'Event', 'hitboxEventTag': 'touch', 'hitboxDecoTag': 'ball'}, " \
  "{'n': 'L', 'eventType': 'AddDecoration', 'tag': 'ball', 'hitbox': 'None'}, "                                                      \
  "{'n': 'M', 'eventType': 'AddText', 'tag': 'score'}, "                                                                             \
  "{'n': '5', 'eventType': 'AddDecoration', 'tag': 'spikes', 'hitbox': 'None', 'hitboxEventTag': 'drift'}, "                         \
  "{'n': '6', 'eventType': 'AddDecoration', 'failHitbox': false}"
