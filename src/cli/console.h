/* The client that is this process: its standard streams, its files and its terminal. */
#ifndef AWAITLAB_CLI_CONSOLE_H
#define AWAITLAB_CLI_CONSOLE_H

#include "results/client.h"

extern const Client console_client;

/* Flushes standard output, which goes to `path` unless that is NULL. Returns false, after saying
 * why, if any write to it has failed. */
bool console_finish(const char *path);

#endif
