/* Where tree-sitter's grammar and Python's differ. */
#include <utf8proc.h>

#include "lang/python/python.h"

static bool starts_with_operand(const Phrase *phrase) {
    static const char *const TYPES[] = {"call",
                                        "attribute",
                                        "subscript",
                                        "binary_operator",
                                        "boolean_operator",
                                        "comparison_operator",
                                        "conditional_expression"};
    for (size_t i = 0; i < sizeof TYPES / sizeof *TYPES; i++)
        if (phrase_is(phrase, TYPES[i]))
            return true;
    return false;
}

/* The link that points to the last child. */
static Phrase **last_link(Phrase *phrase) {
    Phrase **link = &phrase->first;
    while ((*link)->next)
        link = &(*link)->next;
    return link;
}

static void adopt_children(Phrase *phrase) {
    for (Phrase *child = phrase->first; child; child = child->next)
        child->parent = phrase;
}

/* Turns `(*a).b` into `*(a.b)`. The two phrases swap their contents, so that `outer` stays where
 * it is among its siblings. */
static void rotate_prefix_out(Phrase *outer, Phrase *inner) {
    Phrase **link = last_link(inner);
    Phrase *operand = *link;
    Phrase old_inner = *inner;
    const char *operand_field = operand->field;

    operand->field = old_inner.field;
    operand->next = old_inner.next;
    *inner = *outer;
    inner->first = operand;
    inner->next = NULL;
    inner->field = operand_field;
    inner->length -= (uint32_t)(operand->text - inner->text);
    inner->text = operand->text;
    inner->at = operand->at;

    *link = inner;
    outer->type = old_inner.type;
    outer->first = old_inner.first;
    adopt_children(outer);
    adopt_children(inner);
}

static bool is_operation(const Phrase *phrase, const char *spelling) {
    return phrase_is(phrase, "binary_operator") &&
           phrase_is(phrase_field(phrase, "operator"), spelling);
}

/* The grammar has `^` bind more tightly than `&`, and `**` more tightly than `await`. */
static void refuse_wrong_precedence(Python *py, const Phrase *phrase) {
    if (is_operation(phrase, "^") && is_operation(phrase->parent, "&"))
        refuse(py->reader, phrase, "`^` beside `&` without parentheses");
    if (is_operation(phrase, "**") && phrase_is(phrase->parent, "await"))
        refuse(py->reader, phrase, "`**` after `await` without parentheses");
}

static bool follows_semicolon(const Phrase *before) {
    return phrase_is(before, ";");
}

static bool is_after_tab(const Phrase *statement) {
    return statement->at.column > 1 && statement->text[-1] == '\t';
}

static void check_indentation(Python *py, const Phrase *block) {
    const Phrase *first = phrase_first_part(block);
    if (!first && block->parent)
        reject(py->reader, block->parent, "expected an indented block");
    if (!first)
        return;
    uint32_t column = block->parent ? first->at.column : 1;
    const Phrase *before = NULL;
    for (const Phrase *child = block->first; child; before = child, child = child->next) {
        bool starts_line = !before || before->last_line < child->at.line;
        if (child->is_token || (!starts_line && follows_semicolon(before)))
            continue;
        if (child->at.column != column)
            reject(py->reader, child, "%s",
                   is_after_tab(child) != is_after_tab(first)
                       ? "inconsistent use of tabs and spaces"
                   : child->at.column > column ? "unexpected indentation"
                                               : "the indentation matches no outer level");
    }
}

static bool is_normalized(const Phrase *identifier) {
    if (text_count_characters(identifier->text, identifier->length) == identifier->length)
        return true;
    utf8proc_uint8_t *normal = NULL;
    utf8proc_ssize_t length =
        utf8proc_map((const utf8proc_uint8_t *)identifier->text, identifier->length, &normal,
                     UTF8PROC_STABLE | UTF8PROC_COMPOSE | UTF8PROC_COMPAT);
    bool is_same = length == identifier->length && phrase_reads(identifier, (const char *)normal);
    free(normal);
    return is_same;
}

/* The grammar takes a keyword for a name wherever the keyword itself could not stand. */
static void check_identifier(Python *py, const Phrase *identifier) {
    if (python_is_among(text_of(py->reader, identifier),
                        " False None True and as assert async await break class continue def del"
                        " elif else except finally for from global if import in is lambda nonlocal"
                        " not or pass raise return try while with yield "))
        reject(py->reader, identifier, "`%s` is a keyword", text_of(py->reader, identifier));
    else if (!is_normalized(identifier))
        refuse(py->reader, identifier, "a name with characters that Python would normalize");
}

