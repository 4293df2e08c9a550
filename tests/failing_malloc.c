/*
 * A library for LD_PRELOAD, on glibc. It fails the allocation whose number, from 1, is in
 * FAIL_ALLOCATION, whoever asks: the program, a library or libc. With 0 it fails none, and at exit
 * writes their count to standard error.
 */
#include <errno.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

/* NOLINTBEGIN(*-identifier*, cert-dcl*, readability-inconsistent*): these are glibc's names */
void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *block, size_t size);

static atomic_long allocations;

static long doomed_allocation(void) {
    const char *number = getenv("FAIL_ALLOCATION");
    return number ? strtol(number, NULL, 10) : 0;
}

static bool must_fail(void) {
    if (++allocations != doomed_allocation())
        return false;
    errno = ENOMEM;
    return true;
}

void *malloc(size_t size) {
    return must_fail() ? NULL : __libc_malloc(size);
}

void *calloc(size_t count, size_t size) {
    return must_fail() ? NULL : __libc_calloc(count, size);
}

void *realloc(void *block, size_t size) {
    return must_fail() ? NULL : __libc_realloc(block, size);
}
/* NOLINTEND(*-identifier*, cert-dcl*, readability-inconsistent*) */

__attribute__((destructor)) static void report_count(void) {
    if (doomed_allocation() == 0)
        fprintf(stderr, "%ld\n", (long)allocations);
}
