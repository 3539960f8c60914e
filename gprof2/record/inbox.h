/* gprof2's end of the channel that sampler/protocol.h describes.  */

#ifndef GPROF2_RECORD_INBOX_H
#define GPROF2_RECORD_INBOX_H

#include "lib/diagnostics.h"
#include "sampler/protocol.h"

struct inbox
{
  int id; /* For CHANNEL_VARIABLE.  */
  struct channel *channel;
  VECTOR (struct inbox_letter) letters;
  double pause; /* The seconds that may pass before the next reading.  */
};

/* BODY lasts for the call.  The program could have written anything.  */
typedef void inbox_reader (void *context, const struct message *message,
                           struct bytes body);

/* The segment goes when the last process leaves it, however that ends.  */
bool inbox_open (struct inbox *inbox, const char *counts_folder,
                 struct error *error);

/* Give READER the waiting messages, in the order of their sending.  */
void inbox_read (struct inbox *inbox, inbox_reader *reader, void *context);

/* How many processes are being sampled.  */
size_t inbox_writers (const struct inbox *inbox);

/* Those processes stop sampling.  */
void inbox_close (struct inbox *inbox);

#endif
