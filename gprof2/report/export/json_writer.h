/* Write JSON, with the commas in the right places.  Each function takes the
   KEY of the member that it writes, or NULL within an array.  */

#ifndef GPROF2_REPORT_EXPORT_JSON_WRITER_H
#define GPROF2_REPORT_EXPORT_JSON_WRITER_H

#include "gprof2/model/model.h"
#include "gprof2/report/export/escapes.h"

struct json
{
  struct writer *out;
  enum escaping escaping;    /* ESCAPE_JSON or ESCAPE_SCRIPT.  */
  const struct model *model; /* That amounts and counts are of.  */
  unsigned depth;
  bool follows_value;
};

/* BRACKET is a square or curly one.  At the two outer levels, each value
   gets a line.  */
void json_open (struct json *json, const char *key, char bracket);
void json_close (struct json *json, char bracket);

/* TEXT may be NULL, for null.  */
void json_text (struct json *json, const char *key, const char *text);
void json_texts (struct json *json, const char *key, const char *const *texts,
                 size_t count);
void json_notes (struct json *json, const char *key,
                 const struct notes *notes);

void json_bool (struct json *json, const char *key, bool value);
void json_count (struct json *json, const char *key, uint64_t value);

/* Null for NO_ID.  */
void json_id (struct json *json, const char *key, uint32_t id);

/* A string in hexadecimal, since many parsers keep only 53 bits.  */
void json_address (struct json *json, const char *key, uint64_t address);

/* Rounded to twelve significant digits, or to a whole number if that has
   more.  Null if it is not finite.  */
void json_number (struct json *json, const char *key, double value);

/* An array with a number for each dimension.  */
void json_amount (struct json *json, const char *key, struct amount amount);

/* The counted calls, and for a recording whether their number is known.  */
void json_calls (struct json *json, uint64_t count);

/* Groups of members that the JSON and the HTML report have in common.  */
void json_dimension (struct json *json,
                     const struct model_dimension *dimension);
void json_costs (struct json *json, uint64_t calls, struct amount self,
                 struct amount total);
void json_call (struct json *json, uint32_t callee, uint64_t calls,
                struct amount total);

#endif
