#pragma once

/* Replays have Windows virtual-key codes; the game has Unity's KeyCode. 0 is no key. */

#define RP_N_KEY_CODES 256

int rp_key_to_unity (unsigned code);
unsigned rp_key_from_unity (int unity);

static inline int
rp_key_is_mouse (unsigned code)
{
  return code <= 6;
}
