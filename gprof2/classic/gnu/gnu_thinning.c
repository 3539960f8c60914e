/* Drop the answers that no look-up will meet.  */

#include "gprof2/classic/gnu/gnu_thinning.h"

/* Count the answers from FIRST on, for as long as the next starts by LIMIT.
   Return the one after them, and clear *CONTINUES unless they all do.  Whether
   a name is new in the gap follows no pattern, so that takes no branch.  */
static const struct gnu_answer *
omit_until (struct gnu_thinner *thinner, const struct gnu_answer *first,
            const struct gnu_answer *last, uint64_t limit, bool *continues)
{
  VECTOR_RESERVE (&thinner->omissions, (size_t)(last - first));
  struct omission *start
      = VECTOR_FROM (&thinner->omissions, thinner->omissions.count),
      *end = start;
  uint32_t *counts = thinner->counts.items;
  const struct gnu_answer *answer = first;
  for (; answer < last && answer[1].address <= limit; answer++)
    {
      *continues &= answer->continues;
      end->name = answer->location.name;
      end += counts[answer->location.name]++ == 0;
    }
  for (struct omission *omission = start; omission < end; omission++)
    {
      omission->address = first->address;
      omission->count = counts[omission->name];
      counts[omission->name] = 0;
    }
  thinner->omissions.count += (size_t)(end - start);
  return answer;
}

void
gnu_thin (struct gnu_thinner *thinner, const struct gnu_touches *touches,
          size_t name_count, gnu_answer_vector *answers)
{
  thinner->omissions.count = 0;
  if (answers->count <= 2)
    return;
  while (thinner->counts.count < name_count)
    VECTOR_APPEND (&thinner->counts, 0);

  struct gnu_answer *kept = answers->items + 1;
  const struct gnu_answer *last = &VECTOR_LAST (answers);
  for (const struct gnu_answer *next = kept; next <= last; next++)
    {
      uint64_t touched
          = gnu_touches_next (touches, next->address, last->address);
      bool continues = true;
      if (next < last && next[1].address <= touched)
        next = omit_until (thinner, next, last, touched, &continues);
      *kept = *next;
      kept->continues &= continues;
      kept++;
    }
  answers->count = (size_t)(kept - answers->items);
}

void
gnu_thinner_free (struct gnu_thinner *thinner)
{
  free (thinner->omissions.items);
  free (thinner->counts.items);
}
