/* Source annotated with execution counts, for -A.  */

#include "gprof2/classic/print/page.h"
#include "gprof2/text/source_text.h"
#include "lib/sort.h"

#define MARGIN_COLUMNS 16
#define ARROW " -> "

/* The nodes of one source line.  The first speaks for them all.  */
struct line
{
  uint32_t file, number;
  uint32_t node;
  bool is_shared;
  uint64_t calls;
};

typedef VECTOR (struct line) line_vector;

struct annotator
{
  struct page *page;
  struct writer *out;
  struct writer margin;
  bool ends_at_returns; /* In this file, a CR alone ends a line.  */
  bool has_written;     /* A file has gone to the page.  */
  uint64_t last_count; /* Carries over from line to line, and file to file.  */
  size_t executable, executed; /* Lines, in this file.  */
};

/* The files come last met first.  */
static uint64_t
place_key (const void *context, uint32_t id)
{
  const struct node *node = (const struct node *)context + id;
  return id_pair (~node->file, node->line);
}

static line_vector
collect_lines (const struct page *page)
{
  const struct node *nodes = page->view->nodes.items;
  id_vector ids = { 0 };
  line_vector lines = { 0 };
  for (uint32_t id = 0; id < page->view->code_nodes; id++)
    if (nodes[id].file != NO_ID
        && selection_accepts (page->costs->selection, TOPIC_SOURCE, id))
      VECTOR_APPEND (&ids, id);
  sort_ids_by_key (ids.items, ids.count, place_key, nodes);
  for (size_t i = 0; i < ids.count; i++)
    {
      uint32_t id = ids.items[i];
      if (i > 0
          && place_key (nodes, id) == place_key (nodes, ids.items[i - 1]))
        VECTOR_LAST (&lines).is_shared = true;
      else
        VECTOR_APPEND (&lines, (struct line){ nodes[id].file, nodes[id].line,
                                              id, false, 0 });
      VECTOR_LAST (&lines).calls += costs_of (page->costs, id).calls;
    }
  free (ids.items);
  return lines;
}

static void
list_count (struct annotator *annotator, uint64_t count)
{
  if (annotator->margin.buffer.count > 0)
    write_char (&annotator->margin, ',');
  write_unsigned (&annotator->margin, count, 0);
}

/* List LINE's counts in the margin, and return their sum.  With -x, a line
   that starts inside a block takes that block's count, and a count that
   repeats is listed once.  */
static uint64_t
list_counts (struct annotator *annotator, const struct line *line)
{
  const struct page *page = annotator->page;
  const struct node *node = &page->view->nodes.items[line->node];
  const struct node_block *blocks;
  size_t block_count = costs_blocks_of (page->costs, line->node, &blocks);
  bool all_lines = page->settings.all_lines;
  uint64_t sum = 0;
  if (node->is_function)
    annotator->last_count = line->calls;
  if (node->is_function
      || (all_lines
          && (block_count == 0 || line->is_shared
              || blocks[0].block.address > node->address)))
    list_count (annotator, sum = annotator->last_count);
  for (size_t i = 0; i < block_count; i++)
    {
      uint64_t count = blocks[i].block.count;
      if (!all_lines || annotator->margin.buffer.count == 0
          || count != annotator->last_count)
        list_count (annotator, count);
      sum += annotator->last_count = count;
    }
  return sum;
}

static void
write_margin (struct annotator *annotator, const struct line *line)
{
  char_vector *text = &annotator->margin.buffer;
  text->count = 0;
  uint64_t sum = line ? list_counts (annotator, line) : 0;
  annotator->executable += line != NULL;
  if (text->count > 0)
    {
      annotator->executed++;
      if (sum < annotator->page->settings.least_count)
        {
          text->count = 0;
          write_text (&annotator->margin, "#####");
        }
      write_text (&annotator->margin, ARROW);
    }
  size_t length = min_u64 (text->count, MARGIN_COLUMNS);
  write_spaces (annotator->out, MARGIN_COLUMNS - length);
  write_bytes (annotator->out, text->items, length);
}

static void
write_source (struct annotator *annotator, struct bytes text,
              const struct line *lines, size_t count)
{
  size_t next = 0;
  struct bytes content;
  annotator->executable = annotator->executed = 0;
  for (uint32_t number = 1;
       annotator->ends_at_returns ? text_next_any_line (&text, &content)
                                  : text_next_line (&text, &content);
       number++)
    {
      write_margin (annotator, next < count && lines[next].number == number
                                   ? &lines[next++]
                                   : NULL);
      write_bytes (annotator->out, content.data,
                   (size_t)(text.data - content.data));
      if (annotator->ends_at_returns && text.data[-1] == '\r')
        write_char (annotator->out, '\n');
    }
}

static uint64_t
calls_falling (const void *context, uint32_t id)
{
  return ~((const struct line *)context)[id].calls;
}

