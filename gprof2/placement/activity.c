/* Find the functions that never ran.  */

#include "gprof2/placement/activity.h"

#include "gprof2/profile/gmon/geometry.h"

/* How many arcs are looked at to learn what such a call is like.  */
#define MOST_EXAMPLES 64

enum verdict
{
  VERDICT_OPEN,
  VERDICT_MAY_HAVE_RUN,
  VERDICT_NEVER_RAN
};

/* What calls to one function have in common: its address or its slot's, or
   else their bytes.  Zero if READER is not at a call.  */
static uint64_t
call_signature (const struct code_reader *reader)
{
  struct instruction call = reader->instruction;
  if (call.kind != INSTRUCTION_DIRECT_CALL
      && call.kind != INSTRUCTION_INDIRECT_CALL)
    return 0;
  if (call.target != reader->address)
    return call.target;
  struct bytes code = image_code_at (reader->code->image, reader->address);
  uint64_t hash = 0;
  for (size_t i = 0; i < call.length; i++)
    hash = hash_mix (hash, code.data[i]);
  return hash;
}

/* An arc's TO is where the callee's call to mcount returns.  */
static void
learn_profiler_call (struct activity *activity, uint64_t to)
{
  struct code_reader *reader = &activity->reader;
  if (activity->code->image->machine == MACHINE_ARM)
    to &= ~(uint64_t)1;
  uint64_t start = functions_span_at (activity->code->functions, to).low;
  for (bool more
       = to - start <= PROLOGUE_BYTES && code_reader_first (reader, start, to);
       more; more = code_reader_next (reader, to))
    if (reader->address + reader->instruction.length
                + reader->instruction.delay
            == to
        && call_signature (reader) != 0)
      id_map_intern (&activity->profiler_calls, call_signature (reader), 0, 0);
}

static bool
counts_its_calls (struct activity *activity, const struct function *function)
{
  const struct functions *functions = activity->code->functions;
  struct code_reader *reader = &activity->reader;
  uint64_t end = function->address
                 + min_u64 (function->end - function->address, PROLOGUE_BYTES);
  for (bool more = code_reader_first (reader, function->address, end); more;
       more = code_reader_next (reader, end))
    {
      uint64_t signature = call_signature (reader);
      uint32_t callee = reader->instruction.kind == INSTRUCTION_DIRECT_CALL
                            ? functions_at (functions, signature)
                            : NO_ID;
      if (callee != NO_ID
              ? is_profiler_name (functions->list.items[callee].symbol->name)
              : id_map_find (&activity->profiler_calls, signature, 0) != NO_ID)
        return true;
    }
  return false;
}

static void
note_running (struct activity *activity, uint32_t function)
{
  if (function != NO_ID)
    activity->verdicts[function] = VERDICT_MAY_HAVE_RUN;
}

/* Calls from a library are not counted, so a callback shows only by the calls
   that it makes, and by the bins that it has to itself.  */
static void
gather_signs (struct activity *activity)
{
  const struct functions *functions = activity->code->functions;
  const struct profile *profile = activity->profile;
  activity->verdicts = XCNEWVEC (uint8_t, functions->list.count);
  code_reader_open (&activity->reader, activity->code);
  for (size_t i = 0; i < activity->calls->count; i++)
    {
      struct arc call = activity->calls->items[i];
      note_running (activity, functions_at (functions, call.from));
      note_running (activity, functions_at (functions, call.to));
      if (i % (1 + activity->calls->count / MOST_EXAMPLES) == 0)
        learn_profiler_call (activity, call.to);
    }
  for (size_t i = 0; i < profile->histograms.count; i++)
    {
      const struct histogram *histogram = &profile->histograms.items[i];
      struct bin_geometry geometry
          = bin_geometry_of (histogram, activity->code->image->address_bytes);
      for (size_t j = 0; j < histogram->bins.count; j++)
        {
          uint32_t bin = histogram->bins.items[j].index;
          struct function_span span
              = functions_span_at (functions, bin_start (geometry, bin));
          if (bin_end (geometry, bin) <= span.high)
            note_running (activity, span.function);
        }
    }
}

bool
activity_never_ran (struct activity *activity, uint32_t id)
{
  if (id == NO_ID || activity->calls->count == 0
      || activity->profile->has_library_file)
    return false;
  if (!activity->verdicts)
    gather_signs (activity);
  const struct function *function = &activity->code->functions->list.items[id];
  const char *name = function->symbol->name;
  if (activity->verdicts[id] == VERDICT_OPEN)
    activity->verdicts[id]
        = !is_main_name (name) && counts_its_calls (activity, function)
              ? VERDICT_NEVER_RAN
              : VERDICT_MAY_HAVE_RUN;
  return activity->verdicts[id] == VERDICT_NEVER_RAN;
}

void
activity_close (struct activity *activity)
{
  code_reader_close (&activity->reader);
  id_map_free (&activity->profiler_calls);
  free (activity->verdicts);
}
