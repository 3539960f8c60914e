/* Match symspecs against folded functions and their lines.  These symspecs
   go beyond GNU's: a file may have directories, and a function a scope.  Each
   function and line looks itself up among them, so their number does not
   matter.  */

#include "gprof2/report/terminal/chosen_lines.h"

#include "gprof2/text/plain_names.h"
#include "gprof2/text/wanted_names.h"
#include "lib/sort.h"

enum
{
  INCLUDED = 1,
  EXCLUDED = 2
};

/* One reading of a symspec.  */
struct rule
{
  uint64_t key; /* Its group, and then its line or zero.  */
  uint32_t symspec;
};

/* What the rules with one key say, however many they are.  */
struct ruling
{
  uint64_t key;
  unsigned verdict;
  bool is_used;
};

struct chooser
{
  const struct folding *folding;
  struct wanted_names names;
  struct string_pool files;
  struct id_map groups;       /* A file and a name, or NO_ID, to a group.  */
  VECTOR (struct rule) rules; /* Sorted.  */
  VECTOR (struct ruling) rulings; /* Sorted.  */
  /* The groups that match each name and file of the model that was asked
     about: where they start in MATCHED, and run up to NO_ID.  */
  struct id_map known;
  id_vector matched;
  id_vector found_names, found_files;
};

static void
add_rule (struct chooser *chooser, uint32_t symspec, struct pattern pattern)
{
  char *path = pattern.file ? path_simplified (pattern.file) : NULL;
  uint32_t file
      = path ? string_pool_copy (&chooser->files, path, strlen (path)) : NO_ID;
  uint32_t name = pattern.function
                      ? wanted_names_add (&chooser->names, pattern.function)
                      : NO_ID;
  uint32_t group
      = id_map_intern (&chooser->groups, file, name, chooser->groups.count);
  VECTOR_APPEND (&chooser->rules,
                 (struct rule){ id_pair (group, pattern.line), symspec });
  free (path);
}

static void
add_rules (struct chooser *chooser, uint32_t symspec, const char *text)
{
  struct arena strings = { 0 };
  struct pattern readings[MOST_READINGS];
  size_t count = pattern_readings (text, &strings, readings);
  for (size_t i = 0; i < count; i++)
    add_rule (chooser, symspec, readings[i]);
  arena_free (&strings);
}

static void
merge_rules (struct chooser *chooser, const struct symspec *symspecs)
{
  SORT_KEYED (&chooser->rules);
  for (size_t i = 0; i < chooser->rules.count; i++)
    {
      struct rule rule = chooser->rules.items[i];
      if (i == 0 || VECTOR_LAST (&chooser->rulings).key != rule.key)
        VECTOR_APPEND (&chooser->rulings, (struct ruling){ .key = rule.key });
      VECTOR_LAST (&chooser->rulings).verdict
          |= symspecs[rule.symspec].excludes ? EXCLUDED : INCLUDED;
    }
}

static void
note_unused (const struct chooser *chooser, const symspec_vector *symspecs,
             struct notes *notes)
{
  const struct ruling *ruling = chooser->rulings.items;
  bool *is_used = XCNEWVEC (bool, symspecs->count);
  for (size_t i = 0; i < chooser->rules.count; i++)
    {
      ruling += ruling->key != chooser->rules.items[i].key;
      is_used[chooser->rules.items[i].symspec] |= ruling->is_used;
    }
  for (size_t i = 0; i < symspecs->count; i++)
    if (!is_used[i])
      notes_add (notes,
                 "%s: matches no function or file that has samples or calls",
                 symspecs->items[i].text);
  free (is_used);
}

static void
find_names (struct chooser *chooser, const char *symbol, uint32_t file)
{
  wanted_names_find (&chooser->names, chooser->folding->model->abi, symbol,
                     folding_path (chooser->folding, file),
                     &chooser->found_names);
}

/* Append to MATCHED the groups of the found names and of FILE, and return
   where they start.  */
static uint32_t
list_groups (struct chooser *chooser, uint32_t file)
{
  id_vector *names = &chooser->found_names, *files = &chooser->found_files;
  uint32_t start = (uint32_t)chooser->matched.count;
  const char *path = folding_path (chooser->folding, file);
  for (const char *tail = path; *tail; tail++)
    if ((tail == path || tail[-1] == '/')
        && string_pool_find (&chooser->files, tail) != NO_ID)
      VECTOR_APPEND (files, string_pool_find (&chooser->files, tail));
  VECTOR_APPEND (names, NO_ID);
  VECTOR_APPEND (files, NO_ID);
  for (size_t i = 0; i < files->count; i++)
    for (size_t j = 0; j < names->count; j++)
      {
        uint32_t group
            = id_map_find (&chooser->groups, files->items[i], names->items[j]);
        if (group != NO_ID)
          VECTOR_APPEND (&chooser->matched, group);
      }
  VECTOR_APPEND (&chooser->matched, NO_ID);
  names->count = 0;
  files->count = 0;
  return start;
}

static uint32_t
groups_of_line (struct chooser *chooser, uint32_t name, uint32_t file)
{
  uint32_t start
      = id_map_intern (&chooser->known, name, file, chooser->matched.count);
  if (start < chooser->matched.count)
    return start;
  find_names (chooser,
              string_pool_text (&chooser->folding->model->names, name), file);
  return list_groups (chooser, file);
}

