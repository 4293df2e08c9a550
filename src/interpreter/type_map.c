/*
 * Maps. The entries are pairs of values in order of insertion, and a removed one has none for its
 * key. After them, in the same block, comes a hash table of their positions. It follows from the
 * entries, so keys omit it.
 */
#include <string.h>
#include <xxhash.h>

#include "interpreter/operations.h"

enum { LEAST_CAPACITY = 4 };

/* It starts as a Box does. */
typedef struct {
    Object object;
    Value entries;
    uint32_t count;
    uint32_t capacity; /* in pairs: a power of two, and half the number of slots */
} Map;

static Items *entries_of(const Machine *m, const Map *map) {
    return object_of(m, map->entries);
}

/* Keys that are equal, such as 1 and 1.0, have one hash. */
static uint64_t hash_of(Machine *m, Value key) {
    if (value_is(key, KIND_STRING)) {
        const String *string = object_of(m, key);
        charge_bytes(m, string->length);
        return XXH3_64bits(string->bytes, string->length);
    }
    if (value_is_integer(key)) {
        key = (Value)integer_of(&m->heap, key);
    } else if (value_is(key, KIND_FLOAT)) {
        double real = real_of(&m->heap, key);
        memcpy(&key, &real, sizeof key);
        if (real_fits_integer(real) && real == trunc(real))
            key = (Value)(int64_t)real;
    }
    return XXH3_64bits(&key, sizeof key);
}

/* Only numbers and strings are keys by their content. */
static bool is_same_key(Machine *m, Value a, Value b) {
    return a == b || (value_kind(a) <= KIND_STRING && value_kind(b) <= KIND_STRING &&
                      value_order(m, a, b) == ORDER_EQUAL);
}

/* The key's slot, or the empty one where it would go. A slot has the position of the key's value.
 */
static uint32_t *find_slot(Machine *m, const Map *map, Value key) {
    Value *values = entries_of(m, map)->values;
    uint32_t *slots = (uint32_t *)(values + 2 * (size_t)map->capacity);
    uint32_t mask = 2 * map->capacity - 1;
    uint32_t index = (uint32_t)hash_of(m, key) & mask;
    while (slots[index] && !is_same_key(m, values[slots[index] - 1], key))
        index = (index + 1) & mask;
    return &slots[index];
}

/* NULL if the key is not there. */
static Value *find_value(Machine *m, const Map *map, Value key) {
    uint32_t position = *find_slot(m, map, key);
    return position ? &entries_of(m, map)->values[position] : NULL;
}

/* Takes over both. There must be room. */
static void add_entry(Machine *m, const Map *map, Value key, Value value) {
    Items *entries = entries_of(m, map);
    *find_slot(m, map, key) = entries->count + 1;
    entries->values[entries->count++] = key;
    entries->values[entries->count++] = value;
}

/* Moves the entries to a block without gaps, with room for half as many again. */
static bool rebuild(Machine *m, Map *map) {
    size_t capacity = LEAST_CAPACITY;
    while (capacity <= (size_t)map->count + map->count / 2)
        capacity *= 2;
    Items *entries = items_new(&m->heap, KIND_ITEMS, 0, 3 * capacity);
    if (!entries)
        return false;
    memset(entries->values + 2 * capacity, 0, capacity * sizeof(Value));
    Items *old = map->entries == VALUE_NONE ? NULL : entries_of(m, map);
    map->entries = value_of(m, entries);
    map->capacity = (uint32_t)capacity;
    if (!old)
        return true;
    for (uint32_t i = 0; i < old->count; i += 2)
        if (old->values[i] != VALUE_NONE)
            add_entry(m, map, old->values[i], old->values[i + 1]);
    heap_free(&m->heap, &old->object);
    return true;
}

/* An error counts as its message. A reader's library may use any value but none and nan. */
static bool check_key(const Step *step, Value *key) {
    if (value_kind(*key) > KIND_BOOLEAN && !value_is(*key, KIND_FLOAT) &&
        program_is_foreign(step->m->bytecode->program))
        return true;
    *key = value_plain(step->m, *key);
    if (value_is(*key, KIND_FLOAT) && isnan(real_of(&step->m->heap, *key)))
        return STEP_FAIL(step, "nan cannot be a map's key");
    return value_is_number(*key) || value_is(*key, KIND_STRING) || value_is(*key, KIND_BOOLEAN) ||
           STEP_FAIL(step, "a map's key is a string, a number or a boolean, not %s",
                     value_noun(*key));
}

static bool fail_for_key(const Step *step, Value key) {
    Text *text = &step->m->text;
    text_clear(text);
    value_add_brief(step->m, text, key);
    return STEP_FAIL(step, "the map has no key %s", text_string(text));
}

static void write_key(Writer *writer, Value key) {
    write_value(writer, key);
    text_add(writer->out, ": ");
}

static void write_map(Writer *writer, Value map) {
    write_items(writer, map, entries_of(writer->m, object_of(writer->m, map)), "{}", write_key);
}

static uint32_t length(const Machine *m, Value map) {
    return ((const Map *)object_of(m, map))->count;
}

/* The order of the entries does not count. */
static Order compare(Machine *m, Value a, Value b, unsigned depth) {
    const Items *entries = entries_of(m, object_of(m, a));
    Order order = length(m, a) == length(m, b) ? ORDER_EQUAL : ORDER_INCOMPARABLE;
    for (uint32_t i = 0; i < entries->count && a != b && order == ORDER_EQUAL; i += 2) {
        if (entries->values[i] == VALUE_NONE)
            continue;
        const Value *other = find_value(m, object_of(m, b), entries->values[i]);
        order =
            other ? compare_items(m, entries->values[i + 1], *other, depth) : ORDER_INCOMPARABLE;
    }
    return order;
}

