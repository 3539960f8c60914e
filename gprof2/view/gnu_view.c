/* Build GNU gprof's view: a node for each accepted symbol, and with -l one
   for each change in BFD's answer.  */

#include "gprof2/view/gnu_view.h"

#include "gprof2/view/gnu_locator.h"
#include "lib/sort.h"

struct building
{
  const struct gnu_view_request *request;
  struct view *view;
  struct gnu_locator *locator; /* NULL without debug data.  */
  node_vector symbols;
  uint64_t symbols_end; /* The last address of the last symbol.  */
  struct node previous; /* The last line that was made.  */
};

static void
add_symbol (struct building *building, const struct symbol *symbol,
            const char *name, bool is_function)
{
  struct node node
      = { .address = symbol->address,
          .name = string_pool_intern (&building->view->names, name),
          .is_function = is_function,
          .is_static = symbol->nm_class == 't',
          .is_symbol = true,
          .is_object_file = name != symbol->name,
          .file = NO_ID };
  struct gnu_location location;
  uint64_t until;
  if (building->locator
      && gnu_locate (building->locator, symbol->address, &location, &until))
    {
      node.file = location.file;
      node.line = location.line;
    }
  VECTOR_APPEND (&building->symbols, node);
}

/* With -R, an object file's first listed symbol stands for the whole file,
   and its others are dropped.  */
