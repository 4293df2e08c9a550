/* Assignments, `++` and `--`, and patterns. */
#include "lang/javascript/script.h"

/* Somewhere to assign, whose parts have been evaluated. */
typedef struct {
    Phrase *target;
    Symbol *object; /* NULL for a variable */
    Symbol *index;  /* NULL for a named property */
} Place;

static bool is_name(const Phrase *target) {
    return phrase_is(target, "identifier") ||
           phrase_is(target, "shorthand_property_identifier_pattern");
}

static Place find_place(Script *script, Phrase *target, NodeList *out) {
    Place place = {.target = bare(target)};
    Phrase *object = phrase_field(place.target, "object");
    Phrase *index = phrase_field(place.target, "index");
    if (is_name(place.target))
        return place;
    if (!object || is_optional_chain(place.target)) {
        reject(script->reader, target, "this cannot be assigned to");
        return place;
    }
    place.object = hold(script, target, read_expression(script, object), out);
    if (index)
        place.index = hold(script, target, read_expression(script, index), out);
    return place;
}

static Node *key_of(Script *script, const Place *place) {
    return place->index ? make_read(script->reader, place->target, place->index)
                        : read_key(script, phrase_field(place->target, "property"));
}

static bool is_private(const Place *place) {
    return phrase_is(phrase_field(place->target, "property"), "private_property_identifier");
}

static Node *load(Script *script, const Place *place) {
    Reader *reader = script->reader;
    const Phrase *at = place->target;
    if (!place->object)
        return is_name(at) ? read_variable(script, at) : make_none(reader, at);
    const char *function = place->index ? "get_item" : is_private(place) ? "get_private" : "get";
    return CALL(reader, at, function, make_read(reader, at, place->object), key_of(script, place));
}

static void store(Script *script, const Place *place, Node *value, NodeList *out) {
    Reader *reader = script->reader;
    const Phrase *at = place->target;
    if (!place->object) {
        if (is_name(at))
            list_add(reader, out, assign_variable(script, at, value));
        return;
    }
    NodeList arguments =
        NODES(reader, make_read(reader, at, place->object), key_of(script, place), value);
    if (!is_private(place))
        list_add(reader, &arguments, make_boolean(reader, at, script->is_strict));
    const char *function = place->index ? "set_item" : is_private(place) ? "set_private" : "set";
    add_effect(script, at, make_call(reader, at, make_named(reader, at, function), arguments), out);
}

/* Stores the value, and gives it too. */
static Node *store_and_give(Script *script, const Place *place, Node *value, NodeList steps) {
    Reader *reader = script->reader;
    Symbol *held = hold(script, place->target, value, &steps);
    store(script, place, make_read(reader, place->target, held), &steps);
    return make_sequence(reader, place->target, steps, make_take(reader, place->target, held));
}

/* Patterns. */

static Node *read_value_for(Script *script, const Phrase *target, Phrase *value) {
    return read_named(script, value, is_name(target) ? text_of(script->reader, target) : "");
}

static void bind_with_default(Script *script, Phrase *pattern, Node *value, bool initializes,
                              NodeList *out) {
    Reader *reader = script->reader;
    const Phrase *at = pattern;
    Phrase *target = phrase_field(pattern, "left");
    NodeList steps = {0};
    Symbol *held = hold(script, at, value, &steps);
    Node *is_missing =
        CALL(reader, at, "_is", make_read(reader, at, held), make_string(reader, at, "none"));
    Node *fallback = read_value_for(script, target, phrase_field(pattern, "right"));
    Node *chosen = make_choice(reader, at, is_missing, fallback, make_take(reader, at, held));
    bind_pattern(script, target, make_sequence(reader, at, steps, chosen), initializes, out);
}

static void bind_rest(Script *script, Phrase *rest, Node *value, bool initializes, NodeList *out) {
    if (phrase_is(rest->next, ","))
        reject(script->reader, rest, "a rest element must be the last");
    bind_pattern(script, phrase_first_part(rest), value, initializes, out);
}

static void bind_array(Script *script, Phrase *pattern, Node *value, bool initializes,
                       NodeList *out) {
    Reader *reader = script->reader;
    Symbol *cursor = hold(script, pattern,
                          CALL(reader, pattern, "iterate", value, make_none(reader, pattern)), out);
    NodeList steps = {0};
    for (Phrase *child = pattern->first; child; child = child->next) {
        bool is_rest = phrase_is(child, "rest_pattern");
        if (child->is_token && !phrase_is(child->next, ","))
            continue;
        Node *item = CALL(reader, child, is_rest ? "remaining_items" : "next_or_undefined",
                          make_read(reader, child, cursor));
        if (child->is_token)
            add_effect(script, child, item, &steps);
        else
            (is_rest ? bind_rest : bind_pattern)(script, child, item, initializes, &steps);
    }
    add_closing(script, pattern, cursor, steps, out);
}

