/* Have libdw interpret the tables, and keep its answers as small rules.  */

#include "bfd-shim/call_frames.h"

#include "bfd-shim/object.h"

#include <dwarf.h>
#include <elfutils/libdw.h>
#include <fcntl.h>
#include <unistd.h>

/* What dwarf_frame_register asks for.  */
#define SPARE_OPERATIONS 3

struct call_frames
{
  const struct image *image;
  Elf *program;
  Dwarf_CFI *loaded; /* .eh_frame, or NULL.  */

  bool has_sought_debug;
  Elf *separate;
  Dwarf *dwarf;
  Dwarf_CFI *debug; /* .debug_frame, or NULL.  */
  struct arena rules;
};

/* libelf changes headers in place when it unpacks a section, so it gets a
   mapping of its own.  */
static Elf *
open_elf (const struct object *object)
{
  int descriptor = open (object->path, O_RDONLY | O_CLOEXEC);
  if (descriptor < 0)
    return NULL;
  elf_version (EV_CURRENT);
  Elf *elf = elf_begin (descriptor, ELF_C_READ_MMAP_PRIVATE, NULL);
  elf_cntl (elf, ELF_C_FDDONE);
  close (descriptor);
  return elf;
}

struct call_frames *
call_frames_new (const struct image *image)
{
  if (image->container != CONTAINER_ELF || image->address_bytes != 8
      || (image->machine != MACHINE_X86 && image->machine != MACHINE_AARCH64))
    return NULL;
  struct call_frames *frames = XCNEW (struct call_frames);
  frames->image = image;
  frames->program = open_elf (&image->files->program);
  frames->loaded = dwarf_getcfi_elf (frames->program);
  return frames;
}

/* This unpacks all debug sections, so it waits until .eh_frame fails.  */
static void
seek_debug_frames (struct call_frames *frames)
{
  const struct image_files *files = frames->image->files;
  Elf *elf = frames->program;
  frames->has_sought_debug = true;
  if (!object_debug_section (&files->program, "frame"))
    {
      if (!files->debug.bfd || !object_debug_section (&files->debug, "frame"))
        return;
      frames->separate = open_elf (&files->debug);
      elf = frames->separate;
    }
  frames->dwarf = elf ? dwarf_begin_elf (elf, DWARF_C_READ, NULL) : NULL;
  frames->debug = dwarf_getcfi (frames->dwarf);
}

static bool
is_register (const Dwarf_Op *operation)
{
  return operation->atom == DW_OP_regx && operation->number < FRAME_REGISTERS;
}

/* libdw spells every rule as an expression.  The usual ones need none.  */
static struct recipe
recipe_of (const Dwarf_Op *operations, size_t count, enum recipe_kind kind,
           struct arena *arena)
{
  const Dwarf_Op *last = &operations[count - 1];
  if (count == 1 && is_register (last))
    return (struct recipe){ .kind = RECIPE_SUM,
                            .base = (uint8_t)last->number };
  if (kind == RECIPE_VALUE && count == 1 && last->atom == DW_OP_bregx
      && last->number < FRAME_REGISTERS)
    return (struct recipe){ .kind = RECIPE_SUM,
                            .base = (uint8_t)last->number,
                            .offset = last->number2 };
  if (kind == RECIPE_ADDRESS && operations[0].atom == DW_OP_call_frame_cfa
      && (count == 1 || (count == 2 && last->atom == DW_OP_plus_uconst)))
    return (struct recipe){ .kind = RECIPE_SAVED,
                            .offset = count == 2 ? last->number : 0 };
  if (last->atom == DW_OP_stack_value)
    {
      kind = RECIPE_VALUE;
      count--;
    }
  struct frame_operation *copy = arena_alloc (arena, count * sizeof *copy);
  for (size_t i = 0; i < count; i++)
    copy[i] = (struct frame_operation){ operations[i].number,
                                        operations[i].number2,
                                        operations[i].atom };
  return (struct recipe){ .kind = kind,
                          .operation_count = (uint32_t)count,
                          .operations = copy };
}

/* Only the return address can be undefined.  libdw says so of registers that
   a table leaves alone, and up to 0.188 even of x86-64's rbx.  */
static const struct frame_rule *
rule_of (struct call_frames *frames, Dwarf_Frame *frame)
{
  bool is_x86 = frames->image->machine == MACHINE_X86;
  struct frame_rule rule = { .stack_pointer = is_x86 ? X86_64_STACK_POINTER
                                                     : AARCH64_STACK_POINTER };
  int last = is_x86 ? X86_64_RETURN_ADDRESS : AARCH64_STACK_POINTER,
      return_address = dwarf_frame_info (frame, NULL, NULL, &rule.is_signal);
  Dwarf_Op spare[SPARE_OPERATIONS], *operations;
  size_t count;
  if (return_address < 0 || return_address > last
      || dwarf_frame_cfa (frame, &operations, &count) != 0 || count == 0)
    return NULL;
  rule.return_address = (uint8_t)return_address;
  rule.frame_address
      = recipe_of (operations, count, RECIPE_VALUE, &frames->rules);
  struct recipe recipes[FRAME_REGISTERS];
  for (int number = 0; number <= last; number++)
    {
      if (dwarf_frame_register (frame, number, spare, &operations, &count)
          != 0)
        return NULL;
      rule.is_outermost
          |= number == return_address && count == 0 && operations;
      /* The stack pointer is the frame's address, unless it was saved.  */
      if (count == 0
          || (number == rule.stack_pointer && count == 2
              && operations[1].atom == DW_OP_stack_value))
        continue;
      recipes[rule.recipe_count]
          = recipe_of (operations, count, RECIPE_ADDRESS, &frames->rules);
      recipes[rule.recipe_count++].target = (uint8_t)number;
    }
  rule.recipes = arena_copy (&frames->rules, recipes,
                             rule.recipe_count * sizeof *recipes);
  return arena_copy (&frames->rules, &rule, sizeof rule);
}

static const struct frame_rule *
look_up (struct call_frames *frames, Dwarf_CFI *table, uint64_t address)
{
  Dwarf_Frame *frame;
  if (dwarf_cfi_addrframe (table, address, &frame) != 0)
    return NULL;
  const struct frame_rule *rule = rule_of (frames, frame);
  free (frame);
  return rule;
}

const struct frame_rule *
call_frames_rule (struct call_frames *frames, uint64_t address)
{
  const struct frame_rule *rule = look_up (frames, frames->loaded, address);
  if (rule)
    return rule;
  if (!frames->has_sought_debug)
    seek_debug_frames (frames);
  return look_up (frames, frames->debug, address);
}

void
call_frames_free (struct call_frames *frames)
{
  if (!frames)
    return;
  dwarf_cfi_end (frames->loaded);
  dwarf_end (frames->dwarf);
  elf_end (frames->separate);
  elf_end (frames->program);
  arena_free (&frames->rules);
  free (frames);
}
