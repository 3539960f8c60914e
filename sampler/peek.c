/* Have the kernel do the reading.  */

#include "sampler/peek.h"

#include <sys/uio.h>

/* The kernel fetches a new mask before it sees that the request is void.  */
static bool
is_readable (uintptr_t page)
{
  return page != 0
         && syscall (SYS_rt_sigprocmask, -1, page, NULL, sizeof (uint64_t)) < 0
         && errno == EINVAL;
}

/* For containers and emulators that refuse process_vm_readv.  Past a stack's
   end lie others' bytes, so this must not become a call of a memcpy that a
   sanitizer checks.  */
static size_t
peek_by_pages (uint8_t *to, uintptr_t address, size_t size)
{
  const volatile uint8_t *from = (const volatile uint8_t *)address;
  size_t done = 0;
  while (done < size && is_readable ((address + done) & -PAGE_BYTES))
    do
      to[done] = from[done];
    while (++done < size && (address + done) % PAGE_BYTES != 0);
  return done;
}

size_t
peek (void *to, uintptr_t address, size_t size)
{
  struct iovec local = { to, size }, remote = { (void *)address, size };
  long done = syscall (SYS_process_vm_readv, syscall (SYS_gettid), &local, 1L,
                       &remote, 1L, 0L);
  if (done >= 0)
    return (size_t)done;
  return errno == EFAULT ? 0 : peek_by_pages (to, address, size);
}
