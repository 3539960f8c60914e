/* A view without its idle lines gives the same report as a whole one.  The
   programs are random, with few names, files and lines, which collide.  */

#include "bfd-shim/builder.h"
#include "gprof2/classic/gnu/gnu_view.h"
#include "gprof2/classic/graph/graph_build.h"
#include "gprof2/classic/print/tables.h"
#include "testsuite/unit/fake_image.h"
#include "testsuite/unit/tap.h"

#define ROUNDS 3000
#define START 0x1000
#define SIZE 1024

static const char *const names[] = { "f", "g", "_h", "i", "mcount" };
static const char *const files[] = { "a.c", "b.c", "rare.c" };

static const char *
random_name (void)
{
  return names[random_below (ARRAY_SIZE (names))];
}

/* A few lie outside .text.  */
static uint64_t
random_address (void)
{
  return START - 8 + random_below (SIZE + 16);
}

static struct image *
random_image (void)
{
  static const uint8_t code[SIZE];
  struct image *image = fake_image_new (START, SIZE);
  image->code.items[0].contents = (struct bytes){ code, SIZE };
  image->machine = random_below (4) ? MACHINE_X86 : MACHINE_RISCV;
  for (uint64_t count = 1 + random_below (10); count > 0; count--)
    fake_image_add (image, random_name (), "Tt"[random_below (2)],
                    random_address (), random_below (64))
        ->is_function
        = random_below (4) > 0;
  return image;
}

static void
add_random_unit (struct debug_info *debug, uint64_t low, uint64_t high)
{
  struct builder builder = { 0 };
  struct debug_unit unit = { 0 };
  uint64_t lines = 1 + random_below (4), spacing = 1 + random_below (8);
  for (size_t i = 0; i < ARRAY_SIZE (files); i++)
    builder_add_file (&builder, files[i]);
  for (uint64_t at = low; at < high; at += 1 + random_below (spacing))
    builder_add_row (&builder, at,
                     random_below (200) ? random_below (8) == 0 : 2,
                     (uint32_t)random_below (1 + lines));
  builder_end_sequence (&builder, high);
  for (uint64_t count = random_below (8); count > 0; count--)
    {
      uint64_t start = low + random_below (high - low);
      builder_add_function (&builder, random_name (), start,
                            start + 1 + random_below (high - start));
    }
  builder_finish (&builder, debug->arenas.items, &unit);
  builder_free (&builder);
  VECTOR_APPEND (&debug->units, unit);
}

static struct debug_info *
random_debug (void)
{
  struct debug_info *debug = XCNEW (struct debug_info);
  debug->format = DEBUG_DWARF;
  VECTOR_APPEND (&debug->arenas, (struct arena){ 0 });
  for (uint64_t low = START, high; low < START + SIZE; low = high)
    {
      high = low + 1 + random_below (SIZE / 4);
      if (random_below (8))
        add_random_unit (debug, low, high);
    }
  return debug;
}

static struct profile
random_profile (void)
{
  struct profile profile = { .has_arcs = true };
  struct histogram histogram
      = { .low = START,
          .high = START + SIZE,
          .bin_count = 30 + (uint32_t)random_below (480),
          .rate = 100,
          .dimension = { "seconds", 's' } };
  for (uint32_t bin = 0; bin < histogram.bin_count; bin++)
    if (random_below (30) == 0)
      VECTOR_APPEND (&histogram.bins,
                     (struct bin){ bin, 1 + random_below (9) });
  profile_add_histogram (&profile, histogram);
  for (uint64_t count = random_below (16); count > 0; count--)
    profile_add_arc (&profile, (struct arc){ random_address (),
                                             random_address (), 1 + count });
  return profile;
}

/* The caller frees it.  */
static char *
report_on (const struct view *view, const struct gnu_view_request *request)
{
  struct selection *selection = selection_new (view, NULL, 0);
  struct costs *costs
      = costs_new_gnu (&(struct costs_request){ .view = view,
                                                .selection = selection,
                                                .profile = request->profile,
                                                .jobs = 1 },
                       request->conserves, false, (struct errand){ 0 });
  struct graph *graph = graph_new (costs, 1, (struct errand){ 0 });
  flat_rows flat = table_order_flat (costs, false);
  struct writer out;
  writer_open_memory (&out);
  struct page page
      = { .out = &out,
          .settings = { .brief = true, .by_line = true, .width = 80 } };
  page_attach (&page, graph, NO_DEMANGLING, 1);
  report_tables (&page, &flat, true);
  page_detach (&page);
  char *text
      = xmemdup (out.buffer.items, out.buffer.count, out.buffer.count + 1);
  writer_abandon (&out);
  free (flat.items);
  graph_free (graph);
  costs_free (costs);
  selection_free (selection);
  return text;
}

/* Count the nodes of each view in NODES.  Return whether they agree.  */
static bool
compare_views (struct gnu_view_request request, size_t nodes[2])
{
  struct view *whole = gnu_view_new (&request);
  request.omits_idle_lines = true;
  struct view *thin = gnu_view_new (&request);
  char *expected = report_on (whole, &request);
  char *actual = report_on (thin, &request);
  bool agree = CHECK_TEXT (actual, expected)
               && CHECK_NUMBER (thin->files.entries.count,
                                whole->files.entries.count);
  nodes[0] += whole->code_nodes;
  nodes[1] += thin->code_nodes;
  free (actual);
  free (expected);
  view_free (thin);
  view_free (whole);
  return agree;
}

static void
omitting_idle_lines_changes_no_report (void)
{
  size_t nodes[2] = { 0, 0 };
  bool agree = true;
  for (int round = 0; agree && round < ROUNDS; round++)
    {
      struct image *image = random_image ();
      struct debug_info *debug = random_debug ();
      struct profile profile = random_profile ();
      agree = compare_views ((struct gnu_view_request){ .image = image,
                                                        .debug = debug,
                                                        .profile = &profile,
                                                        .by_line = true,
                                                        .conserves = round % 2,
                                                        .jobs = 1 },
                             nodes);
      profile_free (&profile);
      debug_info_free (debug);
      fake_image_free (image);
    }
  CHECK (nodes[1] < nodes[0] * 2 / 3);
}

int
main (void)
{
  RUN (omitting_idle_lines_changes_no_report);
  return tap_finish ();
}
