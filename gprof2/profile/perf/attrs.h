/* The events that perf opened, and the ids by which records name them.  */

#ifndef GPROF2_PROFILE_PERF_ATTRS_H
#define GPROF2_PROFILE_PERF_ATTRS_H

#include "gprof2/profile/perf/format.h"
#include "gprof2/profile/recording.h"
#include "lib/cursor.h"

/* Linux has about 2,000 tracepoints.  */
#define MOST_ATTRS 16384
#define TOO_MANY_ATTRS "passes the limit of 16384 events"

struct attr
{
  uint32_t type;
  uint64_t config;
  uint64_t period; /* Of a sample that gives none.  */
  uint64_t sample_type, read_format, branch_type;
  uint64_t flags;          /* By enum perf_attr_flag.  */
  uint64_t user_registers; /* A bit for each that a sample holds.  */
  unsigned deepest_chain;
  const char *name; /* NULL unless the recording gives it.  */
  bool has_stacks;  /* Its own, or those of its group's leader.  */
};

/* Starts zeroed.  */
struct attrs
{
  VECTOR (struct attr) list;
  struct id_map by_id;
  struct arena names;
};

static inline bool
attr_has (const struct attr *attr, enum perf_attr_flag flag)
{
  return attr->flags >> flag & 1;
}

/* Add the attr that fills IN, with the 64-bit IDS.  */
void attrs_add (struct attrs *attrs, struct cursor in, struct cursor ids);

/* The index of the attr that has ID, or NO_ID.  */
uint32_t attrs_find (const struct attrs *attrs, uint64_t id);

/* Name the attr at INDEX, if there is one, by the text that IN starts with. */
void attrs_set_name (struct attrs *attrs, uint32_t index, struct cursor in);

/* Add an event to RECORDING for each attr, and return their ids, which the
   caller frees.  One that never has samples gets NO_ID.  */
uint32_t *attrs_add_events (struct attrs *attrs, struct recording *recording);

void attrs_free (struct attrs *attrs);

/* The text in IN, up to a NUL or to its end.  */
static inline struct bytes
padded_text (struct cursor in)
{
  return (struct bytes){ in.next,
                         strnlen ((const char *)in.next, cursor_left (&in)) };
}

#endif
