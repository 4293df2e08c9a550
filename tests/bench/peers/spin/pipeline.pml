/* Any blocked process may use a channel next, where Tokio keeps its waiters in a queue. */
#include "outcome.pml"
#define ITEMS 4

chan raw = [2] of { byte };
chan done = [2] of { byte };
byte descents;

proctype produce(byte first) {
    byte n;
    for (n : 0 .. ITEMS - 1) {
        raw ! first + 2 * n
    }
}

proctype relay() {
    byte n, item;
    for (n : 1 .. ITEMS) {
        raw ? item;
        done ! item
    }
}

init {
    byte n, item, last;
    xr done;
    atomic { run produce(1); run produce(2); run relay(); run relay() }
    for (n : 1 .. 2 * ITEMS) {
        done ? item;
        d_step { descents = descents + (item < last); last = item; item = 0 }
    }
    _nr_pr == 1;
    c_code { outcome(now.descents); }
}
