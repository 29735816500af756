#include "model/replay/rp-layout-private.h"

#define NUMBER(member) offsetof (RpRun, member), G_SIZEOF_MEMBER (RpRun, member)
#define STRING(member) offsetof (RpRun, member), 0
#define ALWAYS G_MININT32

const RpSectionLayout rp_section_layouts[RP_N_SECTIONS] = {
  [RP_SECTION_METADATA] = { "Metadata", 3, 12 },
  [RP_SECTION_KEYS] = { "KeyEvent", 1, 12 },
  [RP_SECTION_HITS] = { "HitCtext", 2, 12 },
  [RP_SECTION_CURSOR] = { "MousePts", 1, 12 },
  [RP_SECTION_AUDIO] = { "KbdAudio", 1, 32 },
  [RP_SECTION_AUDIO_PREFS] = { "KbdPrefs", 1, 21 },
  [RP_SECTION_STRUCTURE_HASH] = { "StruHash", 1, 16 },
  [RP_SECTION_HASHES] = { "HashesV2", 1, 28 },
};

const RpFieldLayout rp_field_layouts[] = {
  { NUMBER (meta.starting_floor_id), RP_SECTION_METADATA, ALWAYS },
  { NUMBER (meta.total_floor_count), RP_SECTION_METADATA, ALWAYS },
  { STRING (meta.scene_name), RP_SECTION_METADATA, ALWAYS },
  { STRING (meta.song_name), RP_SECTION_METADATA, ALWAYS },
  { STRING (meta.artist_name), RP_SECTION_METADATA, ALWAYS },
  { STRING (meta.file_name), RP_SECTION_METADATA, ALWAYS },
  { STRING (meta.judge_mode), RP_SECTION_METADATA, ALWAYS },
  { STRING (meta.level_path), RP_SECTION_METADATA, ALWAYS },
  { STRING (meta.internal_level_name), RP_SECTION_METADATA, ALWAYS },
  { STRING (meta.hit_margin_limit), RP_SECTION_METADATA, ALWAYS },
  { STRING (meta.hold_behavior), RP_SECTION_METADATA, ALWAYS },
  { STRING (meta.loaded_mods), RP_SECTION_METADATA, ALWAYS },
  { STRING (meta.device_id), RP_SECTION_METADATA, ALWAYS },
  { STRING (meta.mod_version), RP_SECTION_METADATA, ALWAYS },
  { STRING (meta.audio_file_name), RP_SECTION_METADATA, ALWAYS },
  { STRING (meta.audio_hash), RP_SECTION_METADATA, ALWAYS },
  { NUMBER (meta.start_floor), RP_SECTION_METADATA, ALWAYS },
  { NUMBER (meta.legacy_hashes.floor), RP_SECTION_METADATA, ALWAYS },
  { NUMBER (meta.legacy_hashes.speed), RP_SECTION_METADATA, ALWAYS },
  { NUMBER (meta.legacy_hashes.time), RP_SECTION_METADATA, ALWAYS },
  { NUMBER (meta.pitch), RP_SECTION_METADATA, ALWAYS },
  { NUMBER (meta.level_id), RP_SECTION_METADATA, ALWAYS },
  { NUMBER (meta.audio_buffer_size), RP_SECTION_METADATA, ALWAYS },
  { NUMBER (meta.bpm), RP_SECTION_METADATA, ALWAYS },
  { NUMBER (meta.speed_trial), RP_SECTION_METADATA, ALWAYS },
  { NUMBER (meta.editor_speed), RP_SECTION_METADATA, ALWAYS },
  { NUMBER (meta.audio_start), RP_SECTION_METADATA, ALWAYS },
  { NUMBER (meta.is_official), RP_SECTION_METADATA, ALWAYS },
  { NUMBER (meta.uses_speed_trial), RP_SECTION_METADATA, ALWAYS },
  { NUMBER (meta.uses_editor_speed), RP_SECTION_METADATA, ALWAYS },
  { NUMBER (meta.no_fail), RP_SECTION_METADATA, ALWAYS },
  { NUMBER (meta.start_time), RP_SECTION_METADATA, ALWAYS },
  { STRING (meta.game_build), RP_SECTION_METADATA, ALWAYS },
  { NUMBER (meta.stored_x_accuracy), RP_SECTION_METADATA, 2 },
  { NUMBER (meta.maximum_used_keys), RP_SECTION_METADATA, 2 },
  { STRING (meta.judgement_list), RP_SECTION_METADATA, 2 },
  { NUMBER (audio.codec), RP_SECTION_AUDIO, ALWAYS },
  { NUMBER (audio.sample_rate), RP_SECTION_AUDIO, ALWAYS },
  { NUMBER (audio.channels), RP_SECTION_AUDIO, ALWAYS },
  { NUMBER (audio.n_samples), RP_SECTION_AUDIO, ALWAYS },
  { NUMBER (audio_prefs.flags), RP_SECTION_AUDIO_PREFS, ALWAYS },
  { NUMBER (audio_prefs.volume), RP_SECTION_AUDIO_PREFS, ALWAYS },
  { NUMBER (audio_prefs.offset_ms), RP_SECTION_AUDIO_PREFS, ALWAYS },
  { NUMBER (meta.legacy_hashes.structure), RP_SECTION_STRUCTURE_HASH, ALWAYS },
  { NUMBER (hashes.floor), RP_SECTION_HASHES, ALWAYS },
  { NUMBER (hashes.speed), RP_SECTION_HASHES, ALWAYS },
  { NUMBER (hashes.time), RP_SECTION_HASHES, ALWAYS },
  { NUMBER (hashes.structure), RP_SECTION_HASHES, ALWAYS },
};

const guint rp_n_field_layouts = G_N_ELEMENTS (rp_field_layouts);
