/* Decode stabs, from a section or from an a.out symbol table.  Private to
   bfd-shim.  */

#ifndef BFD_SHIM_STABS_H
#define BFD_SHIM_STABS_H

#include "bfd-shim/builder.h"
#include "bfd-shim/image.h"

enum
{
  STAB_HEADER = 0x00,
  STAB_FUNCTION = 0x24,
  STAB_LINE = 0x44,
  STAB_DATA_LINE = 0x46,
  STAB_BSS_LINE = 0x48,
  STAB_SOURCE = 0x64,
  STAB_INCLUDE = 0x84
};

struct stab
{
  const char *text;
  uint32_t value;
  uint16_t line;
  uint8_t type;
};

struct stabs
{
  VECTOR (struct stab) records;
  bool in_symbol_table; /* Lines then have absolute addresses.  */
  bool is_cut_short;    /* A header promised more records than followed.  */
  char leading_char;    /* To put before function names, or 0.  */
};

/* Append the records of a .stab section that bear on lines.  A unit with a
   string out of range, or past builder_allowance, is left out; return how many
   there were.  */
size_t stabs_read_section (struct stabs *stabs, struct bytes records,
                           struct bytes strings, bool big_endian);

/* How many functions of STABS have lines but no file, or lie outside the code
   of IMAGE.  */
size_t stabs_count_lost_functions (const struct stabs *stabs,
                                   const struct image *image);

/* Add to DEBUG a sequence and a scope for each function.
   The new units are runs of functions by address, decoded on JOBS threads.  */
void stabs_decode (const struct stabs *stabs, struct debug_info *debug,
                   unsigned jobs);

#endif
