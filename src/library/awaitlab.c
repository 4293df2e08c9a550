/* The library's entry points. They run a command as the command line would, but under supervision.
 */
/* NOLINTNEXTLINE(*-identifier*, cert-dcl*): for getentropy */
#define _DEFAULT_SOURCE

#include "library/awaitlab.h"

#include <unistd.h>

#include "base/attempt.h"
#include "base/memory.h"
#include "library/call.h"

/*
 * An arena cannot move, so the command line reserves the whole memory limit for each machine. A
 * call starts with small arenas instead, and begins again with larger ones if a machine outgrows
 * its own. Commands are deterministic, so the answer is the same. It takes at most five passes.
 */
enum { FIRST_ARENA_SIZE = 4 << 20, ARENA_GROWTH = 8 };

/* These need no memory. awaitlab_free knows them. */
#define FIXED_REPLY(cause) "{\"error\": \"" cause "\", \"cause\": \"" cause "\", \"status\": 3}\n"
static char no_memory_reply[] = FIXED_REPLY("out of memory");
static char bug_reply[] = FIXED_REPLY("an assertion failed, which is a bug in awaitlab");

/* Jansson has one allocator for the whole process. Outside a call, the host's own stays in use. */
static json_malloc_t host_json_alloc;
static json_free_t host_json_free;

static void *alloc_for_jansson(size_t size) {
    return current_call() ? memory_alloc(size) : host_json_alloc(size);
}

static void free_for_jansson(void *block) {
    (current_call() ? free : host_json_free)(block);
}

static void set_up_jansson(void) {
    json_get_alloc_funcs(&host_json_alloc, &host_json_free);
    json_set_alloc_funcs(alloc_for_jansson, free_for_jansson);
    uint32_t seed = 0; /* with which Jansson would open /dev/urandom */
    if (getentropy(&seed, sizeof seed) == 0)
        json_object_seed(seed | 1);
}

/* The host's function runs as if there were no call, so it may use Jansson or call the library. */
static bool ask_host(Supervisor *supervisor, const char *unit, uint64_t count) {
    Host *host = &((Call *)supervisor)->host;
    if (host->progress && !host->has_stopped && pthread_equal(pthread_self(), host->thread)) {
        locale_t own_locale = uselocale(host->locale);
        supervisor_set(NULL);
        host->has_stopped = !host->progress(host->context, unit, count);
        supervisor_set(supervisor);
        uselocale(own_locale);
    }
    return !host->has_stopped;
}

static void answer(void *context) {
    Call *call = context;
    Request *request = &call->pass.request;
    Status status = STATUS_BAD_INPUT;
    ledger_open(&call->ledger);
    if (request_read(request, call->request_text)) {
        call->supervisor.threads = request->jobs;
        status = request->command->run(&request->arguments);
    }
    call->pass.reply = reply_to(call, status);
    ledger_forget(&call->ledger, call->pass.reply);
}

static Setback make_pass(Call *call) {
    call->pass = (Pass){0};
    supervisor_set(&call->supervisor);
    Setback setback = attempt(answer, call);
    supervisor_set(NULL);
    if (call->pass.recording)
        fclose(call->pass.recording);
    ledger_release(&call->ledger);
    return setback;
}

static char *make_passes(Call *call) {
    size_t *arena_size = &call->supervisor.arena_size;
    Setback setback;
    while ((setback = make_pass(call)) == SETBACK_ARENA_OUTGROWN && *arena_size < SIZE_MAX)
        *arena_size =
            *arena_size <= UINT32_MAX / ARENA_GROWTH ? *arena_size * ARENA_GROWTH : SIZE_MAX;
    if (setback == SETBACK_NONE)
        return call->pass.reply;
    return setback == SETBACK_BUG ? bug_reply : no_memory_reply;
}

char *awaitlab_call_with_progress(const char *request, AwaitlabProgress *progress, void *context) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, set_up_jansson);

    /* The host's locale might read and write 1.5 as "1,5". */
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (!plain)
        return no_memory_reply;
    Call call = {.supervisor = {.arena_size = FIRST_ARENA_SIZE, .allows = ask_host},
                 .request_text = request ? request : "",
                 .host = {progress, context, pthread_self(), uselocale(plain), false},
                 .ledger.lock = PTHREAD_MUTEX_INITIALIZER};
    client_set(&call_client);
    char *reply = make_passes(&call);
    uselocale(call.host.locale);
    freelocale(plain);
    return reply;
}

char *awaitlab_call(const char *request) {
    return awaitlab_call_with_progress(request, NULL, NULL);
}

void awaitlab_free(char *answer) {
    if (answer != no_memory_reply && answer != bug_reply)
        free(answer);
}

const char *awaitlab_version(void) {
    return PACKAGE_VERSION;
}

/* NOLINTBEGIN(*-identifier*, cert-dcl*): the linker's --wrap sends `abort` and `assert` here */
_Noreturn void __wrap_abort(void) {
    attempt_abandon(SETBACK_BUG);
}

_Noreturn void __wrap___assert_fail(const char *claim, const char *file, unsigned line,
                                    const char *function) {
    (void)claim, (void)file, (void)line, (void)function;
    attempt_abandon(SETBACK_BUG);
}
/* NOLINTEND(*-identifier*, cert-dcl*) */
