/* Bring a recording's stacks and counted calls into the model.  */

#include "gprof2/model/stacks.h"

#include "lib/sort.h"

/* From a call's first byte to its last.  Two calls are seldom closer.  */
#define LONGEST_CALL_BYTES 7

struct found_call
{
  uint64_t spot; /* Wide, to serve as a key.  */
  uint32_t id;   /* In the order met.  */
  uint32_t callee;
  uint64_t count;
  bool is_counted;
};

struct stacking
{
  struct model *model;
  VECTOR (struct found_call) calls;
  struct id_map call_ids;
  bool *starts_counted;       /* By spot: a counted call is made there.  */
  struct model_stack *stacks; /* As in the recording.  */
};

static uint32_t
intern_call (struct stacking *stacking, uint32_t spot, uint32_t callee)
{
  uint32_t id = id_map_intern (&stacking->call_ids, spot, callee,
                               stacking->calls.count);
  if (id == stacking->calls.count)
    VECTOR_APPEND (
        &stacking->calls,
        (struct found_call){ .spot = spot, .id = id, .callee = callee });
  return id;
}

/* A stack names the last byte of a call, and a count its first.  */
static uint32_t
call_on_stack (struct stacking *stacking, uint32_t spot, uint32_t callee)
{
  const struct model *model = stacking->model;
  const struct model_spot *spots = model->spots.items;
  for (uint32_t start = spot;
       !stacking->starts_counted[spot] && start-- > 0
       && spots[start].frame == spots[spot].frame
       && spots[spot].address - spots[start].address < LONGEST_CALL_BYTES;)
    {
      if (stacking->starts_counted[start])
        return intern_call (stacking, start, callee);
    }
  return intern_call (stacking, spot, callee);
}

/* Neighbours in one stretch of nameless code, such as a kernel without
   symbols, make one frame.  */
static struct model_stack
stack_of (struct stacking *stacking, struct stack stack, struct place place)
{
  const struct model *model = stacking->model;
  if (stack.caller == NO_ID)
    return (struct model_stack){ NO_ID, place.spot, NO_ID };
  struct model_stack caller = stacking->stacks[stack.caller];
  if (model->functions.items[place.function].kind == FUNCTION_UNKNOWN
      && model->spots.items[caller.spot].frame
             == model->spots.items[place.spot].frame)
    return (struct model_stack){ caller.caller, place.spot, caller.call };
  return (struct model_stack){ stack.caller, place.spot,
                               call_on_stack (stacking, caller.spot,
                                              place.function) };
}

/* Return each call's place in the model, which the caller frees.  */
static uint32_t *
add_calls (struct stacking *stacking)
{
  struct model *model = stacking->model;
  uint32_t *ranks = XNEWVEC (uint32_t, stacking->calls.count);
  SORT_KEYED (&stacking->calls);
  VECTOR_RESERVE (&model->calls, stacking->calls.count);
  for (uint32_t rank = 0; rank < stacking->calls.count; rank++)
    {
      const struct found_call *found = &stacking->calls.items[rank];
      const struct model_spot *spot = &model->spots.items[found->spot];
      struct model_call call = { .address = spot->address,
                                 .frame = spot->frame,
                                 .callee = found->callee,
                                 .count = found->count,
                                 .is_counted = found->is_counted };
      struct model_module *module
          = &model->modules
                 .items[model->functions.items[model_caller_of (model, &call)]
                            .module];
      if (module->call_count++ == 0)
        module->first_call = rank;
      ranks[found->id] = rank;
      VECTOR_APPEND (&model->calls, call);
    }
  return ranks;
}

/* Number the stacks that lead to a sample depth first, without recursion:
   each takes the next free stretch of its caller's.  The others get NO_ID. */
static uint32_t *
number_stacks (const struct model_stack *stacks,
               const struct recording *recording, uint32_t *kept)
{
  size_t count = recording->stacks.count;
  uint32_t *sizes = XCNEWVEC (uint32_t, count), *ranks = ids_new (count),
           *next = XNEWVEC (uint32_t, count);
  for (size_t i = 0; i < recording->samples.count; i++)
    sizes[recording->samples.items[i].stack] = 1;
  for (size_t id = count; id-- > 0;)
    if (sizes[id] > 0 && stacks[id].caller != NO_ID)
      sizes[stacks[id].caller] += sizes[id] + (sizes[stacks[id].caller] == 0);
  *kept = 0;
  for (size_t id = 0; id < count; id++)
    if (sizes[id] > 0)
      {
        uint32_t *room
            = stacks[id].caller == NO_ID ? kept : &next[stacks[id].caller];
        ranks[id] = *room;
        next[id] = *room + 1;
        *room += sizes[id];
      }
  free (sizes);
  free (next);
  return ranks;
}

static void
add_stacks (struct stacking *stacking, const struct recording *recording,
            const uint32_t *call_ranks)
{
  struct model *model = stacking->model;
  uint32_t kept, *ranks = number_stacks (stacking->stacks, recording, &kept);
  VECTOR_RESERVE (&model->stacks, kept);
  model->stacks.count = kept;
  for (size_t id = 0; id < recording->stacks.count; id++)
    {
      struct model_stack stack = stacking->stacks[id];
      if (ranks[id] == NO_ID)
        continue;
      if (stack.caller != NO_ID)
        stack = (struct model_stack){ ranks[stack.caller], stack.spot,
                                      call_ranks[stack.call] };
      model->stacks.items[ranks[id]] = stack;
    }
  VECTOR_RESERVE (&model->samples, recording->samples.count);
  for (size_t i = 0; i < recording->samples.count; i++)
    {
      struct sample sample = recording->samples.items[i];
      VECTOR_APPEND (&model->samples,
                     (struct model_sample){ ranks[sample.stack], sample.thread,
                                            sample.event, sample.count,
                                            sample.weight });
    }
  free (ranks);
}

void
stacks_add (struct model *model, const struct recording *recording,
            const struct place *places)
{
  struct stacking stacking
      = { .model = model,
          .starts_counted = XCNEWVEC (bool, model->spots.count),
          .stacks = XNEWVEC (struct model_stack, recording->stacks.count) };
  for (size_t i = 0; i < recording->calls.count; i++)
    {
      struct counted_call call = recording->calls.items[i];
      uint32_t id = intern_call (&stacking, places[call.from].spot,
                                 places[call.to].function);
      stacking.calls.items[id].count += call.count;
      stacking.calls.items[id].is_counted = true;
      stacking.starts_counted[places[call.from].spot] = true;
      model->counted_calls += call.count;
    }
  for (size_t i = 0; i < recording->stacks.count; i++)
    {
      struct stack stack = recording->stacks.items[i];
      stacking.stacks[i] = stack_of (&stacking, stack, places[stack.location]);
    }
  uint32_t *call_ranks = add_calls (&stacking);
  add_stacks (&stacking, recording, call_ranks);
  free (call_ranks);
  free (stacking.calls.items);
  free (stacking.starts_counted);
  free (stacking.stacks);
  id_map_free (&stacking.call_ids);
}
