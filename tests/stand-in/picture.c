#include "picture.h"

#include <math.h>
#include <string.h>

#define SCENERY_SIDE 1024
#define OPAQUE 0xff000000

/* Soft clouds that tile, under a grid of floors. */
static const uint32_t *
get_scenery (void)
{
  static uint32_t scenery[SCENERY_SIDE * SCENERY_SIDE];

  for (int y = 0; scenery[SCENERY_SIDE * SCENERY_SIDE - 1] == 0; y++)
    for (int x = 0; x < SCENERY_SIDE; x++)
      {
        double u = 2 * M_PI * x / SCENERY_SIDE, v = 2 * M_PI * y / SCENERY_SIDE;
        double cloud = sin (3 * u + 2 * sin (2 * v)) + sin (5 * v + 3 * sin (u))
                       + 0.4 * sin (23 * u + 9 * sin (7 * v));
        uint32_t shade = (uint32_t) (64 + 26 * cloud);
        bool is_floor = x % 128 < 112 && y % 256 < 72;

        scenery[y * SCENERY_SIDE + x] =
          OPAQUE | (is_floor ? 0x7bbbde : shade / 2 | shade / 3 << 8 | shade << 16);
      }

  return scenery;
}

/* Bands scroll at different speeds, as layers do. A graphics card would do this at no cost to the
 * processor, so it is only copied. */
static void
paint_scenery (uint32_t *row, int32_t width, int32_t y, uint32_t time)
{
  const uint32_t *source = get_scenery () + (size_t) (y + time / 20) % SCENERY_SIDE * SCENERY_SIDE;
  size_t offset = time / 8 * (1 + y / 256 % 3) % SCENERY_SIDE;

  for (size_t x = 0, count; x < (size_t) width; x += count, offset = 0)
    {
      count = SCENERY_SIDE - offset < width - x ? SCENERY_SIDE - offset : width - x;
      memcpy (row + x, source + offset, count * sizeof *row);
    }
}

static void
paint_marks (uint32_t *row, int32_t width, uint32_t value)
{
  for (int cell = 0; cell < PICTURE_CELLS; cell++)
    {
      uint32_t colour = cell == PICTURE_BITS ? __builtin_bswap32 ((uint32_t) MARK_COLOUR << 8)
                        : value >> cell & 1  ? 0xffffff
                                             : 0;

      for (int x = cell * width / PICTURE_CELLS, end = (cell + 1) * width / PICTURE_CELLS; x < end;
           x++)
        row[x] = OPAQUE | colour;
    }
}

void
paint_picture (uint32_t *rgba, int32_t width, int32_t height, bool is_top_down,
               const Picture *picture)
{
  const uint32_t *last_row = rgba;
  uint32_t values[PICTURE_ROWS];

  memcpy (values, picture, sizeof values);
  for (int32_t y = 0; y < height; y++)
    {
      uint32_t *row = rgba + (size_t) (is_top_down ? y : height - 1 - y) * width;
      int cell = y * PICTURE_CELLS / height;

      if (cell >= PICTURE_ROWS)
        paint_scenery (row, width, y, picture->song_ms);
      else if (y > 0 && cell == (y - 1) * PICTURE_CELLS / height)
        memcpy (row, last_row, width * sizeof *row);
      else
        paint_marks (row, width, values[cell]);
      last_row = row;
    }
}
