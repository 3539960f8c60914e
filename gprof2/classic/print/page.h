/* What the classic reports share: their input, their settings, and how they
   print a name.  Each report is a function of a page.  */

#ifndef GPROF2_CLASSIC_PRINT_PAGE_H
#define GPROF2_CLASSIC_PRINT_PAGE_H

#include "gprof2/classic/graph/table_order.h"
#include "gprof2/text/labels.h"
#include "gprof2/text/sources.h"
#include "gprof2/program/nm_files.h"
#include "lib/writer.h"

struct page_settings
{
  bool brief;           /* -b */
  bool traditional;     /* -T */
  bool by_line;         /* -l */
  bool names_files;     /* --inline-file-names */
  bool full_paths;      /* -L */
  bool lists_idle;      /* -z */
  bool all_lines;       /* -x */
  bool separate_files;  /* -y */
  int width;            /* -w */
  int top_lines;        /* -t */
  uint64_t least_count; /* -m */
};

struct page
{
  struct writer *out;
  struct page_settings settings;
  bool is_started; /* A report has been written, so the next needs a break.  */

  /* Set by page_attach.  */
  const struct graph *graph;
  const struct costs *costs;
  const struct view *view;
  unsigned jobs;
  struct labels labels;     /* Ready for every node with a cost.  */
  const char **file_labels; /* By file: its path or its base name.  */
};

/* Make PAGE report on GRAPH, with names demangled in STYLE.  */
void page_attach (struct page *page, const struct graph *graph, int style,
                  unsigned jobs);

void page_detach (struct page *page);

/* Write a form feed, unless this is the first report.  */
void page_break (struct page *page);

/* Write node ID's name, and its place where options ask for that.  Return the
   number of bytes.  */
size_t page_write_name (const struct page *page, uint32_t id);

/* The same, followed by the cycle and index of its VERTEX.  */
void page_write_reference (const struct page *page, uint32_t id,
                           const struct vertex *vertex);

/* Write VERTEX's index, in parentheses if symspecs hide its entry.  */
void page_write_index (const struct page *page, const struct vertex *vertex);

/* The number of bytes that page_write_index writes.  */
size_t page_index_width (const struct vertex *vertex);

/* Write the ROWS from FIRST up to END.  Several may run at once.  */
typedef void page_batch_fn (const struct page *page, const void *rows,
                            size_t first, size_t end);

/* Write all COUNT ROWS, a batch at a time.  */
void page_write_rows (const struct page *page, const void *rows, size_t count,
                      page_batch_fn *write_batch);

/* Start loading the names of the nodes IDS into the cache.  */
void page_warm_names (const struct page *page, const id_vector *ids);

/* The reports.  */

void report_file_info (struct page *page, const struct profile *profile);

void report_flat (struct page *page, flat_rows rows);

void report_call_graph (struct page *page);

void report_index (const struct page *page);

void report_counts (struct page *page);

struct annotated_sources
{
  const struct source_search *search; /* With its finder.  */
  const struct image *image;
  bool is_precise; /* Otherwise they are found and read as GNU gprof would.  */
};

/* A source that cannot be found gets a note.  Fail only if a file of -y
   cannot be written.  */
bool report_annotated (struct page *page, struct annotated_sources sources,
                       struct notes *notes, struct error *error);

/* FOLLOWS_GRAPH says that the call graph has been written.  */
void report_function_order (const struct page *page, bool follows_graph);

void report_file_order (const struct page *page, const struct link_map *map);

#endif
