/* Merge symbols and BFD's answers into nodes, by GNU gprof's rules.  */

#include "gprof2/classic/gnu/gnu_nodes.h"

#include "lib/parallel.h"
#include "lib/sort.h"

#define NAMES_AHEAD 8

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
gnu_ends_with_text (const struct gnu_nodes *making, uint64_t last_start)
{
  const struct section *own
      = making->conserves ? image_section_at (making->view->image, last_start)
                          : NULL;
  const struct section *section = own ? own : making->view->image->text;
  return section->address + section->size - 1;
}

static void
sort_symbols (struct gnu_nodes *making)
{
  node_vector *symbols = &making->symbols;
  size_t count = 0;
  SORT_KEYED (symbols);
  for (size_t i = 0; i < symbols->count; i++)
    count = place (making->view, symbols->items, count, symbols->items[i]);
  symbols->count = count;
  making->symbols_end
      = gnu_ends_with_text (making, VECTOR_LAST (symbols).address);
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
  const struct gnu_nodes *making = context;
  struct gnu_respondent *respondent = making->answers.respondents.items[task];
  const struct hashed_text *names = respondent->names.entries.items;
  for (size_t i = 0; i < respondent->names.entries.count; i++)
    {
      if (i + NAMES_AHEAD < respondent->names.entries.count)
        {
          string_pool_warm (&making->view->names, names[i + NAMES_AHEAD]);
          __builtin_prefetch (names[i + NAMES_AHEAD].text);
        }
      respondent->name_ids[i]
          = string_pool_find_hashed (&making->view->names, names[i]);
    }
  (void)worker;
}

void
gnu_nodes_adopt_answers (struct gnu_nodes *making, unsigned jobs)
{
  for (size_t i = 0; i < making->symbols.count; i++)
    {
      struct gnu_symbol_answer answer = making->answers.symbols[i];
      if (!answer.respondent)
        continue;
      making->symbols.items[i].file
          = adopt_file (making->view, answer.respondent, answer.location.file);
      making->symbols.items[i].line = answer.location.line;
    }
  if (making->has_lines)
    parallel_run (jobs, making->answers.respondents.count, adopt_known_names,
                  making);
}

/* Place the symbols that start before LIMIT.  GNU drops a last symbol that
   starts beyond its end.  */
static inline void
merge_symbols (struct gnu_nodes *making, uint64_t limit)
{
  struct view *view = making->view;
  const node_vector *symbols = &making->symbols;
  while (view->symbol_starts.count < symbols->count
         && symbols->items[view->symbol_starts.count].address < limit)
    {
      struct node symbol = symbols->items[view->symbol_starts.count];
      VECTOR_APPEND (&view->symbol_starts, symbol.address);
      if (view->symbol_starts.count < symbols->count
          || symbol.address <= making->symbols_end || view->nodes.count == 0)
        view->nodes.count
            = place (view, view->nodes.items, view->nodes.count, symbol);
      else
        view->last_address = symbol.address - 1;
    }
}

/* A line is static if the one before it is, in the same function and file;
   otherwise if the symbol that holds it is.  */
static inline bool
gnu_line_is_static (const struct gnu_nodes *making, uint64_t address,
                    bool continues, bool was_static)
{
  const node_vector *symbols = &making->symbols;
  if (continues)
    return was_static;
  size_t upto = COUNT_NEAR (symbols->items, symbols->count, address,
                            making->view->symbol_starts.count);
  return upto > 0 && (upto < symbols->count || address <= making->symbols_end)
         && symbols->items[upto - 1].is_static;
}

static void
merge_lines (struct gnu_nodes *making)
{
  struct view *view = making->view;
  const struct gnu_answers *answers = &making->answers;
  struct gnu_location previous = { .file = NO_ID };
  bool is_static = false;
  view->nodes.capacity
      = making->symbols.count + answers->swept_count + VIEW_CODELESS_NODES;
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
          merge_symbols (making, address);
          is_static = gnu_line_is_static (
              making, address,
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
  merge_symbols (making, UINT64_MAX);
  free (making->symbols.items);
}

/* The files of omitted lines are still the program's sources.  Their order
   depends on the threads, but only reports that omit no line go by it.  */
static void
merge_omissions (struct gnu_nodes *making)
{
  struct view *view = making->view;
  const struct gnu_answers *answers = &making->answers;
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

void
gnu_nodes_finish (struct gnu_nodes *making)
{
  struct view *view = making->view;
  sort_symbols (making);
  view->last_address = making->symbols_end;
  if (making->has_lines)
    {
      merge_lines (making);
      merge_omissions (making);
    }
  else
    view->nodes = making->symbols;
  gnu_answers_free (&making->answers);
  view_finish (view);
}
