#pragma once

#include "library/core/rp-library.h"
#include "model/analysis/rp-score.h"
#include "model/chart/rp-chart.h"
#include "shared/rp-protocol.h"

/* A level as the game had it loaded: the payload of RP_MESSAGE_LEVEL. */
typedef struct
{
  RpLevelInfo info; /* its strings are terminated, but may not be UTF-8 */
  RpChart *chart;   /* from the game's own floors and times */
  RpHashPair structure_hash;
  char *official_id; /* NULL for a custom level */
  char *level_path;  /* as a replay has it */
} RpGameLevel;

RpGameLevel *rp_game_level_parse (GBytes *payload, GError **error);
void rp_game_level_free (RpGameLevel *self);

/* Which judgements the game has. */
RpEra rp_game_level_get_era (const RpGameLevel *self);

/* Saves an official level's floors in the player's library. Does nothing for a custom one. */
gboolean rp_game_level_keep_floors (const RpGameLevel *self, GError **error);

#define RP_OFFICIAL_ARTIST "OfficialLevel"

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RpGameLevel, rp_game_level_free)
