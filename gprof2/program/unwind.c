/* Step from frame to frame, with one cached rule for each location.  */

#include "gprof2/program/unwind.h"

#include "bfd-shim/call_frames.h"
#include "bfd-shim/loading.h"

/* The dynamic loader's start-up code has no rules, and is no longer.  */
#define START_UP_BYTES 128

/* The bits above these hold AArch64's signature of a return address.  */
#define AARCH64_ADDRESS_MASK ((UINT64_C (1) << 48) - 1)

_Static_assert(FRAME_REGISTERS == STACK_COPY_REGISTERS,
               "a copy's registers are a frame's");

struct unwinder
{
  struct binding *binding;
  VECTOR (struct call_frames *) frames; /* NULL for a module without any.  */
  struct id_map frames_by_module;
  VECTOR (const struct frame_rule *) rules; /* NULL where there is none.  */
  struct id_map rules_by_location;
};

static const struct frame_rule outermost = { .is_outermost = true };

static const struct recipe x86_64_saved[] = {
  { .target = X86_64_RETURN_ADDRESS, .offset = (uint64_t)-8 },
  { .target = X86_64_FRAME_POINTER, .offset = (uint64_t)-16 },
};
static const struct recipe aarch64_saved[] = {
  { .target = AARCH64_RETURN_ADDRESS, .offset = (uint64_t)-8 },
  { .target = AARCH64_FRAME_POINTER, .offset = (uint64_t)-16 },
};

#define MADE_UP_RULE(MACHINE, base_register, distance, saved, count)          \
  {                                                                           \
    .stack_pointer = MACHINE##_STACK_POINTER,                                 \
    .return_address = MACHINE##_RETURN_ADDRESS,                               \
    .frame_address = { .kind = RECIPE_SUM,                                    \
                       .base = MACHINE##_##base_register,                     \
                       .offset = (distance) },                                \
    .recipes = (saved), .recipe_count = (count)                               \
  }

/* For a stub, which has no frame; and for generated code, which most
   run-times give a frame pointer.  */
static const struct frame_rule without_frame[] = {
  [REGISTERS_X86_64]
  = MADE_UP_RULE (X86_64, STACK_POINTER, 8, x86_64_saved, 1),
  [REGISTERS_AARCH64] = MADE_UP_RULE (AARCH64, STACK_POINTER, 0, NULL, 0),
};
static const struct frame_rule by_frame_pointer[] = {
  [REGISTERS_X86_64]
  = MADE_UP_RULE (X86_64, FRAME_POINTER, 16, x86_64_saved, 2),
  [REGISTERS_AARCH64]
  = MADE_UP_RULE (AARCH64, FRAME_POINTER, 16, aarch64_saved, 2),
};

static struct call_frames *
frames_of (struct unwinder *unwinder, const struct module *module)
{
  uint32_t index
      = id_map_intern (&unwinder->frames_by_module, (uintptr_t)module, 0,
                       unwinder->frames.count);
  if (index == unwinder->frames.count)
    VECTOR_APPEND (&unwinder->frames, call_frames_new (module->image));
  return unwinder->frames.items[index];
}

static bool
is_in_stubs (const struct image *image, uint64_t address)
{
  const struct section *section = image_section_at (image, address);
  return section
         && (starts_with (section->name, ".plt")
             || strcmp (section->name, ".iplt") == 0);
}

static const struct frame_rule *
find_rule (struct unwinder *unwinder, struct location location,
           enum register_set set)
{
  struct module_address at = binding_address (unwinder->binding, location);
  const struct image *image = at.module->image;
  if (at.module->kind == MODULE_ANONYMOUS)
    return &by_frame_pointer[set];
  if (!image
      || image->machine
             != (set == REGISTERS_X86_64 ? MACHINE_X86 : MACHINE_AARCH64))
    return NULL;
  struct call_frames *frames = frames_of (unwinder, at.module);
  const struct frame_rule *rule
      = frames ? call_frames_rule (frames, at.address) : NULL;
  if (rule || !frames)
    return rule;
  if (is_in_stubs (image, at.address))
    return &without_frame[set];
  uint64_t entry = image->entry;
  return entry != 0 && at.address - entry < START_UP_BYTES ? &outermost : NULL;
}

static const struct frame_rule *
rule_at (struct unwinder *unwinder, struct location location,
         enum register_set set)
{
  uint32_t index
      = id_map_intern (&unwinder->rules_by_location, location.position,
                       id_pair (location.file, set), unwinder->rules.count);
  if (index == unwinder->rules.count)
    VECTOR_APPEND (&unwinder->rules, find_rule (unwinder, location, set));
  return unwinder->rules.items[index];
}

/* A return address is a byte past its call.  The one that the kernel makes up
   for a signal handler follows no call, but glibc's rule starts a byte early
   for it.  The stack only grows one way, except across a signal, and a frame
   without a stack of its own can only be the innermost.  */
static enum unwind_end
unwind (void *context, const struct address_space *space,
        const struct stack_copy *copy, location_vector *chain)
{
  const struct stack_memory memory = { copy->memory_address, copy->memory };
  struct frame_registers registers = { .known = copy->known };
  memcpy (registers.values, copy->registers, sizeof registers.values);
  bool is_x86 = copy->set == REGISTERS_X86_64, was_interrupted = true;
  if (is_x86)
    {
      registers.values[X86_64_RETURN_ADDRESS] = copy->pc;
      registers.known |= UINT32_C (1) << X86_64_RETURN_ADDRESS;
    }
  struct location location;
  if (!address_space_find (space, copy->pc, &location))
    return UNWIND_STUCK;
  for (size_t most = 1 + memory.bytes.size / 8; most > 0; most--)
    {
      const struct frame_rule *rule = rule_at (context, location, copy->set);
      if (!rule || rule->is_outermost)
        return rule ? UNWIND_WHOLE : UNWIND_STUCK;
      uint64_t before = registers.values[rule->stack_pointer];
      enum frame_step step = frame_rule_apply (rule, &memory, &registers);
      if (step != FRAME_STEPPED)
        return step == FRAME_PAST_MEMORY
                       && rule != &by_frame_pointer[copy->set]
                   ? UNWIND_PAST_COPY
                   : UNWIND_STUCK;
      uint64_t after = registers.values[rule->stack_pointer],
               pc = registers.values[rule->return_address]
                    & (is_x86 ? UINT64_MAX : AARCH64_ADDRESS_MASK);
      if (pc == 0)
        return UNWIND_WHOLE;
      if ((!rule->is_signal && after < before + !was_interrupted)
          || !address_space_find (space, pc - !rule->is_signal, &location))
        return UNWIND_STUCK;
      was_interrupted = rule->is_signal;
      VECTOR_APPEND (chain, location);
      /* On a lower stack, every saved register would pass for restored.  */
      if (rule->is_signal && after < memory.address)
        return UNWIND_PAST_COPY;
    }
  return UNWIND_PAST_COPY;
}

struct unwinder *
unwinder_new (struct binding *binding)
{
  struct unwinder *unwinder = XCNEW (struct unwinder);
  unwinder->binding = binding;
  return unwinder;
}

struct unwinding
unwinder_hook (struct unwinder *unwinder)
{
  return (struct unwinding){ unwind, unwinder };
}

void
unwinder_free (struct unwinder *unwinder)
{
  for (size_t i = 0; i < unwinder->frames.count; i++)
    call_frames_free (unwinder->frames.items[i]);
  free ((void *)unwinder->frames.items);
  free ((void *)unwinder->rules.items);
  id_map_free (&unwinder->frames_by_module);
  id_map_free (&unwinder->rules_by_location);
  free (unwinder);
}