/* Whether Python wants parentheses around it, or has no place for it at all. */
static bool is_misplaced(const Phrase *phrase) {
    const char *parent = phrase->parent ? phrase->parent->type : "module";
    if (phrase_is(phrase, "named_expression"))
        return python_is_among(parent, " assignment augmented_assignment expression_statement"
                                       " keyword_argument return_statement ");
    if (phrase_is(phrase, "yield"))
        return python_is_among(parent, " list set tuple ");
    if (phrase_is(phrase, "keyword_separator"))
        return phrase_is(phrase_next_part(phrase), "dictionary_splat_pattern");
    if (phrase_is(phrase, "argument_list") || phrase_is(phrase, "dictionary"))
        return phrase->first && phrase_is(phrase->first->next, ",");
    return phrase_is(phrase, "import_from_statement") && phrase->text[phrase->length - 1] == ',';
}

/* Only a docstring may come before `from __future__ import`. */
static void check_future_imports(Python *py, const Phrase *block) {
    bool is_too_late = block->parent;
    FOR_EACH_PART(statement, block) {
        bool is_future = phrase_is(statement, "future_import_statement");
        if (is_future && is_too_late)
            reject(py->reader, statement, "`from __future__` must begin the file");
        is_too_late |=
            !is_future && !(statement == block->first && phrase_is(statement->first, "string"));
    }
}

static void check_children(Python *py, const Phrase *phrase) {
    FOR_EACH_PART(part, phrase)
        if (is_misplaced(part))
            reject(py->reader, part, "invalid syntax");
    if (phrase_is(phrase, "block") || phrase_is(phrase, "module")) {
        check_indentation(py, phrase);
        check_future_imports(py, phrase);
    }
}

static bool is_clause(const Phrase *phrase) {
    return phrase_is(phrase, "elif_clause") || phrase_is(phrase, "else_clause") ||
           phrase_is(phrase, "except_clause") || phrase_is(phrase, "finally_clause");
}

/* Whether a line ends between two siblings, with no backslash to continue it. */
static bool breaks_line(const Phrase *before, const Phrase *after) {
    for (const char *at = before->text + before->length; at < after->text; at++)
        if (*at == '\n' || *at == '\\' || *at == '#')
            return *at != '\\';
    return false;
}

/* The grammar reads on into the next line whenever a statement is incomplete. */
static void check_line_breaks(Python *py, const Phrase *phrase) {
    if (phrase_is(phrase, "string"))
        return;
    bool has_lines = python_is_among(phrase->type, " block decorated_definition module ");
    int brackets = 0;
    for (const Phrase *child = phrase->first, *before = NULL; child; child = child->next) {
        if (before && brackets == 0 && !has_lines && !phrase_is(child, "block") &&
            !is_clause(child) && breaks_line(before, child))
            reject(py->reader, before, "the statement is incomplete at the end of this line");
        if (child->is_token)
            brackets +=
                python_is_among(child->type, " ( [ { ") - python_is_among(child->type, " ) ] } ");
        else if (brackets == 0)
            check_line_breaks(py, child);
        before = child;
    }
}

static void repair(Python *py, Phrase *phrase) {
    for (Phrase **link = &phrase->first; *link;) {
        if (phrase_is(*link, "line_continuation")) {
            *link = (*link)->next;
            continue;
        }
        if (!(*link)->is_token)
            repair(py, *link);
        link = &(*link)->next;
    }
    Phrase *first = phrase->first;
    if (first && (phrase_is(first, "list_splat") || phrase_is(first, "named_expression")) &&
        starts_with_operand(phrase))
        rotate_prefix_out(phrase, first);
    if (phrase_is(phrase, "identifier"))
        check_identifier(py, phrase);
    if (is_clause(phrase) && phrase->at.column != phrase->parent->at.column)
        reject(py->reader, phrase, "unexpected indentation");
    refuse_wrong_precedence(py, phrase);
    check_children(py, phrase);
}

void python_repair(Python *py, Phrase *module) {
    repair(py, module);
    check_line_breaks(py, module);
}