static void bind_object(Script *script, Phrase *pattern, Node *value, bool initializes,
                        NodeList *out) {
    Reader *reader = script->reader;
    Symbol *object = hold(script, pattern, CALL(reader, pattern, "destructurable", value), out);
    bool has_rest = phrase_child(pattern, "rest_pattern");
    NodeList taken = {0};
    FOR_EACH_PART(part, pattern) {
        Node *source = make_read(reader, part, object);
        if (phrase_is(part, "rest_pattern")) {
            bind_rest(script, part,
                      CALL(reader, part, "rest_of_object", source, make_list(reader, part, taken)),
                      initializes, out);
            taken = (NodeList){0};
            continue;
        }
        bool is_pair = phrase_is(part, "pair_pattern");
        Phrase *name = part->first ? phrase_field(part, is_pair ? "key" : "left") : part;
        if (phrase_is(name, "private_property_identifier") || (!is_pair && !is_name(name)))
            reject(reader, name, "this is not the name of a property");
        Node *key = read_key(script, name);
        if (has_rest) {
            Symbol *held = hold(script, part, key, out);
            list_add(reader, &taken, make_read(reader, part, held));
            key = make_read(reader, part, held);
        }
        bind_pattern(script, is_pair ? phrase_field(part, "value") : part,
                     CALL(reader, part, "get", source, key), initializes, out);
    }
}

static bool is_destructuring(const Phrase *pattern) {
    return phrase_is(pattern, "array_pattern") || phrase_is(pattern, "object_pattern");
}

void bind_pattern(Script *script, Phrase *pattern, Node *value, bool initializes, NodeList *out) {
    const Local *local = initializes && is_name(pattern) ? local_named(script, pattern) : NULL;
    if (local) {
        list_add(script->reader, out, make_assign(script->reader, pattern, local->symbol, value));
    } else if (phrase_is(pattern, "assignment_pattern") ||
               phrase_is(pattern, "object_assignment_pattern")) {
        bind_with_default(script, pattern, value, initializes, out);
    } else if (is_destructuring(pattern)) {
        (phrase_is(pattern, "array_pattern") ? bind_array : bind_object)(script, pattern, value,
                                                                         initializes, out);
    } else {
        Place place = find_place(script, pattern, out);
        store(script, &place, value, out);
    }
}

/* Expressions. */

void read_assignment_effect(Script *script, Phrase *assignment, NodeList *out) {
    Phrase *target = phrase_field(assignment, "left");
    bind_pattern(script, target, read_value_for(script, target, phrase_field(assignment, "right")),
                 false, out);
}

Node *read_assignment(Script *script, Phrase *assignment) {
    Reader *reader = script->reader;
    Phrase *target = phrase_field(assignment, "left");
    Node *value = read_value_for(script, target, phrase_field(assignment, "right"));
    NodeList steps = {0};
    if (!is_destructuring(target)) {
        Place place = find_place(script, target, &steps);
        return store_and_give(script, &place, value, steps);
    }
    Symbol *held = hold(script, assignment, value, &steps);
    bind_pattern(script, target, make_read(reader, assignment, held), false, &steps);
    return make_sequence(reader, assignment, steps, make_take(reader, assignment, held));
}

Node *read_compound_assignment(Script *script, Phrase *assignment) {
    Reader *reader = script->reader;
    const Phrase *at = phrase_field(assignment, "operator");
    const char *spelling = text_format(reader, "%.*s", (int)at->length - 1, at->text);
    Phrase *right = phrase_field(assignment, "right");
    NodeList steps = {0};
    Place place = find_place(script, phrase_field(assignment, "left"), &steps);
    if (strcmp(spelling, "&&") != 0 && strcmp(spelling, "||") != 0 && strcmp(spelling, "??") != 0) {
        Node *old = load(script, &place);
        return store_and_give(
            script, &place,
            make_operation(script, at, spelling, old, read_expression(script, right)), steps);
    }
    Symbol *old = hold(script, at, load(script, &place), &steps);
    Node *goes_on = make_goes_on(script, at, spelling, make_read(reader, at, old));
    Node *assigned =
        store_and_give(script, &place, read_value_for(script, place.target, right), (NodeList){0});
    return make_sequence(reader, at, steps,
                         make_choice(reader, at, goes_on, assigned, make_take(reader, at, old)));
}

static Node *make_increment(Script *script, const Phrase *update, Node *value) {
    Reader *reader = script->reader;
    return CALL(reader, update, "increment", value,
                make_integer(reader, update, phrase_child(update, "++") ? 1 : -1));
}

void read_update_effect(Script *script, Phrase *update, NodeList *out) {
    Place place = find_place(script, phrase_field(update, "argument"), out);
    store(script, &place, make_increment(script, update, load(script, &place)), out);
}

Node *read_update(Script *script, Phrase *update) {
    Reader *reader = script->reader;
    NodeList steps = {0};
    Place place = find_place(script, phrase_field(update, "argument"), &steps);
    if (update->first->is_token)
        return store_and_give(script, &place, make_increment(script, update, load(script, &place)),
                              steps);
    Symbol *old =
        hold(script, update, CALL(reader, update, "to_numeric", load(script, &place)), &steps);
    store(script, &place, make_increment(script, update, make_read(reader, update, old)), &steps);
    return make_sequence(reader, update, steps, make_take(reader, update, old));
}
