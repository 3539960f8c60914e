/* The paragraphs that -b leaves out.  Scripts cut the tables at the first
   line of each, so those lines are GNU gprof's.  No line may start with a
   bracket or a dash, or end with a bracket, which parsers read as data.  */

#include "gprof2/classic/print/explanations.h"

void
explain_flat (struct writer *out, bool is_recorded)
{
  write_text (
      out,
      "\n"
      " %         the percentage of the total running time of the\n"
      "time       sampled code that was spent in this row.\n"
      "\n"
      "cumulative this row's self time plus that of all rows above it.\n"
      "\n"
      "self       time sampled in the row's own code, without its callees.\n"
      "           Rows are sorted by this, then by calls, then by name.\n"
      "\n"
      "calls      how often other functions called it.  Blank if none did, "
      "or\n"
      "           if it was not compiled with -pg.\n"
      "\n"
      "self/call  self time divided by calls, in the unit of the heading.\n"
      "\n"
      "total/call the same, with an estimate for its callees added.\n"
      "\n"
      "name       the function; with --line, also the file, the line and the\n"
      "           address in hex.\n"
      "\n");
  write_text (out, is_recorded ? "A recording counts no calls, unless a "
                                 "gmon.out is joined to it; the\n"
                                 "total is then measured, if the recording "
                                 "has stacks.  A time of N\n"
                               : "Time in shared libraries and in the kernel "
                                 "is not sampled.  A time of N\n");
  write_text (out,
              "samples is uncertain by about the square root of N.\n\f\n");
}

static const char counts_text[]
    = " A profile holds counts but no stacks, so every call to a function is "
      "taken\n"
      " to cost the same.  <spontaneous> means that no caller was recorded.\n"
      "\n"
      " Functions that call each other in a loop form a numbered cycle.  It "
      "has an\n"
      " entry as a whole, which lists its members and counts calls from "
      "outside,\n"
      " then + and calls between members.  No time passes between members.\n"
      "\n";

static const char stacks_text[]
    = " Times are measured from the recorded stacks, if there are any, and\n"
      " a sample counts once however often its stack holds a function.  "
      "Where\n"
      " a function's calls were not counted, the lines that lead to it count\n"
      " samples instead.  <spontaneous> means that no caller was recorded.\n"
      "\n"
      " Functions that call each other in a loop form a numbered cycle.  It "
      "has an\n"
      " entry as a whole, which lists its members.\n"
      "\n";

void
explain_call_graph (struct writer *out, bool traditional, bool is_recorded)
{
  write_text (out, traditional
                       ? "\n\n\ncall graph profile:\n The entries below show "
                         "who called whom, and are sorted by\n"
                       : "\n This table describes the call tree of the "
                         "program, and was sorted by\n");
  write_text (
      out,
      " each function's own time plus the time that its callees pass up to "
      "it.\n"
      "\n"
      " Dashed lines separate the entries.  The line that starts with an "
      "index is\n"
      " the function itself.  Its callers stand above it and its callees "
      "below.\n"
      "\n"
      " On the function's own line:\n"
      "   % time    its self and children time, as a share of the whole.\n"
      "   self      time sampled in its own code.\n"
      "   children  time that its callees pass up to it.\n"
      "   called    calls from other functions, then + and calls from "
      "itself.\n"
      "\n"
      " On a caller's or a callee's line:\n"
      "   self      the callee's own time that these calls account for.\n"
      "   children  the same for the time of the callee's callees.\n"
      "   called    the number of these calls, then / and all calls to the "
      "callee.\n"
      "\n");
  write_text (out, is_recorded ? stacks_text : counts_text);
  write_text (
      out,
      " An index in parentheses belongs to an entry that options have left "
      "out.\n"
      "\f\n");
}
