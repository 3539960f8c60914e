/* Fuzz the reader of perf.data, and the unwinder.  */

#include "bfd-shim/frame_rule.h"
#include "gprof2/profile/filter.h"
#include "gprof2/profile/perf/perf.h"
#include "gprof2/program/unwind.h"
#include "lib/cursor.h"
#include "testsuite/fuzz/targets.h"

#include <stdio.h>
#include <unistd.h>

#define PIPE_BYTES 16384 /* Any pipe holds this much.  */
#define STACK_ADDRESS 0x7fff0000
#define CODE_BIAS 0x10000000
#define MOST_OPERATIONS 32

/* Every word of the copy that is in a mapping is a caller.  */
static enum unwind_end
scan_stack (void *context, const struct address_space *space,
            const struct stack_copy *copy, location_vector *chain)
{
  (void)context;
  struct location location;
  for (struct cursor in = cursor_at (copy->memory, 0, false);
       !cursor_at_end (&in);)
    if (address_space_find (space, cursor_uint (&in, 8), &location))
      VECTOR_APPEND (chain, location);
  return UNWIND_WHOLE;
}

static void
check_tables (const struct recording *recording)
{
  for (size_t i = 0; i < recording->locations.count; i++)
    REQUIRE (recording->locations.items[i].file < recording->files.count);
  for (size_t i = 0; i < recording->stacks.count; i++)
    {
      struct stack stack = recording->stacks.items[i];
      REQUIRE ((stack.caller == NO_ID || stack.caller < i)
               && stack.location < recording->locations.count);
    }
  for (size_t i = 0; i < recording->samples.count; i++)
    {
      struct sample sample = recording->samples.items[i];
      REQUIRE (sample.stack < recording->stacks.count
               && sample.thread < recording->threads.count
               && sample.event < recording->events.count && sample.count >= 1);
    }
}

static void
read_recording (int descriptor)
{
  const struct profile_input input
      = { .path = "input", .name = "input", .descriptor = descriptor };
  const text_vector all = { 0 };
  struct recording recording = { 0 };
  struct notes notes = { 0 };
  struct error error = { 0 };
  if (perf_read (&recording, &input, (struct unwinding){ scan_stack, NULL },
                 &notes, &error))
    {
      REQUIRE (filter_events (&recording, &all, &error));
      filter_finish (&recording);
      check_tables (&recording);
    }
  else
    REQUIRE (starts_with (error.message, "input: "));
  recording_free (&recording);
  notes_free (&notes);
  error_free (&error);
}

/* The input is read as a file, and again through a pipe.  */
void
fuzz_recording (struct bytes input)
{
  FILE *file = tmpfile ();
  int ends[2];
  REQUIRE (file && pipe (ends) == 0);
  REQUIRE (pwrite (fileno (file), input.data, input.size, 0) >= 0
           && write (ends[1], input.data, min_u64 (input.size, PIPE_BYTES))
                  >= 0);
  close (ends[1]);
  read_recording (fileno (file));
  read_recording (ends[0]);
  close (ends[0]);
  fclose (file);
}

/* Most values point into the code or the stack, as a random one never would.
 */
static uint64_t
draw_word (struct cursor *in, uint64_t code_bytes)
{
  uint32_t drawn = cursor_u32 (in);
  switch (drawn & 3)
    {
    case 0:
      return STACK_ADDRESS + 8 * (uint64_t)(int8_t)(drawn >> 8);
    case 1:
      return cursor_uint (in, 8);
    default:
      return CODE_BIAS + (drawn >> 2) % code_bytes;
    }
}

static void
apply_any_rule (struct cursor in, const struct stack_copy *copy)
{
  struct frame_operation operations[MOST_OPERATIONS];
  struct recipe recipes[2];
  for (size_t i = 0; i < MOST_OPERATIONS; i++)
    {
      operations[i].code = cursor_u8 (&in);
      operations[i].first = cursor_sleb (&in);
      operations[i].second = cursor_sleb (&in);
      if (i < ARRAY_SIZE (recipes))
        recipes[i] = (struct recipe){
          .kind = (enum recipe_kind) (operations[i].code & 3),
          .target = operations[i].code % FRAME_REGISTERS,
          .base = (uint8_t)operations[i].first,
          .offset = operations[i].second,
          .operation_count
          = (uint32_t)(operations[i].first % (MOST_OPERATIONS - 2)),
          .operations = operations + 2
        };
    }
  const struct frame_rule rule = { .frame_address = recipes[0],
                                   .return_address = recipes[1].target,
                                   .recipes = recipes + 1,
                                   .recipe_count = 1 };
  const struct stack_memory memory = { copy->memory_address, copy->memory };
  struct frame_registers registers = { .known = copy->known };
  memcpy (registers.values, copy->registers, sizeof registers.values);
  REQUIRE (frame_rule_apply (&rule, &memory, &registers) != FRAME_STEPPED
           || (registers.known >> rule.return_address & 1));
}

/* The rules are those of this very program, whose symbols take long to read.
 */
struct subject
{
  struct notes notes;
  struct modules modules;
  struct recording recording;
  struct binding binding;
  struct address_space space;
  struct unwinder *unwinder;
  const struct image *image;
};

static void
open_subject (struct subject *subject)
{
  subject->modules = (struct modules){ .jobs = 1, .notes = &subject->notes };
  subject->binding = (struct binding){ .modules = &subject->modules,
                                       .recording = &subject->recording };
  recording_add_run (&subject->recording, "input");
  uint32_t file = recording_add_file (
      &subject->recording,
      (struct mapped_file){ .kind = MAPPED_USER, .path = "/proc/self/exe" });
  subject->image = binding_module (&subject->binding, file)->image;
  address_space_map (
      &subject->space,
      (struct mapping){ CODE_BIAS, 2 * (uint64_t)CODE_BIAS, 0, file });
  subject->unwinder = unwinder_new (&subject->binding);
}

void
fuzz_unwinder (struct bytes input)
{
  static struct subject subject;
  if (!subject.unwinder)
    open_subject (&subject);
  const struct image *image = subject.image;
  if (!image)
    return;
  uint64_t code_bytes = image->text->address + image->text->size - image->base;
  struct cursor in = cursor_at (input, 0, false), rule = in;
  struct stack_copy copy
      = { .set = image->machine == MACHINE_AARCH64 ? REGISTERS_AARCH64
                                                   : REGISTERS_X86_64,
          .known = ~cursor_u32 (&in),
          .memory_address = STACK_ADDRESS };
  copy.pc = draw_word (&in, code_bytes);
  for (size_t i = 0; i < STACK_COPY_REGISTERS; i++)
    copy.registers[i] = draw_word (&in, code_bytes);
  VECTOR (uint64_t) stack = { 0 };
  while (!cursor_at_end (&in))
    VECTOR_APPEND (&stack, draw_word (&in, code_bytes));
  copy.memory
      = (struct bytes){ (const uint8_t *)stack.items, 8 * stack.count };

  struct unwinding hook = unwinder_hook (subject.unwinder);
  location_vector chain = { 0 };
  hook.unwind (hook.context, &subject.space, &copy, &chain);
  REQUIRE (chain.count <= stack.count + 1);
  for (size_t i = 0; i < chain.count; i++)
    REQUIRE (chain.items[i].file == 0 && chain.items[i].position < CODE_BIAS);
  apply_any_rule (rule, &copy);
  free (chain.items);
  free (stack.items);
}
