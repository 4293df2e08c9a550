#include "base/names.h"

#include <stdbool.h>
#include <string.h>
#include <xxhash.h>

#include "base/array.h"
#include "base/memory.h"

enum { FIRST_SLOT_COUNT = 64 };

/* A slot keeps the hash, so that probing and growing seldom touch a string. */
typedef struct NameSlot {
    uint32_t hash;
    uint32_t id_plus_one; /* 0 in an empty slot */
} NameSlot;

const char *names_text(const Names *names, uint32_t id) {
    return names->texts[id];
}

size_t names_length(const Names *names, uint32_t id) {
    uint32_t length;
    memcpy(&length, names->texts[id] - sizeof length, sizeof length);
    return length;
}

static bool has_text(const Names *names, uint32_t id, const char *bytes, size_t length) {
    return names_length(names, id) == length &&
           (length == 0 || memcmp(names->texts[id], bytes, length) == 0);
}

/* The slot that holds the string, or the empty one where it belongs. */
static NameSlot *probe(const Names *names, uint32_t hash, const char *bytes, size_t length) {
    size_t mask = names->slot_count - 1;
    for (size_t at = hash & mask;; at = (at + 1) & mask) {
        NameSlot *slot = &names->slots[at];
        if (slot->id_plus_one == 0 ||
            (slot->hash == hash && has_text(names, slot->id_plus_one - 1, bytes, length)))
            return slot;
    }
}

static void grow_slots(Names *names) {
    size_t count = names->slot_count > 0 ? names->slot_count * 2 : FIRST_SLOT_COUNT;
    NameSlot *slots = memory_alloc(count * sizeof *slots);
    for (size_t i = 0; i < names->slot_count; i++) {
        if (names->slots[i].id_plus_one == 0)
            continue;
        size_t at = names->slots[i].hash & (count - 1);
        while (slots[at].id_plus_one != 0)
            at = (at + 1) & (count - 1);
        slots[at] = names->slots[i];
    }
    free(names->slots);
    names->slots = slots;
    names->slot_count = count;
}

static void store(Names *names, const char *bytes, size_t length) {
    if (length > UINT32_MAX || names->count == NAMES_ABSENT - 1)
        memory_exhausted();
    uint32_t prefix = (uint32_t)length;
    char *record = pool_alloc_bytes(&names->storage, sizeof prefix + length + 1);
    memcpy(record, &prefix, sizeof prefix);
    if (length > 0)
        memcpy(record + sizeof prefix, bytes, length);
    names->texts =
        array_reserve(names->texts, &names->text_capacity, names->count + 1, sizeof *names->texts);
    names->texts[names->count++] = record + sizeof prefix;
}

uint32_t names_intern(Names *names, const char *bytes, size_t length) {
    if (names->count >= names->slot_count / 4 * 3)
        grow_slots(names);
    uint32_t hash = (uint32_t)XXH3_64bits(bytes, length);
    NameSlot *slot = probe(names, hash, bytes, length);
    if (slot->id_plus_one == 0) {
        store(names, bytes, length);
        *slot = (NameSlot){.hash = hash, .id_plus_one = names->count};
    }
    return slot->id_plus_one - 1;
}

uint32_t names_find(const Names *names, const char *bytes, size_t length) {
    if (names->count == 0)
        return NAMES_ABSENT;
    const NameSlot *slot = probe(names, (uint32_t)XXH3_64bits(bytes, length), bytes, length);
    return slot->id_plus_one == 0 ? NAMES_ABSENT : slot->id_plus_one - 1;
}

size_t names_memory(const Names *names) {
    return names->storage.reserved + names->text_capacity * sizeof *names->texts +
           names->slot_count * sizeof *names->slots;
}

void names_free(Names *names) {
    free(names->texts);
    free(names->slots);
    pool_free(&names->storage);
    *names = (Names){0};
}
