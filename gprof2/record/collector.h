/* Turn the sampler's messages into one run of a recording.  */

#ifndef GPROF2_RECORD_COLLECTOR_H
#define GPROF2_RECORD_COLLECTOR_H

#include "gprof2/profile/stack_copy.h"
#include "gprof2/record/inbox.h"

/* A process that left its gmon.out in the channel's folder.  */
struct counted_process
{
  uint64_t serial;
  int32_t pid;
  uint32_t program; /* A file of the recording.  */
};

/* What was seen, beside samples.  Starts zeroed, and adds up over runs.  */
struct findings
{
  uint64_t starts; /* Of programs with the sampler in them.  */
  uint64_t samples;
  uint64_t deep_stacks;  /* Cut at the end of the copy...  */
  uint64_t stuck_stacks; /* ...or for want of call-frame rules.  */
  VECTOR (struct counted_process) counted;
  struct string_pool tried;     /* The programs that an exec has named...  */
  struct string_pool obstacles; /* ...and why some cannot be sampled.  */
};

void findings_free (struct findings *findings);

/* Frames in the library SAMPLER are left out.  Everything is borrowed.  */
struct collector *collector_new (struct recording *recording, uint32_t run,
                                 struct unwinding unwinding,
                                 const char *sampler,
                                 struct findings *findings);

/* An inbox_reader, whose CONTEXT is the collector.  */
void collector_read (void *context, const struct message *message,
                     struct bytes body);

/* The CPU time that the messages have accounted for.  */
double collector_seconds (const struct collector *collector);

/* How many processes that were built with -pg have written no counts.  */
size_t collector_uncounted (const struct collector *collector);

void collector_free (struct collector *collector);

#endif
