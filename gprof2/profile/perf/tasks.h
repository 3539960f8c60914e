/* Follow the threads, the processes and their mappings, record by record.  */

#ifndef GPROF2_PROFILE_PERF_TASKS_H
#define GPROF2_PROFILE_PERF_TASKS_H

#include "gprof2/profile/address_space.h"
#include "gprof2/profile/perf/facts.h"

/* The address space of a process, and of its forks until one changes it.  */
struct shared_space
{
  struct address_space space;
  size_t users;
};

struct task
{
  const char *name;
  uint32_t thread; /* In the recording; NO_ID until it has a sample.  */
  /* Only for the task whose tid is the pid; NULL if nothing is mapped.  */
  struct shared_space *shared;
};

/* Set the first three; the rest starts zeroed.  */
struct tasks
{
  struct recording *recording;
  const struct facts *facts;
  uint32_t run;

  /* It is from --save: each name begins a thread, and the chains were not made
     by the kernel.  */
  bool is_saved_run;
  VECTOR (struct task) list; /* One for each tid, though they recur.  */
  struct id_map by_tid;
  struct mapped_file kernel; /* As far as it is known.  */
  struct id_map files_by_mode;
};

/* Apply a record of a mapping, a name or a fork; ignore any other.  Return
   false if it is cut short.  */
bool tasks_apply (struct tasks *tasks, const struct perf_record *record);

/* The recording's id of a thread.  */
uint32_t tasks_thread (struct tasks *tasks, int32_t pid, int32_t tid);

/* It lasts until the next record is applied.  */
const struct address_space *tasks_space (struct tasks *tasks, int32_t pid);

/* The location of an ADDRESS that is in no mapping of its process: in the
   kernel, in a guest, or unknown.  */
struct location tasks_locate_unmapped (struct tasks *tasks,
                                       enum perf_cpu_mode mode,
                                       uint64_t address);

void tasks_free (struct tasks *tasks);

#endif
