/* Ask gnu_locate and bfd_find_nearest_line the questions that GNU gprof asks
   about a program: each accepted symbol, then each byte of .text.

   usage: ask-bfd PROGRAM

   Each difference is a line that starts with the name of the rule that
   explains it, or with "unexplained".  The last line counts BFD's answers.  */

#include "gprof2/classic/gnu/gnu_answers.h"
#include "gprof2/classic/gnu/gnu_symbols.h"
#include "lib/sort.h"
#include "testsuite/oracle/argument.h"
#include "testsuite/oracle/rules.h"

struct comparison
{
  const struct image *image;
  const struct debug_info *debug;
  struct string_pool names, files;
  struct gnu_locator *stepping; /* Is asked everything.  */
  struct gnu_locator *leaping;  /* Skips what it says would not change.  */
  size_t answered;
};

static const struct nearest_line no_answer = { "", "", 0 };

static struct nearest_line
spell (const struct gnu_respondent *respondent, struct gnu_location at)
{
  if (!respondent)
    return no_answer;
  return (struct nearest_line){ string_pool_text (&respondent->files, at.file),
                                string_pool_text (&respondent->names, at.name),
                                at.line };
}

static struct nearest_line
locate (const struct comparison *comparison, struct gnu_locator *locator,
        uint64_t address, uint64_t *until)
{
  struct gnu_location at;
  if (!gnu_locate (locator, address, &at, until))
    return no_answer;
  return (struct nearest_line){ string_pool_text (&comparison->files, at.file),
                                string_pool_text (&comparison->names, at.name),
                                at.line };
}

static void
print (const char *rule, const struct difference *difference)
{
  struct nearest_line a = difference->ours, b = difference->theirs;
  printf ("%s 0x%" PRIx64 ": %s (%s:%u) against %s (%s:%u)\n",
          rule ? rule : "unexplained", difference->address, a.function, a.file,
          a.line, b.function, b.file, b.line);
}

static bool
same_answer (struct nearest_line a, struct nearest_line b)
{
  return a.line == b.line && strcmp (a.file, b.file) == 0
         && strcmp (a.function, b.function) == 0;
}

/* LEAPT is the leaping locator's answer, as of some earlier address.  BATCHED
 * is the last that gnu_answers_ask accepted.  */
static void
compare (struct comparison *comparison, uint64_t address,
         struct nearest_line leapt, struct nearest_line batched)
{
  const struct image *image = comparison->image;
  uint64_t until;
  struct nearest_line ours
      = locate (comparison, comparison->stepping, address, &until);
  struct difference difference
      = { image, comparison->debug, address, ours, leapt, 0 };
  if (!same_answer (ours, leapt))
    print ("skipped-change", &difference);
  difference.theirs = batched;
  if (ours.line != 0 && !same_answer (ours, batched))
    print ("unlike-batch", &difference);

  struct nearest_line *theirs = &difference.theirs;
  if (nearest_line_ask (image, image->text, address, theirs))
    comparison->answered++;
  else
    *theirs = no_answer;
  difference.answered = comparison->answered;
  if (ours.line != theirs->line)
    {
      print (rule_for_lines (&difference), &difference);
      return;
    }
  if (strcmp (ours.file, theirs->file) != 0)
    print (rule_for_files (&difference), &difference);
  if (strcmp (ours.function, theirs->function) != 0)
    print (rule_for_functions (&difference), &difference);
}

/* The last of BATCH's answers at or before ADDRESS.  */
static struct nearest_line
batched_at (const struct gnu_answers *batch, uint64_t address)
{
  size_t upto
      = COUNT_UPTO (batch->stretches.items, batch->stretches.count, address);
  const struct gnu_stretch *stretch
      = upto ? &batch->stretches.items[upto - 1] : NULL;
  upto = stretch ? COUNT_UPTO (stretch->answers, stretch->count, address) : 0;
  return upto
             ? spell (stretch->respondent, stretch->answers[upto - 1].location)
             : no_answer;
}

static void
ask_everything (struct comparison *comparison)
{
  const struct image *image = comparison->image;
  id_vector accepted
      = gnu_accepted_symbols (image, (struct gnu_symbol_rules){ 0 });
  uint64_t *symbols = XNEWVEC (uint64_t, accepted.count);
  for (size_t i = 0; i < accepted.count; i++)
    symbols[i]
        = gnu_symbol_table (image)->symbols.items[accepted.items[i]].address;
  uint64_t end = image->text->address + image->text->size, until;
  struct segment text[] = { { image->text->address, 0 }, { end, NO_ID } };
  struct gnu_answers batch;
  struct gnu_units units;
  gnu_units_build (&units, image->text, comparison->debug, 2,
                   (struct errand){ 0 });
  gnu_answers_ask (&batch,
                   &(struct gnu_questions){ .image = image,
                                            .debug = comparison->debug,
                                            .units = &units,
                                            .symbols = symbols,
                                            .symbol_count = accepted.count,
                                            .ranges = { text, 2, 2 },
                                            .step = 1 },
                   2);

  for (size_t i = 0; i < accepted.count; i++)
    compare (comparison, symbols[i],
             locate (comparison, comparison->leaping, symbols[i], &until),
             spell (batch.symbols[i].respondent, batch.symbols[i].location));
  for (uint64_t address = image->text->address; address < end;)
    {
      struct nearest_line leapt
          = locate (comparison, comparison->leaping, address, &until);
      do
        compare (comparison, address, leapt, batched_at (&batch, address));
      while (++address < min_u64 (until, end));
    }
  gnu_answers_free (&batch);
  gnu_units_free (&units);
  free (symbols);
  free (accepted.items);
}

int
main (int argc, char **argv)
{
  struct image *image = open_argument (argc, argv);
  struct notes notes = { 0 };
  struct debug_info *debug
      = debug_info_read (image, DEBUG_SCOPES, 2, &notes, (struct errand){ 0 });
  struct comparison it = { .image = image, .debug = debug };
  it.stepping = gnu_locator_new (image, debug, &it.names, &it.files, 1);
  it.leaping = gnu_locator_new (image, debug, &it.names, &it.files, 2);
  for (size_t i = 0; i < notes.lines.count; i++)
    printf ("note %s\n", notes.lines.items[i]);
  ask_everything (&it);
  printf ("%zu\n", it.answered);

  gnu_locator_free (it.stepping);
  gnu_locator_free (it.leaping);
  string_pool_free (&it.names);
  string_pool_free (&it.files);
  debug_info_free (debug);
  notes_free (&notes);
  image_close (image);
  return EXIT_SUCCESS;
}
