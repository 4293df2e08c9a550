/* The virtual clock: waiting takes no real time. */
#include "os/os.h"

static Time jump_to_deadline(Os *os, Time now, Time deadline) {
    (void)os;
    (void)now;
    return deadline;
}

Os os_virtual(void) {
    return (Os){.wait = jump_to_deadline};
}
