# shellcheck shell=bash disable=SC2154,SC2164
# Mono for Windows, on which the stand-in game runs. Only the tests use it, so it has a prefix of its
# own, and build-libraries.sh reads this file only when it is asked for "mono".

prefix=$cache/mono

# Unity's Mono has Boehm's collector.
build_runtime() {
  local folder

  # The JIT calls this even when the compiler for ahead of time is left out.
  sed -i '/^mono_aot_direct_icalls_enabled_for_method/,/^}/{/g_assert_not_reached/d}' mono/mini/aot-compiler.c
  ./configure --host="$host" --with-sgen=no --with-ikvm-native=no --enable-shared --disable-static \
    --disable-{btls,crash-reporting,executables,mcs-build,nls,parallel-mark,support-build} \
    --disable-dependency-tracking --enable-minimal=aot,attach,interpreter,lldb,mdb,simd \
    CFLAGS='-O0 -std=gnu99 -w -fpermissive' LDFLAGS=-s
  # To discover threads, the collector would have a DllMain() beside Mono's.
  make -j "$jobs" -C external/bdwgc CPPFLAGS='-DGC_BUILTIN_ATOMIC -DGC_NO_THREADS_DISCOVERY'
  for folder in mono/{eglib,utils,zlib,metadata}; do
    make -j "$jobs" -C "$folder"
  done
  make -C mono/mini version.h cpu-amd64.h
  make -j "$jobs" -C mono/mini libmonoboehm-2.0.la
  install -D -s --strip-program="$host-strip" mono/mini/.libs/libmonoboehm-2.0.dll "$prefix/monoboehm.dll"
}

# Debian's mscorlib.dll reaches files through calls that only Unix has, so that one is compiled for
# Windows. Debian's own Mono runs the tools for it.
build_class_libraries() {
  local package tools=$PWD/_tools

  apt-get download -qq mono-devel libmono-{cecil-private,compilerservices-symbolwriter4.0,peapi4.0a}-cil
  for package in ./*.deb; do dpkg-deb -x "$package" "$tools"; done
  cp -f "$tools"/usr/lib/mono/{4.5/ilasm.exe,gac/*/{4.0,0.11}*/*.dll} "$tools"
  mcs -out:"$tools"/gensources.exe mcs/tools/gensources/gensources.cs
  mcs -out:"$tools"/replacer.exe -lib:"$tools" -r:Mono.Cecil.dll mcs/tools/cil-stringreplacer/*.cs \
    mcs/class/Mono.Options/Mono.Options/Options.cs

  # Inside this library, mcs cannot compile tuples.
  sed -i 's/(IntPtr[a-zA-Z ]*, string[a-zA-Z ]*)>/KeyValuePair<IntPtr, string>>/
    s/Enqueue(\((.*)\))/Enqueue(new KeyValuePair<IntPtr, string>\1)/; s/Dequeue().Handle/Dequeue().Key/
    s/(\(_directoryHandle, \)\(_currentPath\)) = \(.*()\)/\3.Deconstruct(out \1out \2)/' \
    external/corefx/src/System.IO.FileSystem/src/System/IO/Enumeration/FileSystemEnumerator.Windows.cs
  # Nor can it take the address of an "in" parameter.
  sed -i '/pFrom = &dtzi/d; s/\(\*pTo = .*\)pFrom;/{ var copy = dtzi; \1(\&copy); }/' \
    external/corefx/src/Common/src/CoreLib/Interop/Windows/Kernel32/Interop.TimeZone.cs
  mkdir -p mcs/class/lib/net_4_x-win32
  make -C mcs/class/corlib HOST_PLATFORM=win32 BUILD_PLATFORM=linux MCS_MODE=1 NO_SIGN_ASSEMBLY=1 \
    NO_TEST=1 BOOTSTRAP_MCS=mcs PLATFORM_DEBUG_FLAGS= ILASM="mono $tools/ilasm.exe" \
    GENSOURCES="mono $tools/gensources.exe" STRING_REPLACER="mono $tools/replacer.exe"
  cp mcs/class/lib/net_4_x-win32/mscorlib.dll /usr/lib/mono/4.5/System{,.Core}.dll "$prefix"
}

# The option only counts for the stamp.
build_mono() {
  build_runtime
  build_class_libraries
}

library mono build_mono "$(declare -f build_runtime build_class_libraries)"
