#include "trace/games/rp-games.h"

const RpTraceGame *const rp_trace_games[] = { &rp_crimsonland, &rp_adofai, NULL };
