/* --report=dot: a picture of the call graph, for Graphviz.  */

#include "gprof2/analysis/pruning.h"
#include "gprof2/analysis/heat.h"
#include "gprof2/report/captions.h"
#include "gprof2/report/document.h"
#include "gprof2/report/export/escapes.h"
#include "gprof2/report/terminal/names.h"
#include "gprof2/text/source_text.h"

#include <math.h>

#define NAME_COLUMNS 34
#define LONGEST_NAME 56
#define LONGEST_TEXT 2000

struct picture
{
  struct writer *out;
  const struct subject *subject;
  const struct model *model;
};

/* From a pale yellow for no cost to a strong red for all of it.  Black text
   can be read on each.  */
static void
write_heat (struct writer *out, const char *attribute, double weight,
            double brightness)
{
  double heat = sqrt (fmin (weight, 1));
  write_format (out, ", %s=\"%.3f %.3f %.3f\"", attribute, 0.15 - 0.14 * heat,
                (brightness < 1 ? 0.3 : 0.06) + 0.62 * heat, brightness);
}

/* Where to end a line of NAME.  A word is never split.  */
static size_t
line_length (const char *name)
{
  size_t length = strnlen (name, NAME_COLUMNS + 1);
  if (length <= NAME_COLUMNS)
    return length;
  for (length = NAME_COLUMNS; length > NAME_COLUMNS / 6; length--)
    if (name[length - 1] == ':' && name[length - 2] == ':')
      return length;
  for (length = NAME_COLUMNS; length > NAME_COLUMNS / 2; length--)
    if (name[length - 1] == ' ')
      return length;
  const char *scope = strstr (name + NAME_COLUMNS / 6, "::");
  return scope ? (size_t)(scope - name) + 2 : strlen (name);
}

static void
write_wrapped (struct writer *out, const char *name)
{
  for (size_t length; *name; name += length)
    {
      length = line_length (name);
      write_escaped_bytes (
          out, (struct bytes){ (const uint8_t *)name, length }, ESCAPE_DOT);
      write_text (out, "\\n");
    }
}

/* Graphviz refuses a string of 16 KB, and escapes can make one five times as
   long.  */
static void
write_cut (struct writer *out, const char *text)
{
  size_t length = text_cut_length (bytes_of_text (text), LONGEST_TEXT);
  write_escaped_bytes (out, (struct bytes){ (const uint8_t *)text, length },
                       ESCAPE_DOT);
  if (text[length])
    write_text (out, ELLIPSIS);
}

static double
percent_of (const struct model *model, struct amount amount, unsigned id)
{
  double total = model->dimensions[id].total;
  return total > 0 ? 100 * amount.of[id] / total : 0;
}

/* End the line of a label that is about dimension ID.  */
static void
end_shares (const struct picture *picture, unsigned id)
{
  if (picture->model->dimension_count > 1)
    {
      write_text (picture->out, " of ");
      write_escaped (picture->out, picture->model->dimensions[id].name,
                     ESCAPE_DOT);
    }
  write_text (picture->out, "\\n");
}

static void
write_shares (const struct picture *picture, struct amount amount)
{
  for (unsigned id = 0; id < picture->model->dimension_count; id++)
    if (amount.of[id] > 0)
      {
        write_format (picture->out, " %.1f%%",
                      percent_of (picture->model, amount, id));
        end_shares (picture, id);
      }
}

static void
write_calls (struct writer *out, uint64_t calls)
{
  write_format (out, "%" PRIu64 " call%s", calls, calls == 1 ? "" : "s");
}

static void
write_node (const struct picture *picture, uint32_t id, const char *name)
{
  const struct model *model = picture->model;
  const struct model_function *function = &model->functions.items[id];
  struct writer *out = picture->out;
  write_format (out, "  f%" PRIu32 " [label=\"", id);
  write_wrapped (out, name);
  for (unsigned i = 0; i < model->dimension_count; i++)
    if (model->dimensions[i].total > 0)
      {
        write_format (out, "%.1f%% self",
                      percent_of (model, function->self, i));
        if (model->dimensions[i].basis != BASIS_NONE)
          write_format (out, ", %.1f%% total",
                        percent_of (model, function->total, i));
        end_shares (picture, i);
      }
  if (function->calls > 0)
    write_calls (out, function->calls);
  if (function->cycle)
    write_format (out, ", cycle %" PRIu32, function->cycle);
  write_text (out, "\", tooltip=\"");
  write_cut (out, labels_text (&picture->subject->labels, function->name));
  write_format (out, "\", fontsize=%.1f",
                11 + 20 * sqrt (largest_share (model, function->self)));
  write_heat (out, "fillcolor", largest_share (model, function->total), 1);
  write_text (out, "];\n");
}

