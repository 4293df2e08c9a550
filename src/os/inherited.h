/* What a process inherits from the one that starts it: signals that are ignored or blocked, and
 * standard descriptors that are closed. */
#ifndef AWAITLAB_OS_INHERITED_H
#define AWAITLAB_OS_INHERITED_H

#include <stdbool.h>

/* Call it first in `main`. It makes children possible to wait for, and keeps a file that is opened
 * later from taking the place of a closed standard descriptor. */
void inherited_settle(void);

/* A shell starts a background command with SIGINT ignored, and nohup ignores SIGHUP. Such a signal
 * must get no handler. */
bool inherited_ignores(int signal_number);

/* For a child, before exec: no signal is ignored or blocked, whatever this process does. */
void inherited_reset_signals(void);

#endif
