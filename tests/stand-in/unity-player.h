#pragma once

int player_main (void);
