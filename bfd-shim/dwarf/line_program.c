/* Run the state machine of a line table.  */

#include "bfd-shim/dwarf/lines.h"

#define OPCODE_COUNT 256

struct registers
{
  uint64_t address;
  uint64_t operation; /* Within a VLIW instruction.  */
  uint64_t lowest;    /* Of the rows so far; only in an outline.  */
  uint32_t file, line;
  bool is_tombstone; /* A linker has marked the code as discarded.  */
};

/* What a special opcode adds, worked out once to spare two divisions for
   each row.  */
struct special
{
  uint8_t operations;
  int16_t lines;
};

static void
tabulate_specials (const struct line_table *table, struct special *specials)
{
  struct special next = { 0, (int16_t)table->line_base };
  for (unsigned opcode = table->opcode_base; opcode < OPCODE_COUNT; opcode++)
    {
      specials[opcode] = next;
      if (++next.lines == table->line_base + table->line_range)
        next = (struct special){ (uint8_t)(next.operations + 1),
                                 (int16_t)table->line_base };
    }
}

static inline void
advance (const struct line_table *table, struct registers *state,
         uint64_t operations)
{
  if (table->operations_per_instruction > 1)
    {
      operations += state->operation;
      state->operation = operations % table->operations_per_instruction;
      operations /= table->operations_per_instruction;
    }
  state->address += operations * table->instruction_bytes;
}

static void
define_file (struct line_table *table, struct cursor operands)
{
  const char *name = cursor_string (&operands);
  VECTOR_APPEND (&table->files,
                 (struct listed_path){ name, cursor_uleb (&operands), NO_ID });
}

/* Return false at the end of a sequence.  */
static inline bool
run_extended (struct line_table *table, struct cursor *in,
              struct registers *state)
{
  struct cursor operands = cursor_take (in, cursor_uleb (in));
  switch (cursor_u8 (&operands))
    {
    case DW_LNE_end_sequence:
      return false;
    case DW_LNE_set_address:
      if (cursor_left (&operands) > sizeof state->address)
        cursor_fail (in);
      else
        state->address
            = cursor_uint (&operands, (unsigned)cursor_left (&operands));
      state->operation = 0;
      state->is_tombstone |= state->address >= UINT64_MAX - 1;
      return true;
    case DW_LNE_define_file:
      define_file (table, operands);
      return true;
    default:
      return true;
    }
}

static inline void
add_row (struct line_table *table, struct registers *state, bool keeps_rows)
{
  if (keeps_rows)
    builder_add_row (table->builder, state->address, state->file, state->line);
  else
    state->lowest = min_u64 (state->lowest, state->address);
}

/* Run the sequence at IN, and return the cursor after it.  One body serves
   for rows and for outlines, so that they cannot disagree.  Each gets a copy
   of its own, as an outline is done in half the time without the rows.  */
static inline __attribute__ ((always_inline)) struct cursor
step_through (struct line_table *table, struct cursor in,
              const struct special *specials, bool keeps_rows,
              struct address_range *extent)
{
  const unsigned opcode_base = table->opcode_base;
  struct registers state = { .lowest = UINT64_MAX, .line = 1 };
  if (keeps_rows)
    state.file = line_table_file (table, 1);
  bool open = true;
  while (open && !cursor_at_end (&in))
    {
      unsigned opcode = cursor_u8 (&in);
      if (opcode >= opcode_base)
        {
          advance (table, &state, specials[opcode].operations);
          state.line += (uint32_t)specials[opcode].lines;
          add_row (table, &state, keeps_rows);
          continue;
        }
      switch (opcode)
        {
        case DW_LNS_extended:
          open = run_extended (table, &in, &state);
          break;
        case DW_LNS_copy:
          add_row (table, &state, keeps_rows);
          break;
        case DW_LNS_advance_pc:
          advance (table, &state, cursor_uleb (&in));
          break;
        case DW_LNS_advance_line:
          state.line += (uint32_t)cursor_sleb (&in);
          break;
        case DW_LNS_set_file:
          if (keeps_rows)
            state.file = line_table_file (table, cursor_uleb (&in));
          else
            cursor_uleb (&in);
          break;
        case DW_LNS_set_column:
          cursor_uleb (&in);
          break;
        case DW_LNS_negate_stmt:
          break;
        case DW_LNS_const_add_pc:
          advance (table, &state, specials[OPCODE_COUNT - 1].operations);
          break;
        case DW_LNS_fixed_advance_pc:
          state.address += cursor_u16 (&in);
          state.operation = 0;
          break;
        default:
          for (unsigned i = 0; i < table->operand_counts[opcode - 1]; i++)
            cursor_uleb (&in);
        }
    }
  *extent
      = (struct address_range){ state.is_tombstone ? UINT64_MAX : state.lowest,
                                state.address };
  return in;
}

static struct cursor
run_sequence (struct line_table *table, struct cursor in,
              const struct special *specials)
{
  struct address_range extent;
  in = step_through (table, in, specials, true, &extent);
  builder_end_sequence (table->builder, extent.high);
  return in;
}

const char *
line_table_run (struct line_table *table)
{
  struct special specials[OPCODE_COUNT] = { 0 };
  tabulate_specials (table, specials);
  struct cursor in = table->program;
  while (!cursor_at_end (&in))
    in = run_sequence (table, in, specials);
  return in.failed ? "bad line program" : NULL;
}

bool
line_table_outline (struct line_table *table)
{
  struct special specials[OPCODE_COUNT] = { 0 };
  tabulate_specials (table, specials);
  struct cursor in = table->program;
  table->files.count = 0;
  while (!cursor_at_end (&in))
    {
      struct address_range extent;
      uint32_t offset = (uint32_t)(in.next - table->program.next);
      in = step_through (table, in, specials, false, &extent);
      if (extent.low < extent.high)
        VECTOR_APPEND (&table->builder->sequences,
                       (struct line_sequence){ .low = extent.low,
                                               .high = extent.high,
                                               .first_row = offset });
    }
  /* A file that one sequence defines may be used by another.  */
  return !in.failed && table->files.count == 0
         && cursor_left (&table->program) <= UINT32_MAX;
}

void
line_table_run_some (struct line_table *table,
                     const struct debug_unit *outline, const bool *wanted)
{
  struct special specials[OPCODE_COUNT] = { 0 };
  tabulate_specials (table, specials);
  for (uint32_t i = 0; i < outline->sequence_count; i++)
    if (wanted[i])
      {
        struct cursor in = table->program;
        cursor_skip (&in, outline->sequences[i].first_row);
        run_sequence (table, in, specials);
      }
}
