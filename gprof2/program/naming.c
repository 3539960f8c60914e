/* Settle which function holds an address, and what it is called.  */

#include "gprof2/program/naming.h"

#include "gprof2/program/lost_twins.h"
#include "gprof2/program/twins.h"
#include "lib/sort.h"

/* Only its own object file can call a local label, and that lies this near. */
#define CALLER_REACH 0x10000

#define FORTRAN_MAIN "MAIN__"

/* A function as the debug data gives it.  */
struct definition
{
  const char *name; /* Spelt as a symbol; NULL if there is none.  */
  struct address_range range;
  bool is_first_range;
};

struct amendment
{
  struct naming *naming;
  struct functions *functions;
  function_vector changed; /* Each replaces the function at its address.  */
};

static bool
is_label (const struct code *code, const struct symbol *symbol)
{
  return code->image->types_symbols && symbol->is_local && !symbol->is_function
         && symbol->size == 0;
}

/* Clang before 17 does not say whose region it outlined.  */
static bool
is_outlined (const struct symbol *symbol)
{
  return starts_with (symbol->name, ".omp");
}

bool
naming_doubts_end (const struct code *code, const struct symbol *symbol)
{
  return code->image->container != CONTAINER_ELF && symbol->size == 0;
}

/* gfortran calls every main program MAIN__, and its regions after that.  */
static void
doubt_fortran_main (struct naming *naming)
{
  struct functions *functions = naming->code->functions;
  for (size_t i = 0; i < functions->list.count; i++)
    {
      const struct function *function = &functions->list.items[i];
      if (starts_with (function->symbol->name, FORTRAN_MAIN))
        {
          VECTOR_APPEND (&naming->doubts, function->address);
          id_map_intern (&functions->judged, function->address, 0, 0);
        }
    }
}

/* A function is judged once, however many profiles name it.  */
static void
doubt_function (struct naming *naming, uint32_t id)
{
  struct functions *functions = naming->code->functions;
  const struct function *function = &functions->list.items[id];
  size_t judged = functions->judged.count;
  if (id_map_intern (&functions->judged, function->address, 0, judged)
      != judged)
    return;
  if (naming->is_own && is_label (naming->code, function->symbol))
    VECTOR_APPEND (&naming->labels, id);
  else if (starts_with (function->symbol->name, FORTRAN_MAIN))
    doubt_fortran_main (naming);
  else if (is_outlined (function->symbol)
           || (naming->is_own
               && twins_are_possible (functions, naming->code->image, id)))
    VECTOR_APPEND (&naming->doubts, function->address);
  if (naming->is_own
      && twins_may_be_nameless (functions, naming->code->image,
                                function->symbol))
    VECTOR_APPEND (&naming->starts, function->address);
}

void
naming_find_doubts (struct naming *naming, const uint64_t *addresses,
                    size_t count)
{
  const struct code *code = naming->code;
  struct function_span span = { 0 };
  for (size_t i = 0; i < count && !code->functions->is_as_given; i++)
    {
      if (addresses[i] >= span.high)
        {
          span = functions_span_at (code->functions, addresses[i]);
          if (span.function != NO_ID)
            doubt_function (naming, span.function);
        }
      if (span.function == NO_ID
              ? image_section_at (code->image, addresses[i]) != NULL
              : naming_doubts_end (
                  code, code->functions->list.items[span.function].symbol))
        VECTOR_APPEND (&naming->doubts, addresses[i]);
    }
  SORT_KEYED (&naming->doubts);
  SORT_KEYED (&naming->starts);
}

static struct definition
definition_at (struct amendment *amendment, struct scope_ref found,
               uint64_t address)
{
  struct definition definition = { 0 };
  if (!found.unit)
    return definition;
  const struct scope *scope = &found.unit->scopes[found.scope];
  while (scope->caller != NO_ID)
    scope = &found.unit->scopes[scope->caller];
  for (uint32_t i = 0; scope->name != NO_ID && i < scope->range_count; i++)
    {
      struct address_range range = found.unit->ranges[scope->first_range + i];
      const char *name = found.unit->names[scope->name].name.text;
      char leading[] = { amendment->naming->code->image->leading_char, '\0' };
      if (range.low <= address && address < range.high && name[0])
        return (struct definition){
          arena_format (&amendment->functions->made_up, "%s%s",
                        found.unit->is_stabs ? "" : leading, name),
          range, i == 0
        };
    }
  return definition;
}

/* Add the function of DEFINITION, which holds ADDRESS, if it has no symbol.
   Its other ranges are what the compiler moved away as seldom run.  */