static void
add_image_symbols (struct building *building)
{
  const struct gnu_view_request *request = building->request;
  id_vector accepted = gnu_accepted_symbols (request->image, request->rules);
  VECTOR_RESERVE (&building->symbols, accepted.count + 2);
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

static int
leading_underscores (const struct view *view, const struct node *node)
{
  const char *name = string_pool_text (&view->names, node->name);
  return name[0] != '_' ? 0 : name[1] != '_' ? 1 : 2;
}

/* Of the nodes at one address: a global, then a function, then the name with
   fewer underscores, then the earlier.  */
static bool
gnu_prefers_alias (const struct view *view, const struct node *later,
                   const struct node *earlier)
{
  if (later->is_static != earlier->is_static)
    return earlier->is_static;
  if (later->is_function != earlier->is_function)
    return later->is_function;
  return leading_underscores (view, later)
         < leading_underscores (view, earlier);
}

/* Put NODE after the COUNT sorted NODES, or in place of the last.  Return
   how many there are then.  */
static inline size_t
place (const struct view *view, struct node *nodes, size_t count,
       struct node node)
{
  if (count > 0 && nodes[count - 1].address == node.address)
    {
      if (!gnu_prefers_alias (view, &node, &nodes[count - 1]))
        return count;
      count--;
    }
  node.function = node.is_function ? (uint32_t)count
                  : count > 0      ? nodes[count - 1].function
                                   : NO_ID;
  nodes[count] = node;
  return count + 1;
}

/* The last symbol ends with .text, even if it starts beyond.  */
static uint64_t
gnu_ends_with_text (const struct gnu_view_request *request,
                    uint64_t last_start)
{
  const struct section *own
      = request->conserves ? image_section_at (request->image, last_start)
                           : NULL;
  const struct section *section = own ? own : request->image->text;
  return section->address + section->size - 1;
}

static void
sort_symbols (struct building *building)
{
  node_vector *symbols = &building->symbols;
  size_t count = 0;
  SORT_KEYED (symbols);
  for (size_t i = 0; i < symbols->count; i++)
    count = place (building->view, symbols->items, count, symbols->items[i]);
  symbols->count = count;
  building->symbols_end
      = gnu_ends_with_text (building->request, VECTOR_LAST (symbols).address);
}

/* A line is static if the one before it is, in the same function and file;
   otherwise if the symbol that holds it is.  */
static inline bool
gnu_line_is_static (const struct building *building, const struct node *line,
                    size_t *hint)
{
  const node_vector *symbols = &building->symbols;
  if (line->name == building->previous.name
      && line->file == building->previous.file)
    return building->previous.is_static;
  size_t upto = *hint
      = COUNT_NEAR (symbols->items, symbols->count, line->address, *hint);
  return upto > 0
         && (upto < symbols->count || line->address <= building->symbols_end)
         && symbols->items[upto - 1].is_static;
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

static void
sweep (struct building *building, uint64_t low, uint64_t high)
{
  const struct image *image = building->request->image;
  uint64_t step_mask = gnu_sweep_step (image->machine) - 1;
  size_t hint = 0;
  high = min_u64 (high, image->text->address + image->text->size);
  for (uint64_t address = max_u64 (low, image->text->address), until;
       address < high;
       address += (min_u64 (until, high) - address + step_mask) & ~step_mask)
    {
      struct gnu_location at;
      const struct node *previous = &building->previous;
      if (!gnu_locate (building->locator, address, &at, &until)
          || (at.line == previous->line && at.name == previous->name
              && at.file == previous->file))
        continue;
      struct node line = {
        .address = address, .name = at.name, .file = at.file, .line = at.line
      };
      line.is_static = gnu_line_is_static (building, &line, &hint);
      building->previous = line;
      VECTOR_APPEND (&building->view->nodes, line);
    }
}

/* GNU makes its lines when it meets the first arc, and only within the
   histograms that it has read by then, if any.  */
static void
gnu_sweeps_early_histograms (struct building *building)
{
  const struct profile *profile = building->request->profile;
  struct id_map swept = { 0 };
  for (size_t i = 0;
       i < profile->histograms.count && !building->request->conserves; i++)
    {
      const struct histogram *histogram = &profile->histograms.items[i];
      if (histogram->precedes_arcs
          && id_map_intern (&swept, histogram->low, histogram->high, i) == i)
        sweep (building, histogram->low, histogram->high);
    }
  if (swept.count == 0)
    sweep (building, 0, UINT64_MAX);
  id_map_free (&swept);
}

/* The lines are made behind room for the symbols, so that the two can be
   merged in place.  A last symbol that starts beyond its end is dropped.  */
static void
merge_lines (struct building *building)
{
  struct view *view = building->view;
  const node_vector *symbols = &building->symbols;
  size_t room = symbols->count;
  view->nodes.capacity
      = room
        + min_u64 (gnu_locator_answer_count (building->locator),
                   view->image->text->size)
        + 2;
  view->nodes.items
      = large_table_new (view->nodes.capacity * sizeof *view->nodes.items);
  view->nodes.count = room;
  gnu_sweeps_early_histograms (building);

  struct node *nodes = view->nodes.items;
  size_t end = view->nodes.count, line = room, count = 0;
  sort_keyed (nodes + room, end - room, sizeof *nodes);
  for (size_t i = 0; i < room; i++)
    {
      struct node symbol = symbols->items[i];
      for (; line < end && nodes[line].address <= symbol.address; line++)
        count = place (view, nodes, count, nodes[line]);
      VECTOR_APPEND (&view->symbol_starts, symbol.address);
      if (i + 1 < room || symbol.address <= building->symbols_end
          || count == 0)
        count = place (view, nodes, count, symbol);
      else
        view->last_address = symbol.address - 1;
    }
  for (; line < end; line++)
    count = place (view, nodes, count, nodes[line]);
  view->nodes.count = count;
}

static struct oddities
gnu_oddities (const struct image *image)
{
  return (struct oddities){ .lines_stand_alone = true,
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

struct view *
gnu_view_new (const struct gnu_view_request *request)
{
  struct view *view = XCNEW (struct view);
  struct building building
      = { .request = request, .view = view, .previous.file = NO_ID };
  view->image = request->image;
  view->oddities = gnu_oddities (request->image);
  if (request->listed_symbols)
    add_listed_symbols (&building, request->listed_symbols);
  else
    {
      if (request->debug)
        building.locator
            = gnu_locator_new (request->image, request->debug, &view->names,
                               &view->files, request->jobs);
      add_image_symbols (&building);
    }

  bool has_symbols = building.symbols.count > 0;
  if (has_symbols)
    sort_symbols (&building);
  view->last_address = building.symbols_end;
  if (has_symbols && request->by_line && building.locator)
    {
      merge_lines (&building);
      free (building.symbols.items);
    }
  else
    view->nodes = building.symbols;
  gnu_locator_free (building.locator);
  view_finish (view);
  if (has_symbols)
    return view;
  view_free (view);
  return NULL;
}
