#include "rp-test-clip.h"

#include "media/convert/rp-tags-private.h"
#include "media/convert/rp-video-convert.h"

/* Converts a source with each trait to each format. The result must show and sound like its source,
 * as the ffmpeg program decodes both, and its notes must say what differs and nothing more. */

#define COLOUR_TOLERANCE 9
/* The fixtures have fine detail, which encoding blurs. */
#define FIXTURE_COLOUR_TOLERANCE 50
#define SYNC_TOLERANCE 0.004
#define LENGTH_TOLERANCE 0.13
#define ROUTINE_NOTES "^(Encoded |Resampled stream . from \\d+ Hz to 48000)"

enum
{
  MP4 = 1 << RP_VIDEO_MP4,
  MKV = 1 << RP_VIDEO_MKV,
  WEBM = 1 << RP_VIDEO_WEBM,
  MOV = 1 << RP_VIDEO_MOV,
  NOT_WEBM = MP4 | MKV | MOV,
  NOT_MKV = MP4 | WEBM | MOV,
  ALL = NOT_WEBM | WEBM,
};

typedef struct
{
  const char *name;
  const char *source;
  const char *recipe; /* with convert-tools.sh; NULL for a file of the shared fixtures */
  gboolean has_sound;
  guint copied; /* the formats for which nothing is encoded */

  const char *like; /* a file that shows what the formats of `unlike` are to show */
  guint unlike;
  guint noted;    /* the formats for which there must be `note` */
  double length;  /* if the source does not state it */
  double damage;  /* frames are compared until then */
  double slack;   /* for the times of frames and beeps */
  int blur;       /* how much more the colours may differ */
  guint n_beeps;  /* in the centre or on the left, if there must be so many */
  guint n_frames; /* likewise */

  /* These are regular expressions. */
  const char *note;
  const char *may_note;
  const char *probed; /* in what ffprobe says of each result */
  const char *secret; /* in the bytes of the source, and of no result */
} Trait;

#define BOTH(seconds) "f $(picture " #seconds ") $(sound " #seconds ") "
#define LAYOUT(name, count, lfe, codec, file)                                                      \
  "f $(picture) $(speakers '" name "' " #count " " #lfe ") $h264 -c:a " codec " " file
#define REMAPPED "^Remixed the .* sound of stream 1 to"
#define PLACE "the place where it was shot"
#define DAMAGED "frames? (or sound )?(is|are) missing"
#define CUT "cut short or damaged after"
#define TRACK_NAMES                                                                                \
  "(title|handler_name)=Game.*(title|handler_name)=마이크.*(title|handler_name)=Keys"
#define MASTERING "(?=.*max_luminance=(40000000/10000|4000/1)\\b).*max_content=1234"
#define CHAPTERS(a, b, c)                                                                          \
  "start_time=" a "0+ [^[]*title=Drop .*start_time=" b "0+ .*start_time=" c "0+ [^[]*title=Clear"

