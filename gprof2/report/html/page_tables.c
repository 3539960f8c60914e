/* Gather the page's rows from a folding, name them, and write them.  */

#include "gprof2/report/html/page_tables.h"

uint32_t
page_tables_text (struct page_tables *tables, const char *text)
{
  return string_pool_copy (&tables->texts, text, strlen (text));
}

struct page_file
page_file_of (const struct folding *folding, uint32_t id)
{
  return (struct page_file){ folding_path (folding, id),
                             string_pool_text (&folding->model->files, id),
                             model_image_of_file (folding->model, id),
                             folding_is_system (folding, id) };
}

/* Until name_functions, a row's name is the model's; then its label is, until
   page_tables_label.  */
static void
add_functions (struct page_tables *tables)
{
  const struct folding *folding = tables->folding;
  const struct model *model = folding->model;
  uint32_t *objects = XNEWVEC (uint32_t, model->modules.count);
  for (size_t i = 0; i < model->modules.count; i++)
    objects[i]
        = page_tables_text (tables, model->modules.items[i].module->name);
  for (size_t i = 0; i < folding->functions.count; i++)
    {
      const struct folded_function *function = &folding->functions.items[i];
      VECTOR_APPEND (
          &tables->functions,
          (struct page_function){ .name = function->name,
                                  .object = objects[function->module],
                                  .file = function->file,
                                  .line = function->line,
                                  .holder = NO_ID,
                                  .calls = function->calls,
                                  .self = function->self,
                                  .total = function->total });
    }
  for (size_t i = 0; i < model->functions.count; i++)
    if (model->functions.items[i].cycle)
      tables->functions.items[folding->function_of[i]].cycle
          = model->functions.items[i].cycle;
  free (objects);
}

static void
add_copies (struct page_tables *tables)
{
  for (size_t i = 0; i < tables->copies.list.count; i++)
    {
      const struct inlined_copy *copy = &tables->copies.list.items[i];
      const struct folded_line *line
          = &tables->folding->lines.items[copy->line];
      uint32_t object = tables->functions.items[copy->holder].object;
      VECTOR_APPEND (&tables->functions,
                     (struct page_function){ .name = copy->name,
                                             .object = object,
                                             .file = line->file,
                                             .line = line->line,
                                             .holder = copy->holder,
                                             .self = copy->self,
                                             .total = copy->total });
    }
}

/* All the copies of a function share one label.  */
void
page_tables_label (struct page_tables *tables, struct screen *screen,
                   const struct subject *subject)
{
  size_t own = tables->folding->functions.count,
         count = own + tables->copies.list.count;
  VECTOR (struct shown_name) names = { 0 };
  struct id_map known = { 0 };
  for (uint32_t id = 0; id < count; id++)
    {
      struct page_function *row = &tables->functions.items[id];
      uint32_t name = row->label;
      bool is_copy = row->holder != NO_ID;
      row->label = is_copy ? id_map_intern (&known, name, 0, names.count)
                           : (uint32_t)names.count;
      if (!is_copy)
        VECTOR_APPEND (&names,
                       shown_name_of (screen, subject, tables->folding, id));
      else if (row->label == names.count)
        VECTOR_APPEND (
            &names,
            (struct shown_name){
                screen_clean (screen, labels_text (&subject->labels, name)),
                "", string_pool_text (&subject->model->names, name), NULL });
    }
  names_fit (screen, names.items, own, LABEL_COLUMNS);
  if (names.count > own)
    names_fit (screen, names.items + own, names.count - own, LABEL_COLUMNS);
  for (size_t id = 0; id < count && names.items; id++)
    {
      struct page_function *row = &tables->functions.items[id];
      row->label = page_tables_text (tables, names.items[row->label].text);
    }
  id_map_free (&known);
  free (names.items);
}

/* The variants of a C++ destructor differ in their symbols alone.  */
static void
name_functions (struct page_tables *tables, const struct subject *subject)
{
  const struct folding *folding = tables->folding;
  struct page_function *rows = tables->functions.items;
  uint32_t *text_of = ids_new (subject->model->names.entries.count);
  for (size_t id = 0; id < tables->functions.count; id++)
    {
      uint32_t name = rows[id].name;
      if (text_of[name] == NO_ID)
        text_of[name]
            = page_tables_text (tables, labels_text (&subject->labels, name));
      rows[id].label = name;
      rows[id].name = text_of[name];
      rows[id].symbol = NO_ID;
    }
  uint32_t *bearers = XCNEWVEC (uint32_t, tables->texts.entries.count);
  for (size_t id = 0; id < folding->functions.count; id++)
    bearers[rows[id].name]++;
  for (size_t id = 0; id < folding->functions.count; id++)
    if (bearers[rows[id].name] > 1)
      rows[id].symbol = page_tables_text (
          tables, string_pool_text (&subject->model->names,
                                    folding->functions.items[id].name));
  free (bearers);
  free (text_of);
}

static void
demangle_ahead (const struct page_tables *tables,
                const struct document *document)
{
  const struct subject *subject = &document->subject;
  bool *wanted = XCNEWVEC (bool, subject->model->names.entries.count);
  for (size_t i = 0; i < tables->functions.count; i++)
    wanted[tables->functions.items[i].name] = true;
  labels_prepare (&subject->labels, wanted, document->settings->jobs);
  free (wanted);
}

