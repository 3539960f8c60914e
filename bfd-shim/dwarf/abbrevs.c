/* Compile abbreviation tables.  */

#include "bfd-shim/dwarf/abbrevs.h"

#define LARGEST_SMALL_CODE 8191
#define LARGEST_ONE_BYTE_CODE 127

/* Far above any compiler's output.  Attributes can take no space, so this is
   what bounds the work for each byte of an entry.  */
#define MOST_ATTRIBUTES 256

#define BIT(role) (1U << (role))

static bool
is_function (unsigned tag)
{
  return tag == DW_TAG_subprogram || tag == DW_TAG_inlined_subroutine
         || tag == DW_TAG_entry_point;
}

static bool
is_unit (unsigned tag)
{
  return tag == DW_TAG_compile_unit || tag == DW_TAG_partial_unit
         || tag == DW_TAG_type_unit || tag == DW_TAG_skeleton_unit;
}

/* How an entry with TAG is treated if it names its sibling.  */
static enum treatment
treatment_with_sibling (unsigned tag)
{
  switch (tag)
    {
    case DW_TAG_array_type:
    case DW_TAG_enumeration_type:
    case DW_TAG_subroutine_type:
    case DW_TAG_call_site:
    case DW_TAG_GNU_call_site:
      return TREAT_JUMP;
    case DW_TAG_structure_type:
    case DW_TAG_union_type:
    case DW_TAG_class_type:
    case DW_TAG_namespace:
      return TREAT_CONTAINER;
    default:
      return TREAT_PASS;
    }
}

static enum role
role_of (uint64_t attribute)
{
  static const uint8_t standard[] = {
    [DW_AT_sibling] = ROLE_SIBLING,
    [DW_AT_name] = ROLE_NAME,
    [DW_AT_linkage_name] = ROLE_LINKAGE_NAME,
    [DW_AT_abstract_origin] = ROLE_ORIGIN,
    [DW_AT_specification] = ROLE_SPECIFICATION,
    [DW_AT_low_pc] = ROLE_LOW_PC,
    [DW_AT_high_pc] = ROLE_HIGH_PC,
    [DW_AT_ranges] = ROLE_RANGES,
    [DW_AT_call_file] = ROLE_CALL_FILE,
    [DW_AT_call_line] = ROLE_CALL_LINE,
    [DW_AT_stmt_list] = ROLE_LINES,
    [DW_AT_language] = ROLE_LANGUAGE,
    [DW_AT_comp_dir] = ROLE_DIRECTORY,
    [DW_AT_str_offsets_base] = ROLE_STRING_BASE,
    [DW_AT_addr_base] = ROLE_ADDRESS_BASE,
    [DW_AT_rnglists_base] = ROLE_RANGE_BASE,
    [DW_AT_dwo_name] = ROLE_DWO_NAME,
    [UINT8_MAX] = ROLE_IGNORED,
  };
  if (attribute < ARRAY_SIZE (standard))
    return standard[attribute];
  switch (attribute)
    {
    case DW_AT_MIPS_linkage_name:
      return ROLE_LINKAGE_NAME;
    case DW_AT_GNU_addr_base:
      return ROLE_ADDRESS_BASE;
    case DW_AT_GNU_ranges_base:
      return ROLE_RANGE_BASE;
    case DW_AT_GNU_dwo_name:
      return ROLE_DWO_NAME;
    case DW_AT_GNU_dwo_id:
      return ROLE_DWO_ID;
    default:
      return ROLE_IGNORED;
    }
}

/* A bit for each role that matters in an entry with TAG.  */
static uint32_t
roles_in (unsigned tag)
{
  if (is_function (tag) || is_unit (tag))
    return ~BIT (ROLE_IGNORED);
  return treatment_with_sibling (tag) != TREAT_PASS ? BIT (ROLE_SIBLING) : 0;
}

static inline void
add_step (struct abbrev_table *table, struct abbrev *abbrev, struct step step)
{
  VECTOR_APPEND (&table->steps, step);
  abbrev->step_count++;
  abbrev->tail = 0;
  if (abbrev->roles & (BIT (ROLE_ORIGIN) | BIT (ROLE_SPECIFICATION)))
    abbrev->roles_after_reference |= BIT (step.role);
  abbrev->roles |= BIT (step.role);
}

static inline void
add_attributes (struct abbrev_table *table, struct abbrev *abbrev,
                struct cursor *in)
{
  const uint32_t roles = roles_in (abbrev->tag);
  int32_t total = 0;
  bool varies = false;
  for (unsigned count = 0;; count++)
    {
      uint64_t attribute = cursor_uleb (in);
      uint16_t form = (uint16_t)cursor_uleb (in);
      if (attribute == 0)
        break;
      if (count == MOST_ATTRIBUTES)
        cursor_fail (in);
      uint64_t constant
          = form == DW_FORM_implicit_const ? cursor_sleb (in) : 0;
      int size = form < COMMON_FORM_COUNT
                     ? table->form_sizes[form]
                     : dwarf_form_size (form, table->encoding);
      enum role role = role_of (attribute);
      bool matters = (roles >> role & 1) && size <= 8;
      varies |= size == DWARF_VARIABLE_SIZE;
      total += size;
      if (matters || size == DWARF_VARIABLE_SIZE)
        add_step (table, abbrev,
                  (struct step){ constant, abbrev->tail, form,
                                 matters ? (uint8_t)role : ROLE_IGNORED,
                                 (int8_t)size });
      else
        abbrev->tail += (uint32_t)size;
    }
  abbrev->size = varies ? DWARF_VARIABLE_SIZE : total;
}

