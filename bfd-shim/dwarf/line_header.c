/* Read the header of a line table, and name its files.  */

#include "bfd-shim/dwarf/lines.h"

#define BAD_HEADER "bad line table header"

static void
add_path (listed_paths *paths, const char *name, uint64_t directory)
{
  VECTOR_APPEND (paths, (struct listed_path){ name, directory, NO_ID, false });
}

/* Before DWARF 5 both lists count from one.  */
static void
read_old_lists (struct line_table *table, struct cursor *in)
{
  add_path (&table->directories, NULL, 0);
  for (const char *name; *(name = cursor_string (in));)
    add_path (&table->directories, name, 0);
  add_path (&table->files, NULL, 0);
  for (const char *name; *(name = cursor_string (in));)
    {
      add_path (&table->files, name, cursor_uleb (in));
      cursor_uleb (in); /* Time.  */
      cursor_uleb (in); /* Size.  */
    }
}

/* UNIT may be NULL.  */
static const char *
path_text (struct line_table *table, const struct dwarf_unit *unit,
           struct dwarf_value value)
{
  if (unit)
    return dwarf_string (unit, value);
  if (value.form == DW_FORM_line_strp)
    return string_table_at (table->file->sections.line_str, value.number);
  table->lists_lack_unit |= value.form != DW_FORM_string;
  return value.form == DW_FORM_string ? value.text : NULL;
}

static void
read_formatted_list (struct line_table *table, listed_paths *paths,
                     struct cursor *in, const struct dwarf_unit *unit)
{
  unsigned field_count = cursor_u8 (in);
  const struct cursor fields = *in;
  for (unsigned i = 0; i < 2 * field_count; i++)
    cursor_uleb (in);
  uint64_t count = cursor_uleb (in);
  if (count > cursor_left (in))
    cursor_fail (in);
  for (; count > 0 && !in->failed; count--)
    {
      struct cursor field = fields;
      add_path (paths, NULL, 0);
      for (unsigned i = 0; i < field_count; i++)
        {
          uint64_t content = cursor_uleb (&field);
          struct dwarf_value value = dwarf_read_value (
              in, (uint16_t)cursor_uleb (&field), table->encoding);
          if (content == DW_LNCT_path)
            VECTOR_LAST (paths).name = path_text (table, unit, value);
          else if (content == DW_LNCT_directory_index)
            VECTOR_LAST (paths).directory = value.number;
        }
    }
}

static const char *
read_fields (struct line_table *table, const struct dwarf_file *file,
             uint64_t offset)
{
  struct line_dialect *dialect = &table->dialect;
  table->file = file;
  table->offset = offset;
  struct cursor section
      = cursor_at (file->sections.line, offset, file->sections.big_endian);
  table->program = dwarf_take_unit (&section, &table->encoding.offset_bytes);
  table->version = cursor_u16 (&table->program);
  if (table->program.failed)
    return "its line table passes the end of the section";
  if (table->version < 2 || table->version > 5)
    return "unknown line table version";
  if (table->version >= 5)
    cursor_skip (&table->program, 2); /* Address and selector sizes.  */

  struct cursor in = cursor_take (
      &table->program,
      cursor_uint (&table->program, table->encoding.offset_bytes));
  dialect->instruction_bytes = cursor_u8 (&in);
  dialect->operations_per_instruction
      = table->version >= 4 ? cursor_u8 (&in) : 1;
  cursor_skip (&in, 1); /* Whether rows start as statements.  */
  dialect->line_base = (int8_t)((cursor_u8 (&in) ^ 0x80) - 0x80);
  dialect->line_range = cursor_u8 (&in);
  dialect->opcode_base = cursor_u8 (&in);
  dialect->operand_counts = in.next;
  cursor_skip (&in, (uint64_t)dialect->opcode_base - 1);
  table->path_lists = in;
  return in.failed || dialect->line_range == 0
                 || dialect->operations_per_instruction == 0
             ? BAD_HEADER
             : NULL;
}

