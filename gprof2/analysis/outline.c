/* Walk the code of a function, line by line.  */

#include "gprof2/analysis/outline.h"

#include "lib/sort.h"

outline
outline_of (const struct folding *folding, uint32_t id)
{
  const struct model *model = folding->model;
  const struct folded_function *function = &folding->functions.items[id];
  outline lines = { 0 };
  for (uint32_t i = function->first_part; i != NO_ID;
       i = folding->next_part[i])
    {
      const struct model_function *part = &model->functions.items[i];
      for (uint64_t at = part->address; at < part->address + part->size;)
        {
          struct code_span span = code_span_at (
              &model_module_of (model, i)->code, at, GRAIN_LINE);
          if (function->file != NO_ID
              && folding_file_of_span (folding, span) == function->file)
            VECTOR_APPEND (&lines,
                           (struct coded_line){ span.line, span.high - at });
          at = span.high;
        }
    }
  SORT_KEYED (&lines);
  size_t count = 0;
  for (size_t i = 0; i < lines.count; i++)
    if (count > 0 && lines.items[count - 1].number == lines.items[i].number)
      lines.items[count - 1].bytes += lines.items[i].bytes;
    else
      lines.items[count++] = lines.items[i];
  lines.count = count;
  return lines;
}
