/* Claim slots, say who is writing, and publish.  */

#include "sampler/outbox.h"

#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/shm.h>
#include <time.h>

static struct channel *channel;

static struct
{
  int32_t pid;
  uint64_t serial;
} process;

static PER_THREAD struct
{
  int32_t tid;
  uint64_t serial, kin;
  _Atomic uint64_t charged; /* Its clock at the last charge.  */
} thread;

bool
outbox_open (int id)
{
  struct shmid_ds status;
  if (shmctl (id, IPC_STAT, &status) != 0
      || status.shm_segsz != sizeof *channel)
    return false;
  struct channel *shared = shmat (id, NULL, 0);
  if (shared == MAP_FAILED)
    return false;
  if (shared->magic != CHANNEL_MAGIC || shared->is_closed)
    {
      shmdt (shared);
      return false;
    }
  madvise (shared, sizeof *shared, MADV_DONTDUMP);
  channel = shared;
  return true;
}

struct channel *
outbox_channel (void)
{
  return channel && !channel->is_closed ? channel : NULL;
}

void
outbox_begin_process (void)
{
  process.pid = getpid ();
  process.serial = ++channel->last_serial;
}

void
outbox_begin_thread (uint64_t kin)
{
  thread.tid = (int32_t)syscall (SYS_gettid);
  thread.serial = ++channel->last_serial;
  thread.kin = kin;
  thread.charged = 0;
}

uint64_t
outbox_process (void)
{
  return process.serial;
}

bool
outbox_knows_thread (void)
{
  return thread.tid != 0 && thread.tid == syscall (SYS_gettid);
}

/* The lowest free slot is taken, so that few pages are ever touched.  */
static bool
claim_on (struct shelf shelf, struct draft *draft)
{
  for (uint32_t slot = shelf.first; slot < shelf.end; slot++)
    {
      _Atomic uint64_t *state = &channel->states[slot];
      uint64_t expected = SLOT_FREE;
      if (atomic_load_explicit (state, memory_order_relaxed) != SLOT_FREE
          || !atomic_compare_exchange_strong (state, &expected, SLOT_CLAIMED))
        continue;
      draft->message = channel_message (channel, shelf, slot);
      draft->body = draft->message + 1;
      draft->room = shelf.bytes - sizeof (struct message);
      draft->slot = slot;
      return true;
    }
  return false;
}

/* A message with no body never takes the room of a sample.  */
static bool
claim (struct draft *draft, size_t least, size_t wanted)
{
  unsigned best = 0;
  while (best + 1 < SHELVES
         && channel_shelf (best).bytes < sizeof (struct message) + wanted)
    best++;
  for (unsigned i = best; i < (wanted > 0 ? SHELVES : 1); i++)
    if (claim_on (channel_shelf (i), draft))
      return true;
  for (unsigned i = best;
       i-- > 0 && channel_shelf (i).bytes >= sizeof (struct message) + least;)
    if (claim_on (channel_shelf (i), draft))
      return true;
  return false;
}

bool
outbox_claim (struct draft *draft, enum message_kind kind, size_t least,
              size_t wanted)
{
  if (!outbox_channel () || !claim (draft, least, wanted))
    return false;
  *draft->message = (struct message){ .kind = kind,
                                      .pid = process.pid,
                                      .tid = thread.tid,
                                      .process = process.serial,
                                      .thread = thread.serial,
                                      .kin = thread.kin };
  return true;
}

/* The system calls are made directly, past whatever else is interposed.  */
void
outbox_charge (struct message *message)
{
  struct timespec now = { 0 };
  uint64_t before = thread.charged, clock;
  do
    {
      syscall (SYS_clock_gettime, CLOCK_THREAD_CPUTIME_ID, &now);
      clock = (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
    }
  while (!atomic_compare_exchange_strong (&thread.charged, &before, clock));
  if (!message)
    return;
  message->clock = clock;
  message->spent = clock > before ? clock - before : 0;
  syscall (SYS_prctl, PR_GET_NAME, message->name);
}

void
outbox_send (const struct draft *draft, size_t body_size)
{
  draft->message->size = (uint32_t)body_size;
  channel->states[draft->slot] = FIRST_TICKET + channel->tickets++;
}

void
outbox_add_folder (struct path_body *path)
{
  if (path->name[0] == '/'
      || syscall (SYS_getcwd, path->folder, sizeof path->folder) < 0)
    path->folder[0] = '\0';
}