static const char *
read_paths (struct line_table *table, const struct dwarf_unit *unit)
{
  struct cursor in = table->path_lists;
  table->directories.count = table->files.count = 0;
  table->unknown_file = NO_ID;
  table->lists_lack_unit = false;
  dwarf_spend (table->file, cursor_left (&in));
  if (table->version < 5)
    read_old_lists (table, &in);
  else
    {
      read_formatted_list (table, &table->directories, &in, unit);
      read_formatted_list (table, &table->files, &in, unit);
    }
  return in.failed ? BAD_HEADER : NULL;
}

const char *
line_table_open (struct line_table *table, const struct dwarf_unit *unit)
{
  table->encoding = unit->encoding;
  table->has_unit = true;
  table->compilation_directory
      = dwarf_entry_string (unit, &unit->root, ROLE_DIRECTORY);
  const char *fault = read_fields (table, unit->file,
                                   entry_number (&unit->root, ROLE_LINES));
  return fault ? fault : read_paths (table, unit);
}

/* No path is described by a form whose size is the unit's to say.  */
const char *
line_table_open_alone (struct line_table *table, const struct dwarf_file *file,
                       uint64_t offset)
{
  table->encoding
      = (struct dwarf_encoding){ .version = 5, .address_bytes = 8 };
  table->has_unit = false;
  return read_fields (table, file, offset);
}

/* Since DWARF 5, the first directory is that of the compilation.  */
const char *
line_table_read_paths (struct line_table *table)
{
  const char *fault = read_paths (table, NULL);
  const char *first
      = table->directories.count > 0 ? table->directories.items[0].name : NULL;
  table->compilation_directory = first && first[0] ? first : NULL;
  return fault;
}

/* Join those of the three PARTS that are not NULL.  */
static const char *
join (struct arena *arena, const char *const parts[3])
{
  size_t size = 0;
  for (int i = 0; i < 3; i++)
    size += parts[i] ? strlen (parts[i]) + 1 : 0;
  char *path = arena_alloc (arena, size), *end = path;
  for (int i = 0; i < 3; i++)
    if (parts[i])
      {
        end = stpcpy (end, parts[i]);
        *end++ = '/';
      }
  end[-1] = '\0';
  return path;
}

static uint32_t
add_file (struct line_table *table, struct listed_path *file)
{
  if (file->name[0] == '/')
    return builder_add_file (table->builder, file->name);
  const char *base = table->compilation_directory;
  const char *directory = file->directory < table->directories.count
                              ? table->directories.items[file->directory].name
                              : NULL;
  bool is_base = directory && file->directory == 0;
  bool is_absolute = directory && directory[0] == '/';
  file->lacks_unit = table->version < 5 && !table->has_unit && !is_absolute;
  const char *const parts[]
      = { is_absolute || is_base ? NULL : base, directory, file->name };
  uint32_t id
      = builder_add_joined_file (table->builder, join (table->arena, parts),
                                 parts, ARRAY_SIZE (parts), table->arena);
  table->builder->files.items[id].in_relative_base = is_base && !is_absolute;
  return id;
}

uint32_t
line_table_file (struct line_table *table, uint64_t number)
{
  if (number < table->files.count && table->files.items[number].name)
    {
      struct listed_path *file = &table->files.items[number];
      if (file->id == NO_ID && dwarf_spend (table->file, 0))
        {
          file->id = add_file (table, file);
          dwarf_spend (table->file,
                       table->builder->files.items[file->id].path.length);
        }
      table->lacks_unit |= file->lacks_unit;
      if (file->id != NO_ID)
        return file->id;
    }
  if (table->unknown_file == NO_ID)
    table->unknown_file = builder_add_file (table->builder, "<unknown>");
  return table->unknown_file;
}

void
line_table_free (struct line_table *table)
{
  free (table->directories.items);
  free (table->files.items);
  free (table->automaton);
}
