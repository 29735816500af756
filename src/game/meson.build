game_sources = files(
  'rp-collector.c',
  'rp-doctor.c',
  'rp-ending.c',
  'rp-game-folder.c',
  'rp-game-level.c',
  'rp-game-link.c',
  'rp-game-playback.c',
  'rp-game-recorder.c',
  'rp-game-render.c',
  'rp-game-settings.c',
  'rp-game-sound.c',
  'rp-game.c',
  'rp-launch-option.c',
  'rp-microphone.c',
  'rp-mods.c',
  'rp-plan.c',
  'rp-receiver.c',
  'rp-recording.c',
  'rp-remote-playback.c',
  'rp-self-test-checks.c',
  'rp-self-test-report.c',
  'rp-self-test.c',
  'rp-stage.c',
  'rp-verification.c',
)

# The hook travels inside the app, which installs it into the game.
game_sources += catalog_sources + gnome.compile_resources(
  'rp-game-resources', 'game.gresource.xml',
  source_dir: '../hook',
  dependencies: custom_target(
    input: hook,
    output: 'hook.so',
    command: [find_program('strip'), '--strip-debug', '-o', '@OUTPUT@', '@INPUT@'],
  ),
  c_name: 'rp_game',
)

if mingw.found()
  game_sources += gnome.compile_resources(
    'rp-proton-resources', 'proton.gresource.xml',
    dependencies: windows_hook,
    c_name: 'rp_proton',
  )
endif