static void
write_top_lines (const struct annotator *annotator, const struct line *lines,
                 size_t count)
{
  int most = annotator->page->settings.top_lines;
  if (most == 0)
    return;
  uint32_t *order = ids_in_order (count);
  sort_ids_by_key (order, count, calls_falling, lines);
  write_format (annotator->out,
                "\n\nTop %d Lines:\n\n     Line      Count\n\n", most);
  for (size_t i = 0;
       i < min_u64 (count, (uint64_t)most) && lines[order[i]].calls > 0; i++)
    write_format (annotator->out, "%9" PRIu32 " %10" PRIu64 "\n",
                  lines[order[i]].number, lines[order[i]].calls);
  free (order);
}

static void
write_summary (const struct annotator *annotator, uint64_t calls)
{
  double executable = (double)annotator->executable;
  write_format (annotator->out,
                "\nExecution Summary:\n\n"
                "%9zu   Executable lines in this file\n"
                "%9zu   Lines executed\n"
                "%9.2f   Percent of the file executed\n\n"
                "%9" PRIu64 "   Total number of line executions\n"
                "%9.2f   Average executions per line\n",
                annotator->executable, annotator->executed,
                executable > 0 ? 100 * (double)annotator->executed / executable
                               : 100,
                calls, executable > 0 ? (double)calls / executable : 0);
}

static void
write_listing (struct annotator *annotator, struct writer *out,
               struct bytes text, const struct line *lines, size_t count,
               uint64_t calls)
{
  annotator->out = out;
  write_source (annotator, text, lines, count);
  write_top_lines (annotator, lines, count);
  write_summary (annotator, calls);
  annotator->out = NULL;
}

static bool
annotate_file (struct annotator *annotator, const char *path,
               struct bytes text, const struct line *lines, size_t count,
               uint64_t calls, struct error *error)
{
  struct page *page = annotator->page;
  if (!page->settings.separate_files)
    {
      if (annotator->has_written)
        write_char (page->out, '\n');
      annotator->has_written = true;
      page_break (page);
      write_format (page->out, "*** File %s:\n", path);
      write_listing (annotator, page->out, text, lines, count, calls);
      return true;
    }
  struct writer out;
  char *name = concat (lbasename (path), "-ann", NULL);
  bool ok = writer_open_file (&out, name, error);
  if (ok)
    {
      write_listing (annotator, &out, text, lines, count, calls);
      ok = writer_close (&out, error);
    }
  free (name);
  return ok;
}

/* GNU gprof takes the first file of the right name, and prints it whatever it
   holds, counting only its LFs.  */
static bool
gnu_opens_any_namesake (struct source_text *text,
                        struct annotated_sources sources, const char *path)
{
  const struct source_search *search = sources.search;
  struct arena strings = { 0 };
  const char *taken = source_open_first (&text->file, search, path, &strings);
  if (taken && source_check_text (search, taken, text->file.bytes)
      && source_has_stray_returns (path, text->file.bytes))
    source_complain (
        search, taken,
        "has CRs that end a line for the compiler but not for GNU "
        "gprof's rules; --precise puts the counts on the right "
        "lines");
  if (taken && strcmp (taken, path) != 0
      && source_is_mistaken (search, path, sources.image, taken))
    source_complain (search, path,
                     "GNU gprof's rules show %s for it, which may be a "
                     "namesake; --precise shows the right file or none",
                     taken);
  arena_free (&strings);
  return taken != NULL;
}

bool
report_annotated (struct page *page, struct annotated_sources sources,
                  struct notes *notes, struct error *error)
{
  struct annotator annotator = { .page = page };
  line_vector lines = collect_lines (page);
  bool ok = true;
  writer_open_memory (&annotator.margin);
  for (size_t first = 0, end; ok && first < lines.count; first = end)
    {
      const char *path
          = string_pool_text (&page->view->files, lines.items[first].file);
      uint64_t calls = 0;
      struct source_text source = { 0 };
      for (end = first; end < lines.count
                        && lines.items[end].file == lines.items[first].file;
           end++)
        calls += lines.items[end].calls;
      if (calls == 0 && !page->settings.lists_idle)
        continue;
      bool is_open = sources.is_precise
                         ? source_text_open (&source, sources.search, path,
                                             sources.image)
                         : gnu_opens_any_namesake (&source, sources, path);
      annotator.ends_at_returns
          = sources.is_precise
            && source_has_stray_returns (path, source.file.bytes);
      if (is_open)
        ok = annotate_file (&annotator, path, source.file.bytes,
                            lines.items + first, end - first, calls, error);
      else if (!source.is_refused)
        notes_add (
            notes,
            "%s: could not locate this source; try -I%s or --source-map", path,
            sources.is_precise ? "" : ", --precise");
      source_text_close (&source);
    }
  writer_abandon (&annotator.margin);
  free (lines.items);
  return ok;
}