/* clang-format off */
static const Trait traits[] = {
  /* Containers */
  { "mkv", "a.mkv", BOTH (1) "$h264 -c:a aac a.mkv", .has_sound = TRUE, .copied = NOT_WEBM, .n_beeps = 2, .n_frames = 10 },
  { "webm", "a.webm", BOTH (1) "$vp9 -c:a libopus a.webm", .has_sound = TRUE, .copied = MP4 | MKV | WEBM },
  { "flv", "a.flv", BOTH (1) "$h264 -c:a aac a.flv", .has_sound = TRUE, .copied = NOT_WEBM, .length = 1 },
  { "ts", "a.ts", BOTH (1) "$h264 -c:a aac a.ts", .has_sound = TRUE, .copied = NOT_WEBM },
  { "ts-wrapping-around", "a.ts", BOTH (2) "$h264 -c:a aac -output_ts_offset 95441.5 a.ts", .has_sound = TRUE,
    .copied = NOT_WEBM },
  { "ts-joined", "a.ts", BOTH (1) "$h264 -bf 0 -c:a aac 1.ts; cat 1.ts 1.ts >a.ts", .has_sound = TRUE, .copied = NOT_WEBM,
    .length = 2.05, .slack = 0.06, .n_beeps = 4, .n_frames = 20,
    .note = "clock jumps at 1", .noted = ALL, .may_note = DAMAGED },
  { "ts-starting-midway", "a.ts",
    "f $(picture 2) $h264 -g 10 -bf 0 1.ts; tail -c +$(($(packet 1.ts 4) + 1)) 1.ts >a.ts", .copied = NOT_WEBM, .length = -1, .n_frames = 10 },
  { "avi", "a.avi", BOTH (1) "-c:v mpeg4 -q:v 1 -c:a pcm_s16le a.avi", .has_sound = TRUE, .copied = MKV | MOV },
  { "avi-reordered", "a.avi", "f $(picture) $h264 a.avi", .length = -1 },
  { "mpg", "a.mpg", "f $(picture 1 '' 25) $(sound) -c:v mpeg2video -q:v 1 -bf 2 a.mpg", .has_sound = TRUE, .copied = MKV,
    .length = 1 },
  { "wmv", "a.wmv", BOTH (1) "-c:v wmv2 -q:v 1 a.wmv", .has_sound = TRUE, .length = 1 },
  { "nut", "a.nut", BOTH (1) "$h264 -c:a pcm_s16le a.nut", .has_sound = TRUE, .copied = MKV | MOV, .length = 1 },
  { "gif", "a.gif", "f $(picture 1 'split[a][b];[a]palettegen[p];[b][p]paletteuse') a.gif",
    .may_note = "transparency" },
  { "raw-pictures", "a.y4m", "f $(picture) a.y4m", .length = 1 },
  { "raw-h264", "a.h264", "f $(picture 1 '' 25) $h264 1.mkv; f -i 1.mkv -c copy a.h264",
    .like = "1.mkv", .unlike = ALL },

  /* Colours */
  { "bt601-limited", "a.mkv", "colours bt601 smpte170m tv", .copied = MKV },
  { "bt601-full", "a.mkv", "colours bt601 smpte170m pc", .copied = MKV },
  { "bt709-limited", "a.mkv", "colours bt709 bt709 tv", .copied = MKV, .probed = "color_space=bt709" },
  { "bt709-full", "a.mkv", "colours bt709 bt709 pc", .copied = MKV },
  { "bt2020-limited", "a.mkv", "colours bt2020 bt2020nc tv", .copied = MKV },
  { "bt2020-full", "a.mkv", "colours bt2020 bt2020nc pc", .copied = MKV },
  { "rgb", "a.mkv", "f $(picture 0.5 format=bgr0) -c:v ffv1 a.mkv", .copied = MKV },
  { "jpeg", "a.avi", "f $(picture 0.5) -c:v mjpeg -q:v 1 a.avi", .copied = MKV | MOV },
  { "hdr", "a.mkv",
    "f $(picture 0.5 format=yuv420p10,setparams=colorspace=bt2020nc:color_trc=smpte2084:color_primaries=bt2020)"
    " -colorspace bt2020nc -color_trc smpte2084 -color_primaries bt2020"
    " -c:v libx265 -crf 10 -x265-params 'log-level=none:pools=none:max-cll=1234,321:master-display="
    "G(13250,34500)B(7500,3000)R(34000,16000)WP(15635,16450)L(40000000,50)' a.mkv", .copied = NOT_WEBM,
    .probed = "(?=.*yuv420p10)(?=.*smpte2084)" MASTERING },

  /* The picture */
  { "container-aspect", "a.mkv", "f $(picture) $h264 1.mkv; f -i 1.mkv -c copy -aspect 2:1 a.mkv",
    .copied = NOT_WEBM, .probed = "display_aspect_ratio=2:1" },
  { "turned-and-stretched", "a.mov", "f $(picture 1 setsar=3/2) $h264 1.mov; turn 1.mov 90 a.mov",
    .copied = MP4 | MOV },
  { "interlaced", "a.mkv",
    "f $(picture 1 '' 20) $h264 1.mkv; f -i 1.mkv -vf tinterlace=interleave_top,setfield=tff"
    " -c:v mpeg2video -q:v 1 -flags +ildct+ilme a.mkv", .copied = MKV, .like = "1.mkv",
    .unlike = NOT_MKV, .blur = 18, .note = "Deinterlaced", .noted = NOT_MKV },
  { "picture-turns-upright", "a.webm",
    "f $(picture) $vp9 1.webm; f $(picture 1 transpose) $vp9 2.webm; splice a.webm 1.webm 2.webm;"
    "f -i a.webm -vf scale=-2:48,pad=64:48:-1:-1,setsar=1 $h264 like.mkv", .copied = MKV | WEBM,
    .like = "like.mkv", .unlike = MP4 | MOV, .blur = 6,
    .note = "fitted into 64×48", .noted = MP4 | MOV },
  { "picture-grows", "a.ts",
    "f $(picture) $h264 1.ts; f $(picture 1 scale=128:96) $h264 2.ts; splice a.ts 1.ts 2.ts",
    .note = "fitted into 128×96", .noted = ALL, .probed = " width=128" },
  { "variable-rate", "a.mkv",
    "f $(picture 1 settb=1/1000,setpts=N*N*20) -fps_mode passthrough -enc_time_base 1:1000 $h264 a.mkv",
    .copied = NOT_WEBM },
  { "still-ending", "a.mkv",
    "f $(picture) $h264 a.mkv; put a.mkv $(($(LC_ALL=C offsets a.mkv $(printf 'D\\211\\210')) + 3)) '\\100\\263\\210';"
    "put a.mkv $(offsets a.mkv 00:00:01) 00:00:05", .copied = NOT_WEBM, .length = 5 },
  { "long-pause", "a.mov",
    "f $(picture 5 'select=lt(n\\,10)+eq(n\\,49)') -fps_mode passthrough $h264 -bf 0 a.mov",
    .copied = NOT_WEBM, .length = 5 },
  { "hidden-start", "a.mp4", BOTH (2) "$h264 1.mp4; f -ss 1 -i 1.mp4 -c copy a.mp4", .has_sound = TRUE, .copied = MP4 | MOV,
    .n_frames = 10 },
  { "hidden-end", "a.mov",
    BOTH (2) "$h264 a.mov; for at in $(offsets a.mov elst); do put a.mov $((at + 14)) '\\3\\350'; done",
    .has_sound = TRUE, .length = 1, .n_beeps = 2, .n_frames = 10 },

  /* Sound */
  { "pcm-gap", "a.mkv", BOTH (2) "$h264 -af 'aselect=not(between(t\\,0.85\\,1.15))' -c:a pcm_s16le a.mkv",
    .has_sound = TRUE, .copied = MKV, .n_beeps = 4, .note = "sound of stream 1 is missing", .noted = ALL },
  { "pcm-small-gap", "a.mkv",
    BOTH (2) "$h264 -af 'aselect=not(between(n\\,46\\,47))' -c:a pcm_s24le a.mkv", .has_sound = TRUE, .copied = MKV },
  { "late-sound", "a.mkv", "f $(picture 2) -itsoffset 0.6 $(sound) $h264 -c:a flac a.mkv", .has_sound = TRUE, .copied = MKV },
  { "2.1", "a.mkv", LAYOUT ("2.1", 3, 3, "flac", "a.mkv"), .has_sound = TRUE, .copied = MKV, .note = REMAPPED, .noted = NOT_MKV },
  { "quad-pcm", "a.mov", LAYOUT ("quad", 4, 0, "pcm_s16le", "a.mov"), .has_sound = TRUE, .copied = MOV, .note = REMAPPED,
    .noted = MP4 },
  { "4.0", "a.mkv", LAYOUT ("4.0", 4, 0, "flac", "a.mkv"), .has_sound = TRUE, .copied = MKV, .note = REMAPPED, .noted = WEBM },
  { "5.0", "a.mkv", LAYOUT ("5.0", 5, 0, "flac", "a.mkv"), .has_sound = TRUE, .copied = MKV },
  { "5.1-side", "a.mkv", LAYOUT ("5.1(side)", 6, 4, "flac", "a.mkv"), .has_sound = TRUE, .copied = MKV },
  { "6.1", "a.mkv", LAYOUT ("6.1", 7, 4, "flac", "a.mkv"), .has_sound = TRUE, .copied = MKV, .note = REMAPPED,
    .noted = MP4 | MOV },
  { "7.1", "a.mkv", LAYOUT ("7.1", 8, 4, "flac", "a.mkv"), .has_sound = TRUE, .copied = MKV },
  { "layout-changes", "a.mkv",
    BOTH (1) "$h264 -ac 2 -c:a ac3 1.mkv;" LAYOUT ("5.1(side)", 6, 4, "ac3", "2.mkv") ";"
    "splice a.mkv 1.mkv 2.mkv", .has_sound = TRUE, .copied = NOT_WEBM, .slack = 0.02, .note = REMAPPED, .noted = WEBM },
  { "rate-changes", "a.ts",
    "f $(picture) $(sound 1 32000) $h264 -c:a aac 1.ts;" BOTH (1) "$h264 -c:a aac 2.ts; splice a.ts 1.ts 2.ts;"
    "f -i 1.ts -i 2.ts -filter_complex concat=a=1 -fps_mode passthrough -enc_time_base:v 1:1000 $h264 -c:a flac like.mkv",
    .has_sound = TRUE, .like = "like.mkv", .unlike = ALL, .slack = 0.05, .n_beeps = 4, .note = "from 32000 Hz to 48000", .noted = ALL },
  { "mp3-at-11-khz", "a.mkv", "f $(picture) $(sound 1 11025) $h264 -c:a libmp3lame a.mkv", .has_sound = TRUE,
    .copied = MKV | MOV, .length = -1, .note = "Resampled", .noted = MP4 | WEBM },
  { "pcm-at-192-khz", "a.mkv", "f $(picture) $(sound 1 192000) $h264 -c:a pcm_s24le a.mkv", .has_sound = TRUE,
    .copied = MKV | MOV, .note = "Resampled", .noted = MP4 | WEBM },

  /* Damage */
  { "cut-fragment", "a.mp4",
    BOTH (3) "$h264 -bf 0 -g 10 -movflags frag_keyframe+empty_moov 1.mp4; head -c $(($(packet 1.mp4 26) + 9)) 1.mp4 >a.mp4",
    .has_sound = TRUE, .copied = NOT_WEBM, .length = -1, .n_frames = 25, .note = CUT, .noted = ALL },
  { "lost-fragment", "a.mp4",
    "f $(picture 9) $h264 -g 10 -movflags frag_keyframe+empty_moov a.mp4; zero a.mp4 $(($(offsets a.mp4 moof | sed -n 3p) - 4)) 99",
    .copied = NOT_WEBM, .length = 2, .n_frames = 20, .note = CUT, .noted = ALL },
  { "hole-in-mkv", "a.mkv",
    "f $(picture 4) $h264 -g 10 -cluster_time_limit 500 a.mkv; zero a.mkv $(($(packet a.mkv 14) - 9)) 99",
    .copied = NOT_WEBM, .damage = 0.9, .note = DAMAGED, .noted = ALL },
  { "hole-in-mp4", "a.mp4", "f $(picture 4) $h264 -g 10 a.mp4; zero a.mp4 $(packet a.mp4 14) 99", .copied = NOT_WEBM, .damage = 0.9, .note = DAMAGED, .noted = ALL },
  { "hole-in-ts", "a.ts", "f $(picture 4) $h264 -g 10 a.ts; zero a.ts $(packet a.ts 14) 1500", .copied = NOT_WEBM, .damage = 0.9, .note = DAMAGED, .noted = ALL },
  { "hole-in-avi", "a.avi", "f $(picture 4) -c:v mjpeg -q:v 1 a.avi; zero a.avi $(($(packet a.avi 14) - 8)) 99",
    .copied = MKV | MOV, .damage = 0.9, .note = DAMAGED, .noted = ALL },

  { "bytes-gone-from-ts", "a.ts",
    "f $(picture 4) $h264 -g 10 1.ts; (head -c $(packet 1.ts 11) 1.ts; tail -c +$(($(packet 1.ts 21) + 1)) 1.ts) >a.ts",
    .copied = NOT_WEBM, .note = DAMAGED, .noted = ALL },
  { "bytes-gone-from-avi", "a.avi",
    "f $(picture 4) -c:v mjpeg -q:v 1 1.avi; (head -c $(packet 1.avi 11) 1.avi; tail -c +$(($(packet 1.avi 21) + 1)) 1.avi) >a.avi",
    .copied = MKV | MOV, .length = 3, .note = DAMAGED, .noted = ALL },
  { "hole-in-jpeg", "a.mov", "f $(picture 2) -c:v mjpeg -q:v 1 a.mov; zero a.mov $(packet a.mov 14) 999",
    .copied = MKV | MOV, .damage = 1.2, .note = DAMAGED, .noted = ALL },

  /* Names */
  { "track-names", "a.mp4",
    BOTH (1) "-map 0 -map 1 -map 1 -map 1 $h264 -metadata:s:1 title=Game -metadata:s:2 title=마이크"
    " -metadata:s:3 handler_name=Keys -metadata title=Run a.mp4", .has_sound = TRUE, .copied = NOT_WEBM,
    .probed = TRACK_NAMES ".*title=Run" },
  { "languages", "a.mkv",
    BOTH (1) "-map 0 -map 1 -map 1 -map 1 $h264 -c:a aac -metadata:s:1 language=kor -metadata:s:2 language=fre"
    " -metadata:s:3 language=deu a.mkv", .has_sound = TRUE, .copied = NOT_WEBM,
    .probed = "language=kor.*language=fre.*language=deu" },
  { "chapters", "a.mkv",
    "printf ';FFMETADATA1\\n' >1.txt; printf '[CHAPTER]\\nTIMEBASE=1/10\\nSTART=%s\\nEND=%s\\n%s\\n' 2 4 title=Drop 4 5 '' 7 9 title=Clear >>1.txt;"
    "f $(picture) -i 1.txt $h264 a.mkv", .copied = NOT_WEBM, .probed = CHAPTERS ("0.2", "0.4", "0.7") },
  { "subtitles", "a.mkv",
    "printf '1\\n00:00:00,300 --> 00:00:00,700\\nHello\\n' >1.srt; f $(picture) -i 1.srt $h264 -c:s srt a.mkv",
    .copied = MKV, .probed = "codec_type=subtitle stream_index=1 pts=\\d+ pts_time=0.30+ [^[]* duration_time=0.40+ " },
  { "timecode", "a.mov", "f $(picture 1 '' 25) $h264 -timecode 01:02:03:04 a.mov", .copied = NOT_WEBM,
    .probed = "timecode=01:02:03:04" },

  /* Privacy */
  { "place-in-mov", "a.mov", "f $(picture) $h264 -metadata location=+12.3456+065.4321/ a.mov", .copied = NOT_WEBM, .note = PLACE, .noted = ALL, .secret = "12\\.3456|loci|\\xa9xyz" },
  { "place-in-mp4", "a.mp4", "f $(picture) $h264 -metadata location=+12.3456+065.4321/ a.mp4", .copied = NOT_WEBM, .note = PLACE, .noted = ALL, .secret = "12\\.3456|loci|\\xa9xyz" },
  { "place-and-id-in-keys", "a.mov",
    "f $(picture) $h264 -movflags use_metadata_tags -metadata com.apple.quicktime.location.ISO6709=+12.3456+065.4321/"
    " -metadata com.apple.quicktime.content.identifier=C0FFEE -metadata com.apple.quicktime.title=Run a.mov",
    .copied = NOT_WEBM, .note = PLACE, .noted = ALL, .may_note = "your device: content.identifier$",
    .probed = "title=Run", .secret = "12\\.3456|C0FFEE" },
  { "place-and-home-in-text", "a.mkv",
    "f $(picture) $h264 -metadata 'comment=At 12.3456, -65.4321' -metadata:s:v 'title=C:\\Users\\someone\\a.mkv'"
    " -metadata description=/home/someone/a.mkv -metadata artist=$HOME/someone -metadata:s:v serial=C0FFEE a.mkv",
    .copied = NOT_WEBM, .note = PLACE, .noted = ALL, .may_note = "identify you",
    .secret = "12\\.3456|someone|C0FFEE" },
  { "place-in-subtitles", "a.mp4",
    "printf '1\\n00:00:00,300 --> 00:00:00,700\\n[latitude: 12.3456]\\n' >1.srt; f $(picture) -i 1.srt $h264 -c:s mov_text a.mp4",
    .copied = NOT_WEBM, .note = PLACE, .noted = ALL, .may_note = "Left out stream 1", .secret = "12\\.3456" },
  { "place-in-an-attachment", "a.mkv",
    "echo '<trkpt lat=\"12.3456\"/>' >1.gpx; f $(picture) $h264 -attach 1.gpx -metadata:s:t mimetype=text/xml a.mkv",
    .copied = NOT_WEBM, .note = "Left out stream 1", .noted = ALL, .secret = "12\\.3456" },
  { "place-in-avchd", "a.mts",
    "f $(picture) $h264 -bsf:v h264_metadata=sei_user_data=17ee8c60f84d11d98cd60800200c9a66+MDPMC0FFEE a.mts",
    .copied = NOT_WEBM, .note = "camera’s data", .noted = NOT_WEBM, .secret = "C0FFEE" },
  { "place-in-exif", "a.avi",
    "f $(picture 0.1) -q:v 1 1.jpg; (printf '\\377\\330\\377\\341\\0\\034Exif\\0\\0II*\\0\\10\\0\\0\\0\\0\\0\\0\\0\\0\\0C0FFEE'; tail -c +3 1.jpg) >2.jpg;"
    "f -loop 1 -framerate 10 -i 2.jpg -frames 5 -c copy a.avi", .copied = MKV | MOV,
    .note = "camera’s data", .noted = MKV | MOV, .secret = "C0FFEE" },

  /* Files of the shared fixtures, with the values that their README gives */
  { "fixture/cut-fragment", "cut-fragment.mp4", NULL, .has_sound = TRUE, .copied = NOT_WEBM, .n_frames = 92, .note = CUT,
    .noted = ALL },
  { "fixture/pcm-gap", "pcm-gap.mkv", NULL, .has_sound = TRUE, .copied = MKV, .n_beeps = 4, .note = "is missing", .noted = ALL },
  { "fixture/centre-5.0", "centre-5.0.mkv", NULL, .has_sound = TRUE, .copied = MKV, .n_beeps = 1 },
  { "fixture/aspect", "aspect.mkv", NULL, .copied = NOT_WEBM, .probed = "display_aspect_ratio=4:3" },
  { "fixture/layout-change", "layout-change.mkv", NULL, .has_sound = TRUE, .copied = NOT_WEBM, .slack = 0.02,
    .note = REMAPPED, .noted = WEBM },
  { "fixture/track-names", "track-names.mp4", NULL, .has_sound = TRUE, .copied = NOT_WEBM, .probed = TRACK_NAMES },
  { "fixture/recording", "recording.flv", NULL, .has_sound = TRUE, .copied = NOT_WEBM },
  { "fixture/phone", "PHONE.MOV", NULL, .has_sound = TRUE, .copied = MP4 | MOV, .note = PLACE,
    .noted = ALL, .may_note = "your device: make$", .secret = "37\\.5665|loci|\\xa9xyz" },
  { "fixture/hole", "hole.mkv", NULL, .has_sound = TRUE, .copied = MKV, .damage = 3, .note = "damaged at 3.7 s", .noted = ALL,
    .may_note = "is missing" },
  { "fixture/hidden-end", "hidden-end.mov", NULL, .has_sound = TRUE, .length = 2, .n_frames = 20 },
  { "fixture/still-ending", "still-ending.mkv", NULL, .copied = NOT_WEBM, .length = 5 },
  { "fixture/hdr", "hdr.mkv", NULL, .copied = NOT_WEBM, .probed = MASTERING },
  { "fixture/chapters", "chapters.mkv", NULL, .copied = NOT_WEBM, .probed = CHAPTERS ("2.0", "4.0", "6.5") },
};
/* clang-format on */

