/* Hold records back until no older one can come.  */

#include "gprof2/profile/perf/queue.h"

#include "lib/sort.h"

/* perf starts a round when a buffer is half full.  This is one of 256 CPUs at
   its default size, and all that waits until a round is known to come.  */
#define ROUND_BYTES ((size_t)64 << 20)
#define MOST_WAITING_BYTES (4 * ROUND_BYTES)

_Static_assert(offsetof (struct queued_record, time) == 0,
               "the time is the sort key");

static size_t
weight_of (const struct queued_record *queued)
{
  return sizeof *queued + cursor_left (&queued->record.body);
}

static void
drop (struct queue *queue, const struct queued_record *queued)
{
  queue->bytes -= weight_of (queued);
  free ((void *)queued->record.body.next);
}

/* Deliver the records up to TIME, and more until at most BYTES wait.  */
static bool
release (struct queue *queue, uint64_t time, size_t bytes)
{
  struct queued_record *waiting = queue->waiting.items;
  size_t count = queue->waiting.count, done = 0;
  bool ok = true;
  SORT_KEYED (&queue->waiting);
  for (; ok && done < count
         && (waiting[done].time <= time || queue->bytes > bytes);
       done++)
    {
      ok = queue->deliver (queue->context, &waiting[done]);
      drop (queue, &waiting[done]);
    }
  if (done > 0)
    memmove (waiting, waiting + done, (count - done) * sizeof *waiting);
  queue->waiting.count -= done;
  return ok;
}

bool
queue_release (struct queue *queue, uint64_t time)
{
  return release (queue, time, SIZE_MAX);
}

bool
queue_add (struct queue *queue, struct queued_record record)
{
  if (record.time == 0 && queue->waiting.count == 0)
    return queue->deliver (queue->context, &record);
  struct cursor *body = &record.record.body;
  size_t size = cursor_left (body);
  body->next = memcpy (xmalloc (size), body->next, size);
  body->end = body->next + size;
  VECTOR_APPEND (&queue->waiting, record);
  queue->bytes += weight_of (&record);
  queue->latest = max_u64 (queue->latest, record.time);
  size_t most = queue->latest_of_last_round ? MOST_WAITING_BYTES : ROUND_BYTES;
  return queue->bytes <= most || release (queue, 0, most / 2);
}

bool
queue_end_round (struct queue *queue)
{
  uint64_t safe = queue->latest_of_last_round;
  queue->latest_of_last_round = queue->latest;
  return queue_release (queue, safe);
}

void
queue_free (struct queue *queue)
{
  for (size_t i = 0; i < queue->waiting.count; i++)
    drop (queue, &queue->waiting.items[i]);
  free (queue->waiting.items);
}
