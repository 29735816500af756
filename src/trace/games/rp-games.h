#pragma once

#include "trace/rp-trace-game.h"

G_BEGIN_DECLS

extern const RpTraceGame rp_crimsonland, rp_adofai;

G_END_DECLS
