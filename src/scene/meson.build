scene_sources = files(
  'rp-camera.c',
  'rp-entrance.c',
  'rp-paint-icons.c',
  'rp-paint-instruments.c',
  'rp-paint-planets.c',
  'rp-paint-text.c',
  'rp-paint-track.c',
  'rp-painter.c',
  'rp-planets.c',
  'rp-retime.c',
  'rp-scene.c',
  'rp-track.c',
)
