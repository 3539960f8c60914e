/* The writer's end of the channel.  All of this is async-signal-safe, and may
   change errno.  */

#ifndef SAMPLER_OUTBOX_H
#define SAMPLER_OUTBOX_H

#include "sampler/base.h"

/* A claimed slot.  */
struct draft
{
  struct message *message;
  void *body;
  size_t room; /* For the body.  */
  uint32_t slot;
};

/* Join the segment ID, if it is a channel that gprof2 still reads.  */
bool outbox_open (int id);

/* NULL unless this process is being sampled.  */
struct channel *outbox_channel (void);

/* Give the calling process or thread a new identity.  */
void outbox_begin_process (void);
void outbox_begin_thread (uint64_t kin);

uint64_t outbox_process (void);

/* False also in the child of a vfork or a bare clone, which has only a copy of
   its parent's identity.  */
bool outbox_knows_thread (void);

/* Claim a slot for a body of WANTED bytes or, failing that, of LEAST.  */
bool outbox_claim (struct draft *draft, enum message_kind kind, size_t least,
                   size_t wanted);

/* Make MESSAGE account for the thread's CPU time since the last call.  With
   NULL, that time is in no message.  */
void outbox_charge (struct message *message);

void outbox_send (const struct draft *draft, size_t body_size);

/* Complete PATH, whose name is set.  */
void outbox_add_folder (struct path_body *path);

#endif
