# shellcheck shell=sh disable=SC2034,SC2046,SC2086
# What test-convert-matrix.c makes its sources with.

f() {
  ffmpeg -v error -y "$@"
}

# picture [SECONDS [FILTERS [RATE]]]: an input of four patches, whose colours differ in each frame.
picture() {
  patches=drawbox=w=32:h=24:c=0xb05060:t=fill,drawbox=x=32:y=24:c=0x5060b0:t=fill
  echo "-f lavfi -i color=0x50a060:s=64x48:r=${3-10}:d=${1-1},$patches,drawbox=x=32:h=24:c=gray:t=fill,hue=h=n*37,${2:-null}"
}

# sound [SECONDS [RATE]]: an input that beeps twice a second.
sound() {
  echo "-f lavfi -i aevalsrc='0.5*sin(5000*t)*between(mod(t,0.5),0.25,0.3)':d=${1-1}:s=${2-48000}"
}

# speakers LAYOUT COUNT [LFE]: an input in which each channel beeps at a time of its own.
speakers() {
  beeps=
  for i in $(seq "$2"); do
    [ "$i" = "${3-}" ] && pitch=600 || pitch=5000
    beeps="$beeps${beeps:+|}0.5*sin($pitch*t)*between(t,$i*0.11,$i*0.11+0.05)"
  done
  echo "-f lavfi -i aevalsrc='$beeps':c=$1:d=1:s=48000"
}

# put FILE OFFSET BYTES: overwrites bytes, given as for printf.
put() {
  # shellcheck disable=SC2059
  printf "$3" | dd of="$1" bs=1 seek="$2" conv=notrunc status=none
}

# offsets FILE TEXT
offsets() {
  grep -aob "$2" "$1" | cut -d: -f1
}

# packet FILE NUMBER: the offset of a video packet.
packet() {
  ffprobe -v error -select_streams v -show_entries packet=pos -of default=nw=1:nk=1 "$1" | sed -n "$2p"
}

# zero FILE OFFSET COUNT
zero() {
  dd if=/dev/zero of="$1" bs=1 seek="$2" count="$3" conv=notrunc status=none
}

# splice OUTPUT INPUT...: joins without encoding.
splice() {
  output=$1
  shift
  printf 'file %s\n' "$@" >list
  f -f concat -i list -c copy "$output"
}

# turn INPUT DEGREES OUTPUT. FFmpeg 6 replaced the tag by an option.
turn() {
  f -display_rotation "$2" -i "$1" -c copy "$3" 2>/dev/null ||
    f -i "$1" -c copy -metadata:s:v rotate="$2" "$3"
}

# colours MATRIX TAG RANGE: a.mkv, in a codec that only MKV takes.
colours() {
  f $(picture 0.5 "format=rgb24,scale=out_color_matrix=$1:out_range=$3,format=yuv420p,setparams=colorspace=$2:range=$3") \
    -colorspace "$2" -color_range "$3" -c:v ffv1 a.mkv
}

set -f
h264='-c:v libx264 -preset veryfast -crf 12 -pix_fmt yuv420p'
vp8='-c:v libvpx -crf 4 -b:v 1M'
vp9='-c:v libvpx-vp9 -crf 8 -b:v 0'