static struct abbrev
compile (struct abbrev_table *table, struct cursor *source)
{
  /* A copy can stay in registers.  */
  struct cursor in = *source;
  struct abbrev abbrev = { .first_step = (uint32_t)table->steps.count };
  abbrev.tag = (uint16_t)cursor_uleb (&in);
  abbrev.has_children = cursor_u8 (&in) != 0;
  add_attributes (table, &abbrev, &in);
  *source = in;
  if (is_function (abbrev.tag)
      && (abbrev.roles & (BIT (ROLE_HIGH_PC) | BIT (ROLE_RANGES))))
    abbrev.treatment = TREAT_SCOPE;
  else if (abbrev.has_children && (abbrev.roles & BIT (ROLE_SIBLING)))
    abbrev.treatment = treatment_with_sibling (abbrev.tag);
  else
    abbrev.treatment = TREAT_PASS;
  return abbrev;
}

/* A stride can have one operand: a sibling, or the length of a block.  */
static struct stride
stride_of (const struct abbrev_table *table, const struct abbrev *abbrev)
{
  const struct stride none = { .kind = STRIDE_NONE };
  struct stride stride
      = { .kind = STRIDE_FIXED, .descent = abbrev->has_children };
  if (abbrev->treatment == TREAT_SCOPE)
    return none;
  uint32_t bytes = 1;
  for (uint32_t i = 0; i < abbrev->step_count; i++)
    {
      struct step step = table->steps.items[abbrev->first_step + i];
      bool is_sibling
          = step.role == ROLE_SIBLING && abbrev->treatment != TREAT_PASS;
      bytes += step.skip;
      if (is_sibling || step.size == DWARF_VARIABLE_SIZE)
        {
          if (stride.kind != STRIDE_FIXED
              || step.form != (is_sibling ? DW_FORM_ref4 : DW_FORM_exprloc))
            return none;
          stride.kind = !is_sibling                       ? STRIDE_BLOCK
                        : abbrev->treatment == TREAT_JUMP ? STRIDE_JUMP
                                                          : STRIDE_CONTAINER;
          stride.operand = (uint8_t)bytes;
        }
      bytes += step.form == DW_FORM_exprloc ? 1 : (uint32_t)step.size;
    }
  bytes += abbrev->tail;
  stride.bytes = (uint8_t)bytes;
  return bytes <= UINT8_MAX ? stride : none;
}

static void
define (struct abbrev_table *table, uint64_t code, struct abbrev abbrev)
{
  if (code > LARGEST_SMALL_CODE)
    id_map_intern (&table->large_codes, code, 0, table->abbrevs.count);
  else
    {
      while (table->small_codes.count <= code)
        VECTOR_APPEND (&table->small_codes, NO_ID);
      table->small_codes.items[code] = (uint32_t)table->abbrevs.count;
    }
  if (code <= LARGEST_ONE_BYTE_CODE)
    table->strides[code] = stride_of (table, &abbrev);
  VECTOR_APPEND (&table->abbrevs, abbrev);
  table->has_scopes |= abbrev.treatment == TREAT_SCOPE;
}

static bool
is_from (const struct abbrev_table *table, struct cursor in,
         struct dwarf_encoding encoding)
{
  return table->source == in.next
         && memcmp (&table->encoding, &encoding, sizeof encoding) == 0;
}

static void
begin_table (struct abbrev_table *table, struct cursor in,
             struct dwarf_encoding encoding, bool is_whole)
{
  if (memcmp (&table->encoding, &encoding, sizeof encoding) != 0)
    for (unsigned form = 0; form < COMMON_FORM_COUNT; form++)
      table->form_sizes[form] = (int16_t)dwarf_form_size (form, encoding);
  table->source = in.next;
  table->encoding = encoding;
  table->is_whole = is_whole;
  table->abbrevs.count = table->steps.count = table->small_codes.count = 0;
  memset (table->strides, 0, sizeof table->strides);
  table->strides[0]
      = (struct stride){ .bytes = 1, .descent = -1, .kind = STRIDE_FIXED };
  table->has_scopes = false;
  id_map_free (&table->large_codes);
}

static bool
end_table (struct abbrev_table *table, struct cursor in)
{
  table->bytes_read = (size_t)(in.next - table->source);
  if (in.failed)
    table->source = NULL;
  return !in.failed;
}

bool
abbrev_table_load (struct abbrev_table *table, struct cursor in,
                   struct dwarf_encoding encoding)
{
  table->bytes_read = 0;
  if (is_from (table, in, encoding) && table->is_whole)
    return true;
  begin_table (table, in, encoding, true);
  for (uint64_t code; !cursor_at_end (&in) && (code = cursor_uleb (&in)) != 0;)
    define (table, code, compile (table, &in));
  return end_table (table, in);
}

static inline void
pass_abbrev (struct cursor *in)
{
  cursor_uleb (in);
  cursor_skip (in, 1);
  for (uint64_t attribute = 1; attribute != 0;)
    {
      attribute = cursor_uleb (in);
      if (cursor_uleb (in) == DW_FORM_implicit_const)
        cursor_sleb (in);
    }
}

bool
abbrev_table_load_one (struct abbrev_table *table, struct cursor in,
                       struct dwarf_encoding encoding, uint64_t code)
{
  /* A table that two units share is likely to serve many more.  */
  if (is_from (table, in, encoding))
    return abbrev_table_load (table, in, encoding);
  begin_table (table, in, encoding, false);
  uint64_t next;
  while ((next = cursor_uleb (&in)) != code && next != 0)
    pass_abbrev (&in);
  struct cursor found = in;
  if (next != 0)
    define (table, code, compile (table, &found));
  return end_table (table, found);
}

void
abbrev_table_free (struct abbrev_table *table)
{
  free (table->abbrevs.items);
  free (table->steps.items);
  free (table->small_codes.items);
  id_map_free (&table->large_codes);
  *table = (struct abbrev_table){ 0 };
}
