#include "os/inherited.h"

#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

/* Each is opened the wrong way round, so that using it fails as if it were still closed. `open`
 * gives the lowest free number. */
static void fill_closed_descriptors(void) {
    for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++)
        if (fcntl(descriptor, F_GETFD) < 0)
            open("/dev/null", descriptor == STDIN_FILENO ? O_WRONLY : O_RDONLY);
}

/* A signal that stays blocked has no effect, just as if it were ignored. Ignoring it instead leaves
 * the mask free for the code that holds signals back for a while. */
static void ignore_blocked_signals(void) {
    sigset_t blocked;
    sigprocmask(SIG_BLOCK, NULL, &blocked);
    for (int signal_number = 1; signal_number <= SIGRTMAX; signal_number++)
        if (sigismember(&blocked, signal_number) == 1)
            signal(signal_number, SIG_IGN);
    sigprocmask(SIG_UNBLOCK, &blocked, NULL);
}

void inherited_settle(void) {
    fill_closed_descriptors();
    ignore_blocked_signals();
    signal(SIGCHLD, SIG_DFL); /* while it is ignored, the system discards exit statuses */
}

bool inherited_ignores(int signal_number) {
    struct sigaction action;
    return sigaction(signal_number, NULL, &action) == 0 && action.sa_handler == SIG_IGN;
}

void inherited_reset_signals(void) {
    for (int signal_number = 1; signal_number <= SIGRTMAX; signal_number++)
        signal(signal_number, SIG_DFL);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
}
