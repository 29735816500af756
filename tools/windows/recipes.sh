# shellcheck shell=bash disable=SC2154,SC2164
# The libraries, each after those that it needs. build-libraries.sh reads this file, and explains
# "library" and the recipes named with_*. Each library has only the parts that Reprise uses.

# Debian's source package lacks the Makefile for MinGW, and this one cannot make a DLL.
build_zlib() {
  CHOST=$host CFLAGS=-O2 with_configure --static
}

# It cannot be a DLL, so those who link to it must link to its threads too.
build_vpx() {
  CROSS=$host- with_configure --target=x86_64-win64-gcc --as=nasm --extra-cflags=-O2 "$@"
  sed -i 's/^Libs:.*/& -lpthread/' "$prefix/lib/pkgconfig/vpx.pc"
}

build_libintl() {
  cd gettext-runtime/intl
  # The Makefile asks for the header of the folder above, and does not read it.
  touch ../config.h
  with_autotools "$@"
}

build_sqlite() {
  # Its Makefile joins the sources into one file, with the help of native programs.
  ./configure --disable-tcl
  make sqlite3.c
  "$host-gcc" -O2 -s -shared "$@" sqlite3.c -o "$prefix/bin/libsqlite3-0.dll" \
    -Wl,--out-implib,"$prefix/lib/libsqlite3.dll.a"
  cp sqlite3.h "$prefix/include"
  printf 'Name: SQLite\nDescription: SQL database\nVersion: %s\nLibs: -L%s -lsqlite3\nCflags: -I%s\n' \
    "$(cat VERSION)" "$prefix/lib" "$prefix/include" >"$prefix/lib/pkgconfig/sqlite3.pc"
}

# GTK draws SVG only with librsvg, which needs Rust. It recolours this kind of PNG by itself.
encode_icons() {
  local size file

  for size in 16 32 128; do
    mkdir -p "$prefix/share/icons/Adwaita/$size"
    for file; do
      gtk4-encode-symbolic-svg "$file" "${size}x$size" -o "$prefix/share/icons/Adwaita/$size"
    done
  done
}

# The first option is a digest of our own icons, and only counts for the stamp.
build_icons() {
  local size name file

  for name in "${@:2}"; do
    # GTK has a few more built in.
    file=$(find "$root/resources/icons" Adwaita/symbolic -name "$name.svg" -print -quit)
    [ -z "$file" ] || encode_icons "$file"
  done

  {
    printf '[Icon Theme]\nName=Adwaita\nDirectories=16,32,128\n'
    for size in 16 32 128; do printf '[%s]\nSize=%s\nType=Fixed\n' $size $size; done
  } >"$prefix/share/icons/Adwaita/index.theme"
  for size in 16 32 128; do
    rsvg-convert -w $size "$root"/data/icons/io.github.reprise.Reprise.svg \
      -o "$prefix/share/icons/Adwaita/$size/io.github.reprise.Reprise.png"
  done
}

# Debian's patch names the folder of FFmpeg's libraries, which only Debian's own rules define.
build_libav() {
  sed -i 's/FFMPEG_LIBDIR/NULL/' ext/libav/gstav.c
  with_meson "$@"
}

# Builds only the plugins in the first option, since installing would build twenty more libraries.
build_bad_plugins() {
  # Only Direct3D's converter needs DirectXMath, which Debian lacks, and no encoder uses that.
  sed -i "/'gstd3d11converter.*cpp',/d; s/^if not have_dx_math$/if false/" gst-libs/gst/d3d11/meson.build
  # The capture devices of Windows Store programs build only with Microsoft's compiler.
  sed -i 's/^if runtimeobject_lib.found()/if false/' sys/mediafoundation/meson.build
  # This file asks for GLib's macro before it includes GLib.
  sed -i 's/^#ifdef G_OS_WIN32/#ifdef _WIN32/' sys/nvcodec/gstnvdecoder.cpp
  set_up_meson "${@:2}"
  # shellcheck disable=SC2086
  meson compile -C _build -j "$jobs" $1
  find _build/gst-libs -name '*.dll' -exec install -s --strip-program="$host-strip" -t "$prefix/bin" {} +
  find _build/{gst,sys} -name '*.dll' \
    -exec install -s --strip-program="$host-strip" -t "$prefix/lib/gstreamer-1.0" {} +
}

# Usage: precompile FOLDER TARGET HEADER...
# Reading the same headers for each file would take much of the time.
precompile() {
  mkdir "$1/pch"
  printf '#include <%s>\n' config.h "${@:3}" >"$1/pch/pch.h"
  sed -i "/^$2 = .*library(/,/dependencies:/s|dependencies:|c_pch: 'pch/pch.h', &|" "$1/meson.build"
}

