/* The threads that are worth a look of their own, and their costs.  */

#ifndef GPROF2_ANALYSIS_THREAD_CHOICES_H
#define GPROF2_ANALYSIS_THREAD_CHOICES_H

#include "gprof2/model/model.h"

/* One thread, or all that have a cost and share its name.  */
struct thread_choice
{
  uint32_t thread;
  uint32_t count;
};

struct thread_choices
{
  VECTOR (struct thread_choice) list; /* The costliest first.  */
  size_t left_out; /* Threads with a cost that are no choice by themselves. */

  /* NULL if there is no choice.  Otherwise it has the ids of the original, and
     its dimensions: first for all threads, then again for each choice.  */
  struct model *model;
  struct recording recording; /* Of MODEL; owns only events and samples.  */
};

/* CHOICES borrows MODEL, and must not move.  It stays empty unless a run had
   several threads.  */
void thread_choices_build (struct thread_choices *choices,
                           const struct model *model);

void thread_choices_free (struct thread_choices *choices);

#endif
