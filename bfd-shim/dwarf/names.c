/* Find the name of a function entry.  Origins and strings lie far from the
   walk, so they are read after it, when the waits for them can overlap.  */

#include "bfd-shim/dwarf/names.h"

#include "lib/sort.h"

#define MOST_REFERENCES 100
#define NAMES_AHEAD 8
/* A name is only hashed, and C++ units do share very long ones.  */
#define NAME_BYTES_PER_WORK 16

/* A name, and where it stands when each entry is read with its reference
   expanded in place.  The first plain name counts, and the last linkage
   name.  */
struct candidate
{
  const char *text;
  int position;
  uint16_t language;
};

static const struct dwarf_unit *
unit_holding (struct name_finder *finder, const struct dwarf_file *file,
              uint64_t offset)
{
  size_t upto = COUNT_UPTO (file->unit_offsets.items, file->unit_offsets.count,
                            offset);
  if (upto == 0)
    return NULL;
  uint32_t index = id_map_intern (&finder->opened, (uintptr_t)file, upto,
                                  finder->others.count);
  if (index == finder->others.count)
    {
      struct dwarf_unit *unit = XCNEW (struct dwarf_unit);
      if (dwarf_unit_open (unit, file, file->unit_offsets.items[upto - 1],
                           NULL))
        {
          dwarf_unit_close (unit);
          free (unit);
          unit = NULL;
        }
      VECTOR_APPEND (&finder->others, unit);
    }
  return finder->others.items[index];
}

static bool
is_in_supplement (unsigned form)
{
  return form == DW_FORM_GNU_ref_alt || form == DW_FORM_ref_sup4
         || form == DW_FORM_ref_sup8 || form == DW_FORM_GNU_strp_alt
         || form == DW_FORM_strp_sup;
}

static bool
supplement_is_missing (struct name_finder *finder,
                       const struct dwarf_unit *unit, unsigned form)
{
  const struct dwarf_sections *sections = &unit->file->supplement->sections;
  bool missing = is_in_supplement (form) && sections->info.size == 0
                 && sections->str.size == 0;
  finder->lacks_supplement |= missing;
  return missing;
}

/* Read the entry that REFERENCE of UNIT names, and return its unit.  */
static const struct dwarf_unit *
follow (struct name_finder *finder, const struct dwarf_unit *unit,
        struct dwarf_value reference, struct entry *entry)
{
  uint64_t offset = reference.number;
  bool is_global = reference.form == DW_FORM_ref_addr;
  /* Linkers zero a reference to discarded data.  */
  if ((is_global && offset == 0) || reference.form == DW_FORM_ref_sig8
      || supplement_is_missing (finder, unit, reference.form))
    return NULL;
  if (is_in_supplement (reference.form))
    unit = unit_holding (finder, unit->file->supplement, offset);
  else if (is_global && offset - unit->offset >= unit->size)
    unit = unit_holding (finder, unit->file, offset);

  if (unit)
    {
      struct cursor in = dwarf_unit_cursor (
          unit, is_global || is_in_supplement (reference.form)
                    ? offset - unit->offset
                    : offset);
      const struct abbrev *abbrev
          = abbrev_table_find (&unit->abbrevs, cursor_uleb (&in));
      if (abbrev)
        entry_read (entry, &in, &unit->abbrevs, abbrev);
      if (abbrev && !in.failed)
        return unit;
    }
  finder->failed = true;
  return NULL;
}

static void
consider (struct name_finder *finder, struct candidate *best,
          const struct dwarf_unit *unit, const struct entry *entry,
          enum role role, int depth)
{
  if (!entry_has (entry, role)
      || supplement_is_missing (finder, unit, entry->values[role].form))
    return;
  int position = entry->abbrev->roles_after_reference >> role & 1
                     ? 2 * MOST_REFERENCES - depth
                     : depth;
  if (best->text
      && (role == ROLE_NAME ? position > best->position
                            : position < best->position))
    return;
  const char *text = dwarf_string (unit, entry->values[role]);
  if (text)
    *best = (struct candidate){ text, position, unit->language };
}

/* ENTRY was reached through DEPTH references.  The result is not hashed, and
   its text may be NULL.  */
