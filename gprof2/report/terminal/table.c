/* Lay out a table in the width of the screen.  */

#include "gprof2/report/terminal/table.h"

#define LEAST_NAME_COLUMNS 16
#define MOST_WRAPPED_LINES 3
#define WRAP_LEAD "\\ "

/* From this width on, columns are two spaces apart instead of one.  */
#define ROOMY_WIDTH 100

void
table_add_column (struct table *table, struct column column)
{
  VECTOR_APPEND (&table->columns, column);
}

void
table_add_cell (struct table *table, const char *text)
{
  VECTOR_APPEND (&table->cells, text);
}

void
table_end_row (struct table *table, struct row row)
{
  row.lead = row.lead ? row.lead : "";
  VECTOR_APPEND (&table->rows, row);
  while (table->cells.count < table->rows.count * table->columns.count)
    table_add_cell (table, "");
}

static size_t
gap_of (const struct table *table)
{
  return table->screen->width < ROOMY_WIDTH ? 1 : 2;
}

static void
measure (struct table *table)
{
  const struct screen *screen = table->screen;
  for (size_t i = 0; i < table->columns.count; i++)
    {
      struct column *column = &table->columns.items[i];
      for (size_t j = i; j < table->cells.count; j += table->columns.count)
        column->width = max_u64 (
            column->width, screen_columns (screen, table->cells.items[j]));
      if (column->is_text)
        column->width = min_u64 (
            column->width, screen->width / (screen->shows_paths ? 2 : 3));
      if (column->width > 0)
        column->width = max_u64 (column->width, strlen (column->title));
    }
}

/* Leave out spare columns until the names have room, and return that.  */
static size_t
make_room (struct table *table)
{
  for (;;)
    {
      unsigned sparest = 0;
      size_t used = 1, width = table->screen->width;
      for (size_t i = 0; i < table->columns.count; i++)
        {
          struct column *column = &table->columns.items[i];
          if (column->width == 0)
            continue;
          used += gap_of (table) + column->width + column->is_text;
          sparest = (unsigned)max_u64 (sparest, column->spare);
        }
      used += gap_of (table) == 1;
      if (used + LEAST_NAME_COLUMNS <= width || !sparest)
        return max_u64 (width - min_u64 (used, width), LEAST_NAME_COLUMNS / 2);
      for (size_t i = 0; i < table->columns.count; i++)
        if (table->columns.items[i].spare == sparest)
          table->columns.items[i].width = 0;
    }
}

static void
fit_names (struct table *table, size_t room)
{
  struct screen *screen = table->screen;
  VECTOR (struct shown_name) names = { 0 };
  for (size_t i = 0; i < table->rows.count; i++)
    {
      struct row *row = &table->rows.items[i];
      size_t left = room - min_u64 (room, strlen (row->lead));
      if (row->wraps)
        continue;
      if (!row->name.path)
        row->name.text = screen_head (screen, row->name.text, left);
      else if (row->is_footnote)
        row->name.text = name_shorten (screen, row->name.text, left);
      else
        VECTOR_APPEND (&names, row->name);
    }
  names_fit (screen, names.items, names.count, room);
  for (size_t i = table->rows.count; i-- > 0 && names.count > 0;)
    if (table->rows.items[i].name.path && !table->rows.items[i].is_footnote)
      table->rows.items[i].name = names.items[--names.count];
  free (names.items);
}

/* Write what LINE holds, without trailing blanks, and empty it.  */
static void
flush_line (struct screen *screen, struct writer *line, enum style style)
{
  while (line->buffer.count > 0 && VECTOR_LAST (&line->buffer) == ' ')
    line->buffer.count--;
  write_char (line, '\0');
  screen_line (screen, style, line->buffer.items);
  line->buffer.count = 0;
}

