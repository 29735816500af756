util_sources = files(
  'rp-batch.c',
  'rp-digest.c',
  'rp-file.c',
  'rp-json.c',
  'rp-language.c',
  'rp-settings-file.c',
  'rp-text.c',
)
