/* Find the call instruction behind an arc.  */

#include "gprof2/placement/call_sites.h"

#include "gprof2/profile/gmon/geometry.h"

/* The widest window holds no more calls than this.  */
#define MOST_CANDIDATES 16

/* How much of a function is searched for a tail call.  */
#define MOST_SEARCHED_BYTES 512

/* How well a call explains an arc, from worst to best.  */
enum evidence
{
  EVIDENCE_NONE,
  EVIDENCE_STUB, /* It leaves for a library.  */
  EVIDENCE_TAIL, /* Its target may have jumped on to the callee.  */
  EVIDENCE_INDIRECT,
  EVIDENCE_JUMP, /* Its target does jump to the callee.  */
  EVIDENCE_DIRECT
};

void
site_finder_open (struct site_finder *finder, const struct code *code,
                  const struct profile *profile, enum grain grain)
{
  *finder = (struct site_finder){ .grain = grain,
                                  .window = profile_call_window (
                                      profile, code->image->address_bytes),
                                  .profile = profile };
  code_reader_open (&finder->reader, code);
}

/* This waits until an arc is in doubt, as often none is.  An arc's TO is the
   address after the callee's own call to mcount.  */
static void
note_callees (struct site_finder *finder)
{
  const struct functions *functions = finder->reader.code->functions;
  finder->was_called = XCNEWVEC (bool, functions->list.count);
  for (size_t i = 0; i < finder->profile->arcs.count; i++)
    {
      uint64_t to = finder->profile->arcs.items[i].to;
      if (i > 0 && id_map_find (&finder->profiler_returns, to, 0) != NO_ID)
        continue;
      id_map_intern (&finder->profiler_returns, to, 0, 0);
      uint32_t callee = functions_at (functions, to);
      if (callee != NO_ID)
        finder->was_called[callee] = true;
    }
}

static bool
is_stub_for (const struct symbol *stub, const struct symbol *callee)
{
  return stub->is_stub && starts_with (stub->name, callee->name)
         && stub->name[strlen (callee->name)] == '@';
}

static enum evidence
weigh (const struct functions *functions, struct instruction call,
       uint32_t callee)
{
  if (call.kind != INSTRUCTION_DIRECT_CALL)
    return call.kind == INSTRUCTION_INDIRECT_CALL ? EVIDENCE_INDIRECT
                                                  : EVIDENCE_NONE;
  uint32_t target = functions_at (functions, call.target);
  if (target == NO_ID)
    return EVIDENCE_STUB;
  const struct symbol *symbol = functions->list.items[target].symbol;
  if (target == callee
      || (callee != NO_ID
          && is_stub_for (symbol, functions->list.items[callee].symbol)))
    return EVIDENCE_DIRECT;
  return is_profiler_name (symbol->name) ? EVIDENCE_NONE
         : symbol->is_stub               ? EVIDENCE_STUB
                                         : EVIDENCE_TAIL;
}

struct candidate
{
  uint64_t address, return_address, target;
  uint32_t function;
  enum evidence evidence;
};

/* Collect the calls that return into the window of ARC, from LOW on.  */
static size_t
find_candidates (struct site_finder *finder, struct arc arc, uint64_t low,
                 struct candidate *candidates)
{
  struct code_reader *reader = &finder->reader;
  uint32_t callee = functions_at (reader->code->functions, arc.to);
  uint64_t high = arc.from + finder->window - 1;
  /* In a sum that GNU gprof wrote, TO starts the callee and FROM the calling
     line, so a call that ends there is most likely the previous line's.  */
  bool may_be_gnu_sum
      = !finder->profile->has_library_file && callee != NO_ID
        && reader->code->functions->list.items[callee].address == arc.to;
  enum evidence least = may_be_gnu_sum ? EVIDENCE_DIRECT : EVIDENCE_STUB;
  size_t count = 0;
  for (bool more = code_reader_first (reader, low, high);
       more && count < MOST_CANDIDATES; more = code_reader_next (reader, high))
    {
      struct candidate candidate
          = { reader->address,
              reader->address + reader->instruction.length
                  + reader->instruction.delay,
              reader->instruction.target, reader->span.function,
              EVIDENCE_NONE };
      if (candidate.return_address - arc.from < finder->window)
        candidate.evidence
            = weigh (reader->code->functions, reader->instruction, callee);
      if (candidate.evidence >= least)
        candidates[count++] = candidate;
    }
  return count;
}

