util_sources = files(
  'rp-batch.c',
  'rp-digest.c',
  'rp-draft.c',
  'rp-file-name.c',
  'rp-file.c',
  'rp-json.c',
  'rp-lock.c',
  'rp-replace.c',
  'rp-retranslate.c',
  'rp-text.c',
)

util_sources += custom_target(
  output: 'rp-plain-letters.inc',
  command: executable(
    'generate-plain-letters', 'generate-plain-letters.c',
    dependencies: [dependency('icu-i18n', native: true), dependency('icu-uc', native: true)],
    native: true,
  ),
  capture: true,
)
