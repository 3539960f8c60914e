/* The whole cost of a recording, divided by object and by thread.  */

#ifndef GPROF2_ANALYSIS_BREAKDOWN_H
#define GPROF2_ANALYSIS_BREAKDOWN_H

#include "gprof2/model/model.h"

struct object_part
{
  uint32_t module;
  struct amount cost;
};

/* One thread or, where there are many, all that share a name.  */
struct thread_part
{
  uint32_t thread; /* The first of them.  */
  uint32_t count;
  struct amount cost;
};

/* Each list has only parts with a cost, the greatest first.  */
struct breakdown
{
  VECTOR (struct object_part) objects; /* With PROFILER, they add up.  */
  struct amount profiler;              /* mcount, and all that it calls.  */
  VECTOR (struct thread_part) threads; /* Empty unless a run had several.  */
  size_t thread_count, process_count;
  struct arena arena;
};

/* More threads than this are listed by name.  */
#define MOST_SINGLE_THREADS 6

void breakdown_build (struct breakdown *breakdown, const struct model *model);

void breakdown_free (struct breakdown *breakdown);

#endif
