#pragma once

#include <adwaita.h>

#include "ui/player/rp-playhead.h"

/* Every hit of a run. Its selection is the playhead's hit. */

#define RP_TYPE_HIT_TABLE (rp_hit_table_get_type ())

G_DECLARE_FINAL_TYPE (RpHitTable, rp_hit_table, RP, HIT_TABLE, AdwBin)

void rp_hit_table_set_playhead (RpHitTable *self, RpPlayhead *playhead);
/* Sorts as `previous` does. */
void rp_hit_table_take_over (RpHitTable *self, RpHitTable *previous);
