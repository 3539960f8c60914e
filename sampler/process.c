/* The library that gprof2 --run preloads: a process's start, its forks and its
   end.  */

#include "sampler/counts.h"
#include "sampler/environment.h"
#include "sampler/next.h"
#include "sampler/objects.h"
#include "sampler/outbox.h"
#include "sampler/threads.h"
#include "sampler/ticks.h"

#include <link.h>
#include <pthread.h>
#include <stdlib.h>

static void
begin_child (void)
{
  int saved_errno = errno;
  if (outbox_channel ())
    {
      outbox_begin_process ();
      outbox_begin_thread (~objects_kin (0));
      objects_forget ();
      counts_restart ();
      ticks_restart ();
    }
  errno = saved_errno;
}

/* The time so far went into the exec and the loader.  */
static void
send_start (void)
{
  const ElfW (Ehdr) *loader = (const ElfW (Ehdr) *)_r_debug.r_ldbase;
  struct draft draft;
  if (!objects_announce () || !outbox_claim (&draft, MESSAGE_START, 0, 0))
    {
      outbox_charge (NULL);
      return;
    }
  draft.message->address = (uintptr_t)loader + loader->e_entry;
  outbox_charge (draft.message);
  outbox_send (&draft, 0);
}

/* The library is linked so that this runs before every other constructor, even
   libc's, which sets environ.  ARGUMENTS lie just above the first frame.  */
__attribute__ ((constructor)) static void
begin_program (int count, char **arguments, char **environment)
{
  int saved_errno = errno;
  int id = environment_read (environment);
  next_prepare ();
  if (id >= 0 && outbox_open (id))
    {
      objects_prepare (count > 0 ? arguments[0] : "");
      outbox_begin_process ();
      outbox_begin_thread (objects_kin (0));
      send_start ();
      pthread_atfork (NULL, NULL, begin_child);
      ticks_claim_signal ();
      threads_start ((uintptr_t)arguments);
    }
  errno = saved_errno;
}

__attribute__ ((destructor)) static void
end_program (void)
{
  ticks_send_rest ();
}

INTERPOSED void
_exit (int status)
{
  ticks_send_rest ();
  NEXT (NEXT_EXIT, _exit) (status);
  __builtin_unreachable ();
}

INTERPOSED void
_Exit (int status)
{
  _exit (status);
}

/* AddressSanitizer otherwise refuses to run behind a preloaded library.  */
const char *__asan_default_options (void);

INTERPOSED const char *
__asan_default_options (void)
{
  return "verify_asan_link_order=0";
}
