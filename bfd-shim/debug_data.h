/* Line tables and inline scopes, as the decoders give them.  This is what the
   debug data says, with no policy: it still holds the leftovers of discarded
   code and the duplicates of COMDAT code.  */

#ifndef BFD_SHIM_DEBUG_DATA_H
#define BFD_SHIM_DEBUG_DATA_H

#include "lib/id_map.h"
#include "lib/sort.h"
#include "lib/string_pool.h"

enum debug_format
{
  DEBUG_NONE,
  DEBUG_DWARF,
  DEBUG_STABS, /* Lines run on to the next function that has stabs.  */
  DEBUG_OTHER  /* Asked of BFD, byte by byte.  */
};

/* Lasts until the next row, which differs in file or line.  */
struct line_row
{
  uint64_t address;
  uint32_t file; /* In the unit's files, or NO_ID.  */
  uint32_t line; /* Zero for code that has none.  */
};

/* Rows in rising order, the first of them at LOW.  HIGH is exclusive.  An
   outline has no rows, and FIRST_ROW is an offset in its line program.  */
struct line_sequence
{
  uint64_t low, high;
  uint32_t first_row, row_count;
  bool next_is_recorded_earlier; /* Stabs: the next function by address.  */
};

struct source_path
{
  struct hashed_text path;
  const char *as_joined; /* If not NULL, the wrong path that BFD makes.  */
  bool in_relative_base; /* In DWARF 5's directory 0, which is relative.  */
};

/* The rows of one sequence, with the files that they name.  */
struct sequence_rows
{
  const struct line_row *items;
  const struct source_path *files;
  uint32_t count;
};

struct scope_name
{
  struct hashed_text name; /* The linkage name, if there is one.  */
  uint16_t language;       /* DW_LANG_*, of the unit that gave the name.  */
  bool is_linkage;
  bool is_indirect; /* Found only through the origin of an origin.  */
};

struct address_range
{
  uint64_t low, high;
};

/* A function with code, or one inlined copy of a function.  */
struct scope
{
  uint32_t name;   /* In the unit's names, or NO_ID.  */
  uint32_t caller; /* The earlier scope that this is inlined in, or NO_ID.  */
  uint32_t call_file, call_line; /* Where in CALLER.  */
  uint32_t first_range;
  uint32_t range_count : 30;
  bool ranges_by_index : 1;    /* Through DW_FORM_rnglistx.  */
  bool has_indexed_ranges : 1; /* Its list has DW_RLE_*x entries.  */
};

/* A damaged unit is left empty.  */
struct debug_unit
{
  const struct line_row *rows;
  const struct line_sequence *sequences;
  const struct source_path *files;
  const struct scope *scopes;     /* In the file's order.  */
  const struct scope_name *names; /* Any that no scope has may be blank.  */
  const struct address_range *ranges;
  uint32_t sequence_count, file_count, scope_count, name_count;
  const char *directory; /* Of the compilation, or NULL.  */
  uint64_t lines_offset; /* Of its table, in .debug_line.  */
  bool is_outline;       /* A line table, with only its sequences so far.  */
  bool is_stabs;
  bool is_shared;      /* A type or partial unit, with borrowed lines.  */
  uint32_t twin_count; /* Later such units with the same lines, left empty.  */
  bool root_has_indexed_ranges; /* DW_RLE_*x in a list found by offset.  */
  bool lacks_supplement;        /* Some names are in a missing dwz file.  */
};

struct debug_info
{
  enum debug_format format;
  VECTOR (struct debug_unit) units;
  VECTOR (struct address_range) extents; /* Sorted: what units say they own. */
  VECTOR (struct arena) arenas;
  struct dwarf_source *source; /* Private: where more can be read, or NULL.  */
};

/* An address, and the line table that covers it.  */
struct tabled_address
{
  uint64_t lines_offset, address;
};

/* The places whose scopes are wanted.  */
struct scope_focus
{
  const struct id_map *tables; /* Their lines_offset; NULL for any.  */
  const uint64_t *addresses;   /* Sorted.  */
  size_t count;

  /* Unless NULL: the COUNT addresses again, sorted by table.  A unit is then
     asked for one function at each of its own, and not for all there are.  */
  const struct tabled_address *by_table;
  /* A function that ends by here may be discarded.  */
  uint64_t leftovers_reach;
};

/* Whether RANGE holds any address of FOCUS.  */
static inline bool
scope_focus_touches (const struct scope_focus *focus,
                     struct address_range range)
{
  size_t upto = COUNT_UPTO (focus->addresses, focus->count, range.high - 1);
  return upto > 0 && focus->addresses[upto - 1] >= range.low;
}

#endif