static gboolean
matches (const char *pattern, const char *text)
{
  return pattern != NULL && g_regex_match_simple (pattern, text, G_REGEX_CASELESS, 0);
}

static gboolean
holds_secret (const Trait *trait, const char *name)
{
  g_autoptr (GRegex) secret = g_regex_new (trait->secret, G_REGEX_RAW, 0, NULL);
  g_autofree char *contents = NULL;
  gsize size;

  g_assert_true (g_file_get_contents (rp_test_home (name), &contents, &size, NULL));
  return g_regex_match_full (secret, contents, (gssize) size, 0, 0, NULL, NULL);
}

static void
check_notes (const Trait *trait, RpVideoFormat format, GStrv notes)
{
  gboolean is_noted = FALSE, is_encoded = FALSE;

  for (; *notes != NULL; notes++)
    {
      g_test_message ("%s: %s", rp_video_format_get_name (format), *notes);
      is_noted |= matches (trait->note, *notes);
      is_encoded |= g_str_has_prefix (*notes, "Encoded");
      g_assert_true (matches (trait->note, *notes) || matches (trait->may_note, *notes)
                     || matches (ROUTINE_NOTES, *notes));
    }

  g_assert_cmpint (is_noted, ==, (trait->noted >> format) & 1);
  g_assert_cmpint (!is_encoded, ==, (trait->copied >> format) & 1);
}

