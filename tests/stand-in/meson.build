fs = import('fs')

windows_cache = run_command(
  'bash', '-c', '. "$0" && echo "$cache"', files('../../tools/windows/cache.sh'),
  check: true,
).stdout().strip()
configure_file(
  input: 'install.sh',
  output: 'install.sh',
  configuration: {'SYSTEM': host_machine.system(), 'CACHE': windows_cache},
)

stand_in = [
  custom_target(
    output: 'assemblies',
    command: [find_program('build.sh'), '@OUTPUT@'],
    depend_files: files(
      'SpectreReplay.cs', 'engine/Audio.cs', 'engine/Core.cs', 'engine/Graphics.cs',
      'engine/Input.cs', 'engine/Object.cs', 'engine/PlayerLoop.cs', 'engine/ScreenCapture.cs',
      'engine/SkyHook.cs', 'engine/Video.cs', 'game/Base.cs', 'game/Camera.cs', 'game/Conductor.cs',
      'game/Controller.cs', 'game/ControllerEnd.cs', 'game/ControllerStart.cs', 'game/Editor.cs',
      'game/Floor.cs', 'game/Game.cs', 'game/Input.cs', 'game/Judgement.cs', 'game/LevelData.cs',
      'game/LevelMaker.cs', 'game/Loader.cs', 'game/PathLetters.cs', 'game/Persistence.cs',
      'game/Planet.cs', 'game/Player.cs', 'game/PlayerHit.cs', 'game/PlayerInput.cs',
      'game/Settings.cs', 'game/Totals.cs', 'harness/ChartHashes.cs', 'harness/Commands.cs',
      'harness/Report.cs', 'harness/Robot.cs', 'harness/Session.cs', 'harness/Switches.cs',
      'loader/AsyncInputOptimize.cs', 'loader/ModManager.cs',
      'loader/AlwaysPerfect.cs', 'tools/Json.cs', 'tools/RDFile.cs',
      'tools/Steam.cs',
    ),
    build_by_default: true,
  ),
]

stand_in_dep = declare_dependency(
  link_with: static_library(
    'stand-in-driver', 'rp-stand-in.c', (is_windows ? 'windows' : 'linux') / 'rp-launcher.c',
    c_args: [
      '-DRP_STAND_IN_DIR="@0@@1@"'.format(is_windows ? 'Z:' : '', meson.current_build_dir()),
      f'-DRP_WINDOWS_CACHE="@windows_cache@"',
    ],
    dependencies: layers['app'],
  ),
  include_directories: '.',
)

player_sources = files('unity-player.c', 'picture.c', 'switches.c')

# The game for Windows also runs under Proton, so it is built as the hook for Windows is.
if mingw.found()
  compile = [
    mingw, mingw_arguments, '-I' + meson.current_source_dir() / 'windows',
    '-static', '-o', '@OUTPUT@', '@INPUT@',
  ]
  headers = files('loader/doorstop.h', 'picture.h', 'windows/native.h')
  windows_player = custom_target(
    input: player_sources,
    output: 'UnityPlayer.dll',
    command: [compile, '-shared', '-lversion', '-lwinhttp', '-lpthread'],
    depend_files: headers,
  )
  forwards = custom_target(output: 'mono.def', command: find_program('windows/forward.sh'), capture: true)

  stand_in += [
    custom_target(
      input: 'windows/main.c',
      output: 'game.exe',
      command: [compile, '-mwindows', '-Wl,-Bdynamic', windows_player, '-Wl,-Bstatic'],
    ),
    custom_target(
      input: ['unity-mono.c', forwards],
      output: 'mono-2.0-bdwgc.dll',
      command: [compile, '-shared', '-Wl,--export-all-symbols'],
      depend_files: headers,
    ),
    custom_target(
      input: 'windows/doorstop.c',
      output: 'winhttp.dll',
      command: [compile, '-shared'],
      depend_files: headers,
    ),
  ]
endif

if is_windows
  alias_target('stand-in-game', stand_in)
  subdir_done()
endif

# Mono's collector and ASan do not get along.
unsanitized = {'c_args': '-fno-sanitize=all', 'link_args': '-fno-sanitize=all', 'include_directories': 'linux'}

# Hooks with one fault each, to show that the tests notice: a file, and what sed does to it.
faults = {
  'reversed': ['playback/rp-injector.c', 's/M_ANGLE, at->planet, angle/M_ANGLE, at->planet, 2 * target - angle/'],
  'over-reading': ['render/rp-mixdown.c', 's/n_floats = count /n_floats = (count + 1) /'],
  'skipping': ['render/rp-video-sender.c', 's/RpEndCause cause = shoot ();/static int n; RpEndCause cause = ++n == 200 ? rp_clock_step (), 0 : shoot ();/'],
}

broken_hooks = []
foreach name, fault : faults
  source = files('../../src/hook' / fault[0])
  others = []
  foreach file : linux_hook_sources
    others += fs.name(file) == fs.name(fault[0]) ? [] : file
  endforeach

  broken_hooks += shared_module(
    f'@name@-hook',
    custom_target(input: source, output: f'@name@.c', command: ['sed', fault[1], '@INPUT@'], capture: true),
    objects: hook.extract_objects(others),
    kwargs: hook_options,
  )
endforeach

player = shared_library('UnityPlayer', player_sources, name_prefix: '', dependencies: math_dep, kwargs: unsanitized)

stand_in += [
  fs.copyfile('linux/run.sh'),
  executable('ADanceOfFireAndIce', 'linux/main.c', link_with: player, kwargs: unsanitized),
  shared_module(
    'monobdwgc-2.0', 'unity-mono.c',
    include_directories: 'linux',
    c_args: '-fno-sanitize=all',
    link_args: ['-fno-sanitize=all', '-Wl,--no-as-needed', '-l:libmonoboehm-2.0.so.1'],
  ),
  shared_module('doorstop', 'linux/doorstop.c', 'switches.c', kwargs: unsanitized),
  executable(
    'run-woven', 'run-woven.c', shared_sources, weaver_sources,
    include_directories: includes,
    c_args: '-fno-sanitize=all',
    link_args: '-fno-sanitize=all',
  ),
  broken_hooks,
]

alias_target('stand-in-game', stand_in)
