#include "scheduler/outside.h"

OsAnswer real_time_ask(Machine *m, OsRequest request) {
    OsAnswer answer = m->os->ask(m->os, request);
    if (answer.status == OS_BROKEN)
        machine_stop_at(m, LIMIT_SINK);
    return answer;
}

void real_time_read_clock(Machine *m) {
    Time time = real_time_ask(m, (OsRequest){.verb = OS_CLOCK, .subject = m->state->now}).first;
    if (time > m->state->now)
        m->state->now = time;
}
