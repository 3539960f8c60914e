/* Undo the mangling of Fortran, Ada and Pascal compilers.  */

#include "gprof2/text/source_names.h"

#include <safe-ctype.h>
#include <strings.h>

#define UPPER_CASE "ABCDEFGHIJKLMNOPQRSTUVWXYZ"

enum language
language_of_path (const char *path)
{
  static const struct
  {
    const char *suffix;
    enum language language;
  } suffixes[] = {
    { ".adb", LANGUAGE_ADA },      { ".ads", LANGUAGE_ADA },
    { ".ada", LANGUAGE_ADA },      { ".f", LANGUAGE_FORTRAN },
    { ".for", LANGUAGE_FORTRAN },  { ".ftn", LANGUAGE_FORTRAN },
    { ".fpp", LANGUAGE_FORTRAN },  { ".f77", LANGUAGE_FORTRAN },
    { ".f90", LANGUAGE_FORTRAN },  { ".f95", LANGUAGE_FORTRAN },
    { ".f03", LANGUAGE_FORTRAN },  { ".f08", LANGUAGE_FORTRAN },
    { ".fypp", LANGUAGE_FORTRAN }, { ".go", LANGUAGE_GO },
    { ".pas", LANGUAGE_PASCAL },   { ".pp", LANGUAGE_PASCAL },
    { ".lpr", LANGUAGE_PASCAL },   { ".dpr", LANGUAGE_PASCAL },
    { ".inc", LANGUAGE_UNKNOWN },
  };
  const char *dot = strrchr (lbasename (path), '.');
  for (size_t i = 0; dot && i < ARRAY_SIZE (suffixes); i++)
    if (strcasecmp (dot, suffixes[i].suffix) == 0)
      return suffixes[i].language;
  return path[0] ? LANGUAGE_OTHER : LANGUAGE_UNKNOWN;
}

/* A name as it is put together.  No mangling is less than half as long.  */
struct scopes
{
  char *text, *end;
};

static struct scopes
scopes_new (struct arena *arena, const char *symbol)
{
  char *text = arena_alloc (arena, 2 * strlen (symbol) + 1);
  text[0] = '\0';
  return (struct scopes){ text, text };
}

static void
add_scope (struct scopes *scopes, const char *name, size_t length)
{
  if (length > 0 && scopes->end > scopes->text)
    scopes->end = stpcpy (scopes->end, "::");
  memcpy (scopes->end, name, length);
  scopes->end += length;
  *scopes->end = '\0';
}

static char *
with_scopes_for (struct arena *arena, const char *name, const char *separators)
{
  struct scopes scopes = scopes_new (arena, name);
  for (size_t length; *name; name += length + (name[length] != '\0'))
    {
      length = strcspn (name, separators);
      add_scope (&scopes, name, length);
    }
  return scopes.text;
}

char *
source_name_folded (struct arena *arena, const char *name)
{
  char *text = with_scopes_for (arena, name, ".%");
  for (char *c = text; *c; c++)
    *c = (char)TOLOWER (*c);
  return text;
}

/* gfortran's __MODULE_MOD_NAME and master.0.NAME_, ifort's MODULE_mp_NAME_,
   flang's _QMmodulePname, and everyone's NAME_.  */
static const char *
fortran_name (struct arena *arena, const char *symbol)
{
  if (starts_with (symbol, "_Q"))
    return with_scopes_for (arena, symbol + 1, UPPER_CASE);
  if (starts_with (symbol, "master.") && strchr (symbol + 7, '.'))
    symbol = strchr (symbol + 7, '.') + 1;
  struct scopes scopes = scopes_new (arena, symbol);
  const char *gnu = strstr (symbol, "_MOD_"), *intel = strstr (symbol, "_mp_");
  if (gnu || intel)
    {
      symbol += strspn (symbol, "_");
      const char *mark = gnu ? gnu : intel;
      if (mark > symbol)
        add_scope (&scopes, symbol, (size_t)(mark - symbol));
      symbol = mark + strlen (gnu ? "_MOD_" : "_mp_");
    }
  size_t length = strcspn (symbol, ".");
  while (!gnu && length > 0 && symbol[length - 1] == '_')
    length--;
  add_scope (&scopes, symbol, length);
  return scopes.text;
}

/* The operator that the LENGTH bytes of NAME stand for, or NULL.  Quoted, none
   is more than twice as long.  */
