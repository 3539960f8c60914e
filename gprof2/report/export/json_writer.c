/* JSON's syntax.  */

#include "gprof2/report/export/json_writer.h"

#include "gprof2/report/captions.h"

#include <math.h>

#define LEVELS_IN_LINES 2
#define LEAST_OF_TWELVE_DIGITS 1e11
#define MOST_DECIMALS 22
#define LARGEST_WHOLE 1e19

static void
start_line (struct json *json)
{
  write_char (json->out, '\n');
  write_spaces (json->out, json->depth);
}

static void
start_value (struct json *json, const char *key)
{
  if (json->follows_value)
    write_char (json->out, ',');
  if (json->depth > 0 && json->depth <= LEVELS_IN_LINES)
    start_line (json);
  json->follows_value = true;
  if (!key)
    return;
  write_char (json->out, '"');
  write_text (json->out, key);
  write_text (json->out, json->depth == 1 ? "\": " : "\":");
}

void
json_open (struct json *json, const char *key, char bracket)
{
  start_value (json, key);
  write_char (json->out, bracket);
  json->depth++;
  json->follows_value = false;
}

void
json_close (struct json *json, char bracket)
{
  if (--json->depth < LEVELS_IN_LINES && json->follows_value)
    start_line (json);
  write_char (json->out, bracket);
  json->follows_value = true;
}

static void
write_word (struct json *json, const char *key, const char *word)
{
  start_value (json, key);
  write_text (json->out, word);
}

static void
write_string (struct json *json, const char *key, struct bytes text)
{
  write_word (json, key, "\"");
  write_escaped_bytes (json->out, text, json->escaping);
  write_char (json->out, '"');
}

void
json_text (struct json *json, const char *key, const char *text)
{
  if (text)
    write_string (json, key, bytes_of_text (text));
  else
    write_word (json, key, "null");
}

void
json_texts (struct json *json, const char *key, const char *const *texts,
            size_t count)
{
  json_open (json, key, '[');
  for (size_t i = 0; i < count; i++)
    json_text (json, NULL, texts[i]);
  json_close (json, ']');
}

void
json_notes (struct json *json, const char *key, const struct notes *notes)
{
  json_texts (json, key, (const char *const *)notes->lines.items,
              notes->lines.count);
}

void
json_bool (struct json *json, const char *key, bool value)
{
  write_word (json, key, value ? "true" : "false");
}

void
json_count (struct json *json, const char *key, uint64_t value)
{
  start_value (json, key);
  write_unsigned (json->out, value, 0);
}

void
json_id (struct json *json, const char *key, uint32_t id)
{
  if (id == NO_ID)
    write_word (json, key, "null");
  else
    json_count (json, key, id);
}

void
json_address (struct json *json, const char *key, uint64_t address)
{
  write_word (json, key, "\"0x");
  write_hex (json->out, address);
  write_char (json->out, '"');
}

/* Write UNITS with a point before its last DECIMALS digits.  */
static void
write_decimal (struct writer *out, uint64_t units, int decimals)
{
  char digits[MOST_DECIMALS + 2], *end = digits + sizeof digits, *start = end;
  for (; decimals > 0 && units % 10 == 0; decimals--)
    units /= 10;
  for (int i = 0; i < decimals; i++, units /= 10)
    *--start = (char)('0' + units % 10);
  if (decimals > 0)
    *--start = '.';
  write_unsigned (out, units, 0);
  write_bytes (out, start, (size_t)(end - start));
}

void
json_number (struct json *json, const char *key, double value)
{
  double size = fabs (value), scale = 1;
  int decimals = 0;
  write_word (json, key, !isfinite (value) ? "null" : value < 0 ? "-" : "");
  if (!isfinite (value))
    return;
  for (; size > 0 && size * scale < LEAST_OF_TWELVE_DIGITS
         && decimals < MOST_DECIMALS;
       decimals++)
    scale *= 10;
  if (size < LARGEST_WHOLE)
    write_decimal (json->out, (uint64_t)round (size * scale), decimals);
  else
    write_format (json->out, "%.0f", size);
}

void
json_amount (struct json *json, const char *key, struct amount amount)
{
  json_open (json, key, '[');
  for (unsigned i = 0; i < json->model->dimension_count; i++)
    json_number (json, NULL, amount.of[i]);
  json_close (json, ']');
}

void
json_calls (struct json *json, uint64_t count)
{
  json_count (json, "calls", count);
  if (json->model->coverage == COVERS_PROCESSES)
    json_bool (json, "calls_known", model_knows_count (json->model, count));
}

void
json_dimension (struct json *json, const struct model_dimension *dimension)
{
  json_text (json, "name", dimension->name);
  json_number (json, "total", dimension->total);
  json_count (json, "samples", dimension->samples);
  json_number (json, "per_sample", dimension->per_sample);
  json_text (json, "event", dimension->event.name);
  json_text (json, "basis", caption_of_basis (dimension->basis));
}

void
json_costs (struct json *json, uint64_t calls, struct amount self,
            struct amount total)
{
  json_calls (json, calls);
  json_amount (json, "self", self);
  json_amount (json, "total", total);
}

void
json_call (struct json *json, uint32_t callee, uint64_t calls,
           struct amount total)
{
  json_id (json, "callee", callee);
  json_calls (json, calls);
  json_amount (json, "total", total);
}
