/* `match`. A pattern becomes a condition, which captures values as it goes. */
#include "lang/python/python.h"

static Node *lower_pattern(Python *py, Phrase *pattern, Node *subject);

Phrase *python_pattern_capture(Phrase *pattern) {
    Phrase *identifier = NULL;
    if (phrase_is(pattern, "as_pattern") || phrase_is(pattern, "splat_pattern"))
        identifier = phrase_child(pattern, "identifier");
    else if (phrase_is(pattern, "dotted_name") && !pattern->first->next &&
             !phrase_is(pattern->parent, "class_pattern"))
        identifier = pattern->first;
    return phrase_reads(identifier, "_") ? NULL : identifier;
}

static Node *both(Python *py, const Phrase *at, Node *left, Node *right) {
    return make_binary(py->reader, at, OPERATOR_AND, left, right);
}

/* Always holds. Without an identifier, it does nothing. */
static Node *capture(Python *py, const Phrase *at, const Phrase *identifier, Node *subject) {
    Node *holds = make_boolean(py->reader, at, true);
    if (!identifier)
        return holds;
    Name *name = python_lookup(py, identifier);
    if (!name)
        return refuse_phrase(py->reader, at);
    if (!name->capture)
        name->capture = python_temporary(py, at);
    Node *assignment = make_assign(py->reader, at, name->capture, subject);
    return make_sequence(py->reader, at, NODES(py->reader, assignment), holds);
}

/* Gives each name what was captured for it, now that the whole pattern has matched. */
static void assign_captures(Python *py, Phrase *pattern, NodeList *out) {
    const Phrase *identifier = python_pattern_capture(pattern);
    Name *name = identifier ? python_lookup(py, identifier) : NULL;
    if (name && name->capture) {
        python_write_name(py, identifier, make_take(py->reader, identifier, name->capture), out);
        name->capture = NULL;
    }
    FOR_EACH_PART(part, pattern)
        assign_captures(py, part, out);
}

static Node *dotted_value(Python *py, const Phrase *name) {
    const char *dotted = python_dotted_name(py, name->first);
    const Phrase *part = phrase_next_part(name->first);
    if (dotted && part && !strchr(dotted, '.')) {
        dotted = text_format(py->reader, "%s.%s", dotted, text_of(py->reader, part));
        part = phrase_next_part(part);
    }
    Node *value =
        dotted ? python_dotted_value(py, name, dotted) : python_read_name(py, name->first);
    for (; part; part = phrase_next_part(part))
        value = LIBRARY(py, part, "py_getattr", value, python_attribute_name(py, part));
    return value;
}

/* A literal or a dotted name. A minus sign is a phrase of its own, before the number. */
static Node *pattern_value(Python *py, Phrase *pattern) {
    if (phrase_is(pattern, "-"))
        return python_number(py, pattern->next, true);
    return phrase_is(pattern, "dotted_name") ? dotted_value(py, pattern)
                                             : python_expression(py, pattern);
}

/* The list of values that a compound pattern matches with its own patterns. */
typedef struct Parts {
    Symbol *values;
    int64_t count; /* matched so far */
    Node *holds;
} Parts;

/* `values` gives none if the subject has the wrong form. */
static Parts begin_parts(Python *py, const Phrase *at, Node *values) {
    NodeList code = {0};
    Symbol *saved = python_save(py, at, values, &code);
    Node *fits = python_is(py, at, make_read(py->reader, at, saved), "list");
    return (Parts){saved, 0, make_sequence(py->reader, at, code, fits)};
}

static void match_part(Python *py, Parts *parts, Phrase *pattern) {
    Reader *reader = py->reader;
    Node *value = make_index(reader, pattern, make_read(reader, pattern, parts->values),
                             make_integer(reader, pattern, parts->count++));
    parts->holds = both(py, pattern, parts->holds, lower_pattern(py, pattern, value));
}

