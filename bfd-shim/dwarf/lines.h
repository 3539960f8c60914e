/* Run a unit's line program.  */

#ifndef BFD_SHIM_DWARF_LINES_H
#define BFD_SHIM_DWARF_LINES_H

#include "bfd-shim/dwarf/line_automaton.h"
#include "bfd-shim/dwarf/unit.h"

/* A directory or a file, as the header lists it.  */
struct listed_path
{
  const char *name; /* NULL if it cannot be read.  */
  uint64_t directory;
  uint32_t id;     /* In the builder's files; NO_ID until it is used.  */
  bool lacks_unit; /* Its folder is the unit's to say.  */
};

typedef VECTOR (struct listed_path) listed_paths;

/* Set BUILDER and ARENA once; the rest starts zeroed.  */
struct line_table
{
  struct builder *builder;
  struct arena *arena; /* For joined paths.  */
  const struct dwarf_file *file;
  const char *compilation_directory;
  uint64_t offset; /* In .debug_line.  */
  unsigned version;
  listed_paths directories, files; /* Both count from zero.  */
  uint32_t unknown_file;
  struct dwarf_encoding encoding;
  bool has_unit;        /* It was not opened alone.  */
  bool lists_lack_unit; /* It was, and its header needs the unit...  */
  bool lacks_unit;      /* ...or a file of the last line_table_run_one.  */
  struct cursor path_lists, program;
  struct line_dialect dialect;
  struct line_automaton *automaton; /* For the last dialect that had one.  */
};

/* Read the header of UNIT's table.  Return NULL, or what is wrong.  */
const char *line_table_open (struct line_table *table,
                             const struct dwarf_unit *unit);

/* Add the table's sequences to its builder, and return as above.  */
const char *line_table_run (struct line_table *table);

/* Read the header of the table at OFFSET, without its unit and as far as its
   paths.  Return as above.  */
const char *line_table_open_alone (struct line_table *table,
                                   const struct dwarf_file *file,
                                   uint64_t offset);

/* Read the rest of that header, and return as above.  */
const char *line_table_read_paths (struct line_table *table);

/* Add the table's sequences to its builder without their rows; this needs no
   paths.  Return false if it is damaged, or if its sequences cannot be run
   one by one.  */
bool line_table_outline (struct line_table *table);

/* Add the sequence that OUTLINE stands for.  */
void line_table_run_one (struct line_table *table,
                         const struct line_sequence *outline);

/* The builder's id for file NUMBER.  A path is joined at its first use, as
   a header lists many files that hold no code.  */
uint32_t line_table_file (struct line_table *table, uint64_t number);

void line_table_free (struct line_table *table);

#endif
