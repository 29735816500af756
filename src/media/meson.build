media_sources = files(
  'rp-av.c',
  'rp-encoder.c',
  'rp-film.c',
  'rp-gst.c',
  'rp-hit-sounds.c',
  'rp-mixer.c',
  'rp-mp3-losses.c',
  'rp-muxer.c',
  'rp-pcm.c',
  'rp-pixels.c',
  'rp-render-options.c',
  'rp-render.c',
  'rp-soundtrack.c',
  'rp-speaker.c',
  'rp-video-format.c',
  'rp-video-writer.c',
)

subdir('convert')
