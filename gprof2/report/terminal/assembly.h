/* The instructions of some functions, by source line.  */

#ifndef GPROF2_REPORT_TERMINAL_ASSEMBLY_H
#define GPROF2_REPORT_TERMINAL_ASSEMBLY_H

#include "gprof2/report/terminal/screen.h"

struct placed_instruction
{
  uint64_t place; /* The id_pair of its file and line, as in the folding.  */
  uint64_t address;
  uint64_t target; /* Of a direct call, or zero.  */
};

struct assembly
{
  const struct folding *folding;
  int demangling;
  struct code_reader reader;
  VECTOR (struct placed_instruction) instructions; /* By place.  */
};

/* An instruction as it is shown.  */
struct shown_instruction
{
  const char *text;
  struct amount self, total;
  uint64_t calls;
};

/* Fail if libopcodes lacks the machine.  Close ASSEMBLY in either case.  */
bool assembly_open (struct assembly *assembly, const struct document *document,
                    const struct folding *folding);

/* Replace the instructions with those of the COUNT folded FUNCTIONS.  */
void assembly_load (struct assembly *assembly, const uint32_t *functions,
                    size_t count);

struct shown_instruction assembly_show (struct assembly *assembly,
                                        struct screen *screen, size_t index);

void assembly_close (struct assembly *assembly);

#endif