static void
convert (const Trait *trait, RpVideoFormat format, const char *result)
{
  g_autoptr (GError) error = NULL;
  g_auto (GStrv) notes = rp_video_convert (rp_test_home (trait->source), rp_test_home (result),
                                           &(RpConvertOptions){ .format = format }, NULL, &error);

  g_test_message ("To %s", result);
  g_assert_no_error (error);
  check_notes (trait, format, notes);

  if (trait->secret != NULL)
    g_assert_true (holds_secret (trait, trait->source) && !holds_secret (trait, result));

  if (trait->probed != NULL)
    {
      g_autofree char *facts = shell ("ffprobe -v error -show_streams -show_chapters -show_format "
                                      "-show_packets -show_frames %s",
                                      result);

      if (!matches (trait->probed, facts))
        g_error ("No %s in %s", trait->probed, facts);
    }
}

static void
compare_pictures (const Trait *trait, const RpClip *source, const RpClip *result)
{
  double tolerance = MAX (trait->slack, 0.002);

  rp_assert_near (result->shape, source->shape, 0.01);
  if (trait->n_frames > 0 || trait->damage == 0)
    g_assert_cmpuint (result->frames->len, ==,
                      trait->n_frames > 0 ? trait->n_frames : source->frames->len);

  for (guint i = 0; i < source->frames->len; i++)
    {
      const RpClipFrame *expected = &g_array_index (source->frames, RpClipFrame, i);
      const RpClipFrame *shown = rp_clip_get_frame (result, expected->time + tolerance);

      if (trait->damage > 0 && expected->time > trait->damage)
        break;

      rp_assert_near (shown->time, expected->time, tolerance);
      for (guint cell = 0; cell < sizeof shown->cells; cell++)
        rp_assert_near (shown->cells[cell], expected->cells[cell],
                        trait->recipe != NULL ? COLOUR_TOLERANCE + trait->blur
                                              : FIXTURE_COLOUR_TOLERANCE);
    }
}

