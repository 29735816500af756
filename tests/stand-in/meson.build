fs = import('fs')

# Mono's collector and ASan do not get along.
unsanitized = {'c_args': '-fno-sanitize=all', 'link_args': '-fno-sanitize=all'}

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

player = shared_library(
  'UnityPlayer', 'unity-player.c', 'picture.c', 'switches.c',
  name_prefix: '',
  dependencies: math_dep,
  kwargs: unsanitized,
)

stand_in = [
  fs.copyfile('install.sh'),
  fs.copyfile('loader/run.sh'),
  executable('ADanceOfFireAndIce', 'main.c', link_with: player, kwargs: unsanitized),
  shared_module(
    'monobdwgc-2.0', 'unity-mono.c',
    c_args: '-fno-sanitize=all',
    link_args: ['-fno-sanitize=all', '-Wl,--no-as-needed', '-l:libmonoboehm-2.0.so.1'],
  ),
  shared_module('doorstop', 'loader/doorstop.c', 'switches.c', kwargs: unsanitized),
  executable(
    'run-woven', 'run-woven.c', shared_sources, weaver_sources,
    include_directories: includes,
    kwargs: unsanitized,
  ),
  broken_hooks,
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
    'stand-in-driver', 'rp-stand-in.c',
    c_args: '-DRP_STAND_IN_DIR="@0@"'.format(meson.current_build_dir()),
    dependencies: layers['app'],
  ),
  include_directories: '.',
)

if mingw.found()
  compile = [mingw, mingw_arguments, '-static', '-o', '@OUTPUT@', '@INPUT@']
  windows_player = custom_target(
    input: 'windows/unity-player.c',
    output: 'UnityPlayer.dll',
    command: [compile, '-shared', '-lversion', '-lwinhttp'],
  )

  stand_in += [
    custom_target(input: 'windows/doorstop.c', output: 'winhttp.dll', command: [compile, '-shared']),
    custom_target(
      input: 'windows/mono.c',
      output: 'mono-2.0-bdwgc.dll',
      command: [compile, '-shared'],
      depend_files: '../../src/hook/mono/rp-mono.h',
    ),
    custom_target(
      input: ['windows/main.c', '../../src/hook/system/windows/rp-system.c'],
      output: 'game.exe',
      command: [compile, '-Wl,-Bdynamic', windows_player, '-Wl,-Bstatic', '-lws2_32', '-lpthread'],
    ),
  ]
endif

alias_target('stand-in-game', stand_in)
