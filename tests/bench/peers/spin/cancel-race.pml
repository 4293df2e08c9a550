/* As in Tokio, a cancellation is a flag that a task reads when it starts and after each yield. */
#include "outcome.pml"
#define TASKS 3

bool cancelled[TASKS];
byte count, finished;

proctype add(byte task) {
    byte n, read;
    do
    :: cancelled[task] -> break
    :: !cancelled[task] && n < 2 -> read = count; count = read + 1; n++
    :: !cancelled[task] && n == 2 -> finished++; break
    od
}

init {
    byte task;
    atomic {
        for (task : 0 .. TASKS - 1) {
            run add(task)
        }
    }
    for (task : 0 .. TASKS - 1) {
        cancelled[task] = true
    }
    _nr_pr == 1;
    c_code { outcome(100 * now.finished + now.count); }
}