static void
compare_sound (const Trait *trait, const RpClip *source, const RpClip *result)
{
  guint n_beeps = 0;

  for (guint channel = 0; channel < RP_CLIP_CHANNELS; channel++)
    {
      const GArray *expected = source->beeps[channel], *heard = result->beeps[channel];

      g_assert_cmpuint (heard->len, ==, expected->len);
      for (guint i = 0; i < heard->len; i++)
        rp_assert_near (g_array_index (heard, double, i), g_array_index (expected, double, i),
                        MAX (trait->slack, SYNC_TOLERANCE));
      n_beeps = MAX (n_beeps, heard->len);
    }

  if (trait->n_beeps > 0)
    g_assert_cmpuint (n_beeps, ==, trait->n_beeps);
  else if (trait->recipe != NULL && trait->has_sound)
    g_assert_cmpuint (n_beeps, >, 0);
}

static gboolean
make_source (const Trait *trait)
{
  const char *videos = trait->recipe == NULL ? rp_test_shared ("faults/videos") : NULL;

  if (trait->recipe != NULL)
    shell_succeeds (". '%s'; %s", rp_test_data ("../convert-tools.sh"), trait->recipe);
  else if (videos != NULL)
    shell_succeeds ("cp '%s/%s' .", videos, trait->source);

  return trait->recipe != NULL || videos != NULL;
}

