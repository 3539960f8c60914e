/* Find the fields of a sample, whose layout depends on its event.  */

#ifndef GPROF2_PROFILE_PERF_FIELDS_H
#define GPROF2_PROFILE_PERF_FIELDS_H

#include "gprof2/profile/perf/attrs.h"
#include "gprof2/profile/perf/records.h"

#define BRANCH_ENTRY_BYTES 24

/* What the sample lacks is zero or empty.  It borrows the record.  */
struct sample_fields
{
  uint32_t attr; /* NO_ID if no event has its id.  */
  uint64_t id;
  enum perf_cpu_mode mode;
  uint64_t ip;
  int32_t pid, tid;
  uint64_t period;
  struct cursor counters; /* Each of counter_bytes.  */
  struct cursor chain;    /* Addresses and markers.  */
  struct cursor branches; /* Each of BRANCH_ENTRY_BYTES.  */
  uint64_t register_abi;
  struct cursor registers; /* Those of the attr's user_registers.  */
  struct bytes stack;
};

/* Return false if RECORD, a sample, is too short for its event's fields.  */
bool fields_of_sample (const struct attrs *attrs,
                       const struct perf_record *record,
                       struct sample_fields *sample);

/* Take the next of SAMPLE's counters: return its value, and set *ID.  */
uint64_t fields_next_counter (const struct attr *attr,
                              struct sample_fields *sample, uint64_t *id);

/* When and where one of the kernel's records was made; zero if unknown.  */
struct record_origin
{
  uint64_t time;
  int32_t pid, tid;
};

struct record_origin fields_of_origin (const struct attrs *attrs,
                                       const struct perf_record *record);

#endif
