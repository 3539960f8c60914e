/* The instructions of some functions, by source line.  */

#ifndef GPROF2_REPORT_TERMINAL_ASSEMBLY_H
#define GPROF2_REPORT_TERMINAL_ASSEMBLY_H

#include "gprof2/report/terminal/screen.h"

struct placed_instruction
{
  uint64_t place; /* The id_pair of its file and line, as in the folding.  */
  uint64_t address;
  uint64_t target; /* Of a direct call, or zero.  */
  uint32_t module;
  uint8_t length;
};

struct assembly
{
  const struct folding *folding;
  int demangling;
  struct code_reader *readers; /* By module; zeroed for one without code.  */
  VECTOR (struct placed_instruction) instructions; /* By place.  */
  uint32_t *sites; /* By the model's call: the first at its address.  */
  struct amounts call_totals; /* By those.  */
  struct arena arena;
};

/* An instruction as it is shown.  */
struct shown_instruction
{
  const char *text;
  struct amount self, total;
  uint64_t calls;
};

/* Fail if libopcodes can show none of the modules.  Close ASSEMBLY in either
 * case.  */
bool assembly_open (struct assembly *assembly, const struct document *document,
                    const struct folding *folding);

/* Replace the instructions with those of the COUNT folded FUNCTIONS.  */
void assembly_load (struct assembly *assembly, const uint32_t *functions,
                    size_t count);

struct shown_instruction assembly_show (struct assembly *assembly,
                                        struct screen *screen, size_t index);

void assembly_close (struct assembly *assembly);

#endif
