/* Expand @FILE.  libiberty's expandargv would exit on an error and keep a
   byte-order mark, so only its splitting is used.  */

#include "gprof2/cli/words.h"

#include "lib/file.h"

#include <safe-ctype.h>

struct pending
{
  char *word;
  unsigned depth;
};

typedef VECTOR (struct pending) pending_stack;

word_vector
words_split (const char *text, struct arena *arena)
{
  word_vector words = { 0 };
  while (ISSPACE (*text))
    text++;
  char **split = *text ? buildargv (text) : NULL;
  for (size_t i = 0; split && split[i]; i++)
    VECTOR_APPEND (&words, arena_text (arena, split[i], strlen (split[i])));
  freeargv (split);
  return words;
}

static void
push_all (pending_stack *stack, char *const *words, size_t count,
          unsigned depth)
{
  while (count-- > 0)
    VECTOR_APPEND (stack, (struct pending){ words[count], depth });
}

static void
push_file (pending_stack *stack, struct bytes text, unsigned depth,
           struct arena *arena)
{
  if (text.size == 0)
    return;
  word_vector words = words_split (
      arena_text (arena, (const char *)text.data, text.size), arena);
  push_all (stack, words.items, words.count, depth);
  free ((void *)words.items);
}

/* The words after it are another program's, @FILE included.  */
static bool
is_run_option (const char *word)
{
  size_t length = strcspn (word, "=");
  return length >= strlen ("--ru") && strncmp (word, "--run", length) == 0;
}

bool
words_expand (word_vector *words, char *const *given, size_t count,
              text_vector *paths, struct arena *arena, struct error *error)
{
  pending_stack stack = { 0 };
  unsigned files = 0;
  bool ok = true, is_in_command = false;
  push_all (&stack, given, count, 0);
  while (ok && stack.count > 0)
    {
      struct pending next = stack.items[--stack.count];
      struct file file;
      struct bytes text;
      bool names_file = next.word[0] == '@' && !is_in_command;
      is_in_command |= is_run_option (next.word);
      if (names_file && file_open_text (&file, next.word + 1, &text, error))
        {
          if (next.depth == MOST_NESTED_FILES || ++files > MOST_EXPANDED_FILES)
            ok = error_set (error,
                            "%s: option files are nested past the limit of %d "
                            "deep or %d in all; does one name itself?",
                            next.word, MOST_NESTED_FILES, MOST_EXPANDED_FILES);
          else
            push_file (&stack, text, next.depth + 1, arena);
          VECTOR_APPEND (paths, arena_format (arena, "%s", next.word + 1));
          file_close (&file);
        }
      else if (names_file && error->code != ERROR_NO_SUCH_FILE)
        ok = false;
      else
        {
          error_free (error);
          VECTOR_APPEND (words,
                         arena_text (arena, next.word, strlen (next.word)));
        }
    }
  free (stack.items);
  return ok;
}
