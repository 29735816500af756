window_driver = executable(
  'reprise-window-driver', 'window-driver.c', 'window-meter.c',
  dependencies: window_test_dep,
)

executable(
  'reprise-bench',
  'main.c', 'bench-chart.c', 'bench-commands.c', 'bench-convert.c', 'bench-game-render.c', 'bench-hook.c',
  'bench-inputs.c', 'bench-insight.c', 'bench-library.c', 'bench-render.c', 'bench-scan.c', 'bench-timeline.c', 'bench-trace.c',
  'bench-window.c',
  c_args: [
    '-DRP_SOURCE_ROOT="@0@"'.format(meson.project_source_root()),
    '-DRP_CLI="@0@"'.format(reprise_cli.full_path()),
    '-DRP_WINDOW="@0@"'.format(reprise.full_path()),
    '-DRP_WINDOW_DRIVER="@0@"'.format(window_driver.full_path()),
  ],
  dependencies: [layers['app-media'], stand_in_dep],
)