static void
test_trait (gconstpointer data)
{
  const Trait *trait = data;
  const char *names[] = {
    [RP_VIDEO_MP4] = "to.mp4",
    [RP_VIDEO_MKV] = "to.mkv",
    [RP_VIDEO_WEBM] = "to.webm",
    [RP_VIDEO_MOV] = "to.mov",
    trait->source,
    trait->like,
    NULL,
  };
  RpClip clips[G_N_ELEMENTS (names)];

  if (!make_source (trait))
    return;

  for (RpVideoFormat format = 0; format < RP_N_VIDEO_FORMATS; format++)
    convert (trait, format, names[format]);
  rp_clips_read (names, trait->has_sound, clips);

  for (RpVideoFormat format = 0; format < RP_N_VIDEO_FORMATS; format++)
    {
      const RpClip *source = &clips[RP_N_VIDEO_FORMATS + ((trait->unlike >> format) & 1)];

      g_test_message ("Comparing %s", names[format]);
      compare_pictures (trait, source, &clips[format]);
      compare_sound (trait, source, &clips[format]);
      if (trait->length >= 0)
        rp_assert_near (clips[format].length, trait->length > 0 ? trait->length : source->length,
                        LENGTH_TOLERANCE);
    }

  for (guint i = 0; names[i] != NULL; i++)
    rp_clip_clear (&clips[i]);
}

