/* A queue of values, as a chain of pairs: equal queues have equal keys, whatever their history. */
#ifndef AWAITLAB_TOOLKIT_FIFO_H
#define AWAITLAB_TOOLKIT_FIFO_H

#include "state/core.h"

/* A zeroed one is empty. Its owner lists `first` among its counted values. */
typedef struct {
    Value first;
    Ref last;
    uint32_t count;
} Fifo;

enum { PAIR_ITEM, PAIR_REST, PAIR_SIZE };

static inline Items *fifo_new_pair(Machine *m, Value item, Value rest) {
    Items *pair = heap_new(&m->heap, KIND_ITEMS, sizeof *pair + PAIR_SIZE * sizeof(Value));
    pair->count = PAIR_SIZE;
    pair->values[PAIR_ITEM] = item;
    pair->values[PAIR_REST] = rest;
    return pair;
}

/* These two take over the item. */
static inline void fifo_push(Machine *m, Fifo *fifo, Value item) {
    Items *pair = fifo_new_pair(m, item, VALUE_NONE);
    Value *end = fifo->count++ ? &((Items *)at(m, fifo->last))->values[PAIR_REST] : &fifo->first;
    fifo->last = ref_of(m, pair);
    *end = value_counted(KIND_ITEMS, fifo->last);
}

static inline void fifo_put_back(Machine *m, Fifo *fifo, Value item) {
    fifo->first = value_of(m, fifo_new_pair(m, item, fifo->first));
    if (fifo->count++ == 0)
        fifo->last = value_payload(fifo->first);
}

/* Hands the first item to the caller. There must be one. */
static inline Value fifo_pop(Machine *m, Fifo *fifo) {
    Items *pair = object_of(m, fifo->first);
    Value item = pair->values[PAIR_ITEM];
    fifo->first = pair->values[PAIR_REST];
    fifo->count--;
    heap_free(&m->heap, &pair->object);
    return item;
}

#endif
