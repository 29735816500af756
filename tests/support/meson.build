system = is_windows ? 'windows' : 'unix'
roots = [
  '-DRP_SOURCE_ROOT="@0@@1@"'.format(is_windows ? 'Z:' : '', meson.project_source_root()),
  '-DRP_BUILD_ROOT="@0@"'.format(meson.project_build_root()),
]

test_dep = declare_dependency(
  link_with: static_library(
    'reprise-test', 'rp-test.c', 'rp-test-cli.c', 'rp-test-clip.c', 'rp-test-footage.c',
    'rp-test-game.c', 'rp-test-media.c', 'rp-test-zip.c', system / 'rp-test-system.c',
    c_args: roots,
    dependencies: [layers['app-media'], stand_in_dep],
  ),
  include_directories: '.',
  dependencies: [layers['app-media'], stand_in_dep],
)

window_deps = [test_dep, layers['ui'], dependency(is_windows ? 'gtk4-win32' : 'gtk4-x11')]
window_test_dep = declare_dependency(
  link_with: static_library(
    'reprise-window-test', 'rp-test-window.c', system / 'rp-test-window-system.c',
    dependencies: window_deps,
  ),
  dependencies: window_deps,
)

fault_sources = files(system / 'rp-test-faults.c')

host_shell = []
if is_windows
  host_shell = executable('sh', 'windows/sh.c', 'windows/rp-test-system.c', c_args: roots, dependencies: gio_dep)
  configure_file(
    input: 'windows/reprise-cli.in',
    output: 'reprise-cli',
    configuration: {
      'WINE': meson.project_source_root() / 'tools/windows/wine.sh',
      'PROGRAM': reprise_cli.full_path(),
    },
  )
endif
