#include "library/ledger.h"

#include <stdint.h>
#include <sys/mman.h>

#include "base/memory.h"
#include "library/call.h"
#include "os/parallel.h"

/* NOLINTBEGIN(*-identifier*, cert-dcl*): the linker chooses these names */
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *block, size_t size);
void __real_free(void *block);
void *__real_mmap(void *hint, size_t size, int protection, int flags, int file, off_t offset);
int __real_munmap(void *block, size_t size);

typedef struct Holding {
    void *block;        /* NULL in an empty slot */
    size_t mapped_size; /* 0 unless it is from mmap */
} Holding;

enum { FIRST_CAPACITY = 1024 };

static size_t home_of(const Ledger *ledger, const void *block) {
    const uint64_t golden_ratio = 0x9E3779B97F4A7C15;
    return (size_t)((uintptr_t)block * golden_ratio >> 32) & (ledger->capacity - 1);
}

/* The slot that has the block, or else the empty one where it belongs. */
static size_t slot_of(const Ledger *ledger, const void *block) {
    size_t slot = home_of(ledger, block);
    while (ledger->slots[slot].block && ledger->slots[slot].block != block)
        slot = (slot + 1) & (ledger->capacity - 1);
    return slot;
}

static bool grow(Ledger *ledger) {
    Holding *old = ledger->slots;
    size_t old_capacity = ledger->capacity;
    size_t capacity = old ? 2 * old_capacity : FIRST_CAPACITY;
    Holding *slots = __real_calloc(capacity, sizeof *slots);
    if (!slots)
        return false;
    ledger->slots = slots;
    ledger->capacity = capacity;
    for (size_t i = 0; old && i < old_capacity; i++)
        if (old[i].block)
            slots[slot_of(ledger, old[i].block)] = old[i];
    __real_free(old);
    return true;
}

/* Keeps the table at most half full. The other half is room for a block that each thread may still
 * add before it hears that the table could not grow. */
static void add(Ledger *ledger, Holding holding) {
    _Static_assert(FIRST_CAPACITY / 2 > PARALLEL_MAX_THREADS, "each thread needs a spare slot");
    pthread_mutex_lock(&ledger->lock);
    ledger->slots[slot_of(ledger, holding.block)] = holding;
    bool has_room = ++ledger->count <= ledger->capacity / 2 || grow(ledger);
    pthread_mutex_unlock(&ledger->lock);
    if (!has_room)
        memory_exhausted();
}

/* Linear probing allows no gap in a chain, so later entries move up into the emptied slot. */
static void empty_slot(Ledger *ledger, size_t gap) {
    size_t mask = ledger->capacity - 1;
    for (size_t slot = (gap + 1) & mask; ledger->slots[slot].block; slot = (slot + 1) & mask) {
        size_t home = home_of(ledger, ledger->slots[slot].block);
        if (((slot - home) & mask) >= ((slot - gap) & mask)) {
            ledger->slots[gap] = ledger->slots[slot];
            gap = slot;
        }
    }
    ledger->slots[gap] = (Holding){0};
    ledger->count--;
}

void ledger_open(Ledger *ledger) {
    if (!grow(ledger))
        memory_exhausted();
}

void ledger_forget(Ledger *ledger, const void *block) {
    if (!block)
        return;
    pthread_mutex_lock(&ledger->lock);
    size_t slot = slot_of(ledger, block);
    if (ledger->slots[slot].block)
        empty_slot(ledger, slot);
    pthread_mutex_unlock(&ledger->lock);
}

void ledger_release(Ledger *ledger) {
    for (size_t i = 0; i < ledger->capacity; i++) {
        Holding holding = ledger->slots[i];
        if (holding.mapped_size > 0)
            __real_munmap(holding.block, holding.mapped_size);
        else
            __real_free(holding.block);
    }
    __real_free(ledger->slots);
    ledger->slots = NULL;
    ledger->count = ledger->capacity = 0;
}

/* Only free is ever called outside a call, by awaitlab_free. */

void *__wrap_calloc(size_t count, size_t size) {
    void *block = __real_calloc(count, size);
    if (block)
        add(&current_call()->ledger, (Holding){block, 0});
    return block;
}

void *__wrap_realloc(void *block, size_t size) {
    Ledger *ledger = &current_call()->ledger;
    ledger_forget(ledger, block);
    void *moved = __real_realloc(block, size);
    if (moved || block)
        add(ledger, (Holding){moved ? moved : block, 0});
    return moved;
}

void __wrap_free(void *block) {
    if (current_call())
        ledger_forget(&current_call()->ledger, block);
    __real_free(block);
}

void *__wrap_mmap(void *hint, size_t size, int protection, int flags, int file, off_t offset) {
    void *block = __real_mmap(hint, size, protection, flags, file, offset);
    if (block != MAP_FAILED)
        add(&current_call()->ledger, (Holding){block, size});
    return block;
}

int __wrap_munmap(void *block, size_t size) {
    ledger_forget(&current_call()->ledger, block);
    return __real_munmap(block, size);
}
/* NOLINTEND(*-identifier*, cert-dcl*) */
