/* Functions and inlined calls, in every encoding and every form.  */

#include "testsuite/unit/describe.h"
#include "testsuite/unit/dwarf_writer.h"
#include "testsuite/unit/tap.h"

#define AT_IGNORED 0x3a
#define TAG_BLOCK 0x0b
#define LANG_CXX 4

static void
begin (struct dwarf_writer *w)
{
  put_one_line (w, 0x100, 0x100);
  begin_unit (w, DW_LANG_C);
}

/* End the unit, check its scopes, and clear W.  */
static void
expect (struct dwarf_writer *w, const char *scopes)
{
  end_unit (w);
  const struct debug_unit *units = decode (w, NULL);
  CHECK_TEXT (w->damage.first_cause, NULL);
  CHECK_TEXT (describe_scopes (&units[w->debug->units.count - 1]), scopes);
  dwarf_writer_clear (w);
}

static void
check_passed (struct dwarf_writer *w, unsigned form)
{
  begin (w);
  put_entry (w, TAG_BLOCK, false,
             ATTRIBUTES ({ AT_IGNORED, form, 200, NULL }));
  LEAF (w, subprogram, { AT_IGNORED, form, 200, NULL }, TEXT (name, "f"),
        CODE (0x100, 8), { AT_IGNORED, form, 200, NULL });
  LEAF (w, entry_point, TEXT (name, "g"), CODE (0x108, 8));
  expect (w, "f 100-108; g 108-110; ");
}

static void
every_form_is_passed (struct dwarf_writer *w)
{
  check_passed (w, DW_FORM_addr);
  for (unsigned form = DW_FORM_block2; form <= DW_FORM_addrx4; form++)
    check_passed (w, form);
  check_passed (w, DW_FORM_GNU_addr_index);
  check_passed (w, DW_FORM_GNU_str_index);
  check_passed (w, DW_FORM_GNU_ref_alt);
  check_passed (w, DW_FORM_GNU_strp_alt);
}

static void
every_form_of_string (struct dwarf_writer *w)
{
  static const unsigned forms[]
      = { DW_FORM_strp,  DW_FORM_line_strp, DW_FORM_indirect,
          DW_FORM_strx,  DW_FORM_strx1,     DW_FORM_strx2,
          DW_FORM_strx3, DW_FORM_strx4,     DW_FORM_GNU_str_index };
  for (size_t i = 0; i < ARRAY_SIZE (forms); i++)
    {
      begin (w);
      LEAF (w, subprogram, { DW_AT_name, forms[i], 0, "plain" },
            { DW_AT_linkage_name, forms[i], 0, "f" }, CODE (0x100, 8));
      expect (w, "f 100-108; ");
    }
}

static void
the_end_is_an_address_or_a_size (struct dwarf_writer *w)
{
  static const unsigned addresses[]
      = { DW_FORM_addr,          DW_FORM_addrx,  DW_FORM_addrx1,
          DW_FORM_addrx2,        DW_FORM_addrx3, DW_FORM_addrx4,
          DW_FORM_GNU_addr_index };
  static const unsigned sizes[]
      = { DW_FORM_data1,         DW_FORM_data2, DW_FORM_data4,
          DW_FORM_data8,         DW_FORM_sdata, DW_FORM_indirect,
          DW_FORM_implicit_const };
  for (size_t i = 0; i < ARRAY_SIZE (addresses); i++)
    {
      begin (w);
      LEAF (w, subprogram, { DW_AT_low_pc, addresses[i], 0x100, NULL },
            { DW_AT_high_pc, addresses[i], 0x108, NULL });
      LEAF (w, subprogram, { DW_AT_high_pc, sizes[i], 0x80, NULL },
            NUMBER (low_pc, addr, 0x110));
      LEAF (w, subprogram, CODE (0x200, 0));
      expect (w, "? 100-108; ? 110-190; ");
    }
}

static void
every_form_of_reference (struct dwarf_writer *w)
{
  for (unsigned form = DW_FORM_ref_addr; form <= DW_FORM_ref_udata; form++)
    {
      begin (w);
      uint64_t declared = LEAF (w, subprogram, TEXT (MIPS_linkage_name, "f"));
      uint64_t abstract = LEAF (w, subprogram, TEXT (name, "plain"),
                                { DW_AT_specification, form, declared, NULL });
      LEAF (w, subprogram, { DW_AT_abstract_origin, form, abstract, NULL },
            CODE (0x100, 8));
      expect (w, "f 100-108; ");
    }
}

