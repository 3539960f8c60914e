/* The oddities of GNU gprof that need a machine or a program that the
   black-box tests cannot build.  */

#include "gprof2/classic/gnu/gnu_bins.h"
#include "gprof2/classic/gnu/gnu_calls.h"
#include "gprof2/classic/gnu/gnu_view.h"
#include "testsuite/unit/fake_image.h"
#include "testsuite/unit/tap.h"

/* A bit for each of the first eight bytes of a function that starts a node,
   when all of them start a line.  */
static unsigned
line_starts (enum machine machine, struct histogram histogram)
{
  struct stab list[10]
      = { { "a.c", 0, 0, STAB_SOURCE }, { "f", 0, 0, STAB_FUNCTION } };
  for (uint16_t i = 0; i < 8; i++)
    list[2 + i] = (struct stab){ "", i, i + 1, STAB_LINE };
  struct debug_info *debug = fake_debug_from_stabs (
      &(struct stabs){ .records = { list, ARRAY_SIZE (list), 0 } });
  struct image *image = fake_image_new (0, 8);
  struct profile profile = { .histograms = { &histogram, 1, 0 } };
  image->machine = machine;
  fake_image_add (image, "f", 'T', 0, 8);
  struct view *view
      = gnu_view_new (&(struct gnu_view_request){ .image = image,
                                                  .debug = debug,
                                                  .profile = &profile,
                                                  .by_line = true,
                                                  .jobs = 1 });
  unsigned starts = 0;
  for (uint32_t i = 0; i < view->code_nodes; i++)
    starts |= 1U << view->nodes.items[i].address;
  view_free (view);
  debug_info_free (debug);
  fake_image_free (image);
  return starts;
}

static void
the_sweep_steps_by_machine (void)
{
  struct histogram all = { .high = 8, .precedes_arcs = true };
  CHECK_NUMBER (line_starts (MACHINE_AARCH64, all), 0xff);
  CHECK_NUMBER (line_starts (MACHINE_SH, all), 0x55);
  CHECK_NUMBER (line_starts (MACHINE_ALPHA, all), 0x11);
  all.low = 1;
  CHECK_NUMBER (line_starts (MACHINE_RISCV, all), 0xab);
}

static void
a_histogram_after_the_arcs_does_not_bound_the_sweep (void)
{
  struct histogram half = { .high = 4, .precedes_arcs = true };
  CHECK_NUMBER (line_starts (MACHINE_X86, half), 0x0f);
  half.precedes_arcs = false;
  CHECK_NUMBER (line_starts (MACHINE_X86, half), 0xff);
}

static bool
accepts (const char *name, char nm_class, char leading_char)
{
  struct image *image = fake_image_new (0, 8);
  image->leading_char = leading_char;
  fake_image_add (image, name, nm_class, 0, 8);
  id_vector accepted
      = gnu_accepted_symbols (image, (struct gnu_symbol_rules){ 0 });
  free (accepted.items);
  fake_image_free (image);
  return accepted.count > 0;
}

static void
local_names_need_the_leading_character (void)
{
  CHECK (accepts ("_f", 't', '_') && accepts ("f", 'T', '_'));
  CHECK (!accepts ("f", 't', '_') && !accepts ("", 't', 0));
}

static void
compiler_marks_are_no_functions (void)
{
  CHECK (!accepts ("__gnu_compiled_c", 't', 0));
  CHECK (!accepts ("___gnu_compiled_cplusplus", 't', '_'));
}

static void
a_listed_symbol_with_a_size_is_skipped (void)
{
  CHECK (gnu_accepts_listed_symbol (&(struct symbol){ .nm_class = 't' }));
  CHECK (!gnu_accepts_listed_symbol (&(struct symbol){ .nm_class = 'W' }));
  CHECK (!gnu_accepts_listed_symbol (
      &(struct symbol){ .nm_class = 'T', .size = 1 }));
}

/* What -c finds where a function at START calls one at START + 8.  */
static size_t
static_calls (uint64_t start, uint64_t text_size)
{
  static const uint8_t code[8] = { 0xe8, 3 };
  struct image *image = fake_image_new (start, text_size);
  struct histogram histogram = { .low = start, .high = start + 16 };
  struct profile profile = { .histograms = { &histogram, 1, 0 } };
  call_vector calls = { 0 };
  image->code.items[0].contents
      = (struct bytes){ code, min_u64 (sizeof code, text_size) };
  fake_image_add (image, "f", 'T', start, 8);
  fake_image_add (image, "g", 'T', start + 8, 4);
  fake_image_add (image, "last", 'T', start + 12, 4);
  struct view *view
      = gnu_view_new (&(struct gnu_view_request){ .image = image });
  gnu_add_static_calls (view, &profile, &calls);
  free (calls.items);
  view_free (view);
  fake_image_free (image);
  return calls.count;
}

static void
static_calls_need_low_addresses_inside_text (void)
{
  CHECK_NUMBER (static_calls (0x1000, 16), 1);
  CHECK_NUMBER (static_calls (UINT64_C (1) << 32, 16), 0);
  CHECK_NUMBER (static_calls (0x1000, 7), 0);
}

static bool
accepts_beside_first (uint64_t low, uint64_t high, uint32_t bin_count)
{
  struct histogram pair[]
      = { { .low = 64, .high = 128, .bin_count = 16, .rate = 1 },
          { .low = low, .high = high, .bin_count = bin_count, .rate = 1 } };
  return gnu_accepts_histograms (
      &(struct profile){ .histograms = { pair, 2, 0 } });
}

static void
histograms_need_one_bin_width_and_no_overlap (void)
{
  CHECK (accepts_beside_first (0, 64, 16)
         && accepts_beside_first (64, 128, 16));
  CHECK (!accepts_beside_first (4, 68, 16));
  CHECK (!accepts_beside_first (0, 64, 8));
}

int
main (void)
{
  RUN (the_sweep_steps_by_machine);
  RUN (a_histogram_after_the_arcs_does_not_bound_the_sweep);
  RUN (local_names_need_the_leading_character);
  RUN (compiler_marks_are_no_functions);
  RUN (a_listed_symbol_with_a_size_is_skipped);
  RUN (static_calls_need_low_addresses_inside_text);
  RUN (histograms_need_one_bin_width_and_no_overlap);
  return tap_finish ();
}
