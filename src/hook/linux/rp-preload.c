#include "hook/rp-entry.h"

#include <dlfcn.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Preloaded, we stand in for dlsym(). */

#define GAME_EXECUTABLE "ADanceOfFireAndIce"

__asm__(".symver dlvsym, dlvsym@GLIBC_2.2.5");
__asm__(".symver dladdr, dladdr@GLIBC_2.2.5");

/* These two are used by the assembly below. */
RpLookUp rp_real_dlsym;
void *rp_intercept (void *handle, const char *name);

/* The real dlsym() finds RTLD_NEXT from its return address, so it must be jumped to, not called:
 * otherwise another preloaded library would find itself. */
__asm__(".text\n"
        ".globl dlsym\n"
        ".type dlsym, @function\n"
        "dlsym:\n"
        "  push %rdi\n"
        "  push %rsi\n"
        "  push %rax\n"
        "  call rp_intercept\n"
        "  pop %rsi\n"
        "  pop %rsi\n"
        "  pop %rdi\n"
        "  test %rax, %rax\n"
        "  jz 1f\n"
        "  ret\n"
        "1: jmp *rp_real_dlsym(%rip)\n"
        ".size dlsym, . - dlsym\n");

_Static_assert(RP_PATH_SIZE >= PATH_MAX, "realpath() needs that much");

static bool
find_folder (char folder[RP_PATH_SIZE])
{
  char program[RP_PATH_SIZE] = "";
  Dl_info self;

  if (readlink ("/proc/self/exe", program, sizeof program - 1) <= 0
      || (strcmp (basename (program), GAME_EXECUTABLE) != 0
          && strcmp (basename (program), GAME_EXECUTABLE ".x86_64") != 0)
      || dladdr (&rp_real_dlsym, &self) == 0 || realpath (self.dli_fname, folder) == NULL)
    return false;

  *strrchr (folder, '/') = '\0';
  return true;
}

/* So that the log tells a missing launch option from a player that never asks us for Mono. */
__attribute__ ((constructor)) static void
arrive (void)
{
  rp_entry_arrive (find_folder);
}

void *
rp_intercept (void *handle, const char *name)
{
  if (__atomic_load_n (&rp_real_dlsym, __ATOMIC_RELAXED) == NULL)
    __atomic_store_n (&rp_real_dlsym, dlvsym (RTLD_NEXT, "dlsym", "GLIBC_2.2.5"), __ATOMIC_RELAXED);

  return rp_entry_intercept (handle, name, rp_real_dlsym, find_folder);
}
