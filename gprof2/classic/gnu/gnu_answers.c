/* Ask all of GNU gprof's questions, a unit at a time.  */

#include "gprof2/classic/gnu/gnu_answers.h"

#include "lib/id_lists.h"
#include "lib/parallel.h"
#include "lib/sort.h"

#define LEAST_QUESTIONS_PER_JOB 2048

struct asking
{
  const struct gnu_questions *questions;
  struct gnu_answers *answers;
  struct id_lists symbols, stretches; /* By unit.  */
};

static struct id_lists
group_symbols (const struct gnu_questions *questions,
               const segment_vector *extents)
{
  uint32_t *units = XNEWVEC (uint32_t, questions->symbol_count);
  for (size_t i = 0, upto = 0; i < questions->symbol_count; i++)
    {
      upto = COUNT_NEAR (extents->items, extents->count, questions->symbols[i],
                         upto);
      units[i] = upto > 0 ? extents->items[upto - 1].value : NO_ID;
    }
  struct id_lists lists = id_lists_new (units, NULL, questions->symbol_count,
                                        questions->debug->units.count);
  free (units);
  return lists;
}

/* Cut the ranges where the unit that answers changes.  */
static struct id_lists
group_stretches (struct gnu_answers *answers,
                 const struct gnu_questions *questions,
                 const segment_vector *extents)
{
  const struct segment *ranges = questions->ranges.items;
  id_vector units = { 0 };
  for (size_t i = 0; i < questions->ranges.count; i++)
    {
      if (ranges[i].value == NO_ID)
        continue;
      size_t upto = COUNT_UPTO (extents->items, extents->count, ranges[i].low);
      for (size_t j = upto > 0 ? upto - 1 : 0;
           j < extents->count && extents->items[j].low < ranges[i + 1].low;
           j++)
        {
          if (extents->items[j].value == NO_ID)
            continue;
          uint64_t skipped = gnu_round_to_step (
              max_u64 (extents->items[j].low, ranges[i].low) - ranges[i].low,
              questions->step);
          VECTOR_APPEND (
              &answers->stretches,
              (struct gnu_stretch){ .low = ranges[i].low + skipped,
                                    .high = min_u64 (extents->items[j + 1].low,
                                                     ranges[i + 1].low) });
          VECTOR_APPEND (&units, extents->items[j].value);
        }
    }
  struct id_lists lists = id_lists_new (units.items, NULL, units.count,
                                        questions->debug->units.count);
  free (units.items);
  return lists;
}

static void
sweep (struct gnu_respondent *respondent, struct gnu_stretch *stretch,
       const struct gnu_questions *questions)
{
  struct gnu_thinner *thinner = &respondent->thinner;
  gnu_locator_sweep (respondent->locator,
                     (struct address_range){ stretch->low, stretch->high },
                     questions->step, &respondent->found);
  if (questions->touches)
    gnu_thin (thinner, questions->touches, respondent->names.entries.count,
              &respondent->found);
  stretch->respondent = respondent;
  stretch->answers
      = ARENA_COPY_VECTOR (&respondent->arena, &respondent->found);
  stretch->count = respondent->found.count;
  stretch->omissions
      = ARENA_COPY_VECTOR (&respondent->arena, &thinner->omissions);
  stretch->omission_count = thinner->omissions.count;
}

static void
ask_unit (void *context, unsigned worker, size_t unit)
{
  const struct asking *asking = context;
  struct gnu_answers *answers = asking->answers;
  struct gnu_respondent *respondent = answers->respondents.items[worker];
  struct id_list symbols = id_lists_at (asking->symbols, unit),
                 stretches = id_lists_at (asking->stretches, unit);
  if (stretches.count > 0)
    gnu_locator_warm (respondent->locator, (uint32_t)unit);
  for (uint32_t i = 0; i < symbols.count; i++)
    {
      struct gnu_symbol_answer *answer = &answers->symbols[symbols.ids[i]];
      uint64_t until;
      if (gnu_locate (respondent->locator,
                      asking->questions->symbols[symbols.ids[i]],
                      &answer->location, &until))
        answer->respondent = respondent;
    }
  for (uint32_t i = 0; i < stretches.count; i++)
    sweep (respondent, &answers->stretches.items[stretches.ids[i]],
           asking->questions);
  gnu_locator_forget (respondent->locator, (uint32_t)unit);
}

void
gnu_answers_ask (struct gnu_answers *answers,
                 const struct gnu_questions *questions, unsigned jobs)
{
  const struct gnu_units *units = questions->units;
  *answers
      = (struct gnu_answers){ .symbols = XCNEWVEC (struct gnu_symbol_answer,
                                                   questions->symbol_count) };
  struct asking asking
      = { questions, answers, group_symbols (questions, &units->extents),
          group_stretches (answers, questions, &units->extents) };

  jobs = parallel_jobs_for (jobs, questions->symbol_count,
                            LEAST_QUESTIONS_PER_JOB);
  for (unsigned i = 0; i < jobs; i++)
    {
      struct gnu_respondent *respondent = XCNEW (struct gnu_respondent);
      respondent->locator
          = gnu_locator_sharing (units, questions->image, questions->debug,
                                 &respondent->names, &respondent->files);
      VECTOR_APPEND (&answers->respondents, respondent);
    }
  parallel_run (jobs, questions->debug->units.count, ask_unit, &asking);
  for (unsigned i = 0; i < jobs; i++)
    {
      struct gnu_respondent *respondent = answers->respondents.items[i];
      gnu_locator_free (respondent->locator);
      free (respondent->found.items);
      gnu_thinner_free (&respondent->thinner);
      respondent->name_ids = ids_new (respondent->names.entries.count);
      respondent->file_ids = ids_new (respondent->files.entries.count);
    }
  for (size_t i = 0; i < answers->stretches.count; i++)
    {
      answers->swept_count += answers->stretches.items[i].count;
      answers->omission_count += answers->stretches.items[i].omission_count;
    }
  id_lists_free (asking.symbols);
  id_lists_free (asking.stretches);
}

void
gnu_answers_free (struct gnu_answers *answers)
{
  for (size_t i = 0; i < answers->respondents.count; i++)
    {
      struct gnu_respondent *respondent = answers->respondents.items[i];
      string_pool_free (&respondent->names);
      string_pool_free (&respondent->files);
      free (respondent->name_ids);
      free (respondent->file_ids);
      arena_free (&respondent->arena);
      free (respondent);
    }
  free ((void *)answers->respondents.items);
  free (answers->stretches.items);
  free (answers->symbols);
}
