/*
 * A value is one word. One low bit marks a 62-bit integer, and the other a counted reference. All
 * but integers carry their kind and 32 bits of payload.
 */
#ifndef AWAITLAB_HEAP_VALUE_H
#define AWAITLAB_HEAP_VALUE_H

#include <stdbool.h>
#include <stdint.h>

#include "heap/resource_kinds.h"
#include "heap/value_kinds.h"

/* An offset into the arena. No object has the offset 0. */
typedef uint32_t Ref;

typedef uint64_t Value;

#define KIND_CONSTANT(constant, type) KIND_##constant,
typedef enum { VALUE_KINDS(KIND_CONSTANT) RESOURCE_KINDS(KIND_CONSTANT) KIND_COUNT } Kind;

enum {
    VALUE_INTEGER_BIT = 1,
    VALUE_COUNTED_BIT = 2,
    VALUE_INTEGER_SHIFT = 2,
    VALUE_KIND_SHIFT = 8
};

/* Zeroed memory holds none. */
#define VALUE_NONE ((Value)0)

#define SMALL_INTEGER_MAX (INT64_MAX / 4)
#define SMALL_INTEGER_MIN (INT64_MIN / 4)

static inline Value value_uncounted(Kind kind, uint32_t payload) {
    return (Value)payload << 32 | (Value)kind << VALUE_KIND_SHIFT;
}

static inline Value value_counted(Kind kind, Ref ref) {
    return value_uncounted(kind, ref) | VALUE_COUNTED_BIT;
}

static inline Value value_boolean(bool truth) {
    return value_uncounted(KIND_BOOLEAN, truth);
}

/* The integer must lie between SMALL_INTEGER_MIN and SMALL_INTEGER_MAX. */
static inline Value value_small(int64_t integer) {
    return (Value)integer << VALUE_INTEGER_SHIFT | VALUE_INTEGER_BIT;
}

static inline bool value_is_small(Value value) {
    return value & VALUE_INTEGER_BIT;
}

static inline int64_t value_as_small(Value value) {
    return (int64_t)value >> VALUE_INTEGER_SHIFT;
}

static inline bool value_is_counted(Value value) {
    return value & VALUE_COUNTED_BIT;
}

static inline Kind value_kind(Value value) {
    return value_is_small(value) ? KIND_INTEGER : (Kind)(uint8_t)(value >> VALUE_KIND_SHIFT);
}

/* For any kind but KIND_INTEGER: one comparison. */
static inline bool value_is(Value value, Kind kind) {
    return (uint16_t)(value & ~(Value)VALUE_COUNTED_BIT) == kind << VALUE_KIND_SHIFT;
}

static inline uint32_t value_payload(Value value) {
    return (uint32_t)(value >> 32);
}

#endif
