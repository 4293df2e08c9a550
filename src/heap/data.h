/*
 * Plain data: numbers, strings, lists, cells and closures. A constructor returns a value that the
 * caller owns, and takes over the values that it is given. Those that can be large return none
 * when they do not fit, and leave the heap exhausted.
 */
#ifndef AWAITLAB_HEAP_DATA_H
#define AWAITLAB_HEAP_DATA_H

#include "heap/heap.h"

typedef struct {
    Object object;
    union {
        int64_t integer;
        double real;
    };
} Number;

/*
 * UTF-8 text. So that indexing need not count from the start, a string that is not all ASCII has
 * marks: the byte offsets of every STRING_MARK_SPACING-th character. They fill its block from the
 * end downwards, which leaves the text room to grow. They follow from the text, so keys omit them.
 */
typedef struct {
    Object object;
    uint32_t length;     /* in bytes */
    uint32_t characters; /* in code points */
    char bytes[];
} String;

enum { STRING_MARK_SPACING = 32 };

typedef struct {
    Object object;
    uint32_t count;
    uint32_t routine; /* of a closure, whose values are the cells that it captured */
    Value values[];
} Items;

/* A list keeps its identity while its items move. A cell holds a captured variable. */
typedef struct {
    Object object;
    Value value;
} Box;

/* Of a map that the library has finished. Threads need not wait to read it, nor keys to list it. */
enum { MAP_FROZEN = 1 << 1 };

static inline bool is_frozen(const Object *object) {
    return object->kind == KIND_MAP && object->flags & MAP_FROZEN;
}

Value integer_new(Heap *heap, int64_t integer);

static inline Value float_new(Heap *heap, double real) {
    Number *number = heap_new(heap, KIND_FLOAT, sizeof *number);
    number->real = real;
    return heap_value(heap, number);
}

static inline bool value_is_integer(Value value) {
    return value_is_small(value) || value_is(value, KIND_BIG_INTEGER);
}

static inline bool value_is_number(Value value) {
    return value_is_integer(value) || value_is(value, KIND_FLOAT);
}

static inline int64_t integer_of(const Heap *heap, Value integer) {
    if (value_is_small(integer))
        return value_as_small(integer);
    return ((const Number *)heap_object(heap, integer))->integer;
}

static inline double real_of(const Heap *heap, Value number) {
    if (value_is(number, KIND_FLOAT))
        return ((const Number *)heap_object(heap, number))->real;
    return (double)integer_of(heap, number);
}

Value string_new(Heap *heap, const char *bytes, size_t length);
Value string_concatenate(Heap *heap, const String *left, const char *bytes, size_t length);

/* Extends a string that nobody else can see, if it has the room. */
bool string_extend(String *string, const char *bytes, size_t length);

/* The byte offset of the character at `index`. `scanned` gets the bytes read to find it. */
size_t string_offset(const String *string, size_t index, size_t *scanned);

/* The same, where `index` may also be the length. */
static inline size_t string_byte_at(const String *string, size_t index) {
    size_t scanned;
    return index == string->characters ? string->length : string_offset(string, index, &scanned);
}

/* The byte offset of the character after the one at `offset`. */
size_t string_next_offset(const String *string, size_t offset);

/* `count` values, all none, with room for `capacity`. NULL when they do not fit. */
Items *items_new(Heap *heap, Kind kind, size_t count, size_t capacity);

Value cell_new(Heap *heap, Value value);

/* A list of `count` nones. */
Value list_new(Heap *heap, size_t count);

/* A list with a reference of its own to each of the values. */
Value list_of(Heap *heap, const Value *values, size_t count);

static inline Items *list_items(const Heap *heap, Value list) {
    return heap_object(heap, ((Box *)heap_object(heap, list))->value);
}

static inline bool items_are_full(const Items *items) {
    return sizeof *items + items->count * sizeof(Value) ==
           heap_class_size(items->object.size_class);
}

/* Returns false, without taking the item, when the list cannot grow. */
bool list_append(Heap *heap, Value list, Value item);

/* Hands the item to the caller. */
Value list_remove(Heap *heap, Value list, size_t index);

#endif
