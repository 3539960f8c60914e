/* Write the rows of a long table, in batches and on threads.  Rows are sorted
   by cost, so each one's data lies far from the last one's, and waiting for
   memory would take most of the time.  A batch lets those waits overlap.  */

#include "gprof2/classic/print/page.h"

#include "lib/parallel.h"

#define ROWS_PER_BATCH 64
#define ROWS_PER_PART ((size_t)4 * ROWS_PER_BATCH)
#define SLOTS_PER_JOB 4
#define LEAST_ROWS_PER_JOB 1024

struct table
{
  const struct page *page;
  page_batch_fn *write_batch;
  const void *rows;
  size_t count;
  struct writer *parts; /* By slot.  */
};

void
page_warm_names (const struct page *page, const id_vector *ids)
{
  const struct node *nodes = page->view->nodes.items;
  const char **texts = page->labels.texts;
  for (size_t i = 0; i < ids->count; i++)
    __builtin_prefetch (&nodes[ids->items[i]].line);
  for (size_t i = 0; i < ids->count; i++)
    __builtin_prefetch (&texts[nodes[ids->items[i]].name]);
  for (size_t i = 0; i < ids->count; i++)
    __builtin_prefetch (texts[nodes[ids->items[i]].name]);
}

static void
write_batches (const struct table *table, struct writer *out, size_t first,
               size_t end)
{
  struct page page = *table->page;
  page.out = out;
  for (; first < end; first += ROWS_PER_BATCH)
    table->write_batch (&page, table->rows, first,
                        min_u64 (first + ROWS_PER_BATCH, end));
}

static void
format_part (void *context, size_t slot, size_t part)
{
  const struct table *table = context;
  size_t first = part * ROWS_PER_PART;
  /* A copy keeps the threads off each other's cache lines.  */
  struct writer out = table->parts[slot];
  out.buffer.count = 0;
  write_batches (table, &out, first,
                 min_u64 (first + ROWS_PER_PART, table->count));
  table->parts[slot] = out;
}

static void
write_part (void *context, size_t slot)
{
  const struct table *table = context;
  struct bytes text = writer_contents (&table->parts[slot]);
  write_bytes (table->page->out, text.data, text.size);
}

void
page_write_rows (const struct page *page, const void *rows, size_t count,
                 page_batch_fn *write_batch)
{
  struct table table = { page, write_batch, rows, count, NULL };
  unsigned jobs = parallel_jobs_for (page->jobs, count, LEAST_ROWS_PER_JOB);
  if (jobs == 1)
    {
      write_batches (&table, page->out, 0, count);
      return;
    }

  size_t slots = (size_t)jobs * SLOTS_PER_JOB;
  table.parts = XNEWVEC (struct writer, slots);
  for (size_t i = 0; i < slots; i++)
    writer_open_memory (&table.parts[i]);
  parallel_in_order (jobs,
                     (struct assembly_line){
                         format_part, write_part, &table,
                         (count + ROWS_PER_PART - 1) / ROWS_PER_PART, slots });
  for (size_t i = 0; i < slots; i++)
    writer_abandon (&table.parts[i]);
  free (table.parts);
}
