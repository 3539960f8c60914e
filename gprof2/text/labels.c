/* Demangle names, once each.  */

#include "gprof2/text/labels.h"

#include "gprof2/program/clones.h"
#include "lib/parallel.h"

#define NAMES_PER_TASK 128
#define LEAST_NAMES_PER_JOB 512

struct preparation
{
  const struct labels *labels;
  id_vector names;
};

char *
label_of (const struct image *image, const char *name, int style)
{
  if (style == NO_DEMANGLING)
    return NULL;
  if (!strstr (name, TWIN_SEPARATOR))
    return image_demangle (image, name, style);
  struct arena arena = { 0 };
  char_vector label = { 0 };
  while (name)
    {
      const char *twin = twins_take (&arena, &name);
      char *demangled = image_demangle (image, twin, style);
      const char *text
          = arena_format (&arena, "%s%s", demangled ? demangled : twin,
                          name ? TWIN_SEPARATOR : "");
      VECTOR_EXTEND (&label, text, strlen (text));
      free (demangled);
    }
  VECTOR_APPEND (&label, '\0');
  arena_free (&arena);
  return label.items;
}

void
labels_open (struct labels *labels, const struct image *image,
             const struct string_pool *names, int style)
{
  *labels = (struct labels){ image, names, style,
                             XCNEWVEC (const char *, names->entries.count) };
}

const char *
labels_text (const struct labels *labels, uint32_t name)
{
  if (!labels->texts[name])
    {
      const char *raw = string_pool_text (labels->names, name);
      const char *demangled = label_of (labels->image, raw, labels->style);
      labels->texts[name] = demangled ? demangled : raw;
    }
  return labels->texts[name];
}

static void
prepare_some (void *context, unsigned worker, size_t task)
{
  const struct preparation *preparation = context;
  size_t end = min_u64 ((task + 1) * NAMES_PER_TASK, preparation->names.count);
  for (size_t i = task * NAMES_PER_TASK; i < end; i++)
    labels_text (preparation->labels, preparation->names.items[i]);
  (void)worker;
}

void
labels_prepare (const struct labels *labels, const bool *wanted, unsigned jobs)
{
  struct preparation preparation = { labels, { 0 } };
  for (uint32_t name = 0; name < labels->names->entries.count; name++)
    if (!wanted || wanted[name])
      VECTOR_APPEND (&preparation.names, name);
  size_t count = preparation.names.count;
  parallel_run (parallel_jobs_for (jobs, count, LEAST_NAMES_PER_JOB),
                (count + NAMES_PER_TASK - 1) / NAMES_PER_TASK, prepare_some,
                &preparation);
  free (preparation.names.items);
}

void
labels_close (struct labels *labels)
{
  for (uint32_t name = 0; labels->texts && name < labels->names->entries.count;
       name++)
    if (labels->texts[name]
        && labels->texts[name] != string_pool_text (labels->names, name))
      free ((char *)labels->texts[name]);
  free ((void *)labels->texts);
  *labels = (struct labels){ 0 };
}
