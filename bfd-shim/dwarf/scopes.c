/* Walk a unit's entries.  Most are passed by their strides, and only the
   rest are read.  */

#include "bfd-shim/dwarf/scopes.h"

#include "bfd-shim/dwarf/ranges.h"
#include "bfd-shim/dwarf/strides.h"

/* Entries can share a range list, so a small file could otherwise claim
   any amount of memory.  A real range takes at least three bytes.  */
static bool
ranges_outgrow_input (const struct dwarf_unit *unit,
                      const struct builder *builder)
{
  return builder->ranges.count > unit->size + unit->ranges.size;
}

static bool
classes_hold_no_code (unsigned language)
{
  return language == DW_LANG_C89 || language == DW_LANG_C
         || language == DW_LANG_C99 || language == DW_LANG_C11
         || language == DW_LANG_C17;
}

static bool
is_in_focus (const struct scope_walker *walker, const struct builder *builder,
             size_t first_range)
{
  for (size_t i = first_range; i < builder->ranges.count; i++)
    if (!walker->focus
        || scope_focus_touches (walker->focus, builder->ranges.items[i]))
      return true;
  return false;
}

/* An inlined copy lies within its caller, so it is out of focus if that is. */
static bool
is_out_of_focus (const struct scope_walker *walker,
                 const struct abbrev *abbrev)
{
  return walker->focus && walker->open.count == 0
         && abbrev->tag == DW_TAG_inlined_subroutine;
}

/* Return false if the entry's ranges are damaged.  */
static bool
add_scope (struct scope_walker *walker, const struct dwarf_unit *unit,
           const struct entry *entry, size_t depth)
{
  struct builder *builder = walker->builder;
  size_t first_range = builder->ranges.count;
  struct dwarf_range_status status = dwarf_read_ranges (unit, entry, builder);
  if (status.failed || ranges_outgrow_input (unit, builder))
    return false;
  if (!is_in_focus (walker, builder, first_range))
    {
      builder->ranges.count = first_range;
      return true;
    }

  struct scope scope = {
    .name = name_finder_find (&walker->names, unit, entry, builder),
    .caller = NO_ID,
    .call_file = NO_ID,
    .first_range = (uint32_t)first_range,
    .range_count = (uint32_t)(builder->ranges.count - first_range),
    .ranges_by_index = entry_has (entry, ROLE_RANGES)
                       && entry->values[ROLE_RANGES].form == DW_FORM_rnglistx,
    .has_indexed_ranges = status.has_indexed_entries,
  };
  if (entry->abbrev->tag == DW_TAG_inlined_subroutine
      && walker->open.count > 0)
    {
      scope.caller = VECTOR_LAST (&walker->open).scope;
      scope.call_line = (uint32_t)entry_number (entry, ROLE_CALL_LINE);
      if (entry_has (entry, ROLE_CALL_FILE))
        scope.call_file = (uint32_t)min_u64 (
            entry->values[ROLE_CALL_FILE].number, NO_ID - 1);
    }
  if (entry->abbrev->has_children)
    VECTOR_APPEND (
        &walker->open,
        (struct open_scope){ depth, (uint32_t)builder->scopes.count });
  VECTOR_APPEND (&builder->scopes, scope);
  return true;
}

/* Move IN to SIBLING, if that lies ahead in UNIT.  */
static inline bool
jump (struct cursor *in, const struct dwarf_unit *unit,
      struct dwarf_value sibling)
{
  uint64_t here = unit->size - cursor_left (in);
  if (sibling.form == DW_FORM_ref_addr || sibling.number < here
      || sibling.number > unit->size)
    return false;
  cursor_skip (in, sibling.number - here);
  return true;
}

/* Jump over the containers that lie no deeper than JUMP_DEPTH, and set
 *HAS_JUMPED if there are any.  */
