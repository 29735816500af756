subdir('stand-in')
subdir('fuzz')

test_dep = declare_dependency(
  link_with: static_library(
    'reprise-test', 'rp-test.c', 'rp-test-cli.c', 'rp-test-footage.c', 'rp-test-game.c',
    'rp-test-media.c',
    c_args: [
      '-DRP_SOURCE_ROOT="@0@"'.format(meson.project_source_root()),
      '-DRP_BUILD_ROOT="@0@"'.format(meson.project_build_root()),
    ],
    dependencies: [game_dep, jobs_dep, stand_in_dep],
  ),
  include_directories: '.',
  dependencies: [game_dep, jobs_dep, stand_in_dep],
)

window_test_deps = [test_dep, ui_dep, dependency('gtk4-x11')]
with_display = find_program('with-display.sh')

test_env = {
  'G_DEBUG': 'fatal-warnings',
  'G_SLICE': 'always-malloc',
  # System libraries have no frame pointers, and the suppressions need to see through them.
  'ASAN_OPTIONS': 'fast_unwind_on_malloc=0:malloc_context_size=8',
  'LSAN_OPTIONS': 'print_suppressions=0:suppressions=' + meson.current_source_dir() / 'leaks.supp',
  'UBSAN_OPTIONS': 'halt_on_error=1:print_stacktrace=1',
  'TSAN_OPTIONS': 'halt_on_error=1:ignore_noninstrumented_modules=1:suppressions='
    + meson.current_source_dir() / 'threads.supp',
  'RP_CLI': reprise_cli.full_path(),
  'RP_WINDOW': reprise.full_path(),
  'RP_LOCALES': meson.current_build_dir(),
}
# Few systems have a locale with a decimal comma installed.
custom_target(
  output: 'de_DE.UTF-8',
  command: [find_program('localedef'), '-i', 'de_DE', '-f', 'UTF-8', '@OUTPUT@'],
  build_by_default: true,
)

test_options = {'protocol': 'tap', 'timeout': 1800, 'depends': [reprise, reprise_cli, stand_in]}

media_tests = ['convert', 'encoder', 'game-recording', 'game-render', 'main-job', 'render', 'sound']

foreach name : media_tests + [
  'analysis', 'annotations', 'backups', 'capture-host', 'changed-chart', 'chart', 'cli', 'edit',
  'game-effects', 'game-mods', 'game-playback', 'game-self-test', 'game-setup', 'game-verify',
  'graph', 'imports', 'insight', 'language', 'library', 'limits', 'privacy', 'released-library',
  'replace', 'replay', 'replay-fixtures', 'rules', 'scene', 'search', 'stand-in', 'steam', 'strip',
  'trace', 'trace-fixtures',
]
  program = executable(f'test-@name@', f'test-@name@.c', dependencies: test_dep)
  test(
    name, program,
    # Unwinding its millions of allocations for the leak check takes minutes. The privacy and
    # replace tests strip charts with that check on.
    env: name == 'strip' ? test_env + {'ASAN_OPTIONS': 'detect_leaks=0'} : test_env,
    suite: name in media_tests ? 'media' : [],
    kwargs: test_options,
  )
endforeach

test(
  'weaver',
  executable('test-weaver', 'test-weaver.c', weaver_sources, dependencies: test_dep),
  env: test_env,
  kwargs: test_options,
)

matrix_test = executable(
  'test-convert-matrix', 'test-convert-matrix.c', 'rp-test-clip.c',
  dependencies: test_dep,
)
test('convert-matrix', matrix_test, env: test_env, suite: 'media', kwargs: test_options)

test('catalogues', find_program('test-catalogues.sh'), kwargs: test_options)
test('needs', find_program('test-needs.sh'), kwargs: test_options)

publish_test = executable(
  'test-publish', 'test-publish.c',
  link_args: '-Wl,--wrap=renameat,--wrap=symlinkat,--wrap=linkat',
  dependencies: test_dep,
)
test('publish', publish_test, env: test_env, kwargs: test_options)

flatpak_test = executable(
  'test-flatpak', 'test-flatpak.c',
  link_args: '-Wl,--wrap=flock',
  dependencies: test_dep,
)
test('flatpak', flatpak_test, env: test_env, kwargs: test_options)

behaviour_test = executable('test-game-behaviour', 'test-game-behaviour.c', dependencies: test_dep)
test('game-behaviour', behaviour_test, env: test_env, kwargs: test_options)

proton_test = executable('test-proton', 'test-proton.c', dependencies: test_dep)
if mingw.found() and find_program('wineboot', required: false).found()
  test('proton', find_program('with-wine.sh'), args: proton_test, env: test_env, kwargs: test_options)
else
  test('proton', proton_test, env: test_env, kwargs: test_options)
endif

# Mesa and GTK's file chooser leak where no suppression can name them, so these tests check
# instead that each window is freed. One at a time: two would race for a display number.
window_env = test_env + {'ASAN_OPTIONS': 'detect_leaks=0'}

foreach name : [
    'accessibility-window', 'chart-window', 'desktop-window', 'edit-window', 'follow-window', 'game-window',
  'library-window', 'main-job-window', 'run-window', 'scale-window', 'trace-window',
  'videos-window', 'watch-window',
]
  program = executable(
    f'test-@name@', f'test-@name@.c', 'rp-test-window.c',
    link_args: name == 'scale-window'
      ? '-Wl,--wrap=gdk_surface_get_scale,--wrap=gdk_surface_get_scale_factor'
      : [],
    dependencies: window_test_deps,
  )
  test(
    name, with_display,
    args: program,
    env: window_env,
    is_parallel: false,
    suite: 'window',
    kwargs: test_options,
  )
endforeach

# Each makes a plain build of its own, which a sanitized run would only repeat.
if get_option('b_sanitize') == 'none'
  test('hook-flags', find_program('test-hook-flags.sh'), kwargs: test_options)
  test(
    'install', with_display,
    args: files('test-install.sh'),
    env: window_env,
    is_parallel: false,
    kwargs: test_options,
  )
endif
