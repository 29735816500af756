util_sources = files(
  'rp-batch.c',
  'rp-digest.c',
  'rp-file.c',
  'rp-i18n.c',
  'rp-json.c',
  'rp-text.c',
)