static const char *
walk (struct scope_walker *walker, const struct dwarf_unit *unit,
      size_t jump_depth, bool *has_jumped)
{
  const struct abbrev_table *abbrevs = &unit->abbrevs;
  struct cursor in = unit->children;
  struct entry entry;
  name_finder_reset (&walker->names);
  walker->open.count = 0;
  for (size_t depth = abbrevs->has_scopes; depth > 0 && !cursor_at_end (&in);)
    {
      size_t least = strides_pass (&in, unit, jump_depth == SIZE_MAX, &depth);
      while (walker->open.count > 0
             && VECTOR_LAST (&walker->open).depth >= least)
        walker->open.count--;
      if (least == 0 || cursor_at_end (&in))
        break;
      uint64_t code = cursor_uleb (&in);
      if (code == 0)
        {
          depth--;
          continue;
        }
      const struct abbrev *abbrev = abbrev_table_find (abbrevs, code);
      if (!abbrev)
        return "undefined abbreviation";
      bool is_wanted = abbrev->treatment == TREAT_SCOPE
                       && !is_out_of_focus (walker, abbrev);
      bool can_jump
          = abbrev->treatment == TREAT_JUMP
            || (abbrev->treatment == TREAT_CONTAINER && depth <= jump_depth)
            || (abbrev->treatment == TREAT_SCOPE && !is_wanted);
      if (!can_jump && !is_wanted && abbrev->size != DWARF_VARIABLE_SIZE)
        cursor_skip (&in, (uint64_t)abbrev->size);
      else
        {
          entry_read (&entry, &in, abbrevs, abbrev);
          if (can_jump && entry_has (&entry, ROLE_SIBLING)
              && jump (&in, unit, entry.values[ROLE_SIBLING]))
            {
              *has_jumped |= abbrev->treatment == TREAT_CONTAINER;
              continue;
            }
          if (is_wanted && !in.failed
              && !add_scope (walker, unit, &entry, depth))
            return "bad range list";
        }
      depth += abbrev->has_children;
    }
  name_finder_finish (&walker->names, unit, walker->builder);
  return in.failed              ? "truncated entry or unknown form"
         : walker->names.failed ? "bad reference"
                                : NULL;
}

/* Whether the functions in BUILDER hold every address of FOCUS.  */
static bool
has_found_all (const struct builder *builder, const struct scope_focus *focus)
{
  struct address_range *ranges
      = XNEWVEC (struct address_range, builder->ranges.count);
  size_t count = 0, found = 0;
  for (size_t i = 0; i < builder->scopes.count; i++)
    {
      const struct scope *scope = &builder->scopes.items[i];
      for (uint32_t j = 0; scope->caller == NO_ID && j < scope->range_count;
           j++)
        ranges[count++] = builder->ranges.items[scope->first_range + j];
    }
  sort_keyed (ranges, count, sizeof *ranges);
  for (size_t i = 0; i < count; i++)
    while (found < focus->count && ranges[i].low > 0
           && ranges[i].high > focus->leftovers_reach
           && ranges[i].low <= focus->addresses[found]
           && focus->addresses[found] < ranges[i].high)
      found++;
  free (ranges);
  return found == focus->count;
}

/* The part of the focus that the line table at LINES_OFFSET covers.  */
static struct scope_focus
narrow_focus (struct scope_walker *walker, uint64_t lines_offset)
{
  struct scope_focus focus = *walker->focus;
  size_t first = lines_offset == 0 ? 0
                                   : COUNT_UPTO (focus.by_table, focus.count,
                                                 lines_offset - 1);
  walker->own_addresses.count = 0;
  for (size_t i = first;
       i < focus.count && focus.by_table[i].lines_offset == lines_offset; i++)
    VECTOR_APPEND (&walker->own_addresses, focus.by_table[i].address);
  focus.addresses = walker->own_addresses.items;
  focus.count = walker->own_addresses.count;
  return focus;
}

/* Classes and namespaces are most of a C++ unit, and GCC defines functions
   outside them.  Other compilers need not, so they are entered after all if an
   address is still without its function.  */
static const char *
walk_hastily (struct scope_walker *walker, const struct dwarf_unit *unit,
              uint64_t lines_offset)
{
  struct builder *builder = walker->builder;
  const struct scope_focus *whole = walker->focus;
  const struct scope_focus own = narrow_focus (walker, lines_offset);
  bool has_jumped = false;
  walker->focus = &own;
  const char *fault = walk (walker, unit, 1, &has_jumped);
  if (has_jumped && !fault && !has_found_all (builder, &own))
    {
      builder->scopes.count = builder->names.count = builder->ranges.count = 0;
      fault = walk (walker, unit, 0, &has_jumped);
    }
  walker->focus = whole;
  return fault;
}

const char *
scope_walker_run (struct scope_walker *walker, const struct dwarf_unit *unit,
                  uint64_t lines_offset)
{
  bool has_jumped = false;
  if (classes_hold_no_code (unit->language))
    return walk (walker, unit, SIZE_MAX, &has_jumped);
  if (walker->focus && walker->focus->by_table)
    return walk_hastily (walker, unit, lines_offset);
  return walk (walker, unit, 0, &has_jumped);
}

void
scope_walker_settle_files (struct scope_walker *walker,
                           struct line_table *lines)
{
  struct scope *scopes = walker->builder->scopes.items;
  for (size_t i = 0; i < walker->builder->scopes.count; i++)
    if (scopes[i].call_file != NO_ID)
      scopes[i].call_file = line_table_file (lines, scopes[i].call_file);
}

void
scope_walker_free (struct scope_walker *walker)
{
  name_finder_free (&walker->names);
  free (walker->open.items);
  free (walker->own_addresses.items);
}