build_gtk() {
  local headers=(gio/gio.h pango/pangocairo.h graphene.h)

  sed -i "/^subdir('tools')/d" meson.build
  precompile gdk libgdk "${headers[@]}"
  precompile gsk libgsk "${headers[@]}" windows.h epoxy/gl.h
  precompile gtk libgtk_static "${headers[@]}" windows.h epoxy/gl.h
  # windows.h defines a name that this file uses.
  sed -i '1i #undef ERROR' gtk/gtksearchengine.c
  with_meson "$@"
}

# AppStream would bring five more libraries, for two constructors that Reprise does not call.
build_libadwaita() {
  sed -i '/^appstream_dep = /,/^)/d; /appstream_dep,/d' src/meson.build
  perl -0pi -e 's/#include <appstream.h>//;
    s/static \w+\nget_release_for_version .*?\n}\n//s;
    s/(\nadw_about_\w+_new_from_appdata [^{]*\{).*?\n}\n/$1 g_return_val_if_reached (NULL); }\n/s' \
    src/adw-about-{dialog,window}.c
  precompile src libadwaita gtk/gtk.h
  with_meson "$@"
  encode_icons src/icons/scalable/*/*.svg
}

runtime libgcc_s_seh-1.dll
runtime libstdc++-6.dll
runtime libwinpthread-1.dll

library zlib build_zlib
library gettext build_libintl --enable-relocatable
library libffi with_autotools --disable-{builddir,docs,symvers,multi-os-directory}
library pcre2 with_cmake -DBUILD_STATIC_LIBS=OFF -DPCRE2_SUPPORT_JIT=ON \
  -DPCRE2_BUILD_{PCRE2GREP,TESTS}=OFF
library glib2.0 with_meson -Dnls=enabled -Dtests=false -Dglib_debug=disabled

library json-c with_cmake -DBUILD_{STATIC_LIBS,APPS}=OFF -DDISABLE_WERROR=ON
library nettle with_autotools --libdir="$prefix/lib" --disable-{public-key,documentation,openssl}
library sqlite3 build_sqlite -DSQLITE_ENABLE_MATH_FUNCTIONS -DSQLITE_OMIT_LOAD_EXTENSION
library brotli with_cmake -DBROTLI_DISABLE_TESTS=ON
library msgpack-c with_cmake -DMSGPACK_BUILD_{TESTS,EXAMPLES}=OFF -DMSGPACK_ENABLE_STATIC=OFF
library libzstd with_cmake -S build/cmake -DZSTD_BUILD_{PROGRAMS,STATIC,TESTS,DICTBUILDER}=OFF \
  -DZSTD_LEGACY_SUPPORT=OFF
library libzip with_cmake -DBUILD_{TOOLS,REGRESS,OSSFUZZ,EXAMPLES,DOC}=OFF \
  -DENABLE_{COMMONCRYPTO,GNUTLS,MBEDTLS,OPENSSL,WINDOWS_CRYPTO,BZIP2,LZMA,ZSTD}=OFF
library libb2 with_autotools --disable-{native,openmp}

library libpng1.6 with_cmake -DPNG_{STATIC,TESTS,TOOLS}=OFF
library libjpeg-turbo with_cmake -DENABLE_STATIC=OFF -DWITH_{TURBOJPEG,SIMD}=OFF
library tiff with_cmake -Dtiff-{tools,tests,contrib,docs}=OFF \
  -D{cxx,jpeg,old-jpeg,zstd,lzma,webp,jbig,lerc,libdeflate}=OFF
library expat with_cmake -S expat -DEXPAT_BUILD_{TOOLS,EXAMPLES,TESTS,DOCS}=OFF
library freetype with_meson -Dpng=enabled -Dzlib=system -Dmmap=enabled
library fontconfig with_meson -Dcache-build=disabled
library pixman with_meson -D{sse2,ssse3,tls}=enabled
library cairo with_meson -D{dwrite,fontconfig,freetype,png,zlib,glib}=enabled
library fribidi with_meson -D{docs,bin,tests}=false
library harfbuzz with_meson -D{glib,freetype,gdi,directwrite}=enabled -D{tests,utilities}=disabled \
  -Dunity=on -Dunity_size=100
library pango1.0 with_meson -D{fontconfig,freetype}=enabled -Dbuild-{testsuite,examples}=false
library gdk-pixbuf with_meson -D{jpeg,gif}=disabled -Dbuiltin_loaders=png -Drelocatable=true \
  -D{man,tests,installed_tests,gio_sniffing}=false
library libepoxy with_meson -Degl=no -Dtests=false
library graphene with_meson -D{tests,installed_tests}=false
library gtk4 build_gtk -D{media-gstreamer,vulkan}=disabled \
  -Dbuild-{demos,testsuite,examples,tests}=false
glib-compile-schemas "$prefix/share/glib-2.0/schemas"
library libadwaita-1 build_libadwaita -D{vapi,tests,examples}=false
mapfile -t icons < <(grep -rhoE '[a-z0-9-]+-symbolic' "$root"/{src,resources} | sort -u)
library adwaita-icon-theme build_icons \
  "$(find "$root"/{data,resources}/icons -name '*.svg' | sort | xargs -d '\n' cat | sha256sum)" \
  "${icons[@]}" document-edit-symbolic

library x264 with_configure --host="$host" --cross-prefix="$host-" --enable-shared --enable-strip \
  --disable-{cli,opencl}
library libvpx build_vpx --enable-vp9-highbitdepth \
  --disable-{examples,tools,docs,unit-tests,webm-io,libyuv,vp8,vp9-decoder}
library opus with_cmake -DOPUS_STACK_PROTECTOR=OFF -DOPUS_FORTIFY_SOURCE=OFF
library dav1d with_meson -Denable_{tools,tests}=false

ffmpeg_decoders=(
  h264 hevc libdav1d vp8 vp9 mpeg1video mpeg2video mpeg4 msmpeg4v{1,2,3} h263 flv vp6{,a,f} theora
  wmv{1,2,3} vc1 prores dnxhd cfhd mjpeg png apng gif webp bmp qtrle ffv1 huffyuv ffvhuff utvideo magicyuv
  lagarith fraps tscc tscc2 cscd zmbv msvideo1 cinepak dvvideo rawvideo v210
  aac aac_latm ac3 eac3 dca truehd mp{1,2,3}float opus vorbis flac alac wavpack wmav{1,2} wmapro
  amrnb amrwb nellymoser 'pcm_*' adpcm_{ms,ima_wav,ima_qt,swf}
  ass ssa movtext srt subrip text webvtt
)
ffmpeg_encoders=(libx264 libvpx_vp9 prores_ks gif aac libopus flac 'pcm_*' movtext subrip webvtt)
# Reprise refuses playlists and still pictures by name, so it must know them.
ffmpeg_demuxers=(
  mov matroska avi flv live_flv mpegts mpegps mpegvideo asf nut ogg mxf dv rm ivf obu h264 hevc m4v
  gif apng yuv4mpegpipe mp3 wav w64 flac aiff aac ac3 eac3 srt ass webvtt
  concat hls image2 'image_*_pipe' ico tty
)
ffmpeg_filters=(bwdif format hflip null pad palettegen paletteuse scale split transpose vflip)

library ffmpeg with_configure --target-os=mingw32 --arch=x86_64 --cross-prefix="$host-" \
  --pkg-config=pkg-config --extra-{cflags=-I"$prefix/include",ldflags=-L"$prefix/lib"} --optflags=-O2 \
  --disable-{everything,autodetect,programs,doc,debug,static,network,avdevice,postproc} \
  --enable-{gpl,shared,w32threads,zlib,libx264,libvpx,libopus,libdav1d,parsers} \
  --enable-protocol=file --enable-muxer={mp4,mov,matroska,webm,gif} \
  --enable-bsf={extract_extradata,aac_adtstoasc,vp9_superframe} \
  "${ffmpeg_decoders[@]/#/--enable-decoder=}" "${ffmpeg_encoders[@]/#/--enable-encoder=}" \
  "${ffmpeg_demuxers[@]/#/--enable-demuxer=}" "${ffmpeg_filters[@]/#/--enable-filter=}"

library orc with_meson
library gstreamer1.0 with_meson -Dnls=enabled -Dextra-checks=disabled
library gst-plugins-base1.0 with_meson \
  -D{app,audioconvert,audioresample,audiotestsrc,videoconvertscale,videotestsrc,orc}=enabled
library gst-plugins-good1.0 with_meson -D{autodetect,vpx}=enabled
library gst-plugins-ugly1.0 with_meson -D{gpl,x264}=enabled
library gst-libav1.0 build_libav
library gst-plugins-bad1.0 build_bad_plugins \
  'gstvideoparsersbad gstwasapi gstnvcodec gstqsv gstamfcodec gstmediafoundation' \
  -D{videoparsers,wasapi,d3d11,nvcodec,qsv,amfcodec,mediafoundation}=enabled
