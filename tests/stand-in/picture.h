#pragma once

#include <stdbool.h>
#include <stdint.h>

/* The stand-in's frame: scrolling scenery, with a strip of marks along the top. The strip has a row
 * for each of these numbers, a cell for each of its lowest bits, from the left, and then one cell
 * in MARK_COLOUR. */
typedef struct
{
  int32_t number; /* frames since the song was started */
  int32_t song_ms;
  int32_t clock_ms; /* from the engine's other clocks */
  int32_t chance;
  int32_t has_hit_text;
  int32_t has_interface;
} Picture;

#define PICTURE_ROWS 6
#define PICTURE_BITS 23
/* The frame is this many cells wide and high. */
#define PICTURE_CELLS 24
#define MARK_COLOUR 0xe04010

void paint_picture (uint32_t *rgba, int32_t width, int32_t height, bool is_top_down,
                    const Picture *picture);
