#include "heap/data.h"

#include <string.h>

#include "base/inline.h"

enum { LIST_LEAST_CAPACITY = 2 };

Value integer_new(Heap *heap, int64_t integer) {
    if (integer >= SMALL_INTEGER_MIN && integer <= SMALL_INTEGER_MAX)
        return value_small(integer);
    Number *number = heap_new(heap, KIND_BIG_INTEGER, sizeof *number);
    number->integer = integer;
    return heap_value(heap, number);
}

static bool starts_character(char byte) {
    return ((unsigned char)byte & 0xC0) != 0x80;
}

static size_t count_characters(const char *bytes, size_t length) {
    size_t characters = 0;
    for (size_t i = 0; i < length; i++)
        characters += starts_character(bytes[i]);
    return characters;
}

size_t string_next_offset(const String *string, size_t offset) {
    do
        offset++;
    while (offset < string->length && !starts_character(string->bytes[offset]));
    return offset;
}

static size_t skip_characters(const String *string, size_t offset, size_t count) {
    while (count-- > 0)
        offset = string_next_offset(string, offset);
    return offset;
}

static size_t count_marks(size_t length, size_t characters) {
    return characters == length ? 0 : characters / STRING_MARK_SPACING;
}

/* Where in `bytes` a mark is stored. Marks count from 1, since the first character needs none. */
static size_t place_of_mark(const String *string, size_t mark) {
    return heap_class_size(string->object.size_class) - sizeof *string - mark * sizeof(uint32_t);
}

static size_t read_mark(const String *string, size_t mark) {
    uint32_t offset = 0;
    if (mark > 0)
        memcpy(&offset, string->bytes + place_of_mark(string, mark), sizeof offset);
    return offset;
}

/* The size of a string once `length` more bytes, which hold `characters`, are added. */
static uint64_t size_after(const String *string, size_t length, size_t characters) {
    size_t marks = count_marks(string->length + length, string->characters + characters);
    return sizeof *string + (uint64_t)string->length + length + marks * sizeof(uint32_t);
}

static void add_marks(String *string, size_t mark) {
    for (; mark < count_marks(string->length, string->characters); mark++) {
        uint32_t offset =
            (uint32_t)skip_characters(string, read_mark(string, mark), STRING_MARK_SPACING);
        memcpy(string->bytes + place_of_mark(string, mark + 1), &offset, sizeof offset);
    }
}

ALWAYS_INLINE void add_bytes(String *string, const char *bytes, size_t length, size_t characters) {
    size_t marks = count_marks(string->length, string->characters);
    memmove(string->bytes + string->length, bytes, length);
    string->length += (uint32_t)length;
    string->characters += (uint32_t)characters;
    if (UNLIKELY(string->characters != string->length))
        add_marks(string, marks);
}

static void copy_string(String *copy, const String *string) {
    size_t marks = count_marks(string->length, string->characters);
    copy->length = string->length;
    copy->characters = string->characters;
    memcpy(copy->bytes, string->bytes, string->length);
    if (marks > 0)
        memcpy(copy->bytes + place_of_mark(copy, marks),
               string->bytes + place_of_mark(string, marks), marks * sizeof(uint32_t));
}

Value string_concatenate(Heap *heap, const String *left, const char *bytes, size_t length) {
    size_t characters = count_characters(bytes, length);
    uint64_t size = size_after(left, length, characters);
    if (!heap_fits(heap, size))
        return VALUE_NONE;
    String *string = heap_new(heap, KIND_STRING, (size_t)size);
    copy_string(string, left);
    add_bytes(string, bytes, length, characters);
    return heap_value(heap, string);
}

Value string_new(Heap *heap, const char *bytes, size_t length) {
    static const String empty;
    return string_concatenate(heap, &empty, bytes, length);
}

bool string_extend(String *string, const char *bytes, size_t length) {
    size_t characters = count_characters(bytes, length);
    if (size_after(string, length, characters) > heap_class_size(string->object.size_class))
        return false;
    add_bytes(string, bytes, length, characters);
    return true;
}

size_t string_offset(const String *string, size_t index, size_t *scanned) {
    *scanned = 0;
    if (string->characters == string->length)
        return index;
    size_t start = read_mark(string, index / STRING_MARK_SPACING);
    *scanned = skip_characters(string, start, index % STRING_MARK_SPACING) - start;
    return start + *scanned;
}

Items *items_new(Heap *heap, Kind kind, size_t count, size_t capacity) {
    uint64_t size = capacity > UINT32_MAX ? UINT64_MAX : sizeof(Items) + capacity * sizeof(Value);
    if (!heap_fits(heap, size))
        return NULL;
    Items *items = heap_new(heap, kind, (size_t)size);
    items->count = (uint32_t)count;
    items->routine = 0;
    memset(items->values, 0, count * sizeof(Value));
    return items;
}

static Value box_new(Heap *heap, Kind kind, Value value) {
    Box *box = heap_new(heap, kind, sizeof *box);
    box->value = value;
    return heap_value(heap, box);
}

Value cell_new(Heap *heap, Value value) {
    return box_new(heap, KIND_CELL, value);
}

Value list_new(Heap *heap, size_t count) {
    Items *items = items_new(heap, KIND_ITEMS, count, count ? count : LIST_LEAST_CAPACITY);
    return items ? box_new(heap, KIND_LIST, heap_value(heap, items)) : VALUE_NONE;
}

Value list_of(Heap *heap, const Value *values, size_t count) {
    Value list = list_new(heap, count);
    for (size_t i = 0; i < count && list != VALUE_NONE; i++)
        list_items(heap, list)->values[i] = heap_retain(heap, values[i]);
    return list;
}

/* Doubling the size in bytes, header and all, fills a power-of-two size class exactly. */
static Items *grow(Heap *heap, Value list) {
    Items *old = list_items(heap, list);
    size_t capacity = (2 * heap_class_size(old->object.size_class) - sizeof *old) / sizeof(Value);
    Items *items = items_new(heap, KIND_ITEMS, 0, capacity);
    if (!items)
        return NULL;
    items->count = old->count;
    memcpy(items->values, old->values, old->count * sizeof(Value));
    ((Box *)heap_object(heap, list))->value = heap_value(heap, items);
    heap_free(heap, &old->object);
    return items;
}

bool list_append(Heap *heap, Value list, Value item) {
    Items *items = list_items(heap, list);
    if (items_are_full(items))
        items = grow(heap, list);
    if (!items)
        return false;
    items->values[items->count++] = item;
    return true;
}

Value list_remove(Heap *heap, Value list, size_t index) {
    Items *items = list_items(heap, list);
    Value *place = &items->values[index];
    Value item = *place;
    items->count--;
    memmove(place, place + 1, (items->count - index) * sizeof(Value));
    return item;
}