static bool
jumps_to (struct site_finder *finder, uint64_t start, uint32_t callee)
{
  struct code_reader reader = finder->reader;
  const struct functions *functions = reader.code->functions;
  uint64_t end = min_u64 (functions_span_at (functions, start).high,
                          start + MOST_SEARCHED_BYTES);
  for (bool more = code_reader_first (&reader, start, end); more;
       more = code_reader_next (&reader, end))
    if (reader.instruction.is_jump
        && functions_at (functions, reader.instruction.target) == callee)
      return true;
  return false;
}

/* Look for tail calls only where no direct call settles the matter.  */
static void
confirm_tail_calls (struct site_finder *finder, struct candidate *candidates,
                    size_t count, uint32_t callee)
{
  for (size_t i = 0; i < count; i++)
    if (candidates[i].evidence == EVIDENCE_DIRECT)
      return;
  for (size_t i = 0; i < count; i++)
    if (candidates[i].evidence == EVIDENCE_TAIL
        && jumps_to (finder, candidates[i].target, callee))
      candidates[i].evidence = EVIDENCE_JUMP;
}

/* Evidence comes first, and then whether the caller is known to have run.  */
static unsigned
score (struct site_finder *finder, const struct candidate *candidate)
{
  if (!finder->was_called)
    note_callees (finder);
  if (id_map_find (&finder->profiler_returns, candidate->return_address, 0)
      != NO_ID)
    return 0;
  return 2 * candidate->evidence + finder->was_called[candidate->function];
}

/* Keep the best of the COUNT CANDIDATES, and return how many there are.
   Only direct calls of one function can be known to tie.  */
static size_t
keep_best (struct site_finder *finder, struct candidate *candidates,
           size_t count)
{
  size_t kept = 0;
  unsigned best = 0;
  for (size_t i = 0; i < count; i++)
    {
      unsigned points = score (finder, &candidates[i]);
      if (points < best)
        continue;
      if (points > best || candidates[i].evidence != EVIDENCE_DIRECT
          || candidates[i].function != candidates[0].function)
        kept = 0;
      best = points;
      candidates[kept++] = candidates[i];
    }
  return kept;
}

/* Where no call is found.  */
static uint64_t
guess_site (const struct site_finder *finder, uint64_t from)
{
  const struct functions *functions = finder->reader.code->functions;
  if (finder->window == 1 && !finder->reader.decoder)
    return from - 1;
  return functions_at (functions, from) != NO_ID ? from
         : functions_at (functions, from + finder->window - 1) != NO_ID
             ? from + finder->window - 1
             : from - 1;
}

void
site_finder_resolve (struct site_finder *finder, struct arc arc,
                     arc_vector *calls)
{
  const struct code *code = finder->reader.code;
  /* A MIPS call returns past the instruction after it.  */
  uint64_t low
      = arc.from
        - min_u64 (arc.from, code->image->machine == MACHINE_MIPS ? 5 : 1);
  struct code_span span = code_span_at (code, low, finder->grain);
  if (finder->grain != GRAIN_INSTRUCTION
      && arc.from + finder->window <= span.high)
    {
      VECTOR_APPEND (calls, (struct arc){ low, arc.to, arc.count });
      return;
    }

  struct candidate candidates[MOST_CANDIDATES];
  size_t count = find_candidates (finder, arc, low, candidates);
  if (count > 1)
    {
      confirm_tail_calls (finder, candidates, count,
                          functions_at (code->functions, arc.to));
      count = keep_best (finder, candidates, count);
    }
  if (count == 0)
    VECTOR_APPEND (calls, (struct arc){ guess_site (finder, arc.from), arc.to,
                                        arc.count });
  for (size_t i = 0; i < count && (i == 0 || i < arc.count); i++)
    VECTOR_APPEND (
        calls, (struct arc){ candidates[i].address, arc.to,
                             arc.count / count + (i < arc.count % count) });
}

void
site_finder_close (struct site_finder *finder)
{
  code_reader_close (&finder->reader);
  id_map_free (&finder->profiler_returns);
  free (finder->was_called);
}

void
call_sites_add_static (const struct code *code, arc_vector *calls)
{
  struct code_reader reader;
  code_reader_open (&reader, code);
  for (bool more = code_reader_first (&reader, 0, UINT64_MAX); more;
       more = code_reader_next (&reader, UINT64_MAX))
    {
      uint64_t target = reader.instruction.target;
      uint32_t callee = reader.instruction.kind == INSTRUCTION_DIRECT_CALL
                            ? functions_at (code->functions, target)
                            : NO_ID;
      const struct function *function
          = callee == NO_ID ? NULL : &code->functions->list.items[callee];
      if (function
          && (target == function->address
              || target == function->address + function->symbol->local_entry)
          && !is_profiler_name (function->symbol->name))
        VECTOR_APPEND (calls, (struct arc){ reader.address, target, 0 });
    }
  code_reader_close (&reader);
}
