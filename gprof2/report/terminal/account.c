/* Write where all of the cost went.  */

#include "gprof2/report/terminal/account.h"

#include "gprof2/report/captions.h"

#define MOST_OBJECTS 6

struct account
{
  struct table table;
  const struct model *model;
  struct amount whole; /* What shares are of; negative for blank cells.  */
  uint32_t unshared;   /* The dimension whose whole is unknown, or NO_ID.  */
};

static struct account
account_open (struct screen *screen, const struct model *model)
{
  struct account account = {
    { .screen = screen }, model, amount_new (model, &screen->texts), NO_ID
  };
  for (unsigned d = 0; d < model->dimension_count; d++)
    {
      table_add_column (&account.table,
                        (struct column){ .title = dimension_name (
                                             screen, &model->dimensions[d]) });
      table_add_column (&account.table,
                        (struct column){ .title = "share", .spare = 1 });
      account.whole.of[d] = model->dimensions[d].total;
    }
  return account;
}

static void
add_costs (struct account *account, struct amount cost)
{
  struct table *table = &account->table;
  for (unsigned d = 0; d < account->model->dimension_count; d++)
    {
      double whole = account->whole.of[d];
      table_add_cell (table, whole < 0
                                 ? ""
                                 : figure_cost (table->screen,
                                                &account->model->dimensions[d],
                                                cost.of[d]));
      table_add_cell (table,
                      whole < 0 || d == account->unshared
                          ? ""
                          : figure_share (table->screen, cost.of[d], whole));
    }
}

static void
add_entry (struct account *account, struct amount cost, const char *title,
           enum style style)
{
  add_costs (account, cost);
  table_end_row (&account->table,
                 (struct row){ .name.text = title, .style = style });
}

static void
add_kinds (struct account *account, const struct summary *summary)
{
  const char *const titles[FUNCTION_KINDS]
      = { [FUNCTION_OWN] = account->model->coverage == COVERS_LIBRARY
                               ? "the library's own code"
                               : "the program's own code",
          [FUNCTION_STUB] = "PLT stubs",
          [FUNCTION_PROFILER] = summary->mcount.is_estimated
                                    ? "the profiler (mcount), where sampled"
                                    : "the profiler (mcount)",
          [FUNCTION_UNKNOWN] = "unidentified addresses" };
  for (int kind = 0; kind < FUNCTION_KINDS; kind++)
    if (largest_share (account->model, summary->account[kind]) > 0)
      add_entry (account, summary->account[kind], titles[kind], STYLE_PLAIN);
}

/* The kernel has its row however little it took.  */
static void
add_objects (struct account *account, const struct breakdown *breakdown)
{
  const struct model *model = account->model;
  struct screen *screen = account->table.screen;
  struct amount rest = amount_new (model, &screen->texts);
  size_t others = 0;
  for (size_t i = 0; i < breakdown->objects.count; i++)
    {
      const struct object_part *part = &breakdown->objects.items[i];
      const struct module *module = model->modules.items[part->module].module;
      if (module->kind == MODULE_KERNEL)
        add_entry (account, part->cost, "the kernel", STYLE_PLAIN);
      else if (i + 1 < MOST_OBJECTS
               || breakdown->objects.count <= MOST_OBJECTS)
        add_entry (account, part->cost,
                   screen_clean (screen, screen->shows_paths ? module->path
                                                             : module->name),
                   STYLE_PLAIN);
      else
        {
          amount_add (model, rest, part->cost);
          others++;
        }
    }
  if (others > 0)
    add_entry (account, rest,
               SCREEN_FORMAT (screen, "(%s)",
                              figure_counted (screen, others, "other object")),
               STYLE_FAINT);
  if (largest_share (model, breakdown->profiler) > 0)
    add_entry (account, breakdown->profiler, "the profiler (mcount)",
               STYLE_PLAIN);
}

static const char *
outside_title (const struct model *model)
{
  return model->coverage == COVERS_PROCESSES
             ? "not sampled"
             : "outside the histogram: shared libraries, kernel";
}

static void
add_unknown_time (struct account *account)
{
  for (unsigned d = 0; d < account->model->dimension_count; d++)
    {
      table_add_cell (&account->table,
                      d == account->unshared ? "unknown" : "");
      table_add_cell (&account->table, "");
    }
  table_end_row (&account->table,
                 (struct row){ .name.text = outside_title (account->model) });
}

