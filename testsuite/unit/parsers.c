/* The parsers of symspecs, and of the files of -S and -R.  */

#include "gprof2/program/nm_files.h"
#include "gprof2/program/symspec.h"
#include "testsuite/unit/tap.h"

static struct bytes
bytes_of (const char *text)
{
  return (struct bytes){ (const uint8_t *)text, strlen (text) };
}

static void
check_pattern (struct pattern actual, struct pattern expected)
{
  CHECK_TEXT (actual.file, expected.file);
  CHECK_TEXT (actual.function, expected.function);
  CHECK_NUMBER (actual.line, expected.line);
}

static void
each_shape_of_symspec_alone_and_in_an_arc (void)
{
  static const struct
  {
    const char *text;
    struct pattern pattern;
  } shapes[] = {
    { "", { NULL, NULL, 0 } },
    { ":", { NULL, NULL, 0 } },
    { "main", { NULL, "main", 0 } },
    { "main.c", { "main.c", NULL, 0 } },
    { "odd:", { "odd", NULL, 0 } },
    { "134", { NULL, NULL, 134 } },
    { "1.c", { "1.c", NULL, 0 } },
    { "a.c:f", { "a.c", "f", 0 } },
    { "a.c:012x", { "a.c", NULL, 12 } },
    { ":f.part.0", { NULL, "f.part.0", 0 } },
    { "a::f", { "a:", "f", 0 } },
  };
  struct arena arena = { 0 };
  for (size_t i = 0; i < ARRAY_SIZE (shapes); i++)
    {
      struct parsed_symspec parsed = symspec_parse (shapes[i].text, &arena);
      CHECK (!parsed.has_callee);
      check_pattern (parsed.caller, shapes[i].pattern);
      for (size_t j = 0; j < ARRAY_SIZE (shapes); j++)
        {
          parsed = symspec_parse (
              arena_format (&arena, "%s/%s", shapes[i].text, shapes[j].text),
              &arena);
          CHECK (parsed.has_callee);
          check_pattern (parsed.caller, shapes[i].pattern);
          check_pattern (parsed.callee, shapes[j].pattern);
        }
    }
  arena_free (&arena);
}

static void
a_symbol_file_keeps_only_code (void)
{
  struct symbol_file file = { 0 };
  struct error error = { 0 };
  CHECK (symbol_file_parse (
      &file, "nm",
      bytes_of ("\n         U puts\n10 D data\n0x T junk\n2g T junk\n30 T\n"
                "40 zz T bad\nffffffff8100aB00 T first\t[module]\r\n"
                "0X20 0010 t second\n50 W third"),
      NULL, &error));
  const struct symbol *symbols = file.table.symbols.items;
  if (CHECK_NUMBER (file.table.symbols.count, 3))
    {
      CHECK_TEXT (symbols[0].name, "first");
      CHECK_NUMBER (symbols[0].address, 0xffffffff8100ab00);
      CHECK (symbols[1].is_local && symbols[1].address == 0x20
             && symbols[1].size == 0x10);
      CHECK (symbols[2].is_weak);
    }
  symbol_file_free (&file);
}

static void
a_link_map_marks_where_objects_start (void)
{
  struct link_map map = { 0 };
  struct error error = { 0 };
  CHECK (link_map_parse (&map, "map",
                         bytes_of ("a.o:00 T z\r\na.o:10 t y\n\n"
                                   "No symbols in c.o\nlib.a:b.o:    U x"),
                         &error));
  CHECK (link_map_find (&map, "z")->starts_object);
  CHECK (!link_map_find (&map, "y")->starts_object);
  CHECK_TEXT (link_map_find (&map, "y")->object, "a.o");
  CHECK_TEXT (link_map_find (&map, "x")->object, "lib.a");
  CHECK (!link_map_find (&map, "w"));
  link_map_free (&map);
}

static void
a_bad_link_map_line_is_named (void)
{
  static const char *const texts[]
      = { "a.o:0 T f\n0 T g", "\n:0 T g", "\r\na.o:  \n" };
  for (size_t i = 0; i < ARRAY_SIZE (texts); i++)
    {
      struct link_map map = { 0 };
      struct error error = { 0 };
      CHECK (!link_map_parse (&map, "map", bytes_of (texts[i]), &error)
             && starts_with (error.message, "map:2: "));
      error_free (&error);
      link_map_free (&map);
    }
}

int
main (void)
{
  RUN (each_shape_of_symspec_alone_and_in_an_arc);
  RUN (a_symbol_file_keeps_only_code);
  RUN (a_link_map_marks_where_objects_start);
  RUN (a_bad_link_map_line_is_named);
  return tap_finish ();
}
