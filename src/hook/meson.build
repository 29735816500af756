weaver_sources = files('mono/rp-weave-body.c', 'mono/rp-weaver.c')

hook_sources = shared_sources + weaver_sources + files(
  'rp-entry.c',
  'rp-hook.c',
  'level/rp-level.c',
  'level/rp-spectre.c',
  'level/rp-tracer.c',
  'link/rp-link.c',
  'link/rp-spool.c',
  'link/rp-stream.c',
  'mono/rp-access-resolve.c',
  'mono/rp-access.c',
  'mono/rp-frame-end.c',
  'mono/rp-mono.c',
  'mono/rp-patcher.c',
  'playback/rp-guard.c',
  'playback/rp-injector.c',
  'playback/rp-key-playback.c',
  'playback/rp-level-loader.c',
  'playback/rp-playback.c',
  'playback/rp-practice.c',
  'playback/rp-stripper.c',
  'record/rp-key-recorder.c',
  'record/rp-recorder.c',
  'render/rp-clock.c',
  'render/rp-mixdown.c',
  'render/rp-pictures.c',
  'render/rp-video-sender.c',
  'system/rp-fuse.c',
  'system/rp-log.c',
  'system/rp-system-common.c',
)
linux_hook_sources = hook_sources + files('linux/rp-preload.c', 'system/linux/rp-system.c')

# ASan cannot be preloaded into a program that lacks it, and link-time optimisation would drop what
# only the assembly in rp-preload.c uses. Older glibcs have dlvsym and threads in these libraries.
#
# A distribution's usual flags would tie the hook to that distribution, so they are undone:
# -fexceptions needs libgcc_s, and the two ways of linking need a recent glibc.
hook_options = {
  'include_directories': includes,
  'gnu_symbol_visibility': 'hidden',
  'c_args': ['-fno-sanitize=address', '-fno-lto', '-fno-exceptions'],
  'link_args': ['-fno-sanitize=address', '-Wl,--no-as-needed', '-l:libdl.so.2', '-l:libpthread.so.0']
    + cc.get_supported_link_arguments('-Wl,-z,nopack-relative-relocs', '-Wl,-z,nomark-plt'),
  'dependencies': math_dep,
}

if not is_windows
  hook = shared_module('reprise-hook', linux_hook_sources, kwargs: hook_options)
endif

# Meson builds for one system at a time, so the compiler for Windows is called by hand.
if mingw.found()
  mingw_arguments = [
    '-O2', '-Wall', '-Wextra', '-Wno-unused-parameter', '-ffp-contract=off',
    get_option('werror') ? '-Werror' : '-Wno-error',
    '-I' + meson.project_source_root() / 'src',
  ]
  windows_objects = generator(
    mingw,
    arguments: mingw_arguments + ['-MD', '-MF', '@DEPFILE@', '-c', '-o', '@OUTPUT@', '@INPUT@'],
    output: '@BASENAME@.obj',
    depfile: '@BASENAME@.d',
  ).process(hook_sources, 'windows/rp-proxy.c', 'system/windows/rp-system.c')

  windows_hook = custom_target(
    input: [windows_objects, 'windows/version.def'],
    output: 'version.dll',
    command: [
      mingw, '-shared', '-static', '-s', '-Wl,--no-insert-timestamp', '-o', '@OUTPUT@', '@INPUT@',
      '-lws2_32', '-lpthread',
    ],
  )
endif
