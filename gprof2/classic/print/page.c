/* What the classic reports share.  */

#include "gprof2/classic/print/page.h"

#include "lib/file.h"

void
page_attach (struct page *page, const struct graph *graph, int style,
             unsigned jobs)
{
  const struct costs *costs = graph->costs;
  const struct view *view = costs->view;
  page->graph = graph;
  page->costs = costs;
  page->view = view;
  page->jobs = jobs;
  page->file_labels = XNEWVEC (const char *, view->files.entries.count);
  for (uint32_t file = 0; file < view->files.entries.count; file++)
    {
      const char *path = string_pool_text (&view->files, file);
      page->file_labels[file]
          = page->settings.full_paths ? path : lbasename (path);
    }

  bool *wanted = XCNEWVEC (bool, view->names.entries.count);
  for (size_t i = 0; i < costs->entries.count; i++)
    wanted[view->nodes.items[costs->entries.items[i].node].name] = true;
  if (view->oddities.limits_demangling)
    style = gnu_leaves_long_names_mangled (style);
  labels_open (&page->labels, view->image, &view->names,
               page->settings.traditional ? NO_DEMANGLING : style);
  labels_prepare (&page->labels, wanted, jobs);
  free (wanted);
}

void
page_detach (struct page *page)
{
  labels_close (&page->labels);
  free ((void *)page->file_labels);
}

void
page_break (struct page *page)
{
  if (page->is_started)
    write_text (page->out, "\f\n");
  page->is_started = true;
}

static inline size_t
write_counted (struct writer *out, const char *text)
{
  size_t length = strlen (text);
  write_bytes (out, text, length);
  return length;
}

size_t
page_write_name (const struct page *page, uint32_t id)
{
  struct writer *out = page->out;
  const struct node *node = &page->view->nodes.items[id];
  size_t width = write_counted (out, labels_text (&page->labels, node->name));
  if (node->file == NO_ID
      || !(page->settings.by_line || page->settings.names_files))
    return width;
  width += write_counted (out, " (");
  width += write_counted (out, page->file_labels[node->file]);
  width += write_counted (out, ":");
  if (node->line > INT32_MAX)
    width += write_counted (out, "-");
  width += write_unsigned (
      out, node->line > INT32_MAX ? -node->line : node->line, 0);
  if (page->settings.by_line)
    {
      width += write_counted (out, " @ ");
      width
          += write_hex (out, view_printed_address (page->view, node->address));
    }
  return width + write_counted (out, ")");
}

void
page_write_index (const struct page *page, const struct vertex *vertex)
{
  write_char (page->out, vertex->is_chosen ? '[' : '(');
  write_unsigned (page->out, vertex->index, 0);
  write_char (page->out, vertex->is_chosen ? ']' : ')');
}

size_t
page_index_width (const struct vertex *vertex)
{
  size_t width = strlen ("[0]");
  for (uint32_t rest = vertex->index; rest >= 10; rest /= 10)
    width++;
  return width;
}

void
page_write_reference (const struct page *page, uint32_t id,
                      const struct vertex *vertex)
{
  page_write_name (page, id);
  if (vertex->cycle)
    {
      write_text (page->out, " <cycle ");
      write_unsigned (page->out, vertex->cycle, 0);
      write_char (page->out, '>');
    }
  if (vertex->index)
    {
      write_char (page->out, ' ');
      page_write_index (page, vertex);
    }
}
