#include "outcome.pml"

byte count;

proctype add() {
    byte n, read;
    for (n : 1 .. 3) {
        read = count;
        count = read + 1
    }
}

init {
    atomic { run add(); run add(); run add(); run add() }
    _nr_pr == 1;
    c_code { outcome(now.count); }
}
