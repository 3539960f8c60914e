/* The common instructions of a line program, run a byte at a time without a
   branch.  Opcodes follow no pattern, so a switch on them spends most of its
   time on mispredictions.  Here, one byte waits for the last only through a
   shift: each byte has a word with the next state for every state, and a state
   is the position of its own field in those words.  */

#ifndef BFD_SHIM_DWARF_LINE_AUTOMATON_H
#define BFD_SHIM_DWARF_LINE_AUTOMATON_H

#include "lib/cursor.h"

#define LINE_OPCODE_COUNT 256

/* What a table's header says of its opcodes.  */
struct line_dialect
{
  uint8_t instruction_bytes, operations_per_instruction;
  uint8_t line_range, opcode_base;
  int8_t line_base;
  const uint8_t *operand_counts; /* Of standard opcode 1 and up.  */
};

/* The automaton runs at most so many bytes at once.  */
#define LINE_RUN_BYTES 512

/* A tally packs into one word all that a run has done so far, so that each
   byte costs one addition.  These are where its fields start.  The first
   counts the marks; the last adds up the new files' numbers, each plus one. */
#define TALLY_OPERATIONS 10
#define TALLY_LINES 27
#define TALLY_FILES 49

static inline uint64_t
tally_operations (uint64_t tally)
{
  return (tally & ((UINT64_C (1) << TALLY_LINES) - 1)) >> TALLY_OPERATIONS;
}

/* In two's complement.  */
static inline uint32_t
tally_lines (uint64_t tally)
{
  return (uint32_t)((int64_t)(tally << (64 - TALLY_FILES))
                    >> (64 - TALLY_FILES + TALLY_LINES));
}

/* One more than the number of the file that MARK sets, or zero if it is a row.
   Rounding undoes any borrow by the lines.  */
static inline uint64_t
tally_new_file (uint64_t mark, uint64_t mark_before)
{
  return (mark - mark_before + (UINT64_C (1) << (TALLY_FILES - 1)))
         >> TALLY_FILES;
}

struct line_run
{
  uint64_t marks[LINE_RUN_BYTES]; /* The tally at each row or new file.  */
  size_t mark_count;
  uint64_t tally; /* At the end.  */
};

/* Make *AUTOMATON, which may be NULL, fit DIALECT.  It borrows the operand
   counts, and is released with free.  */
struct line_automaton;
void line_automaton_prepare (struct line_automaton **automaton,
                             const struct line_dialect *dialect);

/* Run instructions at IN, but none that is rare.  */
void line_automaton_run (const struct line_automaton *automaton,
                         struct cursor *in, struct line_run *run);

/* Pass them instead, and return by how many operations they
   advance the address.  */
uint64_t line_automaton_pass (const struct line_automaton *automaton,
                              struct cursor *in);

#endif