static Node *lower_sequence(Python *py, Phrase *at, Node *subject) {
    Reader *reader = py->reader;
    int64_t count = 0, star = -1;
    FOR_EACH_PART(part, at) {
        if (!phrase_is(part, "case_pattern"))
            break;
        if (phrase_is(part->first, "splat_pattern") && star >= 0)
            reject(reader, part, "multiple starred names in a sequence pattern");
        star = phrase_is(part->first, "splat_pattern") ? count : star;
        count++;
    }
    Parts parts =
        begin_parts(py, at,
                    LIBRARY(py, at, "py_match_sequence", subject, make_integer(reader, at, count),
                            make_integer(reader, at, star)));
    for (Phrase *part = phrase_first_part(at); parts.count < count; part = phrase_next_part(part))
        match_part(py, &parts, part);
    return parts.holds;
}

/* After the values of the keys, the library gives a dict of the other items. */
static Node *lower_mapping(Python *py, Phrase *at, Node *subject) {
    NodeList keys = {0};
    for (Phrase *child = at->first; child; child = child->next)
        if ((phrase_is(child, "{") || phrase_is(child, ",")) && child->next &&
            !phrase_is(child->next, "}") && !phrase_is(child->next, "splat_pattern"))
            list_add(py->reader, &keys, pattern_value(py, child->next));
    Parts parts = begin_parts(
        py, at, LIBRARY(py, at, "py_match_mapping", subject, make_list(py->reader, at, keys)));
    FOR_EACH_PART(part, at)
        if (phrase_is(part, "case_pattern") ||
            (phrase_is(part, "splat_pattern") && !phrase_next_part(part)))
            match_part(py, &parts, part);
    return parts.holds;
}

/* The name in `name=pattern`, or NULL. The grammar reads `x=p as y` as `(x=p) as y`. */
static Phrase *keyword_of(Phrase *argument) {
    while (phrase_is(argument, "case_pattern") || phrase_is(argument, "as_pattern"))
        argument = argument->first;
    return phrase_is(argument, "keyword_pattern") ? argument->first : NULL;
}

/* The library gets a name for each keyword pattern, and none for each positional one. */
static Node *lower_class(Python *py, Phrase *at, Node *subject) {
    Reader *reader = py->reader;
    NodeList names = {0};
    for (Phrase *part = phrase_next_part(at->first); part; part = phrase_next_part(part)) {
        const Phrase *keyword = keyword_of(part);
        list_add(reader, &names,
                 keyword ? python_attribute_name(py, keyword) : make_none(reader, at));
    }
    Parts parts = begin_parts(py, at,
                              LIBRARY(py, at, "py_match_class", subject,
                                      dotted_value(py, at->first), make_list(reader, at, names)));
    for (Phrase *part = phrase_next_part(at->first); part; part = phrase_next_part(part))
        match_part(py, &parts, part);
    return parts.holds;
}

static Node *lower_union(Python *py, Phrase *at, Node *subject) {
    Reader *reader = py->reader;
    NodeList code = {0};
    Symbol *saved = python_save(py, at, subject, &code);
    Node *holds = lower_pattern(py, at->first, make_read(reader, at, saved));
    for (Phrase *child = at->first; child; child = child->next)
        if (phrase_is(child, "|"))
            holds = make_binary(reader, child, OPERATOR_OR, holds,
                                lower_pattern(py, child->next, make_read(reader, at, saved)));
    return make_sequence(reader, at, code, holds);
}

static Node *lower_as(Python *py, Phrase *at, Node *subject) {
    Reader *reader = py->reader;
    NodeList code = {0};
    Symbol *saved = python_save(py, at, subject, &code);
    Node *holds = lower_pattern(py, at->first, make_read(reader, at, saved));
    Node *binds = capture(py, at, python_pattern_capture(at), make_read(reader, at, saved));
    return make_sequence(reader, at, code, both(py, at, holds, binds));
}

