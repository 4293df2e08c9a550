/* Either neighbour may take a fork that is put down, where Tokio hands it to one that waits. */
#include "outcome.pml"
#define SEATS 5

bool taken[SEATS];
byte meals;

proctype dine(byte left, right) {
    byte meal;
    for (meal : 1 .. 2) {
        atomic { !taken[left] -> taken[left] = true }
        atomic { !taken[right] -> taken[right] = true }
        taken[right] = false;
        taken[left] = false
    }
    meals = meals + 2
}

init {
    byte seat;
    atomic {
        for (seat : 0 .. SEATS - 1) {
            run dine(seat, (seat + 1) % SEATS)
        }
    }
    if
    :: _nr_pr == 1 -> c_code { outcome(now.meals); }
    :: timeout -> c_code { puts("outcome deadlock"); }
    fi
}
