app_sources = files(
  'edit/rp-edits.c',
  'edit/rp-practice-saving.c',
  'edit/rp-stripping.c',
  'library/rp-demo.c',
  'library/rp-file-follower.c',
  'library/rp-index.c',
  'library/rp-library-requests.c',
  'library/rp-library-service.c',
  'library/rp-loaded-trace.c',
  'library/rp-run-follower.c',
  'library/rp-tick-view.c',
  'library/rp-zip-survey.c',
  'settings/rp-language.c',
  'settings/rp-presets.c',
  'settings/rp-settings-import.c',
  'settings/rp-settings.c',
  'settings/rp-shipped-folder.c',
  'share/rp-share.c',
  'work/rp-work-progress.c',
  'work/rp-work.c',
)

# The settings live in a file of ours, so their schema is kept apart from the desktop's.
app_sources += custom_target(
  input: '../../data' / app_id + '.gschema.xml',
  output: 'gschemas.compiled',
  command: [
    find_program('glib-compile-schemas'), '--strict', '--targetdir=@OUTDIR@',
    meson.project_source_root() / 'data',
  ],
  install: true,
  install_dir: get_option('datadir') / meson.project_name(),
)

# These need FFmpeg.
app_media_sources = files(
  'game/rp-game-session.c',
  'game/rp-game-setup.c',
  'video/rp-clip.c',
  'video/rp-conversion.c',
  'video/rp-footage-order.c',
  'video/rp-footage-view.c',
  'video/rp-frame.c',
  'video/rp-job-kinds.c',
  'video/rp-job.c',
  'video/rp-layout-sample.c',
  'video/rp-layouts.c',
  'video/rp-purposes.c',
  'video/rp-queue.c',
  'video/rp-render-order.c',
  'video/rp-video-choices.c',
  'video/rp-viewer.c',
  'video/rp-watch.c',
)