static void
restore_function (struct amendment *amendment, struct definition definition,
                  uint64_t address)
{
  struct functions *functions = amendment->functions;
  struct function_span span = functions_span_at (functions, address);
  uint64_t start = definition.range.low;
  if (start < span.low
      || (span.function != NO_ID
          && (start == functions->list.items[span.function].address
              || !naming_doubts_end (
                  amendment->naming->code,
                  functions->list.items[span.function].symbol))))
    return;
  struct symbol symbol
      = { .address = start,
          .size = min_u64 (definition.range.high, span.high) - start,
          .name = definition.is_first_range
                      ? definition.name
                      : arena_format (&functions->made_up, "%s.cold",
                                      definition.name),
          .nm_class = 't',
          .is_local = true,
          .is_function = true,
          .in_code = true };
  /* Thumb code is known only by its symbols: take after the neighbour.  */
  size_t before
      = COUNT_UPTO (functions->list.items, functions->list.count, start);
  symbol.is_thumb
      = before > 0 && functions->list.items[before - 1].symbol->is_thumb;
  VECTOR_APPEND (&amendment->changed,
                 (struct function){ start, start + symbol.size,
                                    functions_make_up (functions, symbol) });
}

static void
add_alias (struct functions *functions, uint64_t address, const char *name)
{
  struct symbol symbol = { .address = address, .name = name };
  VECTOR_APPEND (
      &functions->aliases,
      (struct alias){ address, functions_make_up (functions, symbol) });
}

/* A region's code follows that of the function it was taken from.  */
static const char *
parent_of_outlined (const struct functions *functions, uint32_t id)
{
  while (id > 0 && is_outlined (functions->list.items[id].symbol))
    id--;
  return functions->list.items[id].symbol->name;
}

/* The other names by which the functions at the doubts can be chosen.  */
static void
add_aliases (struct amendment *amendment, const struct definition *definitions)
{
  struct functions *functions = amendment->functions;
  const address_vector *doubts = &amendment->naming->doubts;
  const char *program = NULL;
  for (int pass = 0; pass < 2; pass++)
    for (size_t i = 0; i < doubts->count; i++)
      {
        uint32_t id = functions_at (functions, doubts->items[i]);
        if (id == NO_ID
            || functions->list.items[id].address != doubts->items[i])
          continue;
        const struct symbol *symbol = functions->list.items[id].symbol;
        if (pass == 0 && strcmp (symbol->name, FORTRAN_MAIN) == 0)
          program = definitions[i].name;
        else if (pass == 1 && program
                 && starts_with (symbol->name, FORTRAN_MAIN))
          add_alias (functions, symbol->address, program);
        else if (pass == 1 && is_outlined (symbol))
          add_alias (functions, symbol->address,
                     parent_of_outlined (functions, id));
      }
  SORT_KEYED (&functions->aliases);
}

/* Between functions is mostly padding: the line before runs on over it, or
   all of the GAP has no line.  */
static bool
is_padding (const struct code *code, struct function_span gap,
            uint64_t address)
{
  struct line_span line = line_map_find (code->lines, address, 0);
  return line.low < gap.low
         || (!line.file && line.low == gap.low && line.high >= gap.high);
}

static bool
needs_definition (const struct code *code, uint64_t address)
{
  struct function_span span = functions_span_at (code->functions, address);
  if (span.function == NO_ID)
    return !is_padding (code, span, address);
  return code->functions->list.items[span.function].address != address
         || !twins_are_possible (code->functions, code->image, span.function)
         || twins_need_definition (code->functions, code->image,
                                   span.function);
}

/* A single doubt can cost the unpacking of all of .debug_info.  */
static struct debug_info *
read_definitions (const struct naming *naming)
{
  address_vector needed = { 0 };
  for (size_t i = 0; i < naming->doubts.count; i++)
    if (needs_definition (naming->code, naming->doubts.items[i]))
      VECTOR_APPEND (&needed, naming->doubts.items[i]);
  struct debug_info *scopes
      = line_map_read_scopes (naming->code->lines, needed.items, needed.count);
  free (needed.items);
  return scopes;
}

static void
ask_debug_data (struct amendment *amendment)
{
  const struct naming *naming = amendment->naming;
  struct functions *functions = amendment->functions;
  const uint64_t *doubts = naming->doubts.items;
  size_t count = naming->doubts.count;
  struct debug_info *scopes = read_definitions (naming);
  bool is_stabs = naming->debug && naming->debug->format == DEBUG_STABS;
  struct scope_ref *found = line_map_find_scopes (
      naming->code->lines, is_stabs ? naming->debug : scopes, doubts, count);
  bool *is_folded = twins_find_folded (naming->debug, doubts, count);
  struct definition *definitions = XCNEWVEC (struct definition, count);
  for (size_t i = 0; i < count; i++)
    {
      uint32_t id = functions_at (functions, doubts[i]);
      struct function *function
          = id == NO_ID ? NULL : &functions->list.items[id];
      bool is_start = function && function->address == doubts[i];
      if (i > 0 && !is_start && doubts[i] < definitions[i - 1].range.high)
        {
          definitions[i] = definitions[i - 1];
          continue;
        }
      definitions[i] = definition_at (amendment, found[i], doubts[i]);
      if (is_start && naming->is_own
          && twins_are_possible (functions, naming->code->image, id))
        function->symbol = twins_choose_symbol (
            functions, naming->code->image, id,
            (struct twin_evidence){ definitions[i].name, is_folded[i] });
      else if (definitions[i].name)
        restore_function (amendment, definitions[i], doubts[i]);
    }
  add_aliases (amendment, definitions);
  free (definitions);
  free (is_folded);
  free (found);
  debug_info_free (scopes);
}

