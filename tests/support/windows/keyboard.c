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

/* 0 for a key that prints nothing. */
static WCHAR
get_character (int key, BOOL has_shift)
{
  BYTE pressed[N_KEYS] = { [VK_SHIFT] = has_shift ? 0x80 : 0 };
  WCHAR text[2];

  return ToUnicode (key, MapVirtualKeyW (key, MAPVK_VK_TO_VSC), pressed, text, 2, 0) == 1
             && text[0] >= ' '
           ? text[0]
           : 0;
}

const void *KbdLayerDescriptor (void);

const void *
KbdLayerDescriptor (void)
{
  Row *row = rows;

  for (int key = 1; key < N_KEYS; key++)
    if (get_character (key, FALSE) != 0)
      *row++ = (Row){ key,
                      key >= 'A' && key <= 'Z' ? FOLLOWS_CAPS_LOCK : 0,
                      { get_character (key, FALSE), get_character (key, TRUE) } };

  return layout;
}
