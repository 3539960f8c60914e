/* --report=folded: one stack a line, for flamegraph.pl and its like.  */

#include "gprof2/analysis/call_tree.h"
#include "gprof2/report/document.h"
#include "gprof2/report/export/escapes.h"
#include "lib/id_lists.h"
#include "lib/sort.h"

#include <math.h>

struct folded
{
  const struct document *document;
  struct string_pool texts; /* Of frames.  */
  uint32_t *text_of;        /* By frame.  */
  uint32_t *ranks;          /* By text.  */
  call_tree tree;
  double sum; /* Of the shares of bins that were written.  */
};

/* A semicolon in a name, as in Rust's [u8; 4], would split the frame.  */
static void
spell_frame (struct writer *text, const struct document *document,
             const struct model_frame *frame)
{
  const struct model *model = document->subject.model;
  write_escaped (text, labels_text (&document->subject.labels, frame->name),
                 ESCAPE_LINE);
  if (document->settings->by_line && frame->file != NO_ID)
    {
      const char *path = string_pool_text (&model->files, frame->file);
      write_text (text, " (");
      write_escaped (text,
                     document->settings->full_paths ? path : lbasename (path),
                     ESCAPE_LINE);
      write_char (text, ':');
      write_unsigned (text, frame->line, 0);
      write_char (text, ')');
    }
  if (frame->caller != NO_ID)
    write_text (text, "_[i]");
  for (size_t i = 0; i < text->buffer.count; i++)
    if (text->buffer.items[i] == ';')
      text->buffer.items[i] = ':';
}

static void
spell_frames (struct folded *folded)
{
  const struct model *model = folded->document->subject.model;
  struct writer text;
  writer_open_memory (&text);
  folded->text_of = XNEWVEC (uint32_t, model->frames.count);
  for (size_t id = 0; id < model->frames.count; id++)
    {
      text.buffer.count = 0;
      spell_frame (&text, folded->document, &model->frames.items[id]);
      write_char (&text, '\0');
      folded->text_of[id] = string_pool_copy (
          &folded->texts, text.buffer.items, text.buffer.count - 1);
    }
  folded->ranks = string_pool_ranks (&folded->texts);
  writer_abandon (&text);
}

static uint64_t
text_key (const void *context, uint32_t id)
{
  const struct folded *folded = context;
  return id == 0
             ? 0
             : folded->ranks[folded->text_of[folded->tree.items[id].frame]];
}

/* The parts of a bin are rounded so that they still add up.  */
static double
figure_of (struct folded *folded, const struct call_node *node)
{
  if (folded->document->subject.model->dimensions[0].event.has_periods)
    return node->weight;
  double before = round (folded->sum);
  folded->sum += node->count;
  return round (folded->sum) - before;
}

struct pending
{
  uint32_t node;
  size_t prefix; /* The length of its callers' text.  */
};

static void
write_tree (struct folded *folded, struct id_lists children)
{
  struct writer *out = folded->document->out;
  VECTOR (struct pending) pending = { 0 };
  char_vector line = { 0 };
  VECTOR_RESERVE (&line, 1);
  VECTOR_APPEND (&pending, (struct pending){ 0, 0 });
  while (pending.count > 0)
    {
      struct pending next = pending.items[--pending.count];
      const struct call_node *node = &folded->tree.items[next.node];
      line.count = next.prefix;
      if (next.node != 0)
        {
          struct hashed_text text
              = folded->texts.entries.items[folded->text_of[node->frame]];
          double figure = figure_of (folded, node);
          VECTOR_EXTEND (&line, text.text, text.length);
          if (figure > 0)
            {
              write_bytes (out, line.items, line.count);
              write_format (out, " %.0f\n", figure);
            }
          VECTOR_APPEND (&line, ';');
        }
      struct id_list list = id_lists_at (children, next.node);
      for (uint32_t i = list.count; i-- > 0;)
        VECTOR_APPEND (&pending, (struct pending){ list.ids[i], line.count });
    }
  free (pending.items);
  free (line.items);
}

bool
folded_report_write (struct document *document)
{
  struct folded folded = { .document = document };
  labels_prepare (&document->subject.labels, NULL, document->settings->jobs);
  spell_frames (&folded);
  folded.tree = call_tree_of (document->subject.model, 0, folded.text_of);
  size_t count = folded.tree.count;
  uint32_t *order = ids_in_order (count), *parents = XNEWVEC (uint32_t, count);
  sort_ids_by_key (order, count, text_key, &folded);
  for (size_t id = 0; id < count; id++)
    parents[id] = folded.tree.items[id].parent;
  struct id_lists children = id_lists_new (parents, order, count, count);
  write_tree (&folded, children);
  id_lists_free (children);
  free (order);
  free (parents);
  free (folded.tree.items);
  free (folded.ranks);
  free (folded.text_of);
  string_pool_free (&folded.texts);
  return true;
}
