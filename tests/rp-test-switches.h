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
