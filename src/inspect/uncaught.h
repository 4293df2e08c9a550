/* What there is to say about an uncaught error, beyond its message. */
#ifndef AWAITLAB_INSPECT_UNCAUGHT_H
#define AWAITLAB_INSPECT_UNCAUGHT_H

#include "machine/machine.h"

/* For a run that has ended in `error`. Appends what goes before the message, such as "Refused: ",
 * to `heading`, and any lines that go under it to `notes`. */
void uncaught_describe(Machine *machine, Text *heading, Text *notes);

#endif