static void
add_lines (struct page_tables *tables)
{
  const struct folding *folding = tables->folding;
  VECTOR_RESERVE (&tables->lines, folding->lines.count);
  for (size_t i = 0; i < folding->lines.count; i++)
    {
      const struct folded_line *line = &folding->lines.items[i];
      VECTOR_APPEND (&tables->lines,
                     (struct page_line){ .function = line->function,
                                         .file = line->file,
                                         .line = line->line,
                                         .is_inlined = line->is_inlined,
                                         .calls = line->calls,
                                         .self = line->self,
                                         .charged = line->charged,
                                         .total = line->total,
                                         .library = line->library,
                                         .old_file = NO_ID });
    }
}

static void
add_calls (struct page_tables *tables)
{
  const struct folding *folding = tables->folding;
  tables->arcs = folded_calls_of (folding, FROM_FUNCTION, &tables->arena);
  tables->sites = folded_calls_of (folding, FROM_LINE, &tables->arena);
  for (size_t i = 0; i < tables->copies.sites.count; i++)
    {
      struct folded_call site = tables->copies.sites.items[i];
      site.callee = page_tables_copy (tables, site.callee);
      VECTOR_APPEND (&tables->sites, site);
    }
}

void
page_tables_build (struct page_tables *tables, const struct document *document,
                   const struct folding *folding)
{
  *tables = (struct page_tables){ .folding = folding };
  inlined_copies_build (&tables->copies, folding);
  for (uint32_t id = 0; id < folding->model->files.entries.count; id++)
    VECTOR_APPEND (&tables->files, page_file_of (folding, id));
  add_functions (tables);
  add_copies (tables);
  demangle_ahead (tables, document);
  name_functions (tables, &document->subject);
  add_lines (tables);
  add_calls (tables);
}

static void
write_functions (const struct page_tables *tables, struct columns *columns,
                 bool is_compared)
{
  COLUMNS_OPEN_TABLE (columns, "functions", &tables->functions);
  COLUMNS_ADD (columns, struct page_function, name);
  COLUMNS_ADD (columns, struct page_function, label);
  COLUMNS_ADD (columns, struct page_function, symbol);
  COLUMNS_ADD (columns, struct page_function, object);
  COLUMNS_ADD (columns, struct page_function, file);
  COLUMNS_ADD (columns, struct page_function, line);
  COLUMNS_ADD (columns, struct page_function, first);
  COLUMNS_ADD (columns, struct page_function, last);
  COLUMNS_ADD (columns, struct page_function, holder);
  COLUMNS_ADD (columns, struct page_function, cycle);
  COLUMNS_ADD (columns, struct page_function, calls);
  COLUMNS_ADD (columns, struct page_function, self);
  COLUMNS_ADD (columns, struct page_function, total);
  if (is_compared)
    {
      COLUMNS_ADD (columns, struct page_function, old_self);
      COLUMNS_ADD (columns, struct page_function, old_total);
      COLUMNS_ADD (columns, struct page_function, old_calls);
      COLUMNS_ADD (columns, struct page_function, is_new);
      COLUMNS_ADD (columns, struct page_function, is_gone);
    }
  columns_close_table (columns);
}

static void
write_lines (const struct page_tables *tables, struct columns *columns,
             bool is_compared)
{
  COLUMNS_OPEN_TABLE (columns, "lines", &tables->lines);
  COLUMNS_ADD (columns, struct page_line, function);
  COLUMNS_ADD (columns, struct page_line, file);
  COLUMNS_ADD (columns, struct page_line, line);
  COLUMNS_ADD (columns, struct page_line, is_inlined);
  COLUMNS_ADD (columns, struct page_line, calls);
  COLUMNS_ADD (columns, struct page_line, self);
  COLUMNS_ADD (columns, struct page_line, charged);
  COLUMNS_ADD (columns, struct page_line, total);
  COLUMNS_ADD (columns, struct page_line, library);
  if (is_compared)
    {
      COLUMNS_ADD (columns, struct page_line, old_self);
      COLUMNS_ADD (columns, struct page_line, old_charged);
      COLUMNS_ADD (columns, struct page_line, old_total);
      COLUMNS_ADD (columns, struct page_line, old_calls);
      COLUMNS_ADD (columns, struct page_line, old_file);
      COLUMNS_ADD (columns, struct page_line, old_line);
    }
  columns_close_table (columns);
}

static void
write_calls (struct columns *columns, const char *key,
             const folded_call_vector *calls)
{
  COLUMNS_OPEN_TABLE (columns, key, calls);
  COLUMNS_ADD (columns, struct folded_call, from);
  COLUMNS_ADD (columns, struct folded_call, callee);
  COLUMNS_ADD (columns, struct folded_call, count);
  COLUMNS_ADD (columns, struct folded_call, total);
  columns_close_table (columns);
}

void
page_tables_write (const struct page_tables *tables, struct columns *columns,
                   bool is_compared)
{
  write_functions (tables, columns, is_compared);
  write_lines (tables, columns, is_compared);
  write_calls (columns, "arcs", &tables->arcs);
  write_calls (columns, "sites", &tables->sites);
  json_open (&columns->json, "texts", '[');
  for (uint32_t id = 0; id < tables->texts.entries.count; id++)
    json_text (&columns->json, NULL, string_pool_text (&tables->texts, id));
  json_close (&columns->json, ']');
}

void
page_tables_free (struct page_tables *tables)
{
  inlined_copies_free (&tables->copies);
  string_pool_free (&tables->texts);
  free (tables->files.items);
  free (tables->functions.items);
  free (tables->lines.items);
  free (tables->arcs.items);
  free (tables->sites.items);
  arena_free (&tables->arena);
}
