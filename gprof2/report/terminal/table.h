/* Tables of figures, with a name or a line of source last in each row.  */

#ifndef GPROF2_REPORT_TERMINAL_TABLE_H
#define GPROF2_REPORT_TERMINAL_TABLE_H

#include "gprof2/report/terminal/names.h"

struct column
{
  const char *title;
  const char *group; /* A title above it and the following ones, or NULL.  */
  unsigned spare;    /* If room is short, the highest go first; zero never.  */
  bool is_text;      /* It is aligned left, and may lose its start.  */
  size_t width;      /* Zero if it is left out.  */
};

struct row
{
  const char *lead;       /* What stands before NAME, and is never cut.  */
  struct shown_name name; /* With a NULL path it is text, and is only cut.  */
  enum style style;
  bool is_footnote; /* Its name need not differ from the others.  */
  bool wraps; /* Its text goes on for a few more lines before it is cut.  */
};

/* Starts zeroed but for its screen.  A column with no text is left out.  */
struct table
{
  struct screen *screen;
  VECTOR (struct column) columns;
  VECTOR (struct row) rows;
  text_vector cells; /* Row by row.  */
};

/* Define all the columns before the first row.  */
void table_add_column (struct table *table, struct column column);

/* Give the cells of a row from left to right, and then end it.  Those that
   are not given are empty.  */
void table_add_cell (struct table *table, const char *text);
void table_end_row (struct table *table, struct row row);

/* Write TABLE with TITLE over the names, and release it.  */
void table_finish (struct table *table, const char *title);

#endif
