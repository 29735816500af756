cli_sources = files(
  'rp-chart-commands.c',
  'rp-cli.c',
  'rp-convert-command.c',
  'rp-game-commands.c',
  'rp-interrupt.c',
  'rp-library-commands.c',
  'rp-long-work.c',
  'rp-output.c',
  'rp-queue-commands.c',
  'rp-render-command.c',
  'rp-run-commands.c',
  'rp-tag-commands.c',
)
