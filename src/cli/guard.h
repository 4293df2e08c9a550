/*
 * Keeps a command from overwriting a file that it reads, or from writing two things to one file.
 * Files are known by device and inode, so another spelling or a link makes no difference. Devices
 * and pipes hold nothing to lose, and are let through.
 *
 * Each function returns false after reporting a clash. Call them from the main thread only.
 */
#ifndef AWAITLAB_CLI_GUARD_H
#define AWAITLAB_CLI_GUARD_H

#include <stdbool.h>

/* Note a file that the command reads. */
bool guard_input(const char *path);
bool guard_standard_input(void);
bool guard_operand(const char *path); /* either, since "-" stands for standard input */

/* Notes a file that the command will write later, so that an input which clashes with it is refused
 * before any work is done. */
bool guard_output(const char *path);

/* Whether a file may be written now. */
bool guard_allows_writing(const char *path);

#endif
