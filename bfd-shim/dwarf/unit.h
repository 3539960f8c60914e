/* One unit of .debug_info: its header and root entry, and the look-ups that
   depend on them.  */

#ifndef BFD_SHIM_DWARF_UNIT_H
#define BFD_SHIM_DWARF_UNIT_H

#include "bfd-shim/builder.h"
#include "bfd-shim/dwarf/abbrevs.h"
#include "bfd-shim/dwarf/sections.h"

#include <stdatomic.h>

/* Less work than this is not counted, which keeps threads from contending. */
#define DWARF_FREE_WORK 512

struct dwarf_file
{
  struct dwarf_sections sections;
  VECTOR (uint64_t) unit_offsets;
  const struct dwarf_file *supplement; /* Never NULL, but may be empty.  */
  _Atomic int64_t *allowance; /* What is left of builder_allowance.  */
};

/* Starts zeroed, and can be opened again and again.  */
struct dwarf_unit
{
  const struct dwarf_file *file;
  uint64_t offset, size;  /* In .debug_info, with the header.  */
  struct cursor children; /* The entries after the root.  */
  struct dwarf_encoding encoding;
  struct abbrev_table abbrevs;
  struct entry root;
  uint16_t language;
  uint64_t dwo_id;
  uint64_t base_address;
  uint64_t string_base, address_base, range_base;
  struct bytes addresses, ranges; /* A split unit borrows these.  */
  bool is_split;
};

/* Find where the units of SECTIONS start.  */
void dwarf_file_open (struct dwarf_file *file, struct dwarf_sections sections,
                      const struct dwarf_file *supplement);

/* Give FILE its whole allowance again.  */
void dwarf_file_renew (const struct dwarf_file *file);

void dwarf_file_close (struct dwarf_file *file);

/* Count WORK bytes against FILE's allowance.  Return false once it is gone. */
static inline bool
dwarf_spend (const struct dwarf_file *file, size_t work)
{
  if (work >= DWARF_FREE_WORK)
    *file->allowance -= (int64_t)work;
  return *file->allowance >= 0;
}

/* What is wrong with each unit from then on.  */
#define DWARF_OVERSPENT "its tables are shared past any real use"

/* Read the header and the root of the unit at OFFSET.  SKELETON is NULL,
   or the unit that stands for this one in the program.  Return NULL, or
   what is wrong.  */
const char *dwarf_unit_open (struct dwarf_unit *unit,
                             const struct dwarf_file *file, uint64_t offset,
                             const struct dwarf_unit *skeleton);

/* The same, for a unit whose other entries will not be read.  */
const char *dwarf_unit_open_root (struct dwarf_unit *unit,
                                  const struct dwarf_file *file,
                                  uint64_t offset);

/* Whether it is a type or partial unit, with borrowed lines.  */
static inline bool
dwarf_unit_is_shared (const struct dwarf_unit *unit)
{
  return unit->root.abbrev->tag == DW_TAG_partial_unit
         || unit->root.abbrev->tag == DW_TAG_type_unit;
}

/* Whether the units at the offsets A and B of FILE have the same compiled
   abbreviations.  */
bool dwarf_units_share_abbrevs (const struct dwarf_file *file, uint64_t a,
                                uint64_t b);

void dwarf_unit_close (struct dwarf_unit *unit);

/* A cursor over UNIT's bytes from OFFSET, which counts from its header.  */
static inline struct cursor
dwarf_unit_cursor (const struct dwarf_unit *unit, uint64_t offset)
{
  const struct dwarf_sections *sections = &unit->file->sections;
  return cursor_at (
      (struct bytes){ sections->info.data + unit->offset, unit->size }, offset,
      sections->big_endian);
}

/* NULL if VALUE is no string, or is out of range.  */
const char *dwarf_string (const struct dwarf_unit *unit,
                          struct dwarf_value value);

/* The string in ROLE of ENTRY, or NULL.  */
const char *dwarf_entry_string (const struct dwarf_unit *unit,
                                const struct entry *entry, enum role role);

/* Entry INDEX of UNIT's table of addresses, or zero.  */
uint64_t dwarf_indexed_address (const struct dwarf_unit *unit, uint64_t index);

/* The address in ROLE of ENTRY, or zero.  */
uint64_t dwarf_entry_address (const struct dwarf_unit *unit,
                              const struct entry *entry, enum role role);

#endif
