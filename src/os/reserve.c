/* NOLINTNEXTLINE(*-identifier*, cert-dcl*): for MAP_ANONYMOUS */
#define _DEFAULT_SOURCE

#include <sys/mman.h>

#include "os/os.h"

void *os_reserve(size_t size) {
    int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE;
    void *block = mmap(NULL, size, PROT_READ | PROT_WRITE, flags, -1, 0);
    if (block == MAP_FAILED)
        return NULL;
#ifdef MADV_HUGEPAGE
    /* Page faults are most of what a million tasks cost. A small program never gets this far. */
    enum { SMALL_PAGES_UNTIL = 4 << 20 };
    if (size > SMALL_PAGES_UNTIL)
        madvise((char *)block + SMALL_PAGES_UNTIL, size - SMALL_PAGES_UNTIL, MADV_HUGEPAGE);
#endif
    return block;
}

void os_unreserve(void *block, size_t size) {
    munmap(block, size);
}
