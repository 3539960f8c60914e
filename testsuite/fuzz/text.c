/* Fuzz the parsers of text: the files of -S and -R, and symspecs.  What they
   accept is then used, as the program would use it.  */

#include "gprof2/program/functions.h"
#include "gprof2/classic/view/selection.h"
#include "lib/file.h"
#include "testsuite/fuzz/targets.h"
#include "testsuite/unit/fake_image.h"

#define TEXT_START 0x1000

/* No parser sees a NUL: file_open_text refuses it, and argv cannot hold it. */
static struct bytes
before_nul (struct bytes input)
{
  input.size = strnlen ((const char *)input.data, input.size);
  return input;
}

static void
check_functions (const struct image *image, const struct symbol_table *listed)
{
  struct functions *functions = functions_new (image, listed, false);
  for (uint64_t address = 0; address < UINT64_MAX;)
    {
      struct function_span span = functions_span_at (functions, address);
      REQUIRE (span.low <= address && address < span.high);
      REQUIRE (span.function == NO_ID
               || span.function < functions->list.count);
      address = span.high;
    }
  functions_free (functions);
}

void
fuzz_symbols (struct bytes input)
{
  struct image *image = fuzz_image_new (TEXT_START);
  struct symbol_file file = { 0 };
  struct error error = { 0 };
  if (symbol_file_parse (&file, "input", before_nul (input), image, &error))
    {
      check_functions (image, &file.table);
      fuzz_gnu_view ((struct gnu_view_request){
          .image = image, .listed_symbols = &file.table });
    }
  else
    REQUIRE (starts_with (error.message, "input: "));
  error_free (&error);
  symbol_file_free (&file);
  fake_image_free (image);
}

void
fuzz_link_map (struct bytes input)
{
  struct image *image = fuzz_image_new (TEXT_START);
  struct link_map map = { 0 };
  struct error error = { 0 };
  if (link_map_parse (&map, "input", before_nul (input), &error))
    {
      for (size_t i = 0; i < map.entries.count; i++)
        REQUIRE (map.entries.items[i].object[0]
                 && link_map_find (&map, map.entries.items[i].function));
      fuzz_gnu_view (
          (struct gnu_view_request){ .image = image, .link_map = &map });
    }
  else
    REQUIRE (starts_with (error.message, "input:"));
  error_free (&error);
  link_map_free (&map);
  fake_image_free (image);
}

static void
check_runs (const run_vector *runs, const struct view *view)
{
  for (size_t i = 0; i < runs->count; i++)
    REQUIRE (runs->items[i].first <= runs->items[i].last
             && runs->items[i].last < view->nodes.count);
}

static void
select_from (const struct view *view, const symspec_vector *symspecs)
{
  struct selection *selection
      = selection_new (view, symspecs->items, symspecs->count);
  call_vector calls = { 0 };
  for (int topic = 0; topic < TOPIC_COUNT; topic++)
    {
      check_runs (&selection->included[topic], view);
      check_runs (&selection->excluded[topic], view);
    }
  for (uint32_t site = 0; site < view->code_nodes; site++)
    for (uint32_t callee = 0; callee < view->code_nodes; callee++)
      VECTOR_APPEND (&calls, (struct call){ site, callee, 1 });
  selection_filter_calls (selection, &calls);
  free (calls.items);
  selection_free (selection);
}

static struct debug_info *
lines_new (void)
{
  struct stab records[] = {
    { "src/a.c", 0x1040, 0, STAB_SOURCE },
    { "main:F", 0x1040, 0, STAB_FUNCTION },
    { "", 0, 3, STAB_LINE },
    { "", 8, 4, STAB_LINE },
    { "", 16, 3, STAB_LINE },
    { "b.c", 0x1140, 0, STAB_SOURCE },
    { "leaf:f", 0x1140, 0, STAB_FUNCTION },
    { "", 0, 3, STAB_LINE },
    { "a.c", 0x1148, 0, STAB_INCLUDE },
    { "", 8, 12, STAB_LINE },
  };
  return fake_debug_from_stabs (
      &(struct stabs){ .records = { records, ARRAY_SIZE (records), 0 } });
}

/* Each line is a character that picks the option, then a symspec.  */
void
fuzz_symspec (struct bytes input)
{
  struct image *image = fuzz_image_new (TEXT_START);
  struct debug_info *debug = lines_new ();
  struct profile profile = { 0 };
  struct view *view = gnu_view_new (
      &(struct gnu_view_request){ .image = image,
                                  .debug = debug,
                                  .profile = &profile,
                                  .by_line = fuzz_take_flags (&input) & 1,
                                  .jobs = 1 });
  struct arena texts = { 0 };
  symspec_vector symspecs = { 0 };
  input = before_nul (input);
  for (struct bytes line; text_next_line (&input, &line);)
    {
      uint8_t option = fuzz_take_flags (&line);
      VECTOR_APPEND (
          &symspecs,
          (struct symspec){
              arena_text (&texts, (const char *)line.data, line.size),
              option / 2 % TOPIC_COUNT, option % 2 });
    }
  select_from (view, &symspecs);
  free (symspecs.items);
  arena_free (&texts);
  view_free (view);
  debug_info_free (debug);
  fake_image_free (image);
}
