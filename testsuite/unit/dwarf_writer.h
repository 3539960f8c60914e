/* Write the DWARF that compilers do not, and decode it.  */

#ifndef TESTSUITE_UNIT_DWARF_WRITER_H
#define TESTSUITE_UNIT_DWARF_WRITER_H

#include "bfd-shim/debug_info.h"
#include "bfd-shim/dwarf/dwarf.h"
#include "bfd-shim/dwarf/forms.h"

/* The header of every line table has these.  Opcode 13 takes two operands. */
#define LINE_BASE (-3)
#define LINE_RANGE 12
#define OPCODE_BASE 14

typedef VECTOR (uint8_t) byte_vector;

/* Set ENCODING and BIG_ENDIAN; the rest starts zeroed.  */
struct dwarf_writer
{
  struct dwarf_encoding encoding;
  bool big_endian;
  byte_vector info, abbrev, line, str, line_str, str_offsets, addr, ranges,
      rnglists;
  size_t unit_start, table_start; /* In INFO and in LINE.  */
  uint64_t last_code;             /* Each entry gets the next.  */
  unsigned jobs;                  /* To decode with; zero for two.  */
  struct debug_info *debug;       /* What was last decoded...  */
  struct dwarf_damage damage;     /* ...and how that went.  */
};

/* A string form takes TEXT.  A block is NUMBER bytes long.  For an indexed
   form, the value is added to its table.  */
struct attribute
{
  unsigned name, form;
  uint64_t number;
  const char *text;
};

#define NUMBER(name, form, number)                                            \
  {                                                                           \
    DW_AT_##name, DW_FORM_##form, number, NULL                                \
  }
#define TEXT(name, text)                                                      \
  {                                                                           \
    DW_AT_##name, DW_FORM_string, 0, text                                     \
  }
#define CODE(low, size)                                                       \
  NUMBER (low_pc, addr, low), NUMBER (high_pc, udata, size)
#define ATTRIBUTES(...) ((const struct attribute[]){ __VA_ARGS__, { 0 } })

/* An entry without children, and one whose children follow.  */
#define LEAF(w, tag, ...)                                                     \
  put_entry (w, DW_TAG_##tag, false, ATTRIBUTES (__VA_ARGS__))
#define PARENT(w, tag, ...)                                                   \
  put_entry (w, DW_TAG_##tag, true, ATTRIBUTES (__VA_ARGS__))

#define PUT_BYTES(section, ...)                                               \
  put_bytes (section, (const uint8_t[]){ __VA_ARGS__ },                       \
             sizeof ((const uint8_t[]){ __VA_ARGS__ }))

/* Run TEST for each version, byte order, and size of address and offset.  */
void for_each_encoding (void (*test) (struct dwarf_writer *w));
#define RUN_IN_EACH_ENCODING(test)                                            \
  (for_each_encoding (test), tap_report (#test))

void put_bytes (byte_vector *section, const void *data, size_t size);
void put_number (const struct dwarf_writer *w, byte_vector *section,
                 uint64_t value, unsigned size);
void put_address (const struct dwarf_writer *w, byte_vector *section,
                  uint64_t address);
void put_uleb (byte_vector *section, uint64_t value);

/* Return the entry's offset in its unit.  ATTRIBUTES ends with a zero name. */
uint64_t put_entry (struct dwarf_writer *w, unsigned tag, bool has_children,
                    const struct attribute *attributes);
void end_children (struct dwarf_writer *w);

/* Start a line table in /src, whose files 1 to 3 are a.c, inc/b.h and
   /usr/c.h.  */
void begin_lines (struct dwarf_writer *w, uint8_t instruction_bytes,
                  uint8_t operations_per_instruction);
void put_set_address (struct dwarf_writer *w, uint64_t address);
/* A row OPERATIONS further on, and LINES further down.  */
void put_row (struct dwarf_writer *w, unsigned operations, int lines);
void put_end_sequence (struct dwarf_writer *w, unsigned operations);
void end_lines (struct dwarf_writer *w);

/* A whole table, with line 1 of a.c for SIZE bytes from ADDRESS.  */
void put_one_line (struct dwarf_writer *w, uint64_t address, unsigned size);

/* A unit's header, whose abbreviations are at ABBREV_OFFSET.  */
void begin_bare_unit (struct dwarf_writer *w, uint64_t abbrev_offset);
/* A header and a root in LANGUAGE, which names the latest line table.  */
void begin_unit (struct dwarf_writer *w, unsigned language);
void end_unit (struct dwarf_writer *w);

/* Decode W, with the dwz file SUPPLEMENT unless that is NULL, and return the
   units.  */
const struct debug_unit *decode (struct dwarf_writer *w,
                                 const struct dwarf_writer *supplement);

/* Release what W holds, and leave it ready for more in the same encoding.  */
void dwarf_writer_clear (struct dwarf_writer *w);

#endif
