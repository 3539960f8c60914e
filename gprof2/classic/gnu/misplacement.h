/* How much do GNU gprof's rules get wrong?  Only what is certainly wrong
   counts: a sample charged to a function, or with -l to a line, that has no
   byte in its bin; a call charged to the wrong end.  */

#ifndef GPROF2_CLASSIC_GNU_MISPLACEMENT_H
#define GPROF2_CLASSIC_GNU_MISPLACEMENT_H

#include "gprof2/profile/gmon/profile.h"
#include "gprof2/program/code.h"
#include "gprof2/classic/view/view.h"

/* A smaller error is not worth a note.  */
#define LEAST_NOTED_SHARE 0.05
#define LEAST_NOTED_COUNT 10

struct misplaced
{
  double share; /* Of the total, from 0 to 1.  */
  double count;
  const char *victim; /* The function that loses most, or NULL.  */
};

struct misplacement_request
{
  const struct view *view; /* GNU's.  */
  const struct code *code;
  const struct profile *profile;
  enum grain grain;
  bool conserves;     /* As in struct gnu_sharer.  */
  bool shows_callers; /* Otherwise only a wrong callee counts.  */
};

/* Both judge a large profile by an even spread of its samples or calls.  */
struct misplaced
misplaced_samples (const struct misplacement_request *request);

struct misplaced misplaced_calls (const struct misplacement_request *request);

/* Whether users should be told.  */
static inline bool
misplaced_matters (struct misplaced misplaced)
{
  return misplaced.share >= LEAST_NOTED_SHARE
         && misplaced.count >= LEAST_NOTED_COUNT;
}

#endif
