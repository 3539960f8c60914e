/* Functions, lines and instructions, by address.  */

#include "gprof2/program/code.h"

void
code_open (struct code *code, const struct image *image,
           const struct debug_info *debug, const struct symbol_table *listed,
           bool no_statics)
{
  *code = (struct code){ image, functions_new (image, listed, no_statics),
                         line_map_new (image, debug) };
}

void
code_close (struct code *code)
{
  functions_free (code->functions);
  line_map_free (code->lines);
  *code = (struct code){ 0 };
}

struct code_span
code_span_at (const struct code *code, uint64_t address, enum grain grain)
{
  struct function_span function = functions_span_at (code->functions, address);
  struct code_span span
      = { function.low, function.high, function.function, NULL, 0 };
  if (grain == GRAIN_FUNCTION || function.function == NO_ID)
    return span;
  struct line_span line
      = line_map_find (code->lines, address,
                       code->functions->list.items[function.function].address);
  return (struct code_span){ max_u64 (span.low, line.low),
                             min_u64 (span.high, line.high), span.function,
                             line.file, line.line };
}

void
code_reader_open (struct code_reader *reader, const struct code *code)
{
  *reader = (struct code_reader){ .code = code,
                                  .decoder = decoder_new (code->image) };
}

/* Read at ADDRESS, or at the next function if none is there.  */
static bool
read_from (struct code_reader *reader, uint64_t address, uint64_t high)
{
  const struct functions *functions = reader->code->functions;
  for (; address < high; address = reader->span.high)
    {
      if (address < reader->span.low || address >= reader->span.high)
        reader->span = functions_span_at (functions, address);
      if (reader->span.function == NO_ID)
        continue;
      reader->address = address;
      reader->instruction = decoder_read (
          reader->decoder, address,
          functions->list.items[reader->span.function].symbol->is_thumb);
      if (reader->instruction.length > 0)
        return true;
    }
  return false;
}

bool
code_reader_next (struct code_reader *reader, uint64_t high)
{
  return read_from (reader,
                    min_u64 (reader->address + reader->instruction.length,
                             reader->span.high),
                    high);
}

/* Instructions can only be told apart forwards.  Each line starts with one,
   so there is seldom far to go.  */
bool
code_reader_first (struct code_reader *reader, uint64_t low, uint64_t high)
{
  if (!reader->decoder)
    return false;
  uint64_t start = code_span_at (reader->code, low, GRAIN_LINE).low;
  bool found = read_from (
      reader,
      reader->resume > start && reader->resume <= low ? reader->resume : start,
      high);
  while (found && reader->address + reader->instruction.length <= low)
    found = code_reader_next (reader, high);
  if (found)
    reader->resume = reader->address;
  return found;
}

void
code_reader_close (struct code_reader *reader)
{
  decoder_free (reader->decoder);
}
