/*
 * One call of the library. Its ledger releases whatever it has allocated when it ends, so the code
 * in this folder frees nothing itself.
 */
#ifndef AWAITLAB_LIBRARY_CALL_H
#define AWAITLAB_LIBRARY_CALL_H

#include <jansson.h>
#include <locale.h>
#include <pthread.h>
#include <stdatomic.h>

#include "base/supervisor.h"
#include "library/awaitlab.h"
#include "library/ledger.h"
#include "results/client.h"
#include "results/command.h"

typedef struct {
    const Command *command;
    Arguments arguments;
    json_t *files; /* the text of each, by name */
    size_t jobs;
    bool wants_transcript;
} Request;

/* One go at the request. A call starts a new one whenever a machine outgrows its arena. */
typedef struct {
    Request request;
    Text answer, messages;
    json_t *error;   /* describes the last one that was reported, if any */
    FILE *recording; /* while one is open */
    char *reply;
} Pass;

/* The host's means to watch a call and stop it. */
typedef struct {
    AwaitlabProgress *progress;
    void *context;
    pthread_t thread;
    locale_t locale;
    atomic_bool has_stopped;
} Host;

typedef struct {
    Supervisor supervisor; /* first, so that any thread can find the call by it */
    const char *request_text;
    Host host;
    Ledger ledger;
    Pass pass;
} Call;

/* The call that this thread works for, or NULL. */
static inline Call *current_call(void) {
    return (Call *)supervisor_get();
}

/* request.c. Reports a failure to the client. */
bool request_read(Request *request, const char *text);

/* call_client.c. It takes its files from the current call's request, and keeps what is written. */
extern const Client call_client;

/* reply.c. The JSON for a command that has ended with this status. */
char *reply_to(Call *call, Status status);

#endif
