/* Assignments, unpacking and `del`. */
#include "lang/python/python.h"

/* `(a) = 1` is no unpacking, although the grammar takes it for one. */
static Phrase *unwrap_target(Phrase *target) {
    for (target = python_unwrap(target); phrase_is(target, "tuple_pattern") &&
                                         phrase_first_part(target) && !phrase_child(target, ",");)
        target = phrase_first_part(target);
    return target;
}

static bool is_sequence(const Phrase *target) {
    return phrase_is(target, "pattern_list") || phrase_is(target, "tuple_pattern") ||
           phrase_is(target, "list_pattern") || phrase_is(target, "tuple") ||
           phrase_is(target, "list") || phrase_is(target, "expression_list");
}

static bool is_starred(const Phrase *part) {
    return phrase_is(part, "list_splat_pattern") || phrase_is(part, "list_splat");
}

/* `items` is a list with one item for each target. */
static void assign_each(Python *py, Phrase *targets, Node *items, NodeList *out) {
    Reader *reader = py->reader;
    Symbol *list = python_save(py, targets, items, out);
    int64_t place = 0;
    FOR_EACH_PART(part, targets) {
        Node *whole = (phrase_next_part(part) ? make_read : make_take)(reader, part, list);
        python_assign(py, is_starred(part) ? phrase_first_part(part) : part,
                      make_index(reader, part, whole, make_integer(reader, part, place++)), out);
    }
}

static void unpack(Python *py, Phrase *targets, Node *value, NodeList *out) {
    Reader *reader = py->reader;
    int64_t count = 0, star = -1;
    FOR_EACH_PART(part, targets) {
        if (is_starred(part) && star >= 0)
            reject(reader, part, "multiple starred expressions in assignment");
        star = is_starred(part) ? count : star;
        count++;
    }
    Node *size = make_integer(reader, targets, count);
    assign_each(py, targets,
                star < 0 ? LIBRARY(py, targets, "py_unpack", value, size)
                         : LIBRARY(py, targets, "py_unpack_starred", value, size,
                                   make_integer(reader, targets, star)),
                out);
}

/* An attribute or an item: what it belongs to, and its name or key. */
typedef struct Place {
    bool is_attribute;
    Node *object, *key;
} Place;

static bool find_place(Python *py, Phrase *target, Place *place) {
    place->is_attribute = phrase_is(target, "attribute");
    if (!place->is_attribute && !phrase_is(target, "subscript")) {
        reject(py->reader, target, "this cannot be assigned or deleted");
        return false;
    }
    if (python_dotted_name(py, target)) {
        refuse(py->reader, target, "changing a module's attribute");
        return false;
    }
    place->object = python_expression(py, target->first);
    place->key = place->is_attribute ? python_attribute_name(py, phrase_field(target, "attribute"))
                                     : python_subscript(py, target);
    return true;
}

/* The library takes the value first, since Python evaluates it first. */
static void store(Python *py, const Phrase *at, Place place, Node *value, NodeList *out) {
    const char *function = place.is_attribute ? "py_store_attribute" : "py_store_item";
    python_discard(py, at, LIBRARY(py, at, function, value, place.object, place.key), out);
}

void python_assign(Python *py, Phrase *target, Node *value, NodeList *out) {
    Place place;
    target = unwrap_target(target);
    if (phrase_is(target, "identifier"))
        python_write_name(py, target, value, out);
    else if (is_sequence(target))
        unpack(py, target, value, out);
    else if (find_place(py, target, &place))
        store(py, target, place, value, out);
}

static bool has_starred_part(const Phrase *phrase) {
    return phrase_child(phrase, "list_splat") || phrase_child(phrase, "list_splat_pattern");
}

/* Whether it is like `a, b = b, a`, which needs no tuple. */
static bool is_parallel(const Phrase *left, const Phrase *right) {
    return phrase_is(left, "pattern_list") && phrase_is(right, "expression_list") &&
           phrase_count_parts(left) == phrase_count_parts(right) && !has_starred_part(left) &&
           !has_starred_part(right);
}

/* In `a = b = value`, the grammar nests one assignment in the other. */
static void assign_chain(Python *py, Phrase *assignment, NodeList *out) {
    Phrase *last = assignment;
    while (phrase_is(last, "assignment") && phrase_field(last, "right"))
        last = phrase_field(last, "right");
    Symbol *value = python_save(py, assignment, python_expression(py, last), out);
    while (assignment != last) {
        Phrase *right = phrase_field(assignment, "right");
        if (phrase_field(assignment, "type"))
            reject(py->reader, assignment, "a chained assignment cannot have an annotation");
        python_assign(py, assignment->first,
                      (right == last ? make_take : make_read)(py->reader, assignment, value), out);
        assignment = right;
    }
}

void python_assignment(Python *py, Phrase *assignment, NodeList *out) {
    Phrase *left = phrase_field(assignment, "left");
    Phrase *right = phrase_field(assignment, "right");
    if (phrase_field(assignment, "type") && is_sequence(unwrap_target(left)))
        reject(py->reader, left, "only a single target can be annotated");
    else if (phrase_is(right, "assignment"))
        assign_chain(py, assignment, out);
    else if (is_parallel(left, right))
        assign_each(py, left, python_items(py, right), out);
    else if (right)
        python_assign(py, left, python_expression(py, right), out);
}

void python_augmented_assignment(Python *py, Phrase *assignment, NodeList *out) {
    Reader *reader = py->reader;
    Phrase *at = unwrap_target(phrase_field(assignment, "left"));
    Phrase *token = phrase_field(assignment, "operator");
    Phrase *right = phrase_field(assignment, "right");
    if (phrase_is(at, "identifier")) {
        Node *old = python_read_name(py, at);
        python_write_name(py, at, python_operate(py, token, old, python_expression(py, right)),
                          out);
        return;
    }
    Place place;
    if (!find_place(py, at, &place))
        return;
    Symbol *object = python_save(py, at, place.object, out);
    Symbol *key = python_save(py, at, place.key, out);
    Node *old = LIBRARY(py, at, place.is_attribute ? "py_getattr" : "py_getitem",
                        make_read(reader, at, object), make_read(reader, at, key));
    place.object = make_take(reader, at, object);
    place.key = make_take(reader, at, key);
    store(py, at, place, python_operate(py, token, old, python_expression(py, right)), out);
}

void python_delete(Python *py, Phrase *target, NodeList *out) {
    Place place;
    target = python_unwrap(target);
    if (phrase_is(target, "identifier")) {
        python_discard(py, target, python_read_name(py, target), out);
        python_delete_name(py, target, out);
    } else if (is_sequence(target)) {
        FOR_EACH_PART(part, target)
            python_delete(py, part, out);
    } else if (find_place(py, target, &place)) {
        const char *function = place.is_attribute ? "builtins__delattr" : "py_delete_item";
        python_discard(py, target, LIBRARY(py, target, function, place.object, place.key), out);
    }
}
