/* The files, functions, lines and calls that the page shows.  Each table
   starts with the rows of the folding or its model, under their own ids.  */

#ifndef GPROF2_REPORT_HTML_PAGE_TABLES_H
#define GPROF2_REPORT_HTML_PAGE_TABLES_H

#include "gprof2/analysis/inlined_copies.h"
#include "gprof2/report/html/columns.h"
#include "gprof2/report/terminal/names.h"

struct page_file
{
  const char *path;     /* As it is shown...  */
  const char *compiled; /* ...and as it is looked for.  */
  const struct image *image;
  bool is_system;
};

/* A function, an inlined copy of one, or one that a comparison finds gone. */
struct page_function
{
  uint32_t name, label; /* In the texts: in full, and short.  */
  uint32_t symbol;      /* Likewise, if another has the same name; or NO_ID. */
  uint32_t object;      /* Likewise.  */
  uint32_t file, line;  /* Where it starts; for a copy, its hottest line.  */
  uint32_t first, last; /* The lines of its text, or zeros.  */
  uint32_t holder;      /* Of a copy; otherwise NO_ID.  */
  uint32_t cycle;
  uint64_t calls;
  struct amount self, total;
  double old_self, old_total, old_calls;
  bool is_new, is_gone;
};

struct page_line
{
  uint32_t function, file, line;
  bool is_inlined;
  uint64_t calls;
  struct amount self, charged, total, library; /* As in a folded line.  */
  double old_self, old_charged, old_total, old_calls;
  /* Set if only the older build has it, so that FILE and LINE are a guess.  */
  uint32_t old_file, old_line;
};

struct page_tables
{
  const struct folding *folding;
  struct inlined_copies copies;
  struct string_pool texts;
  VECTOR (struct page_file) files;
  VECTOR (struct page_function) functions; /* The copies follow the first.  */
  VECTOR (struct page_line) lines;
  folded_call_vector arcs;  /* From a function.  */
  folded_call_vector sites; /* From a line, to a function or a copy.  */
  struct arena arena;
};

/* TABLES borrows FOLDING, whose names are those of DOCUMENT's subject.  */
void page_tables_build (struct page_tables *tables,
                        const struct document *document,
                        const struct folding *folding);

/* Give the built rows their labels.  This touches only those and the texts, so
   the sources can be written meanwhile.  */
void page_tables_label (struct page_tables *tables, struct screen *screen,
                        const struct subject *subject);

/* The id of TEXT, which is copied.  */
uint32_t page_tables_text (struct page_tables *tables, const char *text);

/* The file ID of any FOLDING, as a row.  */
struct page_file page_file_of (const struct folding *folding, uint32_t id);

/* The room that a function's label has, in columns.  */
#define LABEL_COLUMNS 60

/* Write all but the files.  With IS_COMPARED, the old costs too.  */
void page_tables_write (const struct page_tables *tables,
                        struct columns *columns, bool is_compared);

void page_tables_free (struct page_tables *tables);

/* The row of the inlined copy ID.  */
static inline uint32_t
page_tables_copy (const struct page_tables *tables, uint32_t id)
{
  return (uint32_t)tables->folding->functions.count + id;
}

#endif
