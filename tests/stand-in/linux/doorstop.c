#include "native.h"

#include "../loader/doorstop.h"

#include <link.h>
#include <unistd.h>

#include "../switches.h"

/* The mod loader for Linux, which run.sh preloads. */

static void *
look_up (void *library, const char *name)
{
  void *(*forward) (void *, const char *) = dlsym;
  void *wrapper = find_wrapper (library, name);

  if (is_switched_on ("loader-ignores-preloads"))
    forward = dlvsym (dlopen ("libc.so.6", RTLD_NOW), "dlsym", "GLIBC_2.2.5");

  return wrapper != NULL ? wrapper : forward (library, name);
}

/* NOLINTBEGIN(performance-no-int-to-ptr): the dynamic section holds addresses as numbers. */
static uintptr_t
find_tag (const struct link_map *library, int64_t tag)
{
  const Elf64_Dyn *entry = library->l_ld;

  while (entry->d_tag != DT_NULL && entry->d_tag != tag)
    entry++;

  return entry->d_un.d_ptr;
}

static void
take_slot (const struct link_map *player, int64_t table_tag, int64_t size_tag)
{
  const Elf64_Rela *slots = (void *) find_tag (player, table_tag);
  const Elf64_Sym *symbols = (void *) find_tag (player, DT_SYMTAB);
  const char *names = (void *) find_tag (player, DT_STRTAB);
  uintptr_t page_size = (uintptr_t) getpagesize ();

  for (size_t i = 0; i < find_tag (player, size_tag) / sizeof *slots; i++)
    {
      uintptr_t slot = player->l_addr + slots[i].r_offset;

      if (strcmp (names + symbols[ELF64_R_SYM (slots[i].r_info)].st_name, "dlsym") == 0
          && mprotect ((void *) (slot - slot % page_size), page_size, PROT_READ | PROT_WRITE) == 0)
        *(void **) slot = look_up;
    }
}
/* NOLINTEND(performance-no-int-to-ptr) */

__attribute__ ((constructor)) static void
attach (void)
{
  void *library = dlopen ("UnityPlayer.so", RTLD_NOW | RTLD_NOLOAD);
  struct link_map *player;

  if (library == NULL || dlinfo (library, RTLD_DI_LINKMAP, (void *) &player) != 0)
    return;

  take_slot (player, DT_JMPREL, DT_PLTRELSZ);
  take_slot (player, DT_RELA, DT_RELASZ);
}
