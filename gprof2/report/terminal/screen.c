/* Measure, cut, wrap and colour text.  */

#include "gprof2/report/terminal/screen.h"

#include "gprof2/text/source_text.h"

#include <safe-ctype.h>
#include <sys/ioctl.h>
#include <unistd.h>
#include <wchar.h>

#define LEAST_WIDTH 40
#define TAB_COLUMNS 8

/* Behind a pipe to a pager, standard error still knows the terminal.  */
static size_t
find_width (const struct document *document, size_t usual_width)
{
  const struct report_settings *settings = document->settings;
  struct winsize size;
  if (settings->width >= 0)
    return (size_t)settings->width;
  if ((ioctl (document->out->descriptor, TIOCGWINSZ, &size) == 0
       || (!settings->writes_file
           && ioctl (STDERR_FILENO, TIOCGWINSZ, &size) == 0))
      && size.ws_col > 0)
    return size.ws_col;
  return usual_width;
}

static bool
wants_color (const struct document *document)
{
  const char *veto = getenv ("NO_COLOR"), *terminal = getenv ("TERM");
  if (document->settings->color != COLOR_AUTO)
    return document->settings->color == COLOR_ALWAYS;
  return writer_is_terminal (document->out) && !(veto && *veto)
         && !(terminal && strcmp (terminal, "dumb") == 0);
}

void
screen_open (struct screen *screen, const struct document *document,
             size_t usual_width)
{
  *screen = (struct screen){
    .out = document->out,
    .width = max_u64 (find_width (document, usual_width), LEAST_WIDTH),
    .has_color = wants_color (document),
    .shows_paths = document->settings->full_paths,
    .unicode = newlocale (LC_CTYPE_MASK, "C.UTF-8", (locale_t)0)
  };
}

void
screen_close (struct screen *screen)
{
  if (screen->unicode)
    freelocale (screen->unicode);
  arena_free (&screen->texts);
  free (screen->scratch.items);
}

/* Remove the first character of *TEXT, and return the columns it takes.  */
static size_t
take_character (const struct screen *screen, struct bytes *text)
{
  uint32_t code = text_next_character (text);
  if (code < 0x80 || !screen->unicode)
    return 1;
  locale_t usual = uselocale (screen->unicode);
  int columns = wcwidth ((wchar_t)code);
  uselocale (usual);
  return columns < 0 ? 1 : (size_t)columns;
}

const char *
screen_clean (struct screen *screen, const char *raw)
{
  struct bytes rest
      = bytes_of_text (text_clean (&screen->scratch, bytes_of_text (raw)));
  if (!memchr (rest.data, '\t', rest.size))
    return arena_text (&screen->texts, (const char *)rest.data, rest.size);
  char_vector expanded = { 0 };
  for (size_t column = 0; rest.size > 0;)
    {
      const char *start = (const char *)rest.data;
      size_t columns = take_character (screen, &rest),
             size = (size_t)((const char *)rest.data - start);
      if (*start == '\t')
        {
          start = "        ";
          size = columns = TAB_COLUMNS - column % TAB_COLUMNS;
        }
      VECTOR_EXTEND (&expanded, start, size);
      column += columns;
    }
  VECTOR_APPEND (&expanded, '\0');
  const char *result = ARENA_COPY_VECTOR (&screen->texts, &expanded);
  free (expanded.items);
  return result;
}

const char *
screen_path (struct screen *screen, const struct folding *folding,
             uint32_t file)
{
  const char *path = folding_path (folding, file);
  return screen_clean (screen, screen->shows_paths ? path : lbasename (path));
}

const char *
screen_place (struct screen *screen, const struct folding *folding,
              uint32_t file, uint32_t line)
{
  return file == NO_ID
             ? "(no line)"
             : SCREEN_FORMAT (screen, "%s:%" PRIu32,
                              screen_path (screen, folding, file), line);
}

size_t
screen_columns (const struct screen *screen, const char *text)
{
  size_t columns = 0;
  while (ISPRINT (text[columns]))
    columns++;
  for (struct bytes rest = bytes_of_text (text + columns); rest.size > 0;)
    columns += take_character (screen, &rest);
  return columns;
}

/* How many bytes of TEXT fit in ROOM columns.  */
static size_t
fitting_bytes (const struct screen *screen, struct bytes text, size_t room)
{
  size_t size = 0;
  for (struct bytes rest = text; rest.size > 0; size = text.size - rest.size)
    {
      size_t columns = take_character (screen, &rest);
      if (columns > room)
        break;
      room -= columns;
    }
  return size;
}

size_t
screen_break (const struct screen *screen, const char *text, size_t room)
{
  size_t most = fitting_bytes (screen, bytes_of_text (text), room),
         size = most;
  while (size > 0 && text[size]
         && (text[size] != ' ' || text[size - 1] == ' '))
    size--;
  return size > 0 ? size : most;
}

const char *
screen_head (struct screen *screen, const char *text, size_t room)
{
  struct bytes whole = bytes_of_text (text);
  if (fitting_bytes (screen, whole, room) == whole.size)
    return text;
  room -= min_u64 (room, ELLIPSIS_COLUMNS);
  return SCREEN_FORMAT (screen, "%.*s" ELLIPSIS,
                        (int)fitting_bytes (screen, whole, room), text);
}

const char *
screen_tail (struct screen *screen, const char *text, size_t room)
{
  size_t columns = screen_columns (screen, text);
  struct bytes rest = bytes_of_text (text);
  if (columns <= room)
    return text;
  while (rest.size > 0 && columns + ELLIPSIS_COLUMNS > room)
    columns -= take_character (screen, &rest);
  return SCREEN_FORMAT (screen, ELLIPSIS "%s", (const char *)rest.data);
}

static void
write_styled (struct screen *screen, enum style style, const char *text)
{
  static const char *const codes[] = { [STYLE_HEADING] = "1",
                                       [STYLE_FAINT] = "2",
                                       [STYLE_WARM] = "33",
                                       [STYLE_HOT] = "1;31",
                                       [STYLE_GOOD] = "32" };
  if (screen->has_color && style != STYLE_PLAIN && *text)
    write_format (screen->out, "\033[%sm%s\033[m", codes[style], text);
  else
    write_text (screen->out, text);
}

void
screen_line (struct screen *screen, enum style style, const char *text)
{
  write_styled (screen, style, screen_head (screen, text, screen->width));
  write_char (screen->out, '\n');
}

void
screen_heading (struct screen *screen, const char *text)
{
  write_char (screen->out, '\n');
  screen_line (screen, STYLE_HEADING, text);
}

/* A word that is too long for a line is a path, whose end says most.  */
void
screen_paragraph (struct screen *screen, enum style style, const char *raw)
{
  for (const char *text = screen_clean (screen, raw); *text;)
    {
      size_t size = screen_break (screen, text, screen->width);
      size += strcspn (text + size, " ");
      screen_line (screen, style,
                   screen_tail (screen,
                                arena_text (&screen->texts, text, size),
                                screen->width));
      text += size + strspn (text + size, " ");
    }
}

void
screen_warnings (struct screen *screen, const struct notes *warnings)
{
  for (size_t i = 0; i < warnings->lines.count; i++)
    screen_paragraph (
        screen, STYLE_WARM,
        SCREEN_FORMAT (screen, "Warning: %s", warnings->lines.items[i]));
}
