/* Write the rows of a long table, in batches and on threads.  Rows are sorted
   by cost, so each one's data lies far from the last one's, and waiting for
   memory would take most of the time.  A batch lets those waits overlap.  */

#include "gprof2/classic/print/page.h"

#include "lib/parallel.h"

#define ROWS_PER_BATCH 64
#define ROWS_PER_TASK ((size_t)4 * ROWS_PER_BATCH)
#define TASKS_PER_JOB 8
#define LEAST_ROWS_PER_JOB 1024

/* Rows that are formatted together, and then written in order.  */
struct round
{
  const struct page *page;
  page_batch_fn *write_batch;
  const void *rows;
  size_t first, end;
  struct writer *parts; /* By task.  */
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
write_batches (const struct round *round, struct writer *out, size_t first,
               size_t end)
{
  struct page page = *round->page;
  page.out = out;
  for (; first < end; first += ROWS_PER_BATCH)
    round->write_batch (&page, round->rows, first,
                        min_u64 (first + ROWS_PER_BATCH, end));
}

static void
write_part (void *context, unsigned worker, size_t task)
{
  const struct round *round = context;
  size_t first = round->first + task * ROWS_PER_TASK;
  /* A copy keeps the threads off each other's cache lines.  */
  struct writer out = round->parts[task];
  out.buffer.count = 0;
  write_batches (round, &out, first,
                 min_u64 (first + ROWS_PER_TASK, round->end));
  round->parts[task] = out;
  (void)worker;
}

void
page_write_rows (const struct page *page, const void *rows, size_t count,
                 page_batch_fn *write_batch)
{
  struct round round = { page, write_batch, rows, 0, 0, NULL };
  unsigned jobs = parallel_jobs_for (page->jobs, count, LEAST_ROWS_PER_JOB);
  if (jobs == 1)
    {
      write_batches (&round, page->out, 0, count);
      return;
    }

  size_t part_count = (size_t)jobs * TASKS_PER_JOB;
  round.parts = XNEWVEC (struct writer, part_count);
  for (size_t i = 0; i < part_count; i++)
    writer_open_memory (&round.parts[i]);
  for (; round.first < count; round.first = round.end)
    {
      round.end = min_u64 (round.first + part_count * ROWS_PER_TASK, count);
      size_t tasks
          = (round.end - round.first + ROWS_PER_TASK - 1) / ROWS_PER_TASK;
      parallel_run (jobs, tasks, write_part, &round);
      for (size_t i = 0; i < tasks; i++)
        write_bytes (page->out, round.parts[i].buffer.items,
                     round.parts[i].buffer.count);
    }
  for (size_t i = 0; i < part_count; i++)
    writer_abandon (&round.parts[i]);
  free (round.parts);
}