static void
origins_in_another_unit_or_discarded (struct dwarf_writer *w)
{
  begin (w);
  uint64_t origin = LEAF (w, subprogram, TEXT (name, "f"));
  end_unit (w);
  begin (w);
  LEAF (w, subprogram, NUMBER (abstract_origin, ref_addr, origin),
        CODE (0x100, 8));
  LEAF (w, subprogram, NUMBER (abstract_origin, ref_addr, 0), CODE (0x108, 8));
  expect (w, "f 100-108; ? 108-110; ");
}

static void
names_in_a_supplement (struct dwarf_writer *w)
{
  struct dwarf_writer common = *w;
  begin (&common);
  uint64_t origin
      = LEAF (&common, subprogram, { DW_AT_name, DW_FORM_strp, 0, "fg" });
  end_unit (&common);
  begin (w);
  LEAF (w, subprogram, NUMBER (abstract_origin, ref_sup4, origin),
        CODE (1, 1));
  LEAF (w, subprogram, NUMBER (specification, ref_sup8, origin), CODE (2, 1));
  LEAF (w, subprogram, NUMBER (name, strp_sup, 1), CODE (3, 1));
  end_unit (w);
  CHECK_TEXT (describe_scopes (decode (w, &common)),
              "fg 1-2; fg 2-3; g 3-4; ");
  CHECK_TEXT (describe_scopes (decode (w, NULL)), "? 1-2; ? 2-3; ? 3-4; ");
  CHECK (w->debug->units.items[0].lacks_supplement);
  dwarf_writer_clear (&common);
}

static void
inlined_calls_nest_through_blocks (struct dwarf_writer *w)
{
  begin (w);
  PARENT (w, subprogram, TEXT (name, "f"), CODE (0x100, 0x40));
  put_entry (w, TAG_BLOCK, true, ATTRIBUTES (CODE (0x100, 0x20)));
  PARENT (w, inlined_subroutine, TEXT (name, "g"), CODE (0x100, 0x10),
          NUMBER (call_file, data1, 3), NUMBER (call_line, data2, 700));
  LEAF (w, inlined_subroutine, TEXT (name, "h"), CODE (0x104, 4));
  end_children (w);
  end_children (w);
  LEAF (w, inlined_subroutine, TEXT (name, "i"), CODE (0x120, 4));
  LEAF (w, subprogram, TEXT (name, "nested"), CODE (0x140, 4));
  end_children (w);
  expect (w,
          "f 100-140; g 100-110 in 0 at /usr/c.h:700; h 104-108 in 1 at ?:0; "
          "i 120-124 in 0 at ?:0; nested 140-144; ");
}

/* Entries are passed by their strides only well before the end of a unit.  */
static void
put_filler (struct dwarf_writer *w)
{
  put_entry (w, TAG_BLOCK, false,
             ATTRIBUTES ({ AT_IGNORED, DW_FORM_block, 1000, NULL }));
}

/* The structure holds a function, which shows whether it was jumped over.
   Its sibling is off by MISS.  */
static void
check_structure (struct dwarf_writer *w, unsigned language, unsigned form,
                 int miss, const char *scopes)
{
  put_one_line (w, 0x100, 0x100);
  begin_unit (w, language);
  PARENT (w, structure_type, { DW_AT_sibling, form, 0, NULL });
  unsigned size = (unsigned)dwarf_form_size (form, w->encoding);
  size_t sibling = w->info.count - size;
  LEAF (w, subprogram, TEXT (name, "member"), CODE (1, 1));
  end_children (w);
  uint64_t next = LEAF (w, subprogram, TEXT (name, "f"), CODE (2, 1));
  byte_vector value = { 0 };
  put_number (w, &value, next + (uint64_t)miss, size);
  memcpy (w->info.items + sibling, value.items, size);
  free (value.items);
  put_filler (w);
  expect (w, scopes);
}

static void
only_c_structures_are_jumped_over (struct dwarf_writer *w)
{
  for (unsigned form = DW_FORM_ref2; form <= DW_FORM_ref8; form++)
    {
      check_structure (w, DW_LANG_C99, form, 0, "f 2-3; ");
      check_structure (w, DW_LANG_C99, form, -30, "member 1-2; f 2-3; ");
      check_structure (w, DW_LANG_C99, form, 2000, "member 1-2; f 2-3; ");
      check_structure (w, LANG_CXX, form, 0, "member 1-2; f 2-3; ");
    }
}

