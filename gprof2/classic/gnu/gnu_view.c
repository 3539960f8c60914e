/* Build GNU gprof's view: choose the symbols, and ask what GNU would ask BFD
   about them and, with -l, about every address.  */

#include "gprof2/classic/gnu/gnu_view.h"

#include "gprof2/classic/gnu/gnu_nodes.h"

struct building
{
  const struct gnu_view_request *request;
  struct gnu_nodes nodes;
  struct gnu_touches touches; /* Only if lines are omitted.  */
};

static void
add_symbol (struct building *building, const struct symbol *symbol,
            const char *name, bool is_function)
{
  VECTOR_APPEND (&building->nodes.symbols,
                 (struct node){ .address = symbol->address,
                                .name = string_pool_intern (
                                    &building->nodes.view->names, name),
                                .is_function = is_function,
                                .is_static = symbol->nm_class == 't',
                                .is_symbol = true,
                                .is_object_file = name != symbol->name,
                                .file = NO_ID });
}

/* With -R, an object file's first listed symbol stands for the whole file,
   and its others are dropped.  */
static void
add_image_symbols (struct building *building)
{
  const struct gnu_view_request *request = building->request;
  id_vector accepted = gnu_accepted_symbols (request->image, request->rules);
  VECTOR_RESERVE (&building->nodes.symbols,
                  accepted.count + VIEW_CODELESS_NODES);
  string_pool_reserve (&building->nodes.view->names,
                       accepted.count + VIEW_CODELESS_NODES);
  for (size_t i = 0; i < accepted.count; i++)
    {
      const struct symbol *symbol = &gnu_symbol_table (request->image)
                                         ->symbols.items[accepted.items[i]];
      const struct link_entry *entry
          = request->link_map ? link_map_find (request->link_map, symbol->name)
                              : NULL;
      if (!entry || entry->starts_object)
        add_symbol (building, symbol, entry ? entry->object : symbol->name,
                    symbol->is_function || !request->image->types_symbols);
    }
  free (accepted.items);
}

static void
add_listed_symbols (struct building *building,
                    const struct symbol_table *table)
{
  for (size_t i = 0; i < table->symbols.count; i++)
    if (gnu_accepts_listed_symbol (&table->symbols.items[i]))
      add_symbol (building, &table->symbols.items[i],
                  table->symbols.items[i].name, true);
}

/* How far apart the addresses are that GNU asks about.  */
static unsigned
gnu_sweep_step (enum machine machine)
{
  if (machine == MACHINE_ALPHA)
    return 4;
  return machine == MACHINE_MIPS || machine == MACHINE_POWERPC
                 || machine == MACHINE_RISCV || machine == MACHINE_SH
             ? 2
             : 1;
}

/* GNU makes its lines when it meets the first arc: in .text, and only within
   the histograms that it has read by then, if any.  */
static void
gnu_sweeps_early_histograms (const struct gnu_view_request *request,
                             segment_vector *ranges)
{
  const struct section *text = request->image->text;
  interval_vector intervals = { 0 };
  for (uint32_t i = 0;
       i < request->profile->histograms.count && !request->conserves; i++)
    {
      const struct histogram *histogram
          = &request->profile->histograms.items[i];
      if (histogram->precedes_arcs)
        VECTOR_APPEND (
            &intervals,
            (struct interval){
                max_u64 (histogram->low, text->address),
                min_u64 (histogram->high, text->address + text->size), 0, i });
    }
  if (intervals.count == 0)
    VECTOR_APPEND (
        &intervals,
        (struct interval){ text->address, text->address + text->size, 0, 0 });
  intervals_flatten (&intervals, ranges);
  free (intervals.items);
}

/* A section that is not in the file may claim any size.  */
static bool
omits_lines (const struct gnu_view_request *request)
{
  const struct section *text = request->image->text;
  return request->by_line && request->omits_idle_lines
         && text->size == text->contents.size;
}

static void
ask_questions (struct building *building, const struct gnu_units *units)
{
  const struct gnu_view_request *request = building->request;
  size_t count = building->nodes.symbols.count;
  uint64_t *addresses = XNEWVEC (uint64_t, count);
  for (size_t i = 0; i < count; i++)
    addresses[i] = building->nodes.symbols.items[i].address;
  struct gnu_questions questions
      = { .image = request->image,
          .debug = request->debug,
          .units = units,
          .symbols = addresses,
          .symbol_count = count,
          .step = gnu_sweep_step (request->image->machine),
          .touches = omits_lines (request) ? &building->touches : NULL };
  if (request->by_line)
    gnu_sweeps_early_histograms (request, &questions.ranges);
  gnu_answers_ask (&building->nodes.answers, &questions, request->jobs);
  gnu_nodes_adopt_answers (&building->nodes, request->jobs);
  free (questions.ranges.items);
  free (addresses);
}

static struct oddities
gnu_oddities (const struct image *image)
{
  return (struct oddities){ .lines_stand_alone = true,
                            .limits_demangling = true,
                            .symspecs_are_symbols = true,
                            .hides_profiler = true,
                            .hides_idle_callers = true,
                            .orphans_root_cycles = true,
                            .cuts_long_indexes = true,
                            .symspecs_shadow = true,
                            .keeps_ten_blocks = true,
                            .forgets_last_hub = true,
                            .sign_extends_addresses
                            = image->machine == MACHINE_MIPS
                              && image->address_bytes == 4 };
}

/* The symbols of -S are given none.  */
static bool
has_lines (const struct gnu_view_request *request)
{
  return request->debug && !request->listed_symbols;
}

static void
add_symbols (void *context)
{
  struct building *building = context;
  const struct gnu_view_request *request = building->request;
  if (request->listed_symbols)
    add_listed_symbols (building, request->listed_symbols);
  else
    add_image_symbols (building);
  if (has_lines (request) && omits_lines (request))
    building->touches
        = gnu_touches_find (building->nodes.view, &building->nodes.symbols,
                            request->profile, request->conserves);
}

static void
add_and_locate_symbols (struct building *building)
{
  const struct gnu_view_request *request = building->request;
  struct gnu_units units;
  gnu_units_build (&units, request->image->text, request->debug, request->jobs,
                   (struct errand){ add_symbols, building });
  if (building->nodes.symbols.count > 0)
    ask_questions (building, &units);
  gnu_units_free (&units);
  gnu_touches_free (&building->touches);
}

static void
make_nodes (void *nodes)
{
  gnu_nodes_finish (nodes);
}

struct view *
gnu_view_new (const struct gnu_view_request *request)
{
  struct view *view = XCNEW (struct view);
  struct building building
      = { .request = request,
          .nodes = { .view = view,
                     .has_lines = has_lines (request) && request->by_line,
                     .conserves = request->conserves } };
  view->image = request->image;
  view->oddities = gnu_oddities (request->image);
  if (has_lines (request))
    add_and_locate_symbols (&building);
  else
    add_symbols (&building);
  if (building.nodes.symbols.count == 0)
    {
      free (building.nodes.symbols.items);
      view_free (view);
      return NULL;
    }

  parallel_both (request->jobs, (struct errand){ make_nodes, &building.nodes },
                 request->beside);
  return view;
}
