/* Copy the vdso from gprof2's own memory to a file that has no name.  */

#include "gprof2/program/own_vdso.h"

#if defined __linux__ && HAVE_MEMFD_CREATE

#include <link.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <unistd.h>

/* The section headers come last.  */
const char *
own_vdso_copy (struct arena *arena)
{
  /* NOLINTNEXTLINE(performance-no-int-to-ptr): the kernel gives a number.  */
  const ElfW (Ehdr) *header = (const void *)getauxval (AT_SYSINFO_EHDR);
  if (!header)
    return NULL;
  size_t size
      = header->e_shoff + (size_t)header->e_shnum * header->e_shentsize;
  int descriptor = memfd_create ("vdso", MFD_CLOEXEC);
  if (descriptor < 0)
    return NULL;
  if (write (descriptor, header, size) == (ssize_t)size)
    return arena_format (arena, "/proc/self/fd/%d", descriptor);
  close (descriptor);
  return NULL;
}

#else

const char *
own_vdso_copy (struct arena *arena)
{
  (void)arena;
  return NULL;
}

#endif