static const char *
ada_operator (const char *name, size_t length)
{
  static const char *const operators[][2] = {
    { "Oabs", "\"abs\"" },  { "Oand", "\"and\"" },    { "Omod", "\"mod\"" },
    { "Onot", "\"not\"" },  { "Oor", "\"or\"" },      { "Orem", "\"rem\"" },
    { "Oxor", "\"xor\"" },  { "Oeq", "\"=\"" },       { "One", "\"/=\"" },
    { "Olt", "\"<\"" },     { "Ole", "\"<=\"" },      { "Ogt", "\">\"" },
    { "Oge", "\">=\"" },    { "Oadd", "\"+\"" },      { "Osubtract", "\"-\"" },
    { "Oconcat", "\"&\"" }, { "Omultiply", "\"*\"" }, { "Odivide", "\"/\"" },
    { "Oexpon", "\"**\"" },
  };
  for (size_t i = 0; name[0] == 'O' && i < ARRAY_SIZE (operators); i++)
    if (length >= strlen (operators[i][0])
        && starts_with (name, operators[i][0]))
      return operators[i][1];
  return NULL;
}

/* GNAT joins scopes by two underscores.  A number tells overloads apart, and
   capitals mark what it made of a task, a block or an instance.  */
static const char *
ada_name (struct arena *arena, const char *symbol)
{
  struct scopes scopes = scopes_new (arena, symbol);
  const char *name = arena_text (arena, symbol, strcspn (symbol, ".$"));
  if (starts_with (name, "_ada_"))
    name += strlen ("_ada_");
  while (name)
    {
      const char *end = strstr (name, "__");
      size_t length = end ? (size_t)(end - name) : strlen (name), kept = 0;
      while (kept < length && !ISUPPER (name[kept]))
        kept++;
      const char *sign = ada_operator (name, length);
      if (sign)
        add_scope (&scopes, sign, strlen (sign));
      else if (!ISDIGIT (name[0]))
        add_scope (&scopes, name, kept);
      name = end ? end + 2 : NULL;
    }
  return scopes.text;
}

/* Free Pascal's UNIT$_$CLASS_$__$$_NAME.  After each name, a dollar sign
   starts its parameters, or the arguments of a generic.  */
static const char *
pascal_name (struct arena *arena, const char *symbol)
{
  struct scopes scopes = scopes_new (arena, symbol);
  const char *last = strstr (symbol, "_$$_");
  if (last)
    {
      char *outer = arena_text (arena, symbol, (size_t)(last - symbol));
      outer += starts_with (outer, "P$") ? 2 : 0;
      for (const char *mark = "$_$"; outer; mark = "_$_")
        {
          char *end = strstr (outer, mark);
          if (end)
            *end = '\0';
          add_scope (&scopes, outer, strcspn (outer, "$"));
          outer = end ? end + strlen (mark) : NULL;
        }
      symbol = last + strlen ("_$$_");
    }
  add_scope (&scopes, symbol, strcspn (symbol, "$"));
  return scopes.text;
}

/* Some manglings give their language away, whatever the file is called.  */
static enum language
language_of_symbol (const char *symbol, enum language language)
{
  size_t length = strcspn (symbol, ".");
  if (strstr (symbol, "_$$_"))
    return LANGUAGE_PASCAL;
  if (starts_with (symbol, "__") && strstr (symbol, "_MOD_"))
    return LANGUAGE_FORTRAN;
  if (language != LANGUAGE_UNKNOWN || starts_with (symbol, "__"))
    return language;
  if (starts_with (symbol, "_QM") || starts_with (symbol, "_QP")
      || (ISLOWER (symbol[0]) && symbol[length - 1] == '_'))
    return LANGUAGE_FORTRAN;
  return starts_with (symbol, "_ada_")
                 || (ISLOWER (symbol[0]) && strstr (symbol, "__"))
             ? LANGUAGE_ADA
             : LANGUAGE_UNKNOWN;
}

/* No name in C has a dot, so the compiler added all from the first.  In an
   unknown language, only the usual suffixes are taken for such.  */
static const char *
c_name (struct arena *arena, const char *symbol, enum language language)
{
  const char *dot = strchr (symbol, '.');
  return dot
                 && (language == LANGUAGE_OTHER || ISDIGIT (dot[1])
                     || starts_with (dot, "._omp_")
                     || starts_with (dot, ".omp_"))
             ? arena_text (arena, symbol, (size_t)(dot - symbol))
             : symbol;
}

struct source_name
source_name_of (struct arena *arena, const char *symbol,
                enum language language)
{
  const char *text;
  switch (language = language_of_symbol (symbol, language))
    {
    case LANGUAGE_ADA:
      text = ada_name (arena, symbol);
      break;
    case LANGUAGE_FORTRAN:
      text = fortran_name (arena, symbol);
      break;
    case LANGUAGE_PASCAL:
      text = pascal_name (arena, symbol);
      break;
    case LANGUAGE_GO:
      return (struct source_name){ with_scopes_for (arena, symbol, "./()*"),
                                   false };
    default:
      return (struct source_name){ c_name (arena, symbol, language), false };
    }
  return (struct source_name){ source_name_folded (arena, text), true };
}
