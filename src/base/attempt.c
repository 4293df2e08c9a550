#include "base/attempt.h"

#include <setjmp.h>
#include <stdlib.h>

typedef struct {
    jmp_buf start;
    volatile Setback setback;
} Attempt;

static _Thread_local Attempt *innermost;

Setback attempt(void (*work)(void *context), void *context) {
    Attempt *outer = innermost;
    Attempt this = {.setback = SETBACK_NONE};
    innermost = &this;
    if (setjmp(this.start) == 0)
        work(context);
    innermost = outer;
    return this.setback;
}

void attempt_abandon(Setback setback) {
    if (!innermost)
        abort();
    innermost->setback = setback;
    longjmp(innermost->start, 1);
}
