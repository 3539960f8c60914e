/* Run the state machine of a line table.  Any instruction can be run here, but
   the automaton takes the common ones.  */

#include "bfd-shim/dwarf/lines.h"

/* A shorter program does not repay building an automaton for its dialect.  */
#define LEAST_BYTES_FOR_AUTOMATON 64

/* With room for this many at once, the rows seldom have to move.  */
#define USUAL_BYTES_PER_ROW 6

struct line_registers
{
  uint64_t address;
  uint32_t file; /* The builder's id, if rows are kept.  */
  uint32_t line;
};

struct machine
{
  struct line_table *table;
  struct cursor in;
  const struct line_automaton *automaton; /* Or NULL.  */
  bool keeps_rows;

  /* These start anew with each sequence.  */
  struct line_registers registers;
  uint64_t operation; /* Within a VLIW instruction.  */
  uint64_t lowest;    /* Of the rows so far, unless they are kept.  */
  bool is_tombstone;  /* A linker has marked the code as discarded.  */
};

static struct machine
machine_for (struct line_table *table, bool keeps_rows)
{
  struct machine machine
      = { .table = table, .in = table->program, .keeps_rows = keeps_rows };
  if (table->dialect.operations_per_instruction == 1
      && cursor_left (&machine.in) >= LEAST_BYTES_FOR_AUTOMATON)
    {
      line_automaton_prepare (&table->automaton, &table->dialect);
      machine.automaton = table->automaton;
    }
  return machine;
}

static void
advance (struct machine *machine, uint64_t operations)
{
  const struct line_dialect *dialect = &machine->table->dialect;
  if (dialect->operations_per_instruction > 1)
    {
      operations += machine->operation;
      machine->operation = operations % dialect->operations_per_instruction;
      operations /= dialect->operations_per_instruction;
    }
  machine->registers.address += operations * dialect->instruction_bytes;
}

static void
add_row (struct machine *machine)
{
  const struct line_registers *now = &machine->registers;
  if (machine->keeps_rows)
    builder_add_row (machine->table->builder, now->address, now->file,
                     now->line);
  else
    machine->lowest = min_u64 (machine->lowest, now->address);
}

static void
set_file (struct machine *machine, uint64_t number)
{
  if (machine->keeps_rows)
    machine->registers.file = line_table_file (machine->table, number);
}

static void
define_file (struct line_table *table, struct cursor operands)
{
  const char *name = cursor_string (&operands);
  VECTOR_APPEND (
      &table->files,
      (struct listed_path){ name, cursor_uleb (&operands), NO_ID, false });
}

/* Return false at the end of a sequence.  */
static bool
run_extended (struct machine *machine)
{
  struct cursor *in = &machine->in;
  struct cursor operands = cursor_take (in, cursor_uleb (in));
  switch (cursor_u8 (&operands))
    {
    case DW_LNE_end_sequence:
      return false;
    case DW_LNE_set_address:
      if (cursor_left (&operands) > sizeof (uint64_t))
        cursor_fail (in);
      else
        machine->registers.address
            = cursor_uint (&operands, (unsigned)cursor_left (&operands));
      machine->operation = 0;
      machine->is_tombstone |= machine->registers.address >= UINT64_MAX - 1;
      return true;
    case DW_LNE_define_file:
      define_file (machine->table, operands);
      return true;
    default:
      return true;
    }
}

/* Run one instruction, and return as above.  */
static bool
step (struct machine *machine)
{
  const struct line_dialect *dialect = &machine->table->dialect;
  struct line_registers *now = &machine->registers;
  struct cursor *in = &machine->in;
  unsigned opcode = cursor_u8 (in), base = dialect->opcode_base;
  if (opcode >= base)
    {
      advance (machine, (opcode - base) / dialect->line_range);
      now->line += (uint32_t)dialect->line_base
                   + (opcode - base) % dialect->line_range;
      add_row (machine);
      return true;
    }
  switch (opcode)
    {
    case DW_LNS_extended:
      return run_extended (machine);
    case DW_LNS_copy:
      add_row (machine);
      break;
    case DW_LNS_advance_pc:
      advance (machine, cursor_uleb (in));
      break;
    case DW_LNS_advance_line:
      now->line += (uint32_t)cursor_sleb (in);
      break;
    case DW_LNS_set_file:
      set_file (machine, cursor_uleb (in));
      break;
    case DW_LNS_set_column:
      cursor_uleb (in);
      break;
    case DW_LNS_negate_stmt:
      break;
    case DW_LNS_const_add_pc:
      advance (machine, (LINE_OPCODE_COUNT - 1 - base) / dialect->line_range);
      break;
    case DW_LNS_fixed_advance_pc:
      now->address += cursor_u16 (in);
      machine->operation = 0;
      break;
    default:
      for (unsigned i = 0; i < dialect->operand_counts[opcode - 1]; i++)
        cursor_uleb (in);
    }
  return true;
}