static bool
holds_any (const address_vector *addresses, uint64_t low, uint64_t high)
{
  size_t upto = COUNT_UPTO (addresses->items, addresses->count, high - 1);
  return upto > 0 && addresses->items[upto - 1] >= low;
}

/* The targets of the direct calls near the labels, sorted.  */
static address_vector
find_call_targets (const struct naming *naming)
{
  const struct function *list = naming->code->functions->list.items;
  address_vector targets = { 0 };
  struct code_reader reader;
  uint64_t searched = 0;
  code_reader_open (&reader, naming->code);
  for (size_t i = 0; i < naming->labels.count; i++)
    {
      uint64_t label = list[naming->labels.items[i]].address;
      uint64_t low = max_u64 (searched, label - min_u64 (label, CALLER_REACH));
      searched = label + min_u64 (CALLER_REACH, UINT64_MAX - label);
      for (bool more = code_reader_first (&reader, low, searched); more;
           more = code_reader_next (&reader, searched))
        if (reader.instruction.kind == INSTRUCTION_DIRECT_CALL
            && reader.instruction.target
                   != reader.address + reader.instruction.length)
          VECTOR_APPEND (&targets, reader.instruction.target);
    }
  code_reader_close (&reader);
  SORT_KEYED (&targets);
  return targets;
}

static bool
is_called (const struct naming *naming, const address_vector *targets,
           const struct function *label)
{
  return !naming->only_functions
         && (holds_any (targets, label->address, label->address + 1)
             || holds_any (&naming->callees, label->address, label->end));
}

/* Whether the function ID runs on into the label after it, having no size.  */
static bool
runs_into_label (const struct naming *naming, size_t id)
{
  const struct code *code = naming->code;
  const struct function *function = &code->functions->list.items[id];
  return id + 1 < code->functions->list.count
         && is_label (code, function[1].symbol) && function->symbol->size == 0
         && !function->symbol->is_stub && function->end == function[1].address
         && image_section_at (code->image, function->address)
                == image_section_at (code->image, function->end);
}

/* Each run of labels is divided among the function before it and the labels
   that are called.  A static function of C, such as the start-up code's last,
   has no labels: the first is then another file's function.  */
static void
join_labels (struct amendment *amendment)
{
  const struct naming *naming = amendment->naming;
  const struct function *list = amendment->functions->list.items;
  address_vector targets = find_call_targets (naming);
  for (size_t i = 0, id = 0; i < naming->labels.count; i++)
    {
      if (i > 0 && naming->labels.items[i] <= id)
        continue;
      for (id = naming->labels.items[i];
           id > 0 && runs_into_label (naming, id - 1);)
        id--;
      id += list[id].symbol->is_local && list[id].symbol->is_function
            && !naming->only_functions;
      VECTOR_APPEND (&amendment->changed, list[id]);
      size_t owner = amendment->changed.count - 1;
      while (runs_into_label (naming, id))
        {
          struct function label = list[++id];
          if (is_called (naming, &targets, &label))
            owner = amendment->changed.count;
          else
            label.symbol = NULL;
          VECTOR_APPEND (&amendment->changed, label);
          amendment->changed.items[owner].end = label.end;
          id_map_intern (&amendment->functions->judged, label.address, 0, 0);
        }
    }
  free (targets.items);
}

void
naming_apply (struct naming *naming)
{
  struct amendment amendment = { naming, naming->code->functions, { 0 } };
  if (naming->debug)
    lost_twins_restore (amendment.functions, naming->code->image,
                        naming->debug, &naming->starts, &naming->doubts);
  if (naming->labels.count > 0)
    {
      SORT_KEYED (&naming->callees);
      join_labels (&amendment);
    }
  if (naming->doubts.count > 0)
    ask_debug_data (&amendment);
  functions_amend (amendment.functions, &amendment.changed);
  free (amendment.changed.items);
  free (naming->callees.items);
  free (naming->doubts.items);
  free (naming->starts.items);
  free (naming->labels.items);
}
