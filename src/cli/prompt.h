/* Lines from the user. libedit's header clashes with the tree's, so it is kept behind this one. */
#ifndef AWAITLAB_CLI_PROMPT_H
#define AWAITLAB_CLI_PROMPT_H

#include <stdbool.h>

/* Whether a person is typing, who then gets line editing and a history. */
bool prompt_is_interactive(void);

/* A line to free(), or NULL at the end. One from a pipe is echoed, which makes a transcript. */
char *prompt_read(const char *prompt);

#endif
