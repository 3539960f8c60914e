/* Follow the loader's list of objects, as a debugger would.  dl_iterate_phdr
   takes a lock, so a handler cannot call it; and to stand in front of dlopen
   would change whose run path is searched.  The list may change under us, so
   it is read through peek.  */

#include "sampler/objects.h"

#include "sampler/next.h"
#include "sampler/outbox.h"
#include "sampler/peek.h"

#include <dlfcn.h>
#include <link.h>
#include <sys/auxv.h>

/* Ends the walk of a list that was torn into a circle.  */
#define MOST_OBJECTS 65536

static char program_path[MESSAGE_PATH_BYTES];
static uint64_t program_hash;
static uintptr_t program_head, vdso_head;

/* The objects from FIRST to LAST_LINKED are never unloaded.  */
static const struct link_map *first, *last_linked;

/* The first of those that is yet to be announced, or NULL.  */
static const struct link_map *_Atomic next_linked;

/* The last of the others that was, or NULL; it holds while no dlclose came. */
static const struct link_map *_Atomic last_announced;
static _Atomic unsigned closes, closes_announced;

void
objects_prepare (const char *first_argument)
{
  /* The loader has no base if it was itself run as the program.  */
  bool has_path = getauxval (AT_BASE) != 0
                  && syscall (SYS_readlinkat, 0, "/proc/self/exe",
                              program_path, sizeof program_path - 1)
                         > 0;
  if (!has_path)
    peek (program_path, (uintptr_t)first_argument, sizeof program_path - 1);
  for (const char *c = program_path; *c; c++)
    program_hash = program_hash * 1000003 + (unsigned char)*c;
  program_head = getauxval (AT_PHDR) & -PAGE_BYTES;
  vdso_head = getauxval (AT_SYSINFO_EHDR);
  first = last_linked = _r_debug.r_map;
  while (last_linked->l_next)
    last_linked = last_linked->l_next;
  next_linked = first;
}

uint64_t
objects_kin (uintptr_t address)
{
  return program_hash + (address ? address - first->l_addr : 0);
}

static bool
read_node (const struct link_map *node, struct link_map *copy)
{
  return peek (copy, (uintptr_t)node, sizeof *copy) == sizeof *copy;
}

static bool
send_object (const struct link_map *node, bool is_program)
{
  struct draft draft;
  if (!outbox_claim (&draft, is_program ? MESSAGE_PROGRAM : MESSAGE_OBJECT,
                     sizeof (struct object_body), sizeof (struct object_body)))
    return false;
  struct object_body *body = draft.body;
  uintptr_t head = is_program ? program_head : node->l_addr;
  const char *name = is_program          ? program_path
                     : head == vdso_head ? "[vdso]"
                                         : node->l_name;
  size_t length
      = peek (body->path.name, (uintptr_t)name, sizeof body->path.name - 1);
  body->path.name[length] = '\0';
  outbox_add_folder (&body->path);
  draft.message->address = node->l_addr;
  outbox_send (&draft, offsetof (struct object_body, head)
                           + peek (body->head, head, sizeof body->head));
  return true;
}

static bool
announce_linked (void)
{
  for (const struct link_map *node = next_linked; node; next_linked = node)
    {
      if (!send_object (node, node == first))
        return false;
      node = node == last_linked ? NULL : node->l_next;
    }
  return true;
}

/* The first opened object that may be unknown, given that LAST was announced.
   A dlopen that fails unloads objects too, and calls no dlclose.  */
static const struct link_map *
first_unknown (const struct link_map *last, bool was_closed)
{
  struct link_map copy, before;
  if (last && !was_closed && read_node (last, &copy)
      && read_node (copy.l_prev, &before) && before.l_next == last)
    return copy.l_next;
  return last_linked->l_next;
}

static bool
announce_opened (void)
{
  unsigned closes_now = closes;
  const struct link_map *node
      = first_unknown (last_announced, closes_now != closes_announced);
  struct link_map copy;
  for (int i = 0; node && i < MOST_OBJECTS && read_node (node, &copy); i++)
    {
      if (!send_object (&copy, false))
        return false;
      last_announced = node;
      closes_announced = closes_now;
      node = copy.l_next;
    }
  return true;
}

/* Each step is remembered, as there may be more objects than slots.  Several
   threads may announce the same object, which does no harm.  */
bool
objects_announce (void)
{
  return announce_linked () && announce_opened ();
}

void
objects_forget (void)
{
  next_linked = first;
  last_announced = NULL;
}

/* Another object may take this one's place, both in memory and in the list. */
INTERPOSED int
dlclose (void *handle)
{
  int result = NEXT (NEXT_DLCLOSE, dlclose) (handle);
  closes++;
  return result;
}

/* The loader keeps a relative name as it was given.  */
static void
announce_before_moving (void)
{
  int saved_errno = errno;
  if (outbox_channel () && !next_linked && outbox_knows_thread ())
    objects_announce ();
  errno = saved_errno;
}

INTERPOSED int
chdir (const char *path)
{
  announce_before_moving ();
  return NEXT (NEXT_CHDIR, chdir) (path);
}

INTERPOSED int
fchdir (int descriptor)
{
  announce_before_moving ();
  return NEXT (NEXT_FCHDIR, fchdir) (descriptor);
}
