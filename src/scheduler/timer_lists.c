/*
 * Node keeps a list of timers for each delay, and fires all that are due in one list before it
 * looks at the next. That is as if each overdue timer had the deadline of the first in its list.
 */
#include <stdlib.h>

#include "base/memory.h"
#include "scheduler/timer.h"

typedef struct {
    Time delay, deadline;
    Ref timer;
} Listed;

static int compare_listed(const void *a, const void *b) {
    const Listed *x = a;
    const Listed *y = b;
    if (x->delay != y->delay)
        return x->delay < y->delay ? -1 : 1;
    return (x->deadline > y->deadline) - (x->deadline < y->deadline);
}

void timers_gather_lists(Machine *m) {
    ARRAY(Listed) due = {0};
    m->state->lists_are_gathered = true;
    timers_collect(m, m->state->now, SIZE_MAX);
    for (size_t i = 0; i < m->pending.count; i++) {
        const Timer *timer = at(m, m->pending.items[i]);
        ARRAY_PUSH(due, (Listed){timer->delay, timer->deadline, m->pending.items[i]});
    }
    if (due.count > 1)
        qsort(due.items, due.count, sizeof(Listed), compare_listed);
    for (size_t i = 1, first = 0; i < due.count; i++) {
        if (due.items[i].delay != due.items[first].delay)
            first = i;
        else if (due.items[i].deadline != due.items[first].deadline)
            timer_bring_forward(m, at(m, due.items[i].timer), due.items[first].deadline);
    }
    ARRAY_FREE(due);
}