static void
write_cells (const struct table *table, const char *const *cells,
             struct writer *line)
{
  write_char (line, ' ');
  for (size_t i = 0; i < table->columns.count; i++)
    {
      const struct column *column = &table->columns.items[i];
      if (column->width == 0)
        continue;
      const char *text = screen_tail (
          table->screen, cells ? cells[i] : column->title, column->width);
      size_t padding = column->width - screen_columns (table->screen, text);
      write_spaces (line, column->is_text ? 1 : padding);
      write_text (line, text);
      write_spaces (line, (column->is_text ? padding : 0) + gap_of (table));
    }
  write_spaces (line, gap_of (table) == 1);
}

/* Each title is centred in a rule over the columns that share it.  */
static void
write_groups (const struct table *table, struct writer *line)
{
  const struct column *columns = table->columns.items;
  bool has_groups = false;
  write_char (line, ' ');
  for (size_t i = 0, end; i < table->columns.count; i = end)
    {
      size_t span = 0;
      for (end = i; end < table->columns.count
                    && columns[end].group == columns[i].group;
           end++)
        if (columns[end].width > 0)
          span += columns[end].width + columns[end].is_text + gap_of (table);
      if (!columns[i].group || span == 0)
        {
          write_spaces (line, span);
          continue;
        }
      span -= gap_of (table);
      const char *title = screen_head (table->screen, columns[i].group, span);
      size_t rule
          = span - min_u64 (span, screen_columns (table->screen, title));
      memset (writer_claim (line, rule / 2), '-', rule / 2);
      write_text (line, title);
      memset (writer_claim (line, rule - rule / 2), '-', rule - rule / 2);
      write_spaces (line, gap_of (table));
      has_groups = true;
    }
  if (has_groups)
    flush_line (table->screen, line, STYLE_FAINT);
  line->buffer.count = 0;
}

/* The holder of NAME gets the ROOM that is left, unless that is too little. */
static void
write_holder (struct screen *screen, const struct shown_name *name,
              size_t room, struct writer *line)
{
  size_t used = screen_columns (screen, name->text) + strlen (" (in )");
  size_t left = room - min_u64 (room, used);
  if (left
      >= min_u64 (screen_columns (screen, name->holder), LEAST_NAME_COLUMNS))
    write_text (line,
                SCREEN_FORMAT (screen, " (in %s)",
                               name_shorten (screen, name->holder, left)));
}

static void
write_row (const struct table *table, size_t index, size_t room,
           struct writer *line)
{
  struct screen *screen = table->screen;
  const struct row *row = &table->rows.items[index];
  const char *rest = row->name.text;
  write_cells (table, table->cells.items + index * table->columns.count, line);
  size_t margin = line->buffer.count;
  write_text (line, row->lead);
  for (int count = 1; row->wraps && count < MOST_WRAPPED_LINES; count++)
    {
      size_t size = screen_break (screen, rest, room - strlen (WRAP_LEAD));
      if (!rest[size])
        break;
      write_bytes (line, rest, size);
      flush_line (screen, line, row->style);
      write_spaces (line, margin);
      write_text (line, WRAP_LEAD);
      rest += size + strspn (rest + size, " ");
    }
  write_text (line, row->wraps
                        ? screen_head (screen, rest, room - strlen (WRAP_LEAD))
                        : rest);
  if (row->name.holder)
    write_holder (screen, &row->name, room, line);
  flush_line (screen, line, row->style);
}

void
table_finish (struct table *table, const char *title)
{
  struct writer line;
  writer_open_memory (&line);
  measure (table);
  size_t room = make_room (table);
  fit_names (table, room);
  if (table->rows.count > 0)
    {
      write_groups (table, &line);
      write_cells (table, NULL, &line);
      write_text (&line, screen_tail (table->screen, title, room));
      flush_line (table->screen, &line, STYLE_FAINT);
    }
  for (size_t i = 0; i < table->rows.count; i++)
    write_row (table, i, room, &line);
  writer_abandon (&line);
  free (table->columns.items);
  free (table->rows.items);
  free ((void *)table->cells.items);
}
