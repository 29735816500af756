#include <dlfcn.h>
#include <link.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "../switches.h"

/* A mod loader in Doorstop's manner. Preloaded, it takes the player's slot for dlsym(), and runs an
 * assembly of its own as soon as Mono has started. */

#define TARGET "ADanceOfFireAndIce_Data/Managed/UnityModManager/UnityModManager.dll"
#define MONO(name, result, ...) ((result (*) (__VA_ARGS__)) dlsym (mono, "mono_" #name))

static void *mono;

static void *
start_mono (const char *name, const char *version)
{
  void *domain = MONO (jit_init_version, void *, const char *, const char *) (name, version);
  void *assembly = MONO (domain_assembly_open, void *, void *, const char *) (domain, TARGET);
  void *image = MONO (assembly_get_image, void *, void *) (assembly);
  void *type = MONO (class_from_name, void *, void *, const char *,
                     const char *) (image, "Doorstop", "Entrypoint");
  void *start =
    MONO (class_get_method_from_name, void *, void *, const char *, int) (type, "Start", 0);

  MONO (runtime_invoke, void *, void *, void *, void **, void **) (start, NULL, NULL, NULL);
  return domain;
}

static void *
look_up (void *library, const char *name)
{
  void *(*forward) (void *, const char *) = dlsym;

  if (strcmp (name, "mono_jit_init_version") == 0)
    {
      mono = library;
      return start_mono;
    }

  if (is_switched_on ("loader-ignores-preloads"))
    forward = dlvsym (dlopen ("libc.so.6", RTLD_NOW), "dlsym", "GLIBC_2.2.5");

  return forward (library, name);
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
