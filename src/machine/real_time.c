#include "machine/real_time.h"

#include "scheduler/scheduler.h"
#include "tasks/resource.h"

/* Ctrl-C cancels the entry, and the other tasks too where the end of the entry would not do. */
static void interrupt(Machine *m) {
    Strand *entry = object_of(m, m->state->entry);
    Cancel cancel = cancel_kind(m);
    report_event(m, RULE_OS_IO, NO_DECISION, NULL, "Ctrl-C");
    if (entry->status == STATUS_DONE || m->rules.extent.entry_owns_program ||
        m->rules.destruction.at[END_OF_PROGRAM] == EXIT_WAITS)
        cancel_members(m, program_scope(m), cancel);
    cancel_strand(m, entry, cancel);
}

/* Returns whether there was any news. */
static bool take_events(Machine *m, Time deadline) {
    State *state = m->state;
    OsAnswer wait =
        real_time_ask(m, (OsRequest){.verb = OS_WAIT, .subject = state->now, .amount = deadline});
    if (wait.first > state->now)
        timers_advance(m, wait.first);
    report(m, RULE_OS_IO, NULL);
    threads_unblock_due(m);

    bool has_news = wait.second;
    for (OsAnswer news; (news = real_time_ask(m, (OsRequest){.verb = OS_READY})).status == OS_DONE;
         has_news = true)
        stream_type.on_news(m, news.first, (unsigned)news.second);
    if (wait.second)
        interrupt(m);
    return has_news;
}

/* Only the program itself can write to its pipes, so a wait for those alone can be a deadlock. */
bool real_time_wait(Machine *m, Time deadline) {
    if (deadline == TIME_NEVER && m->outside_waits == 0)
        return take_events(m, m->state->now);
    take_events(m, deadline);
    return true;
}

void real_time_after_action(Machine *m) {
    /* Where `run` would not have paused there is no request, so that any driver can replay it. */
    UsualProgress *progress = &m->state->usual;
    bool goes_on =
        m->state->workers[progress->last_worker].strand && progress->streak < USUAL_QUANTUM;
    if (goes_on || m->state->ending ||
        real_time_ask(m, (OsRequest){.verb = OS_BUSY}).status != OS_DONE)
        return;
    take_events(m, m->state->now);
    worker_finish_drops(m);
    progress->polls = USUAL_PATIENCE;
}
