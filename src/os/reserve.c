/* NOLINTNEXTLINE(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp): for MAP_ANONYMOUS */
#define _DEFAULT_SOURCE

#include <sys/mman.h>

#include "os/os.h"

void *os_reserve(size_t size) {
    int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE;
    void *block = mmap(NULL, size, PROT_READ | PROT_WRITE, flags, -1, 0);
    return block == MAP_FAILED ? NULL : block;
}

void os_unreserve(void *block, size_t size) {
    munmap(block, size);
}