/* A sequence of one pattern needs a comma, unless it is in square brackets. */
static Node *lower_group(Python *py, Phrase *group, Node *subject) {
    Phrase *first = phrase_first_part(group);
    return first && !phrase_child(group, ",") ? lower_pattern(py, first, subject)
                                              : lower_sequence(py, group, subject);
}

static Node *lower_pattern(Python *py, Phrase *pattern, Node *subject) {
    if (phrase_is(pattern, "case_pattern") && pattern->first)
        return lower_pattern(py, pattern->first, subject);
    if (phrase_is(pattern, "keyword_pattern") && pattern->first)
        return lower_pattern(py, pattern->first->next->next, subject);
    if (phrase_is(pattern, "as_pattern"))
        return lower_as(py, pattern, subject);
    if (phrase_reads(pattern, "_") || phrase_is(pattern, "splat_pattern") ||
        python_pattern_capture(pattern))
        return capture(py, pattern, python_pattern_capture(pattern), subject);
    if (phrase_is(pattern, "union_pattern"))
        return lower_union(py, pattern, subject);
    if (phrase_is(pattern, "list_pattern"))
        return lower_sequence(py, pattern, subject);
    if (phrase_is(pattern, "tuple_pattern"))
        return lower_group(py, pattern, subject);
    if (phrase_is(pattern, "dict_pattern"))
        return lower_mapping(py, pattern, subject);
    if (phrase_is(pattern, "class_pattern"))
        return lower_class(py, pattern, subject);
    bool is_singleton =
        phrase_is(pattern, "none") || phrase_is(pattern, "true") || phrase_is(pattern, "false");
    return LIBRARY(py, pattern, is_singleton ? "py_identical" : "py_equal", subject,
                   pattern_value(py, pattern));
}

static Node *lower_case(Python *py, Phrase *clause, Symbol *subject) {
    const Phrase *guard = phrase_field(clause, "guard");
    size_t mark = python_begin_branch(py);
    Node *holds = lower_group(py, clause, make_read(py->reader, clause, subject));
    NodeList assignments = {0};
    FOR_EACH_PART(part, clause)
        if (phrase_is(part, "case_pattern"))
            assign_captures(py, part, &assignments);
    if (assignments.count > 0)
        holds = both(
            py, clause, holds,
            make_sequence(py->reader, clause, assignments, make_boolean(py->reader, clause, true)));
    if (guard)
        holds = both(py, guard, holds, python_condition(py, phrase_first_part(guard)));
    NodeList body = python_branch(py, phrase_field(clause, "consequence"));
    python_end_branch(py, mark);
    return make(py->reader, clause, (Node){NODE_BRANCH, .guarded = {holds, body}});
}

static Node *lower_subject(Python *py, Phrase *statement) {
    Phrase *part = phrase_field(statement, "subject");
    if (!phrase_child(statement, ","))
        return python_expression(py, part);
    NodeList items = {0};
    for (; part && !phrase_is(part, "block"); part = phrase_next_part(part))
        list_add(py->reader, &items, python_expression(py, part));
    return LIBRARY(py, statement, "py_tuple", make_list(py->reader, statement, items));
}

static bool always_matches(const Phrase *clause) {
    Phrase *pattern = phrase_first_part(clause);
    return !phrase_field(clause, "guard") && !phrase_child(clause, ",") &&
           (phrase_reads(pattern, "_") || phrase_is(pattern->first, "dotted_name")) &&
           !memchr(pattern->text, '.', pattern->length);
}

void python_match(Python *py, Phrase *statement, NodeList *out) {
    Symbol *subject = python_save(py, statement, lower_subject(py, statement), out);
    NodeList branches = {0};
    FOR_EACH_PART(clause, phrase_field(statement, "body")) {
        if (phrase_next_part(clause) && always_matches(clause))
            reject(py->reader, clause, "this case makes the remaining ones unreachable");
        list_add(py->reader, &branches, lower_case(py, clause, subject));
    }
    if (branches.count > 0)
        list_add(
            py->reader, out,
            make(py->reader, statement, (Node){NODE_IF, .conditional = {.branches = branches}}));
}
