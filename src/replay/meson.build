replay_sources = files(
  'rp-audio.c',
  'rp-container.c',
  'rp-edit-mark.c',
  'rp-keys.c',
  'rp-layout.c',
  'rp-payload-decode.c',
  'rp-payload-encode.c',
  'rp-replay-error.c',
  'rp-replay-file.c',
  'rp-run.c',
  'rp-wrapper.c',
)
