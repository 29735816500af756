edit_sources = files(
  'rp-edit-audio.c',
  'rp-edit-keys.c',
  'rp-edit-trim.c',
  'rp-edit.c',
  'rp-history.c',
  'rp-privacy.c',
  'rp-replay-save.c',
)
