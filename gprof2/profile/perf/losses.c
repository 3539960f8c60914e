/* Count losses, and put them into words.  */

#include "gprof2/profile/perf/losses.h"

#include "lib/text.h"

/* A smaller share of the samples is within the noise of any report.  */
#define LEAST_CAVEAT_SHARE 0.01

void
losses_add (struct losses *losses, const struct perf_record *record)
{
  struct cursor in = record->body;
  if (record->kind == RECORD_LOST)
    {
      cursor_skip (&in, 8); /* The id.  */
      losses->records += cursor_uint (&in, 8);
    }
  else if (record->kind == RECORD_LOST_SAMPLES
           && !(record->misc & MISC_LOST_BY_FILTER))
    losses->samples += cursor_uint (&in, 8);
  else if (record->kind == RECORD_THROTTLE)
    losses->throttles++;
}

struct telling
{
  const char *name;
  uint64_t total; /* Of the samples that were read.  */
  struct notes *notes, *caveats;
};

/* Take over TEXT, which is about COUNT samples.  */
static void
tell (const struct telling *telling, uint64_t count, char *text)
{
  if (count > 0)
    notes_add (telling->notes, "%s: %s", telling->name, text);
  if (count > 0
      && (double)count >= LEAST_CAVEAT_SHARE * (double)telling->total)
    notes_add (telling->caveats, "In %s, %s.", telling->name, text);
  free (text);
}

static void
tell_of_stacks (const struct telling *telling, uint64_t count,
                const char *fate)
{
  tell (telling, count,
        text_format ("%" PRIu64 " of %" PRIu64 " stacks %s", count,
                     telling->total, fate));
}

void
losses_note (const struct losses *losses, const struct samples *samples,
             const char *name, struct notes *notes)
{
  const struct chain_tally *tally = &samples->chains.tally;
  const struct telling telling
      = { name, samples->count, notes,
          &samples->chains.tasks->recording->caveats };
  /* Both kinds of record can count the same loss.  */
  uint64_t lost = max_u64 (losses->records, losses->samples);
  tell (&telling, lost,
        text_format ("%" PRIu64 " sample%s lost while recording, beside the "
                     "%" PRIu64
                     " that remain; give perf record a larger -m or "
                     "a lower -F",
                     lost, lost == 1 ? " was" : "s were", samples->count));
  tell (&telling, losses->throttles,
        text_format ("the kernel paused the sampling %" PRIu64 " time%s, so "
                     "the costs are too low; give perf record a lower -F",
                     losses->throttles, losses->throttles == 1 ? "" : "s"));
  tell (&telling, samples->orphans,
        text_format ("samples of no known event were left out: %" PRIu64,
                     samples->orphans));
  tell_of_stacks (&telling, tally->too_deep,
                  "reached the kernel's limit and lack their outer callers; "
                  "raise the sysctl kernel.perf_event_max_stack");
  tell_of_stacks (
      &telling, tally->past_copy,
      "were cut short by the size of the copy and lack their outer "
      "callers; record with --call-graph dwarf,65528");
  tell_of_stacks (
      &telling, tally->stuck,
      "end early, in code that is missing or has no unwind tables");
  tell_of_stacks (&telling, tally->foreign,
                  "were not unwound: gprof2 unwinds copies from x86-64 and "
                  "AArch64; record with -g");
  if (tally->without_callers > tally->by_pointers / 2)
    tell_of_stacks (&telling, tally->without_callers,
                    "have no callers, so totals are too low; compile with "
                    "-fno-omit-frame-pointer, or record with --call-graph "
                    "dwarf");
}