static void
test_private_text (void)
{
  static const char *const private[] = {
    "+37.5665+126.9780+012.345/",
    "37.5665, 126.9780",
    "N37.5665 E126.9780",
    "37°33'59.4\"N 126°58'40.8\"E",
    "GPS(126.9780,37.5665,19)",
    "<exif:GPSLatitude>37,33.99N",
    "$GPRMC,123519,A",
    "from /home/someone/a.mkv",
    "file:///Users/someone/a",
    "C:\\Users\\someone",
    "Z:\\home\\someone",
    "Serial No: C3441325",
    "123e4567-e89b-12d3-a456-426614174000",
  };
  static const char *const harmless[] = {
    "99.9969%, 100.0000%",
    "https://example.org/home/page",
    "Late 3.125 ms",
    "{\\pos(12.3456,65.4321)}Hello",
    "Serial Experiments 1998",
    "2026-11-20T16:39:46.000000+0900",
    "Home/Away",
  };

  for (guint i = 0; i < G_N_ELEMENTS (private); i++)
    g_assert_cmpstr (rp_text_is_private (private[i], strlen (private[i])) ? "" : private[i], ==,
                     "");
  for (guint i = 0; i < G_N_ELEMENTS (harmless); i++)
    g_assert_cmpstr (rp_text_is_private (harmless[i], strlen (harmless[i])) ? harmless[i] : "", ==,
                     "");
}

int
main (int argc, char **argv)
{
  rp_test_init (&argc, &argv);

  g_test_add_func ("/convert-matrix/private-text", test_private_text);

  for (guint i = 0; i < G_N_ELEMENTS (traits); i++)
    {
      g_autofree char *path = g_strconcat ("/convert-matrix/", traits[i].name, NULL);

      g_test_add_data_func (path, &traits[i], test_trait);
    }

  return g_test_run ();
}
