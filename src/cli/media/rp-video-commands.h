#pragma once

#include "cli/rp-cli.h"

extern const RpCommand rp_video_commands[];
