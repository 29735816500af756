#pragma once

__attribute__ ((visibility ("default"))) int player_main (void);
