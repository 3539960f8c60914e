/* Build GNU gprof's view: a node for each accepted symbol, and with -l one
   for each change in BFD's answer.  */

#include "gprof2/classic/gnu/gnu_view.h"

#include "gprof2/classic/gnu/gnu_answers.h"
#include "lib/parallel.h"
#include "lib/sort.h"

#define NAMES_AHEAD 8

struct building
{
  const struct gnu_view_request *request;
  struct view *view;
  node_vector symbols;
  uint64_t symbols_end;       /* The last address of the last symbol.  */
  struct gnu_touches touches; /* Only if lines are omitted.  */
  struct gnu_answers answers;
};

static void
add_symbol (struct building *building, const struct symbol *symbol,
            const char *name, bool is_function)
{
  VECTOR_APPEND (
      &building->symbols,
      (struct node){ .address = symbol->address,
                     .name = string_pool_intern (&building->view->names, name),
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
  VECTOR_RESERVE (&building->symbols, accepted.count + VIEW_CODELESS_NODES);
  string_pool_reserve (&building->view->names,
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

/* Files are numbered as GNU meets them, whichever thread found them.  */
static inline uint32_t
adopt_file (struct view *view, struct gnu_respondent *respondent,
            uint32_t file)
{
  if (respondent->file_ids[file] == NO_ID)
    respondent->file_ids[file] = string_pool_copy_hashed (
        &view->files, respondent->files.entries.items[file]);
  return respondent->file_ids[file];
}

static inline uint32_t
adopt_name (struct view *view, struct gnu_respondent *respondent,
            uint32_t name)
{
  if (respondent->name_ids[name] == NO_ID)
    respondent->name_ids[name] = string_pool_intern_hashed (
        &view->names, respondent->names.entries.items[name]);
  return respondent->name_ids[name];
}

/* Most names are symbols' too, and those can be looked up on threads.  */
static void
adopt_known_names (void *context, unsigned worker, size_t task)
{
  const struct building *building = context;
  struct gnu_respondent *respondent
      = building->answers.respondents.items[task];
  const struct hashed_text *names = respondent->names.entries.items;
  for (size_t i = 0; i < respondent->names.entries.count; i++)
    {
      if (i + NAMES_AHEAD < respondent->names.entries.count)
        {
          string_pool_warm (&building->view->names, names[i + NAMES_AHEAD]);
          __builtin_prefetch (names[i + NAMES_AHEAD].text);
        }
      respondent->name_ids[i]
          = string_pool_find_hashed (&building->view->names, names[i]);
    }
  (void)worker;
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
  size_t count = building->symbols.count;
  uint64_t *addresses = XNEWVEC (uint64_t, count);
  for (size_t i = 0; i < count; i++)
    addresses[i] = building->symbols.items[i].address;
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
  gnu_answers_ask (&building->answers, &questions, request->jobs);
  for (size_t i = 0; i < count; i++)
    {
      struct gnu_symbol_answer answer = building->answers.symbols[i];
      if (!answer.respondent)
        continue;
      building->symbols.items[i].file = adopt_file (
          building->view, answer.respondent, answer.location.file);
      building->symbols.items[i].line = answer.location.line;
    }
  if (request->by_line)
    parallel_run (request->jobs, building->answers.respondents.count,
                  adopt_known_names, building);
  free (questions.ranges.items);
  free (addresses);
}

/* Place the symbols that start before LIMIT.  GNU drops a last symbol that
   starts beyond its end.  */
static inline void
merge_symbols (struct building *building, uint64_t limit)
{
  struct view *view = building->view;
  const node_vector *symbols = &building->symbols;
  while (view->symbol_starts.count < symbols->count
         && symbols->items[view->symbol_starts.count].address < limit)
    {
      struct node symbol = symbols->items[view->symbol_starts.count];
      VECTOR_APPEND (&view->symbol_starts, symbol.address);
      if (view->symbol_starts.count < symbols->count
          || symbol.address <= building->symbols_end || view->nodes.count == 0)
        view->nodes.count
            = place (view, view->nodes.items, view->nodes.count, symbol);
      else
        view->last_address = symbol.address - 1;
    }
}

/* A line is static if the one before it is, in the same function and file;
   otherwise if the symbol that holds it is.  */
static inline bool
gnu_line_is_static (const struct building *building, uint64_t address,
                    bool continues, bool was_static)
{
  const node_vector *symbols = &building->symbols;
  if (continues)
    return was_static;
  size_t upto = COUNT_NEAR (symbols->items, symbols->count, address,
                            building->view->symbol_starts.count);
  return upto > 0
         && (upto < symbols->count || address <= building->symbols_end)
         && symbols->items[upto - 1].is_static;
}

static void
merge_lines (struct building *building)
{
  struct view *view = building->view;
  const struct gnu_answers *answers = &building->answers;
  struct gnu_location previous = { .file = NO_ID };
  bool is_static = false;
  view->nodes.capacity
      = building->symbols.count + answers->swept_count + VIEW_CODELESS_NODES;
  view->nodes.items
      = large_buffer_new (view->nodes.capacity * sizeof *view->nodes.items);
  for (size_t i = 0; i < answers->stretches.count; i++)
    {
      struct gnu_stretch stretch = answers->stretches.items[i];
      for (size_t j = 0; j < stretch.count; j++)
        {
          uint64_t address = stretch.answers[j].address;
          struct gnu_location at = stretch.answers[j].location;
          at.name = adopt_name (view, stretch.respondent, at.name);
          at.file = adopt_file (view, stretch.respondent, at.file);
          if (j == 0 && gnu_location_equal (at, previous))
            continue;
          merge_symbols (building, address);
          is_static = gnu_line_is_static (
              building, address,
              j > 0 ? stretch.answers[j].continues
                    : at.name == previous.name && at.file == previous.file,
              is_static);
          previous = at;
          /* A line comes before any symbol at its address.  */
          struct node *line = &view->nodes.items[view->nodes.count++];
          *line = (struct node){ .address = address,
                                 .name = at.name,
                                 .is_static = is_static,
                                 .file = at.file,
                                 .line = at.line,
                                 .function = view->nodes.count > 1
                                                 ? line[-1].function
                                                 : NO_ID };
        }
    }
  merge_symbols (building, UINT64_MAX);
  free (building->symbols.items);
}

/* The files of omitted lines are still the program's sources.  */
static void
merge_omissions (struct building *building)
{
  struct view *view = building->view;
  const struct gnu_answers *answers = &building->answers;
  VECTOR_RESERVE (&view->omissions, answers->omission_count);
  for (size_t i = 0; i < answers->stretches.count; i++)
    {
      struct gnu_stretch stretch = answers->stretches.items[i];
      for (size_t j = 0; j < stretch.omission_count; j++)
        {
          struct omission omission = stretch.omissions[j];
          omission.name = adopt_name (view, stretch.respondent, omission.name);
          VECTOR_APPEND (&view->omissions, omission);
        }
    }
  for (size_t i = 0; i < answers->respondents.count; i++)
    {
      struct gnu_respondent *respondent = answers->respondents.items[i];
      for (uint32_t file = 0; file < respondent->files.entries.count; file++)
        adopt_file (view, respondent, file);
    }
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
        = gnu_touches_find (building->view, &building->symbols,
                            request->profile, request->conserves);
}

static void
add_and_locate_symbols (struct building *building)
{
  const struct gnu_view_request *request = building->request;
  struct gnu_units units;
  gnu_units_build (&units, request->image->text, request->debug, request->jobs,
                   (struct errand){ add_symbols, building });
  if (building->symbols.count > 0)
    ask_questions (building, &units);
  gnu_units_free (&units);
  gnu_touches_free (&building->touches);
}

static void
make_nodes (void *context)
{
  struct building *building = context;
  struct view *view = building->view;
  sort_symbols (building);
  view->last_address = building->symbols_end;
  if (has_lines (building->request) && building->request->by_line)
    merge_lines (building);
  else
    view->nodes = building->symbols;
  merge_omissions (building);
  gnu_answers_free (&building->answers);
  view_finish (view);
}

struct view *
gnu_view_new (const struct gnu_view_request *request)
{
  struct view *view = XCNEW (struct view);
  struct building building = { .request = request, .view = view };
  view->image = request->image;
  view->oddities = gnu_oddities (request->image);
  if (has_lines (request))
    add_and_locate_symbols (&building);
  else
    add_symbols (&building);
  if (building.symbols.count == 0)
    {
      free (building.symbols.items);
      view_free (view);
      return NULL;
    }

  parallel_both (request->jobs, (struct errand){ make_nodes, &building },
                 request->beside);
  return view;
}
