/* GTK reads the keyboard's layout from one of Windows' DLLs, which Wine lacks. This one describes
 * Wine's own layout, in the tables that Microsoft's kbd.h defines. */

#include <windows.h>

#define SHIFT 1
#define CONTROL 2
#define ALT 4
#define FOLLOWS_CAPS_LOCK 1
#define NO_COLUMN 15
#define N_KEYS 256

typedef struct
{
  BYTE key;
  BYTE flags;
  WCHAR characters[2]; /* without Shift, and with it */
} Row;

static const BYTE modifier_keys[][2] = {
  { VK_SHIFT, SHIFT }, { VK_CONTROL, CONTROL }, { VK_MENU, ALT }, { 0, 0 }
};

static const struct
{
  const void *keys;
  WORD highest_bits;
  BYTE columns[CONTROL + 1];
} modifiers = { modifier_keys, CONTROL, { 0, 1, NO_COLUMN } };

static Row rows[N_KEYS];

static const struct
{
  const Row *rows;
  BYTE n_columns;
  BYTE row_size;
} tables[] = { { rows, 2, sizeof (Row) }, { NULL, 0, 0 } };

/* The tables that GTK does not read are left empty. */
static const void *const layout[16] = { &modifiers, tables };

const void *KbdLayerDescriptor (void);

const void *
KbdLayerDescriptor (void)
{
  Row by_key[N_KEYS] = { 0 };
  int n_rows = 0;

  for (int character = ' '; character <= '~'; character++)
    {
      SHORT place = VkKeyScanW (character);

      by_key[LOBYTE (place)].characters[HIBYTE (place) & SHIFT] = character;
    }

  for (int key = 1; key < N_KEYS - 1; key++)
    if (by_key[key].characters[0] != 0)
      {
        rows[n_rows] = by_key[key];
        rows[n_rows].key = key;
        rows[n_rows++].flags = key >= 'A' && key <= 'Z' ? FOLLOWS_CAPS_LOCK : 0;
      }

  return layout;
}
