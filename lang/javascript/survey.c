/* The first pass: what a function must take, what is ever assigned, and which members to link. */
#include "lang/javascript/script.h"

enum { LONGEST_MEMBER = 40 };

bool is_function_declaration(const Phrase *phrase) {
    return phrase_is(phrase, "function_declaration") ||
           phrase_is(phrase, "generator_function_declaration");
}

bool is_function_phrase(const Phrase *phrase) {
    return phrase_is(phrase, "arrow_function") || phrase_is(phrase, "function_expression") ||
           phrase_is(phrase, "generator_function") || is_function_declaration(phrase);
}

static bool is_member(const Phrase *phrase) {
    return phrase_is(phrase, "method_definition") || phrase_is(phrase, "field_definition") ||
           phrase_is(phrase, "class_static_block");
}

Usage usage_of(const Phrase *function) {
    return function->note ? *(const Usage *)function->note : (Usage){0};
}

bool is_among(const Names *names, const Phrase *name) {
    return names_find(names, name->text, name->length) != NAMES_ABSENT;
}

Phrase *bare(Phrase *expression) {
    while (phrase_is(expression, "parenthesized_expression") && phrase_first_part(expression))
        expression = phrase_first_part(expression);
    return expression;
}

static void note_changed(Script *script, Phrase *target) {
    if (!target)
        return;
    if (phrase_is(target, "member_expression")) {
        note_changed(script, phrase_field(target, "property"));
    } else if (phrase_is(target, "assignment_pattern") ||
               phrase_is(target, "object_assignment_pattern")) {
        note_changed(script, phrase_field(target, "left"));
    } else if (!target->first) {
        names_intern(&script->changed, target->text, target->length);
    } else if (!phrase_is(target, "subscript_expression") &&
               !phrase_is(target, "computed_property_name")) {
        FOR_EACH_PART(part, target)
            note_changed(script, part);
    }
}

/* A `var` counts too, since it may replace a function of its name. */
static Phrase *assigned_by(const Phrase *phrase) {
    if (phrase_is(phrase, "assignment_expression") ||
        phrase_is(phrase, "augmented_assignment_expression") ||
        phrase_is(phrase, "for_in_statement"))
        return phrase_field(phrase, "left");
    if (phrase_is(phrase, "update_expression") ||
        (phrase_is(phrase, "unary_expression") && phrase_is(phrase->first, "delete")))
        return phrase_field(phrase, "argument");
    if (phrase_is(phrase, "variable_declarator") &&
        phrase_is(phrase->parent, "variable_declaration"))
        return phrase_field(phrase, "name");
    return NULL;
}

static void mention(const Script *script, const Phrase *name) {
    char text[LONGEST_MEMBER + 1];
    if (name->length > LONGEST_MEMBER)
        return;
    memcpy(text, name->text, name->length);
    text[name->length] = '\0';
    mention_member(script->reader, text);
}

static void mention_iterators(Script *script) {
    static const char *const members[] = {"iterator", "asyncIterator", "next", "return", "throw"};
    for (size_t i = 0; i < COUNT_OF(members) && !script->has_iterators; i++)
        mention_member(script->reader, members[i]);
    script->has_iterators = true;
}

static void survey_identifier(Script *script, const Phrase *name, Usage *usage) {
    if (phrase_reads(name, "arguments") && usage)
        usage->uses_arguments = true;
    if (!phrase_is(name->parent, "member_expression") &&
        !phrase_is(name->parent, "new_expression") && !phrase_is(name->parent, "call_expression") &&
        !phrase_is(name->parent, "binary_expression"))
        names_intern(&script->escaped, name->text, name->length);
    if (phrase_reads(name, "globalThis") || phrase_reads(name, "global"))
        names_intern(&script->changed, "globalThis", strlen("globalThis"));
}

static void survey_leaf(Script *script, const Phrase *leaf, Usage *usage, bool is_top_level) {
    if (phrase_is(leaf, "identifier") || phrase_is(leaf, "shorthand_property_identifier")) {
        survey_identifier(script, leaf, usage);
    } else if (phrase_is(leaf, "this") || phrase_is(leaf, "super")) {
        if (usage)
            usage->uses_this = true;
    } else if (phrase_is(leaf, "await") && leaf->is_token) {
        /* In a script, `await (x)` is a call of a function named so. */
        script->has_top_await |= is_top_level;
        script->is_module |=
            is_top_level && (phrase_is(leaf->parent, "for_in_statement") ||
                             !(leaf->next && strchr("([`+-", leaf->next->text[0])));
        if (phrase_is(leaf->parent, "for_in_statement"))
            mention_iterators(script);
    } else if (phrase_is(leaf, "*") && !phrase_is(leaf->parent, "binary_expression")) {
        mention_iterators(script);
    } else if (phrase_is(leaf, "property_identifier") || phrase_is(leaf, "string_fragment") ||
               phrase_is(leaf, "shorthand_property_identifier_pattern")) {
        mention(script, leaf);
        if (memchr(leaf->text, '%', leaf->length) && memchr(leaf->text, 'j', leaf->length))
            mention_member(script->reader, "j"); /* for the `%j` of console.log */
        if (phrase_reads(leaf, "iterator") || phrase_reads(leaf, "fromAsync"))
            mention_iterators(script);
    }
}

/* `usage` is that of the function that has its own `this`, or NULL at the top level. */
static void survey(Script *script, Phrase *phrase, Usage *usage, bool is_top_level) {
    if (!phrase->first) {
        survey_leaf(script, phrase, usage, is_top_level);
        return;
    }
    check_grammar(script, phrase);
    note_changed(script, assigned_by(phrase));
    script->is_module |=
        phrase_is(phrase, "import_statement") || phrase_is(phrase, "export_statement");
    bool is_function = is_function_phrase(phrase) || is_member(phrase);
    if (is_function && !phrase_is(phrase, "arrow_function"))
        phrase->note = pool_alloc(&script->reader->pool, sizeof(Usage));
    for (Phrase *child = phrase->first; child; child = child->next) {
        if (is_function && !phrase_is(child, "computed_property_name"))
            survey(script, child, phrase->note ? phrase->note : usage, false);
        else
            survey(script, child, usage, is_top_level);
    }
}

void survey_script(Script *script, Phrase *root) {
    mention_member(script->reader, "toString");
    mention_member(script->reader, "valueOf");
    survey(script, root, NULL, true);
}
