/* Ask all of GNU gprof's questions, on threads: first about each symbol, then
   about every address of some ranges.  An answer depends only on the earlier
   ones from its own unit, so each unit is a task.  */

#ifndef GPROF2_CLASSIC_GNU_GNU_ANSWERS_H
#define GPROF2_CLASSIC_GNU_GNU_ANSWERS_H

#include "gprof2/classic/gnu/gnu_locator.h"
#include "gprof2/classic/gnu/gnu_thinning.h"
#include "lib/intervals.h"

struct gnu_questions
{
  const struct image *image;
  const struct debug_info *debug;
  const struct gnu_units *units;
  const uint64_t *symbols; /* Their addresses, in the table's order.  */
  size_t symbol_count;
  segment_vector ranges;             /* To sweep, where there is a value.  */
  unsigned step;                     /* A power of two.  */
  const struct gnu_touches *touches; /* NULL to keep every answer.  */
};

/* What one thread found.  The ids in its answers are its own.  */
struct gnu_respondent
{
  struct gnu_locator *locator;
  struct string_pool names, files;
  uint32_t *name_ids, *file_ids; /* For the caller: each starts as NO_ID.  */
  gnu_answer_vector found;
  struct gnu_thinner thinner;
  struct arena arena;
};

/* The accepted answers from LOW up to HIGH, which one unit covers.  Each
   differs from the one before, unless some between them were omitted.  */
struct gnu_stretch
{
  uint64_t low, high;
  struct gnu_respondent *respondent;
  const struct gnu_answer *answers;
  const struct omission *omissions;
  size_t count, omission_count;
};

struct gnu_symbol_answer
{
  struct gnu_respondent *respondent; /* NULL unless it was accepted.  */
  struct gnu_location location;
};

struct gnu_answers
{
  struct gnu_symbol_answer *symbols;
  VECTOR (struct gnu_stretch) stretches; /* In rising order.  */
  size_t swept_count, omission_count;    /* In those.  */
  VECTOR (struct gnu_respondent *) respondents;
};

void gnu_answers_ask (struct gnu_answers *answers,
                      const struct gnu_questions *questions, unsigned jobs);

void gnu_answers_free (struct gnu_answers *answers);

#endif
