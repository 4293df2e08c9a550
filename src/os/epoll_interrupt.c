/* A thread of its own reads the signalfd, so that Ctrl-C can end a program that never awaits. */
#include <errno.h>
#include <poll.h>
#include <sys/eventfd.h>
#include <sys/signalfd.h>
#include <unistd.h>

#include "base/memory.h"
#include "os/epoll.h"
#include "os/inherited.h"

/* One interrupt can arrive twice: timeout(1) signals its child, and then its whole group. */
#define ECHO_TIME (TIME_SECOND / 20)

/* Empty if SIGINT is ignored: a signalfd would hear it all the same. */
static sigset_t only_sigint(void) {
    sigset_t set;
    sigemptyset(&set);
    if (!inherited_ignores(SIGINT))
        sigaddset(&set, SIGINT);
    return set;
}

/* Returns false when it is time to quit. */
static bool await_signal(const InterruptWatch *watch) {
    struct pollfd sources[] = {{.fd = watch->quit, .events = POLLIN},
                               {.fd = watch->signals, .events = POLLIN}};
    struct signalfd_siginfo info;
    while (poll(sources, COUNT_OF(sources), -1) < 0 && errno == EINTR)
        continue;
    return !sources[0].revents && read(watch->signals, &info, sizeof info) > 0;
}

static void *watch_signals(void *context) {
    const InterruptWatch *watch = context;
    if (!await_signal(watch))
        return NULL;
    eventfd_write(watch->heard, 1);
    int64_t first = monotonic_now();
    do {
        if (!await_signal(watch))
            return NULL;
    } while (monotonic_now() < first + ECHO_TIME);

    /* Dying of the signal tells a shell to stop its script too. */
    sigset_t sigint = only_sigint();
    pthread_sigmask(SIG_UNBLOCK, &sigint, NULL);
    raise(SIGINT);
    return NULL;
}

static void close_watch(const InterruptWatch *watch) {
    close(watch->signals);
    close(watch->heard);
    close(watch->quit);
    pthread_sigmask(SIG_SETMASK, &watch->old_mask, NULL);
}

bool interrupt_watch_start(InterruptWatch *watch) {
    sigset_t sigint = only_sigint();
    pthread_sigmask(SIG_BLOCK, &sigint, &watch->old_mask);
    watch->signals = signalfd(-1, &sigint, SFD_CLOEXEC);
    watch->heard = eventfd(0, EFD_CLOEXEC);
    watch->quit = eventfd(0, EFD_CLOEXEC);
    bool has_descriptors = watch->signals >= 0 && watch->heard >= 0 && watch->quit >= 0;
    int cause =
        has_descriptors ? pthread_create(&watch->thread, NULL, watch_signals, watch) : errno;
    if (cause)
        close_watch(watch);
    errno = cause;
    return cause == 0;
}

void interrupt_watch_stop(InterruptWatch *watch) {
    eventfd_write(watch->quit, 1);
    pthread_join(watch->thread, NULL);
    close_watch(watch);
}