/* A lambda in a library's function goes by the name that this has for it.  */
static uint32_t
groups_of_guest (struct chooser *chooser, const struct folded_line *line)
{
  const struct string_pool *names = &chooser->folding->model->names;
  uint32_t start = id_map_intern (&chooser->known,
                                  id_pair (line->function + 1, line->guest),
                                  line->file, chooser->matched.count);
  if (start < chooser->matched.count)
    return start;
  struct arena arena = { 0 };
  char *host = label_of (
      chooser->folding->model->abi,
      string_pool_text (
          names, chooser->folding->functions.items[line->function].name),
      0);
  const char *guest = string_pool_text (names, line->guest);
  const char *lambda = host ? name_of_guest (&arena, guest, host) : guest;
  if (lambda != guest)
    wanted_names_find_text (&chooser->names, lambda, &chooser->found_names);
  free (host);
  arena_free (&arena);
  return list_groups (chooser, line->file);
}

static uint32_t
groups_of_function (struct chooser *chooser,
                    const struct folded_function *function)
{
  const struct model *model = chooser->folding->model;
  for (uint32_t part = function->first_part; part != NO_ID;
       part = chooser->folding->next_part[part])
    {
      struct aliases aliases = model_aliases_of (model, part);
      find_names (
          chooser,
          string_pool_text (&model->names, model->functions.items[part].name),
          function->file);
      for (size_t i = 0; i < aliases.count; i++)
        find_names (chooser, aliases.items[i].symbol->name, function->file);
    }
  return list_groups (chooser, function->file);
}

static unsigned
judge_range (struct chooser *chooser, uint64_t low, uint64_t high)
{
  struct ruling *rulings = chooser->rulings.items;
  unsigned verdict = 0;
  for (size_t i = COUNT_UPTO (rulings, chooser->rulings.count, high);
       i-- > 0 && rulings[i].key >= low;)
    {
      rulings[i].is_used = true;
      verdict |= rulings[i].verdict;
    }
  return verdict;
}

/* What the rules of the groups from START say of lines FIRST through LAST.  */
static unsigned
judge (struct chooser *chooser, uint32_t start, uint32_t first, uint32_t last)
{
  unsigned verdict = 0;
  for (const uint32_t *group = &chooser->matched.items[start]; *group != NO_ID;
       group++)
    verdict |= judge_range (chooser, id_pair (*group, 0), id_pair (*group, 0))
               | judge_range (chooser, id_pair (*group, first),
                              id_pair (*group, last));
  return verdict;
}

/* A symspec takes a whole function, or else the lines inlined in it that
   match.  */
static void
choose_in_function (struct chooser *chooser, uint32_t id,
                    const struct line_details *details,
                    struct chosen_lines *choice)
{
  const struct folding *folding = chooser->folding;
  const struct folded_function *function = &folding->functions.items[id];
  unsigned whole
      = judge (chooser, groups_of_function (chooser, function), function->line,
               folding_last_own_line (folding, id, UINT32_MAX))
        | (choice->is_explicit ? 0 : INCLUDED);
  unsigned any = whole;
  for (uint32_t i = function->first_line;
       i < function->first_line + function->line_count; i++)
    {
      const struct folded_line *line = &folding->lines.items[i];
      unsigned verdict = judge (
          chooser, groups_of_line (chooser, details->names[i], line->file),
          line->line, line->line);
      if (line->guest != NO_ID)
        verdict |= judge (chooser, groups_of_guest (chooser, line), line->line,
                          line->line);
      choice->lines[i] = (whole | verdict) == INCLUDED;
      any |= verdict & INCLUDED;
    }
  choice->functions[id] = any == INCLUDED;
}

static void
chooser_free (struct chooser *chooser)
{
  wanted_names_free (&chooser->names);
  string_pool_free (&chooser->files);
  id_map_free (&chooser->groups);
  id_map_free (&chooser->known);
  free (chooser->rules.items);
  free (chooser->rulings.items);
  free (chooser->matched.items);
  free (chooser->found_names.items);
  free (chooser->found_files.items);
}

void
chosen_lines_make (struct chosen_lines *choice,
                   const struct document *document,
                   const struct folding *folding,
                   const struct line_details *details)
{
  const symspec_vector *symspecs = document->settings->symspecs;
  *choice = (struct chosen_lines){ XNEWVEC (bool, folding->lines.count),
                                   XNEWVEC (bool, folding->functions.count),
                                   false };
  memset (choice->lines, true, folding->lines.count);
  memset (choice->functions, true, folding->functions.count);
  if (symspecs->count == 0)
    return;

  struct chooser chooser = { .folding = folding };
  for (uint32_t i = 0; i < symspecs->count; i++)
    {
      choice->is_explicit |= !symspecs->items[i].excludes;
      add_rules (&chooser, i, symspecs->items[i].text);
    }
  merge_rules (&chooser, symspecs->items);
  for (uint32_t id = 0; id < folding->functions.count; id++)
    choose_in_function (&chooser, id, details, choice);
  note_unused (&chooser, symspecs, document->notes);
  chooser_free (&chooser);
}

void
chosen_lines_free (struct chosen_lines *choice)
{
  free (choice->lines);
  free (choice->functions);
}