/* Inlined code changes its file every few rows, mostly to a known one.  */
static inline uint32_t
file_id (struct line_table *table, uint64_t number)
{
  const struct listed_path *files = table->files.items;
  return number < table->files.count && files[number].id != NO_ID
                 && !files[number].lacks_unit
             ? files[number].id
             : line_table_file (table, number);
}

static void
add_common_rows (struct machine *machine)
{
  struct line_table *table = machine->table;
  const uint64_t instruction_bytes = table->dialect.instruction_bytes;
  struct line_registers start = machine->registers;
  struct line_run run;
  line_automaton_run (machine->automaton, &machine->in, &run);
  struct row_writer writer = row_writer_start (
      table->builder, run.mark_count, start.address,
      start.address + tally_operations (run.tally) * instruction_bytes);
  uint64_t before = 0;
  for (size_t i = 0, count = run.mark_count; i < count; i++)
    {
      uint64_t mark = run.marks[i], new_file = tally_new_file (mark, before);
      if (new_file)
        start.file = file_id (table, new_file - 1);
      else
        row_writer_add (
            &writer,
            (struct line_row){
                start.address + tally_operations (mark) * instruction_bytes,
                start.file, start.line + tally_lines (mark) });
      before = mark;
    }
  row_writer_finish (writer, table->builder);
  machine->registers.file = start.file;
  machine->registers.line += tally_lines (run.tally);
  advance (machine, tally_operations (run.tally));
}

/* The common instructions only go forwards, so once there is a row at or below
   the address, an outline has no need to see theirs.  */
static void
run_common (struct machine *machine)
{
  uint64_t address = machine->registers.address;
  if (machine->keeps_rows)
    add_common_rows (machine);
  else if (machine->lowest <= address && address <= INT64_MAX)
    advance (machine, line_automaton_pass (machine->automaton, &machine->in));
}

static void
run_sequence (struct machine *machine)
{
  machine->registers = (struct line_registers){ .line = 1 };
  set_file (machine, 1);
  machine->operation = 0;
  machine->lowest = UINT64_MAX;
  machine->is_tombstone = false;
  while (!cursor_at_end (&machine->in) && step (machine))
    if (machine->automaton)
      run_common (machine);
  if (machine->keeps_rows)
    builder_end_sequence (machine->table->builder, machine->registers.address);
}

const char *
line_table_run (struct line_table *table)
{
  struct machine machine = machine_for (table, true);
  VECTOR_RESERVE (&table->builder->rows,
                  cursor_left (&machine.in) / USUAL_BYTES_PER_ROW);
  while (!cursor_at_end (&machine.in))
    run_sequence (&machine);
  return machine.in.failed ? "bad line program" : NULL;
}

bool
line_table_outline (struct line_table *table)
{
  struct machine machine = machine_for (table, false);
  table->files.count = 0;
  while (!cursor_at_end (&machine.in))
    {
      uint32_t offset = (uint32_t)(machine.in.next - table->program.next);
      run_sequence (&machine);
      if (!machine.is_tombstone && machine.lowest < machine.registers.address)
        VECTOR_APPEND (
            &table->builder->sequences,
            (struct line_sequence){ .low = machine.lowest,
                                    .high = machine.registers.address,
                                    .first_row = offset });
    }
  /* A file that one sequence defines may be used by another.  */
  return !machine.in.failed && table->files.count == 0
         && cursor_left (&table->program) <= UINT32_MAX;
}

void
line_table_run_one (struct line_table *table,
                    const struct line_sequence *outline)
{
  struct machine machine = machine_for (table, true);
  table->lacks_unit = table->lists_lack_unit;
  cursor_skip (&machine.in, outline->first_row);
  run_sequence (&machine);
}
