/* The program as the precise views see it: functions, lines and
   instructions, by address.  */

#ifndef GPROF2_PROGRAM_CODE_H
#define GPROF2_PROGRAM_CODE_H

#include "bfd-shim/instructions.h"
#include "bfd-shim/line_map.h"
#include "gprof2/program/functions.h"

/* How finely addresses must be told apart.  Coarser is cheaper.  */
enum grain
{
  GRAIN_FUNCTION,
  GRAIN_LINE,
  GRAIN_INSTRUCTION
};

struct code
{
  const struct image *image;
  struct functions *functions;
  struct line_map *lines;
};

/* Addresses from LOW up to HIGH that share a function and a line.  */
struct code_span
{
  uint64_t low, high;
  uint32_t function;              /* Or NO_ID.  */
  const struct hashed_text *file; /* NULL if there is no line.  */
  uint32_t line;
};

/* Reads instructions in rising order.  One thread may use it.  */
struct code_reader
{
  const struct code *code;
  struct decoder *decoder; /* NULL if the machine has none.  */
  struct function_span span;
  uint64_t address; /* Of the instruction that was read.  */
  struct instruction instruction;
  uint64_t resume; /* A known instruction start, to spare decoding again.  */
};

/* CODE borrows IMAGE, DEBUG and LISTED; the last two may be NULL.  */
void code_open (struct code *code, const struct image *image,
                const struct debug_info *debug,
                const struct symbol_table *listed, bool no_statics);

void code_close (struct code *code);

/* The span that holds ADDRESS.  At GRAIN_FUNCTION it has no line.  */
struct code_span code_span_at (const struct code *code, uint64_t address,
                               enum grain grain);

void code_reader_open (struct code_reader *reader, const struct code *code);

/* Read the first instruction of a function that ends after LOW.  Return
   false unless it starts before HIGH.  */
bool code_reader_first (struct code_reader *reader, uint64_t low,
                        uint64_t high);

/* Read the next one, likewise.  */
bool code_reader_next (struct code_reader *reader, uint64_t high);

void code_reader_close (struct code_reader *reader);

#endif