static void
expressions_of_any_length_are_passed (struct dwarf_writer *w)
{
  static const unsigned lengths[] = { 0, 1, 127, 128, 300 };
  for (size_t i = 0; i < ARRAY_SIZE (lengths); i++)
    {
      const struct attribute block
          = { AT_IGNORED, DW_FORM_exprloc, lengths[i], NULL };
      const struct attribute number = { AT_IGNORED, DW_FORM_data2, 9, NULL };
      begin (w);
      put_entry (w, TAG_BLOCK, false, ATTRIBUTES (number, block, number));
      put_entry (w, TAG_BLOCK, false, ATTRIBUTES (block, block));
      LEAF (w, subprogram, TEXT (name, "f"), CODE (1, 1));
      put_filler (w);
      expect (w, "f 1-2; ");
    }
}

static void
abbreviation_codes_can_be_huge (struct dwarf_writer *w)
{
  begin (w);
  w->last_code = UINT64_C (1) << 40;
  LEAF (w, subprogram, TEXT (name, "f"), CODE (1, 1));
  expect (w, "f 1-2; ");
}

static void
old_range_lists (struct dwarf_writer *w)
{
  static const uint64_t words[]
      = { 0, 0, 0x10, 0x18, UINT64_MAX, 0x100, 0, 4, 1, 1, 8, 9, 0, 0 };
  if (w->encoding.version == 5)
    return;
  for (size_t i = 0; i < ARRAY_SIZE (words); i++)
    put_address (w, &w->ranges, words[i]);
  begin (w);
  LEAF (w, subprogram,
        NUMBER (ranges, sec_offset, 2 * w->encoding.address_bytes));
  expect (w, "? 10-18 100-104 108-109; ");
}

static void
every_kind_of_range_entry (struct dwarf_writer *w)
{
  if (w->encoding.version < 5)
    return;
  put_address (w, &w->addr, 0x100);
  put_address (w, &w->addr, 0x110);
  put_number (w, &w->rnglists, 0, w->encoding.offset_bytes);
  put_number (w, &w->rnglists, 2 * w->encoding.offset_bytes,
              w->encoding.offset_bytes);
  PUT_BYTES (&w->rnglists, DW_RLE_startx_endx, 0, 1, DW_RLE_base_addressx, 1,
             DW_RLE_offset_pair, 1, 2, DW_RLE_startx_length, 1, 1,
             DW_RLE_base_address);
  put_address (w, &w->rnglists, 0x200);
  PUT_BYTES (&w->rnglists, DW_RLE_offset_pair, 1, 2, DW_RLE_start_end);
  put_address (w, &w->rnglists, 0x300);
  put_address (w, &w->rnglists, 0x308);
  PUT_BYTES (&w->rnglists, DW_RLE_start_length);
  put_address (w, &w->rnglists, 0x400);
  PUT_BYTES (&w->rnglists, 4, DW_RLE_end_of_list);
  begin (w);
  LEAF (w, subprogram, NUMBER (ranges, rnglistx, 1));
  expect (w, "? 100-110 111-112 110-111 201-202 300-308 400-404; ");
}

int
main (void)
{
  RUN_IN_EACH_ENCODING (every_form_is_passed);
  RUN_IN_EACH_ENCODING (every_form_of_string);
  RUN_IN_EACH_ENCODING (the_end_is_an_address_or_a_size);
  RUN_IN_EACH_ENCODING (every_form_of_reference);
  RUN_IN_EACH_ENCODING (origins_in_another_unit_or_discarded);
  RUN_IN_EACH_ENCODING (names_in_a_supplement);
  RUN_IN_EACH_ENCODING (inlined_calls_nest_through_blocks);
  RUN_IN_EACH_ENCODING (only_c_structures_are_jumped_over);
  RUN_IN_EACH_ENCODING (expressions_of_any_length_are_passed);
  RUN_IN_EACH_ENCODING (abbreviation_codes_can_be_huge);
  RUN_IN_EACH_ENCODING (old_range_lists);
  RUN_IN_EACH_ENCODING (every_kind_of_range_entry);
  return tap_finish ();
}
