#include "os/process.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "base/array.h"
#include "base/memory.h"
#include "os/inherited.h"
#include "os/search_path.h"

enum { NOT_FOUND = 127, LOW_PRIORITY = 5, READ_SIZE = 1 << 16 };

static const Time MILLISECOND = TIME_SECOND / 1000;
static const int STOP_SIGNALS[] = {SIGINT, SIGTERM, SIGHUP};

static void mask_stop_signals(int how) {
    sigset_t signals;
    sigemptyset(&signals);
    for (size_t i = 0; i < COUNT_OF(STOP_SIGNALS); i++)
        if (!inherited_ignores(STOP_SIGNALS[i]))
            sigaddset(&signals, STOP_SIGNALS[i]);
    sigprocmask(how, &signals, NULL);
}

void process_hold_signals(void) {
    mask_stop_signals(SIG_BLOCK);
}

void process_release_signals(void) {
    mask_stop_signals(SIG_UNBLOCK);
}

bool process_interrupted(void) {
    sigset_t pending;
    sigpending(&pending);
    for (size_t i = 0; i < COUNT_OF(STOP_SIGNALS); i++)
        if (sigismember(&pending, STOP_SIGNALS[i]))
            return true;
    return false;
}

Time process_clock(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * TIME_SECOND + now.tv_nsec;
}

/* The program gets its path as its first word, since Python finds its virtual environment by it. */
static void execute(const char *program, const char *const *words) {
    ARRAY(const char *) line = {0};
    ARRAY_PUSH(line, program);
    do
        ARRAY_PUSH(line, *++words);
    while (*words);
    execvp(program, (char *const *)line.items);
    ARRAY_FREE(line);
}

/* Runs in the child. What PATH means is settled before the directory changes. */
static _Noreturn void become(const char *const *words, const char *directory, bool low_priority,
                             int output, int errors) {
    char here[PATH_MAX];
    Text program = {0};
    setpgid(0, 0);
    inherited_reset_signals();
    if (low_priority)
        setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + LOW_PRIORITY);
    if (dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO) >= 0 &&
        dup2(output, STDOUT_FILENO) >= 0 && dup2(errors, STDERR_FILENO) >= 0 &&
        search_path_find(words[0], &program) && search_path_make_absolute() &&
        chdir(directory) == 0 && getcwd(here, sizeof here) && setenv("TMPDIR", here, 1) == 0)
        execute(program.bytes, words);
    _exit(NOT_FOUND);
}

bool process_start(Process *process, const char *const *words, const char *directory,
                   bool low_priority) {
    int ends[4] = {-1, -1, -1, -1};
    pid_t id = -1;
    if (pipe(ends) == 0 && pipe(ends + 2) == 0) {
        for (size_t i = 0; i < COUNT_OF(ends); i++)
            fcntl(ends[i], F_SETFD, FD_CLOEXEC);
        id = fork();
    }
    if (id == 0)
        become(words, directory, low_priority, ends[1], ends[3]);
    int cause = errno;
    if (id > 0)
        setpgid(id, id); /* here too, so that the group exists whichever side runs first */
    for (size_t i = 0; i < COUNT_OF(ends); i++)
        if (ends[i] >= 0 && (id < 0 || i % 2 == 1))
            close(ends[i]);
    *process = (Process){.id = id, .pipes = {ends[0], ends[2]}};
    errno = cause;
    return id > 0;
}

static void read_pipe(Process *process, size_t which) {
    char buffer[READ_SIZE];
    ssize_t length = read(process->pipes[which], buffer, sizeof buffer);
    if (length > 0) {
        text_append(&process->output[which], buffer, (size_t)length);
        process->overflowed |= process->output[which].length > PROCESS_MAX_OUTPUT;
    } else if (length == 0 || errno != EINTR) {
        close(process->pipes[which]);
        process->pipes[which] = -1;
    }
}

void process_collect(Process *const *processes, size_t count, Time patience) {
    struct pollfd *polled = memory_alloc((2 * count + 1) * sizeof *polled);
    for (size_t i = 0; i < 2 * count; i++)
        polled[i] = (struct pollfd){processes[i / 2]->pipes[i % 2], POLLIN, 0};
    if (poll(polled, 2 * count, (int)(patience / MILLISECOND)) > 0)
        for (size_t i = 0; i < 2 * count; i++)
            if (polled[i].revents)
                read_pipe(processes[i / 2], i % 2);
    free(polled);
}

bool process_is_done(const Process *process) {
    return process->overflowed || (process->pipes[0] < 0 && process->pipes[1] < 0);
}

bool process_end(Process *process) {
    /* One that has closed its pipes is exiting. Until it is reaped, its group's id is still ours.
     */
    siginfo_t info;
    if (process_is_done(process) && !process->overflowed)
        waitid(P_PID, (id_t)process->id, &info, WEXITED | WNOWAIT);
    kill(-process->id, SIGKILL);
    int status = -1;
    waitpid(process->id, &status, 0);
    for (size_t i = 0; i < 2; i++) {
        if (process->pipes[i] >= 0)
            close(process->pipes[i]);
        text_free(&process->output[i]);
    }
    return status == 0;
}

bool process_run(const char *const *words, const char *directory, Time limit, Text *output) {
    Process process;
    if (!process_start(&process, words, directory, true)) {
        text_printf(output, "cannot start %s: %s\n", words[0], strerror(errno));
        return false;
    }
    Time deadline = process_clock() + limit;
    while (!process_is_done(&process) && !process_interrupted() && process_clock() < deadline)
        process_collect((Process *[]){&process}, 1, TIME_SECOND / 10);
    text_printf(output, "%s%s", text_string(&process.output[0]), text_string(&process.output[1]));
    if (process_clock() >= deadline)
        text_printf(output, "%s was stopped after %d s\n", words[0], (int)(limit / TIME_SECOND));
    return process_end(&process);
}

bool process_is_on_path(const char *program) {
    Text path = {0};
    bool found = search_path_find(program, &path);
    text_free(&path);
    return found;
}
