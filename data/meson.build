desktop_file = i18n.merge_file(
  input: app_id + '.desktop.in',
  output: app_id + '.desktop',
  type: 'desktop',
  po_dir: '../po',
  install: true,
  install_dir: get_option('datadir') / 'applications',
)

i18n.merge_file(
  input: app_id + '.metainfo.xml.in',
  output: app_id + '.metainfo.xml',
  po_dir: '../po',
  install: true,
  install_dir: get_option('datadir') / 'metainfo',
)

i18n.merge_file(
  input: app_id + '.xml.in',
  output: app_id + '.xml',
  po_dir: '../po',
  install: true,
  install_dir: get_option('datadir') / 'mime/packages',
)

install_data(
  'icons' / app_id + '.svg',
  install_dir: get_option('datadir') / 'icons/hicolor/scalable/apps',
)

install_man('reprise.1')
custom_target(
  output: 'reprise-cli.1',
  command: [find_program('make-manual.sh'), reprise_cli],
  capture: true,
  install: true,
  install_dir: get_option('mandir') / 'man1',
)

install_data(
  'reprise-cli.bash',
  rename: 'reprise-cli',
  install_dir: get_option('datadir') / 'bash-completion/completions',
)

# So that a double click finds Reprise. A package's own triggers do this instead.
gnome.post_install(update_mime_database: true, update_desktop_database: true)
