/*
 * What each kind of value can do. A new kind is one row in heap/value_kinds.h and one ValueType, in
 * a file interpreter/type_*.c. Printing, comparing, indexing, loops, counting, the cycle sweep, the
 * heap check and a state's key all go through this table.
 */
#ifndef AWAITLAB_STATE_VALUE_TYPE_H
#define AWAITLAB_STATE_VALUE_TYPE_H

#include "state/core.h"

typedef struct Step Step;
typedef bool Operation(const Step *step);

typedef enum {
    ORDER_LESS,
    ORDER_EQUAL,
    ORDER_GREATER,
    ORDER_UNEQUAL,      /* but with no order: a NaN is involved */
    ORDER_INCOMPARABLE, /* unequal, and `<` makes no sense */
    ORDER_TOO_DEEP,     /* containers nested past the limit, or in a cycle */
} Order;

/* Where a value's text goes. */
typedef struct {
    Machine *m;
    Text *out;
    unsigned depth; /* 0 for a value on its own; deeper, a string is quoted */
    bool is_brief;  /* for a view of variables, which leaves out most of a large value */
} Writer;

/* Any hook may be NULL. One that takes a Step returns false if it has thrown or run out of memory.
 * A value that a hook gives belongs to the caller. */
typedef struct {
    const char *noun; /* "a list" */

    /* Its counted values, which are adjacent. They are released, keyed and checked for it. */
    Value *(*held)(const Object *object, size_t *count);

    /* The rest of its state, for a key. Its flags are in the key already. */
    uint32_t (*key_word)(const Object *object);

    bool may_form_cycle; /* so the sweep looks at it, and uses its highest flag */
    bool is_mutable;     /* so a use is a visible step, if another thread may have it too */
    bool is_ordered;     /* `<` applies */

    void (*write)(Writer *writer, Value value); /* without it: "<noun>" */
    bool (*is_true)(const Machine *m,
                    Value value); /* without it: it has a length above 0, or none */

    /* For two values whose types have the same hook. All other pairs compare by identity. */
    Order (*compare)(Machine *m, Value a, Value b, unsigned depth);

    /* The value that takes its place in operators, `len` and loops. It stays the holder's. */
    Value (*stands_for)(const Machine *m, Value value);

    uint32_t (*length)(const Machine *m, Value value);
    Value (*join)(Machine *m, Value left, Value right); /* `+` of two of its kind */
    bool (*contains)(const Step *step, Value whole, Value part, bool *found);

    /* `x[key]` and `x.key`. A setter that succeeds has taken `*item`. */
    bool (*get_item)(const Step *step, Value whole, Value key, Value *item);
    bool (*set_item)(const Step *step, Value whole, Value key, Value *item);
    bool (*get_field)(const Step *step, Value whole, Value key, Value *item);
    bool (*set_field)(const Step *step, Value whole, Value key, Value *item);

    /* One turn of `for`; false at the end. `loop` has the value and a place that starts as 0. */
    bool (*next)(Machine *m, Value loop[2], Value *item);

    Operation *methods[METHOD_COUNT];
} ValueType;

#define VALUE_TYPE_DECLARATION(constant, type) extern const ValueType type;
VALUE_KINDS(VALUE_TYPE_DECLARATION)

/* A resource has a type without hooks here, and a ResourceType of its own. */
ALWAYS_INLINE const ValueType *kind_type(Kind kind) {
#define VALUE_TYPE_ROW(constant, type) &(type),
    static const ValueType *const types[] = {VALUE_KINDS(VALUE_TYPE_ROW)};
    return types[kind < KIND_FREE ? kind : KIND_FREE];
}

ALWAYS_INLINE const ValueType *value_type(Value value) {
    return kind_type(value_kind(value));
}

/* values.c: pieces for the hooks. */

Value *held_by_box(const Object *box, size_t *count);
Value *held_by_items(const Object *items, size_t *count);

void write_value(Writer *writer, Value value);

/* Writes the items between the two `brackets`, as in "[1, 2]". With a `link`, they are pairs of a
 * key and a value, and those whose key is none are skipped. It uses the container's lowest flag. */
void write_items(Writer *writer, Value container, const Items *items, const char *brackets,
                 void (*link)(Writer *writer, Value key));

/* Compares two items of containers that are at `depth`: equal, incomparable or too deep. */
Order compare_items(Machine *m, Value a, Value b, unsigned depth);

#endif