static void
add_cpu_time (struct account *account, double outside)
{
  const struct model *model = account->model;
  struct amount unseen = amount_new (model, &account->table.screen->texts);
  uint32_t seconds = seconds_dimension (model);
  unseen.of[seconds] = outside;
  for (unsigned d = 0; d < model->dimension_count; d++)
    if (d != seconds)
      account->whole.of[d] = -1;
  add_entry (account, unseen, outside_title (model), STYLE_PLAIN);
  add_entry (account, account->whole, "= CPU time", STYLE_HEADING);
}

static void
write_remarks (struct screen *screen, const struct summary *summary)
{
  const struct model *model = summary->folding->model;
  if (model->coverage != COVERS_PROCESSES && summary->outside < 0
      && seconds_dimension (model) != NO_ID)
    screen_paragraph (screen, STYLE_FAINT,
                      model->coverage == COVERS_LIBRARY
                          ? "Nothing outside this library is sampled; "
                            "--cpu-time=SECONDS adds the rest."
                          : "Shared libraries and the kernel are not sampled; "
                            "--cpu-time=SECONDS adds them.");
  const char *waiting = caption_of_waiting (summary, &screen->texts);
  if (waiting)
    screen_paragraph (screen, STYLE_WARM, waiting);
}

/* Where the CPU time is known, the shares of time are of that.  Where it is
   not, a histogram may hold any part of it, so there are no shares.  */
void
write_account (struct screen *screen, const struct summary *summary)
{
  const struct model *model = summary->folding->model;
  struct account account = account_open (screen, model);
  struct amount sampled = amount_new (model, &screen->texts);
  amount_add (model, sampled, account.whole);
  if (summary->outside >= 0)
    account.whole.of[seconds_dimension (model)] += summary->outside;
  else if (model->coverage != COVERS_PROCESSES)
    account.unshared = seconds_dimension (model);
  if (model->coverage == COVERS_PROCESSES)
    add_objects (&account, &summary->breakdown);
  else
    add_kinds (&account, summary);
  add_entry (&account, sampled, "= total sampled", STYLE_HEADING);
  if (summary->outside >= 0)
    add_cpu_time (&account, summary->outside);
  else if (account.unshared != NO_ID)
    add_unknown_time (&account);
  screen_heading (screen, "Account");
  table_finish (&account.table, "");
  write_remarks (screen, summary);
}

static void
add_thread (struct account *account, const struct thread_part *part)
{
  struct table *table = &account->table;
  struct screen *screen = table->screen;
  const struct thread *thread
      = &account->model->threads.items[part->thread].thread;
  bool is_one = part->count == 1;
  add_costs (account, part->cost);
  table_add_cell (
      table, is_one ? SCREEN_FORMAT (screen, "%" PRId32, thread->pid) : "");
  table_add_cell (
      table, is_one ? SCREEN_FORMAT (screen, "%" PRId32, thread->tid) : "");
  table_add_cell (table, is_one ? "" : figure_count (screen, part->count));
  table_end_row (
      table, (struct row){ .name.text = screen_clean (screen, thread->name) });
}

void
write_threads (struct screen *screen, const struct summary *summary)
{
  const struct breakdown *breakdown = &summary->breakdown;
  const struct model *model = summary->folding->model;
  size_t count = breakdown->threads.count, others = 0;
  if (count == 0)
    return;
  struct account account = account_open (screen, model);
  struct amount rest = amount_new (model, &screen->texts);
  table_add_column (&account.table, (struct column){ .title = "process" });
  table_add_column (&account.table, (struct column){ .title = "thread" });
  table_add_column (&account.table, (struct column){ .title = "threads" });
  for (size_t i = 0; i < count; i++)
    if (i + 1 < MOST_SINGLE_THREADS || count <= MOST_SINGLE_THREADS)
      add_thread (&account, &breakdown->threads.items[i]);
    else
      {
        amount_add (model, rest, breakdown->threads.items[i].cost);
        others += breakdown->threads.items[i].count;
      }
  if (others > 0)
    add_entry (&account, rest,
               SCREEN_FORMAT (screen, "(%s)",
                              figure_counted (screen, others, "other")),
               STYLE_FAINT);
  screen_heading (
      screen, SCREEN_FORMAT (screen, "Threads: %zu in %zu process%s",
                             breakdown->thread_count, breakdown->process_count,
                             breakdown->process_count == 1 ? "" : "es"));
  table_finish (&account.table, "name");
}
