/* Build and run the automaton for line programs.  */

#include "bfd-shim/dwarf/line_automaton.h"

#include "bfd-shim/dwarf/constants.h"

#define STATE_BITS 6
#define STATE_MASK ((1U << STATE_BITS) - 1)
#define LEB_MORE 0x80
#define LEB_BITS 7

/* What the next byte is.  */
enum state
{
  AT_OPCODE,
  AT_IGNORED, /* Any byte of an operand that does not matter.  */
  AT_ADVANCE,
  AT_LINE,
  AT_LINE_END,
  AT_FILE,
  AT_FILE_END,
  AT_EXTENDED_LENGTH,
  AT_EXTENDED_OPCODE,
  AT_DISCRIMINATOR,
  AT_RARE /* Not a state, and has no field: the caller must take over.  */
};

_Static_assert(AT_RARE *STATE_BITS <= STATE_MASK, "the states fit a word");

/* How much of its instruction has been read in each state.  */
static const uint8_t bytes_read[AT_RARE] = {
  [AT_ADVANCE] = 1,         [AT_LINE] = 1,
  [AT_LINE_END] = 2,        [AT_FILE] = 1,
  [AT_FILE_END] = 2,        [AT_EXTENDED_LENGTH] = 1,
  [AT_EXTENDED_OPCODE] = 2, [AT_DISCRIMINATOR] = 3,
};

#define MARK_COUNT_MASK ((1U << TALLY_OPERATIONS) - 1)

_Static_assert(LINE_RUN_BYTES < 1 << TALLY_OPERATIONS
                   && LINE_RUN_BYTES * UINT8_MAX
                          < 1 << (TALLY_LINES - TALLY_OPERATIONS)
                   && (LINE_RUN_BYTES / 3 + 1) << (2 * LEB_BITS - 1)
                          < 1 << (TALLY_FILES - TALLY_LINES - 1)
                   && 2 * LEB_BITS < 64 - TALLY_FILES,
               "no field of a tally can overflow");

/* What one byte does in one state.  */
struct effect
{
  int lines;
  unsigned operations, file;
  bool is_mark;
};

struct line_automaton
{
  struct line_dialect dialect;
  uint64_t next[LINE_OPCODE_COUNT];
  /* What each byte adds to a tally, by half the position of a state's field,
     which spares a division.  */
  uint64_t terms[AT_RARE * STATE_BITS / 2][LINE_OPCODE_COUNT];
};

static enum state
read_opcode (const struct line_dialect *dialect, unsigned opcode,
             struct effect *effect)
{
  unsigned base = dialect->opcode_base, range = dialect->line_range;
  if (opcode >= base)
    {
      effect->operations = (opcode - base) / range;
      effect->lines = dialect->line_base + (int)((opcode - base) % range);
      effect->is_mark = true;
      return AT_OPCODE;
    }
  switch (opcode)
    {
    case DW_LNS_extended:
      return AT_EXTENDED_LENGTH;
    case DW_LNS_copy:
      effect->is_mark = true;
      return AT_OPCODE;
    case DW_LNS_advance_pc:
      return AT_ADVANCE;
    case DW_LNS_advance_line:
      return AT_LINE;
    case DW_LNS_set_file:
      return AT_FILE;
    case DW_LNS_set_column:
      return AT_IGNORED;
    case DW_LNS_negate_stmt:
      return AT_OPCODE;
    case DW_LNS_const_add_pc:
      effect->operations = (LINE_OPCODE_COUNT - 1 - base) / range;
      return AT_OPCODE;
    case DW_LNS_fixed_advance_pc:
      return AT_RARE;
    default:
      return dialect->operand_counts[opcode - 1] == 0 ? AT_OPCODE : AT_RARE;
    }
}

