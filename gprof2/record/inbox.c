/* Make the channel, and empty its slots.  */

#include "gprof2/record/inbox.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/shm.h>
#include <sys/stat.h>

#define SHORTEST_PAUSE 0.001
#define LONGEST_PAUSE 0.032

/* Reading is hurried once this part of a shelf fills between two.  */
#define BUSY_SHARE 0.125

struct inbox_letter
{
  uint64_t ticket;
  uint32_t slot, shelf;
};

bool
inbox_open (struct inbox *inbox, const char *counts_folder,
            struct error *error)
{
  int id = shmget (IPC_PRIVATE, sizeof (struct channel),
                   S_IRUSR | S_IWUSR | SHM_NORESERVE);
  struct channel *channel = id < 0 ? MAP_FAILED : shmat (id, NULL, 0);
  int failure = errno;
  /* Linux still lets a process attach it.  */
  if (id >= 0)
    shmctl (id, IPC_RMID, NULL);
  if (channel == MAP_FAILED)
    return error_set (error,
                      "--run needs %zu MiB of System V shared memory: %s; "
                      "see ipcs -l and ulimit -v",
                      sizeof (struct channel) >> 20, strerror (failure));
  channel->magic = CHANNEL_MAGIC;
  snprintf (channel->counts_folder, sizeof channel->counts_folder, "%s",
            counts_folder);
  *inbox = (struct inbox){ .id = id,
                           .channel = channel,
                           .pause = SHORTEST_PAUSE };
  return true;
}

static int
compare_letters (const void *a, const void *b)
{
  const struct inbox_letter *x = a, *y = b;
  return x->ticket != y->ticket ? COMPARE (x->ticket, y->ticket)
                                : COMPARE (x->slot, y->slot);
}

/* A message sent during the search is left for the next, as one that came
   before it may be in a slot that was already passed.  */
static void
gather (struct inbox *inbox)
{
  struct channel *channel = inbox->channel;
  uint64_t tickets = channel->tickets;
  bool is_busy = false;
  inbox->letters.count = 0;
  for (uint32_t index = 0; index < SHELVES; index++)
    {
      struct shelf shelf = channel_shelf (index);
      size_t before = inbox->letters.count;
      for (uint32_t slot = shelf.first; slot < shelf.end; slot++)
        {
          uint64_t ticket = channel->states[slot] - FIRST_TICKET;
          if (ticket < tickets)
            VECTOR_APPEND (&inbox->letters,
                           (struct inbox_letter){ ticket, slot, index });
        }
      is_busy |= (double)(inbox->letters.count - before)
                 > BUSY_SHARE * (shelf.end - shelf.first);
    }
  inbox->pause = is_busy ? fmax (inbox->pause / 4, SHORTEST_PAUSE)
                         : fmin (inbox->pause * 2, LONGEST_PAUSE);
  if (inbox->letters.count > 1)
    qsort (inbox->letters.items, inbox->letters.count,
           sizeof *inbox->letters.items, compare_letters);
}

void
inbox_read (struct inbox *inbox, inbox_reader *reader, void *context)
{
  gather (inbox);
  for (size_t i = 0; i < inbox->letters.count; i++)
    {
      const struct inbox_letter *letter = &inbox->letters.items[i];
      struct shelf shelf = channel_shelf (letter->shelf);
      const struct message *shared
          = channel_message (inbox->channel, shelf, letter->slot);
      struct message message = *shared;
      message.name[sizeof message.name - 1] = '\0';
      reader (context, &message,
              (struct bytes){
                  (const uint8_t *)(shared + 1),
                  min_u64 (message.size, shelf.bytes - sizeof message) });
      inbox->channel->states[letter->slot] = SLOT_FREE;
    }
}

size_t
inbox_writers (const struct inbox *inbox)
{
  struct shmid_ds status;
  return shmctl (inbox->id, IPC_STAT, &status) == 0 ? status.shm_nattch - 1
                                                    : 0;
}

void
inbox_close (struct inbox *inbox)
{
  inbox->channel->is_closed = true;
  shmdt (inbox->channel);
  free (inbox->letters.items);
}
