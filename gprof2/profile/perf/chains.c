/* Turn the addresses of a stack into locations.  */

#include "gprof2/profile/perf/chains.h"

#include "gprof2/profile/perf/registers.h"

struct walk
{
  struct chains *chains;
  const struct address_space *space;
  enum perf_cpu_mode mode;
  bool is_exact;      /* The next address is no return address.  */
  size_t user_frames; /* That were added.  */
  size_t depth;       /* Addresses that the chain held.  */
  uint64_t cookie;
};

static enum perf_cpu_mode
mode_of_marker (uint64_t marker)
{
  switch (marker)
    {
    case CONTEXT_HYPERVISOR:
      return MODE_HYPERVISOR;
    case CONTEXT_KERNEL:
      return MODE_KERNEL;
    case CONTEXT_USER:
      return MODE_USER;
    default:
      return MODE_GUEST_KERNEL;
    }
}

static bool
is_user (enum perf_cpu_mode mode)
{
  return mode == MODE_USER || mode == MODE_UNKNOWN;
}

/* A caller in no mapping is a stray word, and so is all that follows it.  */
static bool
add_frame (struct walk *walk, uint64_t address)
{
  struct chains *chains = walk->chains;
  struct location location;
  address -= !walk->is_exact;
  walk->is_exact = false;
  if (!is_user (walk->mode)
      || !address_space_find (walk->space, address, &location))
    {
      if (is_user (walk->mode) && chains->frames.count > 0)
        return false;
      location = tasks_locate_unmapped (chains->tasks, walk->mode, address);
    }
  walk->user_frames += is_user (walk->mode);
  VECTOR_APPEND (&chains->frames, location);
  return true;
}

/* A chain repeats the sampled address, or with precise events a later one.
   Nothing is there in its place if the chain starts in another mode.  */
static void
follow_chain (struct walk *walk, struct cursor chain, bool may_repeat)
{
  while (!cursor_at_end (&chain))
    {
      uint64_t address = cursor_uint (&chain, 8);
      if (address == CONTEXT_USER_DEFERRED)
        {
          walk->cookie = cursor_uint (&chain, 8);
          return;
        }
      if (address >= CONTEXT_LOWEST)
        {
          enum perf_cpu_mode mode = mode_of_marker (address);
          may_repeat &= mode == walk->mode || walk->mode == MODE_UNKNOWN;
          walk->mode = mode;
          walk->is_exact = !may_repeat;
          continue;
        }
      walk->depth++;
      if (!may_repeat && !add_frame (walk, address))
        return;
      may_repeat = false;
    }
}

/* With --call-graph lbr, the CPU lists the calls that have not returned.  */
static void
follow_branches (struct walk *walk, struct cursor branches)
{
  walk->mode = MODE_USER;
  while (!cursor_at_end (&branches))
    {
      struct cursor entry = cursor_take (&branches, BRANCH_ENTRY_BYTES);
      walk->is_exact = true;
      if (!add_frame (walk, cursor_uint (&entry, 8)))
        return;
    }
}

static void
unwind_copy (struct walk *walk, const struct sample_fields *sample,
             const struct attr *attr)
{
  struct chains *chains = walk->chains;
  struct stack_copy copy;
  if (!registers_fill_copy (&copy, sample, attr,
                            chains->tasks->facts->machine))
    {
      chains->tally.foreign++;
      return;
    }
  walk->mode = MODE_USER;
  walk->is_exact = true;
  /* During an exec, the registers are still those of the old program.  */
  if ((walk->user_frames == 0 && !add_frame (walk, copy.pc))
      || !chains->unwinding.unwind)
    return;
  enum unwind_end end = chains->unwinding.unwind (
      chains->unwinding.context, walk->space, &copy, &chains->frames);
  chains->tally.past_copy += end == UNWIND_PAST_COPY;
  chains->tally.stuck += end == UNWIND_STUCK;
}

static void
count_pointer_chain (const struct walk *walk)
{
  walk->chains->tally.by_pointers += walk->user_frames > 0;
  walk->chains->tally.without_callers += walk->user_frames == 1;
}

/* Drop all user frames but the innermost, for a better source.  */
static void
keep_one_user_frame (struct walk *walk)
{
  if (walk->user_frames > 1)
    {
      walk->chains->frames.count -= walk->user_frames - 1;
      walk->user_frames = 1;
    }
}

uint64_t
chains_read (struct chains *chains, const struct sample_fields *sample)
{
  const struct attr *attr
      = &chains->tasks->facts->attrs.list.items[sample->attr];
  struct walk walk = { .chains = chains,
                       .space = tasks_space (chains->tasks, sample->pid),
                       .mode = sample->mode,
                       .is_exact = true };
  chains->frames.count = 0;
  add_frame (&walk, sample->ip);
  follow_chain (&walk, sample->chain, true);
  if (attr->branch_type & BRANCH_CALL_STACK)
    {
      keep_one_user_frame (&walk);
      follow_branches (&walk, sample->branches);
    }
  else if ((attr->sample_type & SAMPLE_STACK_USER)
           && sample->register_abi != REGISTER_ABI_NONE
           && walk.user_frames <= 1)
    unwind_copy (&walk, sample, attr);
  else if ((attr->sample_type & SAMPLE_CALLCHAIN) && walk.cookie == 0
           && !attr_has (attr, ATTR_EXCLUDE_USER_CHAIN)
           && !chains->tasks->is_saved_run)
    {
      count_pointer_chain (&walk);
      chains->tally.too_deep += walk.depth >= attr->deepest_chain;
    }
  return walk.cookie;
}

void
chains_add_deferred (struct chains *chains, int32_t pid,
                     struct cursor addresses)
{
  struct walk walk = { .chains = chains,
                       .space = tasks_space (chains->tasks, pid),
                       .mode = MODE_USER,
                       .is_exact = true };
  follow_chain (&walk, addresses, false);
  count_pointer_chain (&walk);
}

void
chains_free (struct chains *chains)
{
  free (chains->frames.items);
}
