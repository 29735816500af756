util_sources = files(
  'rp-batch.c',
  'rp-date.c',
  'rp-digest.c',
  'rp-draft.c',
  'rp-file-name.c',
  'rp-file.c',
  'rp-json.c',
  'rp-libzip.c',
  'rp-lock.c',
  'rp-number.c',
  'rp-replace.c',
  'rp-retranslate.c',
  'rp-text.c',
  'rp-zip.c',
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

# The name by which a program that linked libzip would ask for it.
libzip_name = 'libzip.dll'
if not is_windows
  libzip_name = run_command(
    'objdump', '-p', libzip_dep.get_variable('libdir') / 'libzip.so',
    check: true,
  ).stdout().split('SONAME')[1].split()[0]
endif
configure_file(output: 'rp-libzip-name.h', configuration: {'RP_LIBZIP_NAME': f'"@libzip_name@"'})
