#include "shared/rp-key-codes.h"

#include "shared/cil/rp-buffer.h"

/* Runs of consecutive keys. The keypad's Enter comes last: it shares its code with the other. */
static const struct
{
  short unity;
  unsigned char code;
  unsigned char count;
} runs[] = {
  { 8, 8, 2 },     { 13, 13, 1 },   { 19, 19, 1 },   { 27, 27, 1 },    { 32, 32, 1 },
  { 48, 48, 10 },  { 97, 65, 26 },  { 256, 96, 10 }, { 282, 112, 15 }, { 39, 222, 1 },
  { 44, 188, 4 },  { 59, 186, 1 },  { 61, 187, 1 },  { 91, 219, 3 },   { 96, 192, 1 },
  { 127, 46, 1 },  { 266, 110, 2 }, { 268, 106, 1 }, { 269, 109, 1 },  { 270, 107, 1 },
  { 273, 38, 1 },  { 274, 40, 1 },  { 275, 39, 1 },  { 276, 37, 1 },   { 277, 45, 1 },
  { 278, 36, 1 },  { 279, 35, 1 },  { 280, 33, 2 },  { 300, 144, 1 },  { 301, 20, 1 },
  { 302, 145, 1 }, { 303, 161, 1 }, { 304, 160, 1 }, { 305, 163, 1 },  { 306, 162, 1 },
  { 307, 165, 1 }, { 308, 164, 1 }, { 311, 91, 2 },  { 316, 44, 1 },   { 319, 93, 1 },
  { 323, 1, 2 },   { 325, 4, 3 },   { 271, 13, 1 },
};

int
rp_key_to_unity (unsigned code)
{
  for (size_t i = 0; i < RP_COUNT (runs); i++)
    if (code - runs[i].code < runs[i].count)
      return runs[i].unity + (int) code - runs[i].code;

  return 0;
}

unsigned
rp_key_from_unity (int unity)
{
  for (size_t i = 0; i < RP_COUNT (runs); i++)
    if (unity >= runs[i].unity && unity < runs[i].unity + runs[i].count)
      return runs[i].code + unity - runs[i].unity;

  return 0;
}
