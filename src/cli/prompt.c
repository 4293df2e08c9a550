#include "cli/prompt.h"

#include <editline/readline.h>
#include <locale.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/text.h"
#include "os/inherited.h"

bool prompt_is_interactive(void) {
    return isatty(STDIN_FILENO) && isatty(STDOUT_FILENO);
}

/* libedit handles SIGINT while it reads, even one that is ignored, and then gives up on the line.
 */
static char *read_despite_ignored_interrupts(const char *prompt) {
    sigset_t held, old_mask;
    sigemptyset(&held);
    if (inherited_ignores(SIGINT))
        sigaddset(&held, SIGINT);
    sigprocmask(SIG_BLOCK, &held, &old_mask);
    char *line = readline(prompt);
    sigprocmask(SIG_SETMASK, &old_mask, NULL);
    return line;
}

static char *read_edited(const char *prompt) {
    setlocale(LC_CTYPE, "");
    char *line = read_despite_ignored_interrupts(prompt);
    if (!line)
        putchar('\n');
    else if (*line)
        add_history(line);
    return line;
}

char *prompt_read(const char *prompt) {
    if (fflush(stdout) != 0)
        return NULL;
    if (prompt_is_interactive())
        return read_edited(prompt);
    char *line = NULL;
    size_t capacity = 0;
    if (getline(&line, &capacity, stdin) < 0) {
        free(line);
        return NULL;
    }
    size_t length = strcspn(line, "\r\n");
    Text echo = {0};
    text_append(&echo, prompt, strlen(prompt) - (length == 0)); /* no blank at the line's end */
    text_append_printable(&echo, line, length);
    text_add(&echo, "\n");
    fputs(echo.bytes, stdout);
    text_free(&echo);
    return line;
}
