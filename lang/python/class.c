/* Classes. The body runs in place, and fills a map from which the library makes the class. */
#include "lang/python/python.h"

Node *python_enclosing_class(Python *py, const Phrase *at) {
    for (const Namespace *outer = py->space->parent; outer; outer = outer->parent)
        if (outer->kind == NAMESPACE_CLASS)
            return make_read(py->reader, at, outer->cls);
    return NULL;
}

/* The expression or assignment that is a whole statement, or NULL. */
static Phrase *sole_part(const Phrase *statement) {
    return phrase_is(statement, "expression_statement") && !statement->first->next
               ? statement->first
               : NULL;
}

Node *python_docstring(Python *py, const Phrase *definition) {
    const Phrase *body = phrase_field(definition, "body");
    Phrase *string = phrase_is(body, "block") ? sole_part(phrase_first_part(body)) : NULL;
    if (phrase_is(string, "string") && python_is_literal(string))
        return python_string(py, string);
    return make_none(py->reader, definition);
}

/* The name at the start of an annotation, without its module: "ClassVar" for `t.ClassVar[int]`. */
static const char *annotation_head(Python *py, const Phrase *annotation) {
    const char *text = text_of(py->reader, annotation);
    text += strspn(text, "\"'");
    const char *head = pool_copy_string(&py->reader->pool, text, strcspn(text, "[\"' "));
    const char *dot = strrchr(head, '.');
    return dot ? dot + 1 : head;
}

/* A map from each annotated name to the head of its annotation, for dataclasses and their kin. */
static Node *lower_annotations(Python *py, const Phrase *body) {
    Reader *reader = py->reader;
    NodeList items = {0};
    FOR_EACH_PART(statement, body) {
        const Phrase *assignment = sole_part(statement);
        const Phrase *type =
            phrase_is(assignment, "assignment") ? phrase_field(assignment, "type") : NULL;
        if (!type || !phrase_is(assignment->first, "identifier"))
            continue;
        list_add(reader, &items,
                 make_string(reader, type, python_identifier(py, assignment->first)));
        list_add(reader, &items, make_string(reader, type, annotation_head(py, type)));
    }
    return make(reader, body, (Node){NODE_MAP, .list = items});
}

static Node *lower_bases(Python *py, const Phrase *definition) {
    Phrase *list = phrase_field(definition, "superclasses");
    if (!list)
        return make_list(py->reader, definition, (NodeList){0});
    FOR_EACH_PART(part, list)
        if (phrase_is(part, "keyword_argument") || phrase_is(part, "dictionary_splat"))
            refuse(py->reader, part, "a keyword among the bases of a class");
        else if (phrase_reads(part, "str"))
            mention_member(py->reader, "derived_str");
    return python_items(py, list);
}

/* The library's support for a special method is linked only if some class defines that method. */
static void mention_support(Python *py, const Namespace *cls) {
    static const struct {
        const char *method, *support;
    } SUPPORT[] = {{"__await__", "await_object"},
                   {"__getitem__", "object_steps"},
                   {"__iter__", "object_steps"},
                   {"__hash__", "hashed_stand_in"}};
    mention_member(py->reader, "class_attribute");
    mention_member(py->reader, "subscript_class");
    for (size_t i = 0; i < sizeof SUPPORT / sizeof *SUPPORT; i++)
        if (python_find_name(py, cls, SUPPORT[i].method))
            mention_member(py->reader, SUPPORT[i].support);
}

Node *python_class(Python *py, Phrase *definition) {
    Reader *reader = py->reader;
    const Phrase *at = definition;
    Namespace *space = definition->note;
    Phrase *body = phrase_field(definition, "body");
    NodeList code = {0}, statements = {0};
    Symbol *bases = python_save(py, at, lower_bases(py, definition), &code);
    space->members = python_save(py, at, make(reader, at, (Node){.kind = NODE_MAP}), &code);
    space->cls = declare_temporary(reader, at);
    list_add(reader, &code, make_rebind(reader, at, space->cls, make_none(reader, at)));

    mention_support(py, space);
    Loop *loop = py->body->loop;
    py->body->loop = NULL;
    python_enter_namespace(py, space);
    python_block(py, body, &statements);
    Node *annotations = lower_annotations(py, body);
    python_leave_namespace(py, statements, &code);
    py->body->loop = loop;

    Node *cls = LIBRARY(py, at, "py_define_class",
                        make_string(reader, at, text_of(reader, phrase_field(at, "name"))),
                        make_string(reader, at, space->qualified_name),
                        make_take(reader, at, bases), make_take(reader, at, space->members),
                        annotations, python_docstring(py, definition));
    list_add(reader, &code, make_assign(reader, at, space->cls, cls));
    Node *result = LIBRARY(py, at, "py_announce_class", make_read(reader, at, space->cls));
    return make_sequence(reader, at, code, result);
}
