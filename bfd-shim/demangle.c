/* Demangle names, of any length.  */

#include "bfd-shim/object.h"

#include "lib/text.h"

#include <demangle.h>
#include <pthread.h>
#include <setjmp.h>

/* These stand beside libiberty's flags.  Its own "none" is not one.  */
#define STYLE_NONE 1
#define STYLE_SHORT_ONLY (1 << 30)

/* libiberty works on the stack, and so refuses a longer C++ name.  */
#define LONGEST_ORDINARY_NAME (DEMANGLE_RECURSION_LIMIT / 2)

/* Back references let a name's text double with every few bytes.  */
#define MOST_DEMANGLED_BYTES ((size_t)16 << 20)

#define LEAST_STACK_BYTES ((size_t)4 << 20)
#define STACK_BYTES_PER_BYTE 1024
#define STACK_BYTES_PER_PAIR 64

int
demangling_style_named (const char *name)
{
  enum demangling_styles style = cplus_demangle_name_to_style (name);
  return style == unknown_demangling ? -1
         : style == no_demangling    ? STYLE_NONE
                                     : (int)style;
}

int
gnu_leaves_long_names_mangled (int style)
{
  return style | STYLE_SHORT_ONLY;
}

struct long_name
{
  char *mangled;
  char_vector text;
  bool is_demangled;
  jmp_buf too_long;
};

static void
collect (const char *piece, size_t length, void *context)
{
  struct long_name *name = context;
  if (name->text.count + length > MOST_DEMANGLED_BYTES)
    longjmp (name->too_long, 1);
  VECTOR_EXTEND (&name->text, piece, length);
}

static void *
demangle_unlimited (void *context)
{
  struct long_name *name = context;
  if (setjmp (name->too_long) == 0)
    name->is_demangled = cplus_demangle_v3_callback (
        name->mangled, DMGL_ANSI | DMGL_PARAMS | DMGL_NO_RECURSE_LIMIT,
        collect, name);
  return NULL;
}

/* Besides its tree and its recursion, libiberty keeps a copy of each template
   for each reference.  Pages that it does not reach cost nothing.  */
static size_t
stack_bytes_for (const char *mangled)
{
  uint64_t length = 0, templates = 0, references = 0;
  for (; mangled[length]; length++)
    {
      templates += mangled[length] == 'I';
      references += mangled[length] == 'R' || mangled[length] == 'O';
    }
  uint64_t pairs = min_u64 (templates * references, UINT64_MAX >> 16);
  return min_u64 (LEAST_STACK_BYTES + length * STACK_BYTES_PER_BYTE
                      + pairs * STACK_BYTES_PER_PAIR,
                  SIZE_MAX / 2);
}

/* As bfd_demangle does, keep the dots before NAME and what follows an @.  */
static char *
demangle_long (const char *name)
{
  size_t dots = strspn (name, "."), end = strcspn (name, "@");
  if (end <= LONGEST_ORDINARY_NAME || !starts_with (name + dots, "_Z"))
    return NULL;
  struct long_name job = { .mangled = xstrndup (name + dots, end - dots) };
  pthread_attr_t attributes;
  pthread_t thread;
  pthread_attr_init (&attributes);
  if (pthread_attr_setstacksize (&attributes, stack_bytes_for (job.mangled))
          == 0
      && pthread_create (&thread, &attributes, demangle_unlimited, &job) == 0)
    pthread_join (thread, NULL);
  pthread_attr_destroy (&attributes);
  free (job.mangled);
  char *text = job.is_demangled ? text_format ("%.*s%.*s%s", (int)dots, name,
                                               (int)job.text.count,
                                               job.text.items, name + end)
                                : NULL;
  free (job.text.items);
  return text;
}

char *
image_demangle (const struct image *image, const char *name, int style)
{
  bool is_short_only = style & STYLE_SHORT_ONLY;
  bool has_leading
      = image && image->leading_char && name[0] == image->leading_char;
  style &= ~STYLE_SHORT_ONLY;
  if (style == STYLE_NONE)
    return has_leading ? xstrdup (name + 1) : NULL;
  bool is_automatic = style == 0 || style == DMGL_AUTO;
  /* Only newer versions of libiberty count D as automatic.  */
  if (is_automatic && starts_with (name + has_leading, "_D"))
    style = DMGL_DLANG;
  char *text = bfd_demangle (image ? image->files->program.bfd : NULL, name,
                             DMGL_ANSI | DMGL_PARAMS | style);
  /* Where it fails, BFD still takes off the leading character.  */
  if (is_short_only || (!is_automatic && style != DMGL_GNU_V3)
      || (text && strcmp (text, name + has_leading) != 0))
    return text;
  char *whole = demangle_long (name + has_leading);
  if (!whole)
    return text;
  free (text);
  return whole;
}
