/* Abbreviation tables, compiled for a fast walk.  Each abbreviation becomes
   a few steps: the attributes that matter or that vary in size, each with
   the run of other bytes before it.  Most entries are then passed with one
   addition.  */

#ifndef BFD_SHIM_DWARF_ABBREVS_H
#define BFD_SHIM_DWARF_ABBREVS_H

#include "bfd-shim/dwarf/forms.h"
#include "lib/id_map.h"
#include "lib/vector.h"

/* The attributes that matter, as indexes into an entry's values.  */
enum role
{
  ROLE_IGNORED,
  ROLE_SIBLING,
  ROLE_NAME,
  ROLE_LINKAGE_NAME,
  ROLE_ORIGIN,
  ROLE_SPECIFICATION,
  ROLE_LOW_PC,
  ROLE_HIGH_PC,
  ROLE_RANGES,
  ROLE_CALL_FILE,
  ROLE_CALL_LINE,
  /* The rest are a unit's own.  */
  ROLE_LINES,
  ROLE_LANGUAGE,
  ROLE_DIRECTORY,
  ROLE_STRING_BASE,
  ROLE_ADDRESS_BASE,
  ROLE_RANGE_BASE,
  ROLE_DWO_NAME,
  ROLE_DWO_ID,
  ROLE_COUNT
};

struct step
{
  uint64_t constant; /* For DW_FORM_implicit_const.  */
  uint32_t skip;     /* Ignored bytes before the value.  */
  uint16_t form;
  uint8_t role;
  int8_t size; /* Or DWARF_VARIABLE_SIZE.  */
};

/* What the walk does with an entry.  */
enum treatment
{
  TREAT_PASS,      /* Step over it, and into any children.  */
  TREAT_JUMP,      /* It has a sibling, and no code beneath it.  */
  TREAT_CONTAINER, /* A class or a namespace, with a sibling.  */
  TREAT_SCOPE      /* A function or an inlined copy, with addresses.  */
};

struct abbrev
{
  uint32_t first_step, step_count;
  uint32_t tail;  /* Ignored bytes after the last step.  */
  int32_t size;   /* Of the whole entry, or DWARF_VARIABLE_SIZE.  */
  uint32_t roles; /* A bit for each role that it has...  */
  uint32_t roles_after_reference; /* ...and after its origin or the like.  */
  uint16_t tag;
  uint8_t treatment;
  bool has_children;
};

enum stride_kind
{
  STRIDE_NONE,      /* The first byte is not enough to know.  */
  STRIDE_BLOCK,     /* Pass BYTES, and the length at OPERAND.  */
  STRIDE_CONTAINER, /* The same as a jump, if it can hold no code.  */
  STRIDE_JUMP,      /* Go to the sibling at OPERAND.  */
  STRIDE_FIXED      /* Pass BYTES.  */
};

/* How to pass an entry of no interest, knowing only its first byte.  */
struct stride
{
  uint8_t kind, bytes;
  int8_t descent;
  uint8_t operand; /* Its offset in the entry.  */
};

#define COMMON_FORM_COUNT (DW_FORM_addrx4 + 1)

/* Starts zeroed.  */
struct abbrev_table
{
  VECTOR (struct abbrev) abbrevs;
  VECTOR (struct step) steps;
  id_vector small_codes;     /* Code to abbreviation, or NO_ID.  */
  struct id_map large_codes; /* The same, for codes too large to index.  */
  const uint8_t *source;     /* What was compiled, with ENCODING.  */
  size_t bytes_read;         /* By the last load.  */
  struct dwarf_encoding encoding;
  int16_t form_sizes[COMMON_FORM_COUNT];
  struct stride strides[UINT8_MAX + 1];
  bool has_scopes;
  bool is_whole; /* Every code of SOURCE was compiled.  */
};

/* The values of one entry.  Only those in its abbreviation's roles are set. */
struct entry
{
  const struct abbrev *abbrev;
  struct dwarf_value values[ROLE_COUNT];
};

/* Compile the table at IN into TABLE, unless it is there already.  */
bool abbrev_table_load (struct abbrev_table *table, struct cursor in,
                        struct dwarf_encoding encoding);

/* The same, but only CODE is sure to be compiled, which costs far less.  */
bool abbrev_table_load_one (struct abbrev_table *table, struct cursor in,
                            struct dwarf_encoding encoding, uint64_t code);

/* Make the next load compile its table anew.  */
static inline void
abbrev_table_forget (struct abbrev_table *table)
{
  table->source = NULL;
}

void abbrev_table_free (struct abbrev_table *table);

/* NULL if CODE is undefined.  */
static inline const struct abbrev *
abbrev_table_find (const struct abbrev_table *table, uint64_t code)
{
  uint32_t id = code < table->small_codes.count
                    ? table->small_codes.items[code]
                    : id_map_find (&table->large_codes, code, 0);
  return id == NO_ID ? NULL : &table->abbrevs.items[id];
}

static inline bool
entry_has (const struct entry *entry, enum role role)
{
  return entry->abbrev->roles >> role & 1;
}

/* The number in ROLE, or zero.  */
static inline uint64_t
entry_number (const struct entry *entry, enum role role)
{
  return entry_has (entry, role) ? entry->values[role].number : 0;
}

/* With one check for the whole entry, each value is a load and a mask.  */
static inline bool
entry_read_fixed (struct entry *entry, struct cursor *in,
                  const struct step *steps)
{
  const struct abbrev *abbrev = entry->abbrev;
  if (abbrev->size == DWARF_VARIABLE_SIZE
      || !cursor_has_words (in, (size_t)abbrev->size))
    return false;
  size_t offset = 0;
  for (uint32_t i = 0; i < abbrev->step_count; i++)
    {
      struct step step = steps[abbrev->first_step + i];
      struct dwarf_value *value = &entry->values[step.role];
      offset += step.skip;
      value->form = step.form;
      value->number
          = step.constant + cursor_peek (in, offset, (unsigned)step.size);
      offset += (size_t)step.size;
    }
  cursor_skip (in, (uint64_t)abbrev->size);
  return true;
}

/* Read the values of an entry whose code, for ABBREV, was just read.  */
static inline void
entry_read (struct entry *entry, struct cursor *in,
            const struct abbrev_table *table, const struct abbrev *abbrev)
{
  entry->abbrev = abbrev;
  if (entry_read_fixed (entry, in, table->steps.items))
    return;
  for (uint32_t i = 0; i < abbrev->step_count; i++)
    {
      const struct step *step = &table->steps.items[abbrev->first_step + i];
      struct dwarf_value *value = &entry->values[step->role];
      cursor_skip (in, step->skip);
      value->form = step->form;
      if (step->size != DWARF_VARIABLE_SIZE)
        value->number
            = step->constant + cursor_uint (in, (unsigned)step->size);
      else if (step->form == DW_FORM_exprloc)
        {
          value->number = 0;
          cursor_skip (in, cursor_uleb (in));
        }
      else
        {
          /* The copy lets the caller keep its cursor in registers.  */
          struct cursor copy = *in;
          *value = dwarf_read_value (&copy, step->form, table->encoding);
          *in = copy;
        }
    }
  cursor_skip (in, abbrev->tail);
}

#endif
