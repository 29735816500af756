#include "cli/rp-cli.h"

const RpCommand *const *const rp_media_families = (const RpCommand *const[]){
  rp_convert_commands,
  rp_frame_commands,
  rp_game_commands,
  rp_queue_commands,
  rp_render_commands,
  rp_video_commands,
  NULL,
};