static struct scope_name
resolve (struct name_finder *finder, const struct dwarf_unit *unit,
         const struct entry *entry, int depth)
{
  struct candidate plain = { 0 }, linkage = { 0 };
  struct entry target;
  bool is_indirect = false;
  for (; unit; depth++)
    {
      consider (finder, &plain, unit, entry, ROLE_NAME, depth);
      consider (finder, &linkage, unit, entry, ROLE_LINKAGE_NAME, depth);
      enum role next = entry_has (entry, ROLE_SPECIFICATION)
                           ? ROLE_SPECIFICATION
                           : ROLE_ORIGIN;
      bool is_second_origin = next == ROLE_ORIGIN && depth > 0;
      if (!entry_has (entry, next)
          || (is_second_origin && (plain.text || linkage.text)))
        break;
      if (depth == MOST_REFERENCES)
        {
          finder->failed = true;
          break;
        }
      is_indirect |= is_second_origin;
      unit = follow (finder, unit, entry->values[next], &target);
      entry = &target;
    }
  struct candidate best = linkage.text ? linkage : plain;
  return (struct scope_name){
    { .text = best.text }, best.language, linkage.text != NULL, is_indirect
  };
}

uint32_t
name_finder_find (struct name_finder *finder, const struct dwarf_unit *unit,
                  const struct entry *entry, struct builder *builder)
{
  const uint32_t fresh = (uint32_t)builder->names.count;
  if (!entry_has (entry, ROLE_ORIGIN) || entry_has (entry, ROLE_NAME)
      || entry_has (entry, ROLE_LINKAGE_NAME)
      || entry_has (entry, ROLE_SPECIFICATION))
    {
      VECTOR_APPEND (&builder->names, resolve (finder, unit, entry, 0));
      return fresh;
    }

  /* The many inlined copies of a function share one name.  */
  struct dwarf_value origin = entry->values[ROLE_ORIGIN];
  uint32_t name
      = id_map_intern (&finder->known, origin.number, origin.form, fresh);
  if (name == fresh)
    {
      VECTOR_APPEND (&builder->names, (struct scope_name){ 0 });
      VECTOR_APPEND (&finder->awaited, (struct awaited_name){ origin, name });
    }
  return name;
}

static void
resolve_awaited (struct name_finder *finder, const struct dwarf_unit *unit,
                 struct scope_name *names)
{
  const struct cursor whole = dwarf_unit_cursor (unit, 0);
  const struct awaited_name *awaited = finder->awaited.items;
  for (size_t i = 0; i < finder->awaited.count; i++)
    {
      if (i + NAMES_AHEAD < finder->awaited.count)
        prefetch_at (whole.next, awaited[i + NAMES_AHEAD].origin.number);
      struct entry origin;
      names[awaited[i].name]
          = resolve (finder, follow (finder, unit, awaited[i].origin, &origin),
                     &origin, 1);
    }
}

/* Return whether every name has a text.  */
static bool
hash_names (const struct dwarf_file *file, struct scope_name *names,
            size_t count)
{
  bool is_complete = true;
  for (size_t i = 0; i < count; i++)
    {
      if (i + NAMES_AHEAD < count)
        text_prefetch (names[i + NAMES_AHEAD].name.text);
      struct hashed_text *name = &names[i].name;
      *name = name->text && dwarf_spend (file, 0) ? hashed_text_of (name->text)
                                                  : (struct hashed_text){ 0 };
      dwarf_spend (file, name->length / NAME_BYTES_PER_WORK);
      is_complete &= name->text != NULL;
    }
  return is_complete;
}

void
name_finder_finish (struct name_finder *finder, const struct dwarf_unit *unit,
                    struct builder *builder)
{
  struct scope_name *names = builder->names.items;
  struct scope *scopes = builder->scopes.items;
  resolve_awaited (finder, unit, names);
  if (hash_names (unit->file, names, builder->names.count))
    return;
  for (size_t i = 0; i < builder->scopes.count; i++)
    if (!names[scopes[i].name].name.text)
      scopes[i].name = NO_ID;
}

void
name_finder_reset (struct name_finder *finder)
{
  id_map_clear (&finder->known);
  finder->awaited.count = 0;
  finder->failed = finder->lacks_supplement = false;
}

void
name_finder_free (struct name_finder *finder)
{
  for (size_t i = 0; i < finder->others.count; i++)
    {
      if (finder->others.items[i])
        dwarf_unit_close (finder->others.items[i]);
      free (finder->others.items[i]);
    }
  free (finder->others.items);
  free (finder->awaited.items);
  id_map_free (&finder->known);
  id_map_free (&finder->opened);
}
