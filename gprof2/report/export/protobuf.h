/* Encode protocol buffers, in a memory writer.  */

#ifndef GPROF2_REPORT_EXPORT_PROTOBUF_H
#define GPROF2_REPORT_EXPORT_PROTOBUF_H

#include "lib/writer.h"

/* A bare number, as in a packed list.  */
void protobuf_varint (struct writer *out, uint64_t value);

/* Zero is the default, and is left out.  */
void protobuf_number (struct writer *out, unsigned field, uint64_t value);

/* Start a message, string or packed list.  Write its contents, then hand the
   result to protobuf_close.  */
size_t protobuf_open (struct writer *out, unsigned field);

void protobuf_close (struct writer *out, size_t start);

#endif
