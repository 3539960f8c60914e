/* The sampled processes, with the objects that each has loaded.  */

#ifndef GPROF2_RECORD_PROCESSES_H
#define GPROF2_RECORD_PROCESSES_H

#include "gprof2/profile/address_space.h"
#include "sampler/protocol.h"

struct process
{
  struct address_space space;
  uint32_t program; /* Its file in the recording, or NO_ID.  */
  bool has_worked;  /* It was sampled, or it or a thread of it ended.  */
  bool owes_counts; /* It counts its calls, and has not written them.  */
};

/* Set the first two; the rest starts zeroed.  */
struct processes
{
  struct recording *recording;
  uint32_t run;
  VECTOR (struct process) list;
  struct id_map by_serial;
  struct string_pool keys; /* Of the objects that were seen.  */
  id_vector files;         /* By key.  */
};

/* The sender of MESSAGE, until the next call.  */
struct process *processes_find (struct processes *processes,
                                const struct message *message);

/* Map the object that MESSAGE and its BODY announce.  */
void processes_load (struct processes *processes,
                     const struct message *message, struct bytes body);

void processes_free (struct processes *processes);

/* The two texts of the path_body that starts BODY.  */
void path_body_read (struct bytes body, const char **name,
                     const char **folder);

#endif
