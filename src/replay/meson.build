replay_sources = files(
  'rp-audio.c',
  'rp-container.c',
  'rp-creplay.c',
  'rp-edit-mark.c',
  'rp-import.c',
  'rp-keys.c',
  'rp-layout.c',
  'rp-payload-decode.c',
  'rp-payload-encode.c',
  'rp-replay-error.c',
  'rp-replay-file.c',
  'rp-run.c',
  'rp-wrapper.c',
  'rp-ych.c',
)

replay_sources += files('../hook/rp-key-codes.c')
