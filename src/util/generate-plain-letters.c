/* Prints ICU's plain spelling of each Latin letter, dash and quote that Unicode cannot decompose,
 * such as ł, đ and ı, as rows of a C array in the order of their code points.
 *
 * ICU is asked while building, because loading it would add a third to the start of every command,
 * and compiling its rules 16 ms to a search. */

#include <stdio.h>
#include <stdlib.h>
#include <unicode/uchar.h>
#include <unicode/utrans.h>

#define CAPACITY 16

static void
print_row (const UTransliterator *transliterator, UChar character, UErrorCode *status)
{
  UChar text[CAPACITY] = { character };
  int32_t length = 1, limit = 1;

  utrans_transUChars (transliterator, text, &length, CAPACITY, 0, &limit, status);
  if (U_FAILURE (*status) || length == 0)
    return;

  for (int32_t i = 0; i < length; i++)
    if (text[i] > 0x7f)
      return;

  printf ("{ 0x%04x, \"", character);
  for (int32_t i = 0; i < length; i++)
    printf ("\\x%02x", u_tolower (text[i]));
  printf ("\" },\n");
}

int
main (void)
{
  UErrorCode status = U_ZERO_ERROR;
  UTransliterator *transliterator =
    utrans_openU (u"[[[:Latin:][\\u2010-\\u201f]] & [:NFKD_QC=Yes:]] Latin-ASCII", -1,
                  UTRANS_FORWARD, NULL, 0, NULL, &status);

  for (UChar character = 0x80; character < 0xd800 && U_SUCCESS (status); character++)
    print_row (transliterator, character, &status);

  utrans_close (transliterator);
  if (U_FAILURE (status))
    fprintf (stderr, "ICU reports %s\n", u_errorName (status));

  return U_FAILURE (status) ? EXIT_FAILURE : EXIT_SUCCESS;
}