static void
write_nodes (const struct picture *picture, const struct document *document,
             const id_vector *ids)
{
  const struct model *model = picture->model;
  struct shown_name *names = XNEWVEC (struct shown_name, ids->count);
  struct screen screen;
  screen_open (&screen, document, LONGEST_NAME);
  for (size_t i = 0; i < ids->count; i++)
    {
      const struct model_function *function
          = &model->functions.items[ids->items[i]];
      const char *label
          = labels_text (&picture->subject->labels, function->name);
      const char *path
          = function->file == NO_ID
                ? ""
                : string_pool_text (&model->files, function->file);
      names[i] = (struct shown_name){
        screen_clean (&screen, label), screen_clean (&screen, path),
        string_pool_text (&model->names, function->name), NULL
      };
    }
  names_fit (&screen, names, ids->count, LONGEST_NAME);
  for (size_t i = 0; i < ids->count; i++)
    write_node (picture, ids->items[i], names[i].text);
  screen_close (&screen);
  free (names);
}

static void
write_link (const struct picture *picture, struct link link)
{
  const struct model_arc *arc = &picture->model->arcs.items[link.arc];
  double weight = arc_weight (picture->model, link.arc);
  struct writer *out = picture->out;
  write_format (out, "  f%" PRIu32 " -> f%" PRIu32 " [label=\"", link.from,
                arc->callee);
  write_shares (picture, arc->total);
  write_char (out, ' '); /* Keeps it off the arrow.  */
  if (model_knows_count (picture->model, arc->count))
    write_calls (out, arc->count);
  write_format (out, "\", penwidth=%.2f, weight=%.0f", 1 + 4 * sqrt (weight),
                1 + 20 * weight);
  write_heat (out, "color", weight, 0.7);
  write_text (out, link.from == arc->caller ? "];\n" : ", style=dashed];\n");
}

static void
write_caption (const struct picture *picture, const char *program,
               const struct pruned_graph *graph)
{
  const struct model *model = picture->model;
  struct writer *out = picture->out;
  write_text (out, "  label=\"");
  write_cut (out, program);
  for (unsigned id = 0; id < model->dimension_count; id++)
    {
      double total = model->dimensions[id].total;
      write_format (out, "%s %.*f ", id > 0 ? "," : ":",
                    fabs (total - round (total)) < 1e-9 ? 0 : 2, total);
      write_escaped (out, model->dimensions[id].name, ESCAPE_DOT);
    }
  struct arena arena = { 0 };
  write_text (out, "\\nColour shows total cost, and size self cost. ");
  write_escaped (out, caption_of_totals (model, &arena), ESCAPE_DOT);
  write_text (out, "\\n");
  arena_free (&arena);
  size_t hidden = model->functions.count - graph->functions.count;
  if (hidden == 0 && graph->hidden_arcs == 0)
    write_text (out, "Nothing was pruned.");
  else
    write_format (out,
                  "Pruned: %zu of %zu functions and %zu of %zu arcs. A dashed "
                  "arrow passes through pruned functions.\\n",
                  hidden, model->functions.count, graph->hidden_arcs,
                  model->arcs.count);
  if (largest_share (model, graph->hidden_self) > 0)
    write_text (out, "Self cost of the pruned functions:");
  write_shares (picture, graph->hidden_self);
  write_text (out, "\";\n");
}

bool
dot_report_write (struct document *document)
{
  const struct model *model = document->subject.model;
  struct picture picture = { document->out, &document->subject, model };
  struct pruned_graph graph = pruned_graph_of (model);
  write_text (document->out,
              "digraph profile {\n"
              "  graph [fontname=Helvetica, fontsize=16, labelloc=t, "
              "ranksep=0.25, nodesep=0.2, pad=0.2];\n"
              "  node [fontname=Helvetica, shape=box, "
              "style=\"filled,rounded\", color=gray55];\n"
              "  edge [fontname=Helvetica, fontsize=10, fontcolor=gray25, "
              "arrowsize=0.7];\n");
  write_caption (&picture, document->subject.model->title, &graph);
  write_nodes (&picture, document, &graph.functions);
  for (size_t i = 0; i < graph.links.count; i++)
    write_link (&picture, graph.links.items[i]);
  write_text (document->out, "}\n");
  pruned_graph_free (&graph);
  return true;
}
