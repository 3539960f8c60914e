/* Put records in the order of time.  Each CPU has a buffer of its own, so a
   sample can be written before the mapping that it needs.  */

#ifndef GPROF2_PROFILE_PERF_QUEUE_H
#define GPROF2_PROFILE_PERF_QUEUE_H

#include "gprof2/profile/perf/records.h"

struct queued_record
{
  uint64_t time;
  struct perf_record record; /* Its body is a copy.  */
  const struct stream *stream;
};

/* Return false to stop.  */
typedef bool record_fn (void *context, const struct queued_record *record);

/* Set the first two; the rest starts zeroed.  */
struct queue
{
  record_fn *deliver;
  void *context;
  VECTOR (struct queued_record) waiting;
  size_t bytes;
  uint64_t latest, latest_of_last_round;
};

/* Each of these returns false if a delivery did.  */

/* Where a recording has no rounds, the oldest records leave when too many
   wait.  */
bool queue_add (struct queue *queue, struct queued_record record);

/* perf has emptied every buffer once more, so nothing older than the round
   before can come.  */
bool queue_end_round (struct queue *queue);

/* Deliver the records up to TIME.  */
bool queue_release (struct queue *queue, uint64_t time);

void queue_free (struct queue *queue);

#endif
