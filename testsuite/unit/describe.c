/* Decoded debug data as text.  */

#include "testsuite/unit/describe.h"

#include "gprof2/classic/gnu/gnu_locator.h"
#include "lib/writer.h"

static struct writer out;

static void
start (void)
{
  if (!out.buffer.items)
    writer_open_memory (&out);
  out.buffer.count = 0;
}

static const char *
finish (void)
{
  write_char (&out, '\0');
  return out.buffer.items;
}

static void
write_place (const struct debug_unit *unit, uint32_t file, uint32_t line)
{
  write_format (&out, "%s:%" PRIu32,
                file == NO_ID ? "?" : unit->files[file].path.text, line);
}

const char *
describe_lines (const struct debug_unit *unit)
{
  start ();
  for (uint32_t i = 0; i < unit->sequence_count; i++)
    {
      const struct line_sequence *sequence = &unit->sequences[i];
      for (uint32_t j = 0; j < sequence->row_count; j++)
        {
          struct line_row row = unit->rows[sequence->first_row + j];
          write_format (&out, "%" PRIx64 "=", row.address);
          write_place (unit, row.file, row.line);
          write_char (&out, ' ');
        }
      write_format (&out, "%" PRIx64 "; ", sequence->high);
    }
  return finish ();
}

const char *
describe_scopes (const struct debug_unit *unit)
{
  start ();
  for (uint32_t i = 0; i < unit->scope_count; i++)
    {
      const struct scope *scope = &unit->scopes[i];
      const struct address_range *ranges = unit->ranges + scope->first_range;
      write_text (&out, scope->name == NO_ID
                            ? "?"
                            : unit->names[scope->name].name.text);
      for (uint32_t j = 0; j < scope->range_count; j++)
        write_format (&out, " %" PRIx64 "-%" PRIx64, ranges[j].low,
                      ranges[j].high);
      if (scope->caller != NO_ID)
        {
          write_format (&out, " in %" PRIu32 " at ", scope->caller);
          write_place (unit, scope->call_file, scope->call_line);
        }
      write_text (&out, "; ");
    }
  return finish ();
}

const char *
describe_gnu_answer (const struct image *image, const struct debug_info *debug,
                     uint64_t address)
{
  struct string_pool names = { 0 }, files = { 0 };
  struct gnu_locator *locator
      = gnu_locator_new (image, debug, &names, &files, 1);
  struct gnu_location at;
  uint64_t until;
  bool accepted = gnu_locate (locator, address, &at, &until);
  start ();
  if (accepted)
    write_format (&out, "%s %s:%" PRIu32, string_pool_text (&names, at.name),
                  string_pool_text (&files, at.file), at.line);
  gnu_locator_free (locator);
  string_pool_free (&names);
  string_pool_free (&files);
  return accepted ? finish () : NULL;
}
