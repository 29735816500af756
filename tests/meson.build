subdir('stand-in')
subdir('support')

with_display = find_program('with-display.sh')

test_env = {
  'G_DEBUG': 'fatal-warnings',
  'G_SLICE': 'always-malloc',
  # System libraries have no frame pointers, and the suppressions need to see through them.
  # GCC 12's leak check now and then crashes on its guess at a plug-in's thread-local data.
  'ASAN_OPTIONS': 'fast_unwind_on_malloc=0:malloc_context_size=8:intercept_tls_get_addr=0',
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

test_options = {'protocol': 'tap', 'timeout': 1800, 'depends': [reprise, reprise_cli, stand_in, host_shell]}

# FOLDER/test-NAME.c for each folder and name. The folders are those of src/, and are Meson's suites.
programs = {
  'platform': [
    'files',
  ],
  'model': [
    'analysis',
    'chart',
    'edit',
    'imports',
    'insight',
    'key-derivation',
    'limits',
    'passages',
    'practice',
    'privacy',
    'replay-fixtures',
    'replay',
    'rules',
    'run-end',
    'strip',
    'tuf',
    'zipped-level',
  ],
  'trace': [
    'publish',
    'trace-fixtures',
    'trace',
  ],
  'library': [
    'annotations',
    'backups',
    'changed-chart',
    'charts',
    'library',
    'released-library',
    'replace',
    'search',
    'steam',
    'tufreplay',
  ],
  'media': [
    'convert-matrix',
    'convert',
    'encoder',
    'size-search',
    'montage',
  ],
  'render': [
    'clips',
    'draw-list',
    'filters',
    'frame',
    'graph',
    'overlay',
    'painter',
    'render',
    'scene',
    'sound',
    'sound-match',
  ],
  'game': [
    'game-behaviour',
    'game-effects',
    'game-mods',
    'game-playback',
    'game-practice',
    'game-recording',
    'game-render',
    'game-self-test',
    'game-setup',
    'game-verify',
    'proton',
    'stand-in',
  ],
  'app': [
    'edits',
    'library-service',
    'game-session',
    'loaded-trace',
    'queue',
    'run-follower',
    'settings',
    'share',
    'watch',
  ],
  'hook': [
    'weaver',
  ],
  'cli': [
    'capture-host',
    'cli',
    'language',
    'main-job',
    'video-commands',
  ],
  'project': [
    'flatpak',
  ],
  'ui': [
    'accessibility-window',
    'chart-window',
    'clips-window',
    'desktop-window',
    'edit-window',
    'follow-window',
    'footage-window',
    'game-window',
    'layout-window',
    'library-window',
    'main-job-window',
    'overlay-window',
    'run-window',
    'scale-window',
    'trace-window',
    'videos-window',
    'watch-window',
    'zip-window',
  ],
}

# These also run on the newest GStreamer and FFmpeg.
media_tests = [
  'clips',
  'game-recording',
  'game-render',
  'main-job',
  'render',
  'sound',
  'video-commands',
]

# The programs that cannot run on Windows, and why.
unix_only = {
  'accessibility-window': 'screen readers do not use AT-SPI',
  'flatpak': 'there is no Flatpak',
  'layout-window': 'the German locale is not there to be chosen',
  'scale-window': 'the linker cannot wrap the calls to a DLL',
  'proton': 'the game needs no Proton',
}

extra_sources = {'publish': fault_sources, 'replace': fault_sources, 'weaver': weaver_sources}

wrapped_functions = {
  'flatpak': ['flock'],
  'layout-window': ['gtk_window_fullscreen'],
  'videos-window': ['gtk_application_inhibit', 'gtk_application_uninhibit'],
  'scale-window': ['gdk_surface_get_scale', 'gdk_surface_get_scale_factor'],
}

# Mesa and GTK's file chooser leak where no suppression can name them, so the window's tests check
# instead that each window is freed. Unwinding the millions of allocations of the strip and practice
# tests takes minutes. The privacy, replace and game-practice tests write such charts with the check on.
env_without_leak_check = test_env + {'ASAN_OPTIONS': 'detect_leaks=0'}
has_wine = mingw.found() and find_program('wineboot', required: false).found()

foreach folder, names : programs
  foreach name : names
    if is_windows and name in unix_only
      test(
        name, find_program('printf'),
        args: ['1..1\\nok 1 /%s # SKIP on Windows, %s\\n', name, unix_only[name]],
        protocol: 'tap',
        suite: folder,
      )
      continue
    endif

    link_args = []
    foreach function : wrapped_functions.get(name, [])
      link_args += f'-Wl,--wrap=@function@'
    endforeach

    program = executable(
      f'test-@name@', folder / f'test-@name@.c', extra_sources.get(name, []),
      link_args: link_args,
      dependencies: folder == 'ui' ? window_test_dep : test_dep,
    )
    command = [program]
    # Under Wine, all programs share one display.
    if folder == 'ui' and not is_windows
      command = [with_display, program]
    elif name == 'proton' and has_wine
      command = [find_program('with-wine.sh'), program]
    endif

    env = folder == 'ui' or name in ['practice', 'strip'] ? env_without_leak_check : test_env
    if name == 'layout-window'
      env += {'RP_SCREEN': '3440x1440'}
    endif

    test(
      name, command[0],
      args: command.get(1, []),
      env: env,
      # Under Wine, two windows would take the focus from each other.
      is_parallel: folder != 'ui' or not is_windows,
      suite: [folder, name in media_tests ? 'media' : []],
      kwargs: test_options,
    )
  endforeach
endforeach

# The rest checks the sources and the build for Linux.
if is_windows
  subdir_done()
endif

subdir('fuzz')

test('catalogues', find_program('project/test-catalogues.sh'), suite: 'project', kwargs: test_options)
test('layers', find_program('project/test-layers.sh'), suite: 'project', kwargs: test_options)
test('needs', find_program('project/test-needs.sh'), suite: 'project', kwargs: test_options)

# Each makes a plain build of its own, which a sanitized run would only repeat.
if get_option('b_sanitize') == 'none'
  test('hook-flags', find_program('hook/test-hook-flags.sh'), suite: 'hook', kwargs: test_options)
  test(
    'install', with_display,
    args: files('project/test-install.sh'),
    env: env_without_leak_check,
    suite: 'project',
    kwargs: test_options,
  )
endif
