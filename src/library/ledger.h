/*
 * A list of the memory that a call holds, so that all of it can be released when the call is
 * abandoned half-way. The linker's --wrap sends the library's own calls of calloc, realloc, free,
 * mmap and munmap through the current call's ledger. The host's are not affected.
 */
#ifndef AWAITLAB_LIBRARY_LEDGER_H
#define AWAITLAB_LIBRARY_LEDGER_H

#include <pthread.h>
#include <stddef.h>

/* A hash table by address. Initialise the lock, and zero the rest. */
typedef struct {
    pthread_mutex_t lock;
    struct Holding *slots;
    size_t count, capacity;
} Ledger;

/* Must come before the first allocation, inside an attempt: it needs memory itself. */
void ledger_open(Ledger *ledger);

/* Takes a block off the list without freeing it. Does nothing if it is not there. */
void ledger_forget(Ledger *ledger, const void *block);

/* Releases all that is on the list, and closes it. No other thread may be using it. */
void ledger_release(Ledger *ledger);

#endif