static bool contains(const Step *step, Value map, Value key, bool *found) {
    if (!check_key(step, &key) || shared_must_wait(step->m, map, FOOTPRINT_READ))
        return false;
    *found = find_value(step->m, object_of(step->m, map), key) != NULL;
    return true;
}

static bool get_item(const Step *step, Value map, Value key, Value *item) {
    if (!check_key(step, &key))
        return false;
    const Value *place = find_value(step->m, object_of(step->m, map), key);
    if (!place)
        return fail_for_key(step, key);
    *item = retain(step->m, *place);
    return true;
}

static bool check_unfrozen(const Step *step, const Map *map) {
    return !(map->object.flags & MAP_FROZEN) || STEP_FAIL(step, "a map of members cannot change");
}

static bool set_item(const Step *step, Value whole, Value key, Value *item) {
    Machine *m = step->m;
    Map *map = object_of(m, whole);
    if (!check_key(step, &key) || !check_unfrozen(step, map))
        return false;
    Value *place = find_value(m, map, key);
    if (place) {
        store(m, place, take(item));
        return true;
    }
    if (entries_of(m, map)->count == 2 * map->capacity && !rebuild(m, map))
        return false;
    add_entry(m, map, retain(m, key), take(item));
    map->count++;
    return true;
}

typedef enum { PART_KEY, PART_VALUE, PART_PAIR } Part;

/* A new list with that part of each entry, or none if memory runs out. */
static Value list_parts(Machine *m, const Map *map, Part part) {
    const Items *entries = entries_of(m, map);
    Value list = list_new(&m->heap, map->count);
    for (uint32_t i = 0, listed = 0; i < entries->count && !m->heap.exhausted; i += 2)
        if (entries->values[i] != VALUE_NONE)
            list_items(&m->heap, list)->values[listed++] =
                part == PART_PAIR ? list_of(&m->heap, &entries->values[i], 2)
                                  : retain(m, entries->values[i + part]);
    m->fuel -= map->count;
    return list;
}

/* A loop goes over the keys that the map had when the loop began. */
static bool next(Machine *m, Value loop[2], Value *item) {
    store(m, loop, list_parts(m, object_of(m, loop[0]), PART_KEY));
    return loop[0] != VALUE_NONE && value_type(loop[0])->next(m, loop, item);
}

/* Methods. */

static bool give_parts(const Step *step, Part part) {
    return !shared_must_wait(step->m, *step->a, FOOTPRINT_READ) &&
           step_result(step, list_parts(step->m, object_of(step->m, *step->a), part));
}

static bool keys(const Step *step) {
    return give_parts(step, PART_KEY);
}

static bool values(const Step *step) {
    return give_parts(step, PART_VALUE);
}

static bool items(const Step *step) {
    return give_parts(step, PART_PAIR);
}

static bool get(const Step *step) {
    Machine *m = step->m;
    Value key = step->a[1];
    if (!check_key(step, &key) || shared_must_wait(m, *step->a, FOOTPRINT_READ))
        return false;
    const Value *place = find_value(m, object_of(m, *step->a), key);
    Value fallback = step->instruction.b > 2 ? step->a[2] : VALUE_NONE;
    return step_result(step, retain(m, place ? *place : fallback));
}

static bool pop(const Step *step) {
    Machine *m = step->m;
    Map *map = object_of(m, *step->a);
    if (step->instruction.b == 1)
        return STEP_FAIL(step, "a map's pop needs a key");
    Value key = step->a[1];
    if (!check_key(step, &key) || !check_unfrozen(step, map) ||
        shared_must_wait(m, *step->a, FOOTPRINT_WRITE))
        return false;
    Value *place = find_value(m, map, key);
    if (!place)
        return step->instruction.b > 2 ? step_result(step, take(&step->a[2]))
                                       : fail_for_key(step, key);
    Value value = take(place);
    release(m, take(place - 1));
    map->count--;
    bool is_mostly_gaps = entries_of(m, map)->count / 2 > 2 * map->count;
    if (is_mostly_gaps)
        rebuild(m, map);
    return step_result(step, value);
}

const ValueType map_type = {
    .noun = "a map",
    .held = held_by_box,
    .may_form_cycle = true,
    .is_mutable = true,
    .write = write_map,
    .compare = compare,
    .length = length,
    .contains = contains,
    .get_item = get_item,
    .set_item = set_item,
    .next = next,
    .methods = {[METHOD_GET] = get,
                [METHOD_POP] = pop,
                [METHOD_KEYS] = keys,
                [METHOD_VALUES] = values,
                [METHOD_ITEMS] = items},
};

/* Literals. */

bool op_map(const Step *step) {
    Machine *m = step->m;
    sweep_if_due(m);
    Map *map = heap_new(&m->heap, KIND_MAP, sizeof *map);
    *map = (Map){.object = map->object};
    if (rebuild(m, map))
        return step_set(step, value_of(m, map));
    heap_free(&m->heap, &map->object);
    return false;
}

bool op_insert(const Step *step) {
    if (!set_item(step, step->a[0], step->a[1], &step->a[2]))
        return false;
    release(step->m, take(&step->a[1]));
    return step_next(step);
}
