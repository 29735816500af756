cli_sources = files(
  'rp-capture-host.c',
  'rp-chart-commands.c',
  'rp-cli.c',
  'rp-edit-command.c',
  'rp-insight-commands.c',
  'rp-library-commands.c',
  'rp-output.c',
  'rp-practice-commands.c',
  'rp-run-commands.c',
  'rp-share-command.c',
  'rp-strip-command.c',
  'rp-tag-commands.c',
  'rp-trace-commands.c',
  'rp-tuf-command.c',
)

# These need FFmpeg.
cli_media_sources = files(
  'media/rp-convert-command.c',
  'media/rp-frame-command.c',
  'media/rp-game-commands.c',
  'media/rp-game-console.c',
  'media/rp-long-work.c',
  'media/rp-media-families.c',
  'media/rp-queue-commands.c',
  'media/rp-render-command.c',
  'media/rp-video-commands.c',
)
