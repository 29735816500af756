#pragma once

#include "trace/rp-trace-game.h"

extern const RpTraceGame rp_crimsonland, rp_adofai;
