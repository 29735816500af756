game_sources = files(
  'rp-game.c',
  'link/rp-doctor.c',
  'link/rp-game-folder.c',
  'link/rp-game-level.c',
  'link/rp-game-link.c',
  'link/rp-game-options.c',
  'link/rp-launch-option.c',
  'link/rp-mods.c',
  'playback/rp-game-playback.c',
  'playback/rp-level-copy.c',
  'playback/rp-plan.c',
  'playback/rp-playback-result.c',
  'playback/rp-verification.c',
  'recording/rp-collector.c',
  'recording/rp-game-recorder.c',
  'recording/rp-microphone.c',
  'recording/rp-recording.c',
  'self-test/rp-self-test-checks.c',
  'self-test/rp-self-test-report.c',
  'self-test/rp-self-test.c',
  'video/rp-game-render.c',
  'video/rp-game-sound.c',
  'video/rp-receiver.c',
  'video/rp-remote-playback.c',
)

# The hook travels inside the app, which installs it into the game.
hook_builds = []
hook_files = ''
if not is_windows
  hook_builds += custom_target(
    input: hook,
    output: 'hook.so',
    command: [find_program('strip'), '--strip-debug', '-o', '@OUTPUT@', '@INPUT@'],
  )
  hook_files += '<file alias="libreprise-hook.so">hook.so</file><file alias="run">linux/run.sh</file>'
endif
if mingw.found()
  hook_builds += windows_hook
  hook_files += '<file>version.dll</file>'
endif

game_sources += gnome.compile_resources(
  'rp-game-resources',
  configure_file(input: 'game.gresource.xml.in', output: '@BASENAME@', configuration: {'FILES': hook_files}),
  source_dir: '../hook',
  dependencies: hook_builds,
  c_name: 'rp_game',
)