static enum state
read_operand (enum state state, unsigned byte, struct effect *effect)
{
  bool has_more = byte & LEB_MORE;
  int bits = (int)(byte & ~LEB_MORE);
  int signed_bits = bits >= LEB_MORE / 2 ? bits - LEB_MORE : bits;
  switch (state)
    {
    case AT_IGNORED:
      return has_more ? AT_IGNORED : AT_OPCODE;
    case AT_ADVANCE:
      effect->operations = (unsigned)bits;
      return has_more ? AT_RARE : AT_OPCODE;
    case AT_LINE:
      effect->lines = has_more ? bits : signed_bits;
      return has_more ? AT_LINE_END : AT_OPCODE;
    case AT_LINE_END:
      effect->lines = signed_bits * (1 << LEB_BITS);
      return has_more ? AT_RARE : AT_OPCODE;
    case AT_FILE:
      effect->file = (unsigned)bits + 1;
      effect->is_mark = !has_more;
      return has_more ? AT_FILE_END : AT_OPCODE;
    case AT_FILE_END:
      effect->file = (unsigned)bits << LEB_BITS;
      effect->is_mark = true;
      return has_more ? AT_RARE : AT_OPCODE;
    case AT_EXTENDED_LENGTH:
      return byte == 2 ? AT_EXTENDED_OPCODE : AT_RARE;
    case AT_EXTENDED_OPCODE:
      return byte == DW_LNE_set_discriminator ? AT_DISCRIMINATOR : AT_RARE;
    default:
      return AT_OPCODE;
    }
}

static uint64_t
term_of (struct effect effect)
{
  return effect.is_mark + ((uint64_t)effect.operations << TALLY_OPERATIONS)
         + ((uint64_t)effect.lines << TALLY_LINES)
         + ((uint64_t)effect.file << TALLY_FILES);
}

static bool
is_same_dialect (const struct line_dialect *a, const struct line_dialect *b)
{
  return a->line_range == b->line_range && a->line_base == b->line_base
         && a->opcode_base == b->opcode_base
         && memcmp (a->operand_counts, b->operand_counts, a->opcode_base - 1U)
                == 0;
}

void
line_automaton_prepare (struct line_automaton **automaton,
                        const struct line_dialect *dialect)
{
  if (*automaton && is_same_dialect (&(*automaton)->dialect, dialect))
    return;
  if (!*automaton)
    *automaton = XNEW (struct line_automaton);
  (*automaton)->dialect = *dialect;
  for (unsigned byte = 0; byte < LINE_OPCODE_COUNT; byte++)
    {
      uint64_t word = 0;
      for (enum state state = AT_OPCODE; state < AT_RARE; state++)
        {
          struct effect effect = { 0 };
          enum state next = state == AT_OPCODE
                                ? read_opcode (dialect, byte, &effect)
                                : read_operand (state, byte, &effect);
          word |= (uint64_t)(next * STATE_BITS) << (state * STATE_BITS);
          (*automaton)->terms[state * STATE_BITS / 2][byte] = term_of (effect);
        }
      (*automaton)->next[byte] = word;
    }
}

/* Leave IN between instructions, after a stop at AT in the state of FIELD.  */
static enum state
stop (struct cursor *in, const uint8_t *at, unsigned field)
{
  enum state state = field / STATE_BITS;
  in->next = at - bytes_read[state];
  if (state == AT_IGNORED)
    cursor_uleb (in);
  return state;
}

/* Each byte stores the tally as the next mark, and a mark moves on from it. */
void
line_automaton_run (const struct line_automaton *automaton, struct cursor *in,
                    struct line_run *run)
{
  const uint8_t *at = in->next;
  const uint8_t *end = at + min_u64 (cursor_left (in), LINE_RUN_BYTES);
  uint64_t tally = 0;
  unsigned field = 0;
  for (; at < end; at++)
    {
      unsigned next = automaton->next[*at] >> field & STATE_MASK;
      if (next == AT_RARE * STATE_BITS)
        break;
      uint64_t *mark = &run->marks[tally & MARK_COUNT_MASK];
      tally += automaton->terms[field / 2][*at];
      *mark = tally;
      field = next;
    }
  /* The instruction will be run again, so its first half must not count.  */
  if (stop (in, at, field) == AT_LINE_END)
    tally -= automaton->terms[AT_LINE * STATE_BITS / 2][at[-1]];
  run->mark_count = tally & MARK_COUNT_MASK;
  run->tally = tally;
}

uint64_t
line_automaton_pass (const struct line_automaton *automaton, struct cursor *in)
{
  const uint8_t *at = in->next;
  const uint8_t *end = at + min_u64 (cursor_left (in), LINE_RUN_BYTES);
  uint64_t tally = 0;
  unsigned field = 0;
  for (; at < end; at++)
    {
      unsigned next = automaton->next[*at] >> field & STATE_MASK;
      if (next == AT_RARE * STATE_BITS)
        break;
      tally += automaton->terms[field / 2][*at];
      field = next;
    }
  stop (in, at, field);
  return tally_operations (tally);
}
