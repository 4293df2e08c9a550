/* The user's text: string literals, concatenation, printing and comments. */
#include <string.h>
#include <utf8proc.h>

#include "translate/translator.h"

enum { LAST_FOUR_DIGIT_CODE_POINT = 0xffff };

/* Such a character could end a line or a literal in some target, or hide what the code says. */
static bool is_hidden(int32_t code_point) {
    utf8proc_category_t category = utf8proc_category(code_point);
    return code_point <= LAST_FOUR_DIGIT_CODE_POINT &&
           (category == UTF8PROC_CATEGORY_CC || category == UTF8PROC_CATEGORY_CF ||
            category == UTF8PROC_CATEGORY_ZL || category == UTF8PROC_CATEGORY_ZP);
}

static Code escape(Translator *t, const char *bytes, size_t length, bool is_comment) {
    static const char special[] = "\n\t\r\\\"", letters[] = "ntr\\\"";
    Text text = {0};
    for (size_t at = 0; at < length;) {
        int32_t code_point;
        utf8proc_ssize_t size = utf8proc_iterate((const uint8_t *)bytes + at,
                                                 (utf8proc_ssize_t)(length - at), &code_point);
        const char *found = bytes[at] && !is_comment ? strchr(special, bytes[at]) : NULL;
        if (found)
            text_printf(&text, "\\%c", letters[found - special]);
        else if (size > 0 && !is_hidden(code_point))
            text_append(&text, bytes + at, (size_t)size);
        else if (is_comment)
            text_add(&text, " ");
        else
            text_add(&text, FORM(t, "escape", 0, code_printf(t, "%04x", code_point)).text);
        at += size > 0 ? (size_t)size : 1;
    }
    Code code = code_printf(t, "%s", text_string(&text));
    text_free(&text);
    return code;
}

Code translate_string(Translator *t, const char *bytes, size_t length) {
    const char *inside = escape(t, bytes, length, false).text;
    Code code = code_typed(code_printf(t, "\"%s\"", inside), KIND_STRING);
    code.inside = inside;
    code.place = code.stable = code.literal = true;
    return code;
}

bool translate_is_concatenation(Operator op, Code left, Code right) {
    return op == OPERATOR_ADD && (left.type.kind == KIND_STRING || right.type.kind == KIND_STRING);
}

/* What goes in a hole of a format, or between the plus signs. */
static Code as_text(Translator *t, Code part) {
    if (part.type.kind == KIND_TASK)
        part = type_box(t, part);
    return FORM(t, "text", type_tag(part.type), part);
}

/* Writes the parts with `form`, which gets a format, its arguments and the parts' sum. */
static Code format(Translator *t, const char *form, const Code *parts, size_t count) {
    bool doubles_braces = code_has_form(t, "braces-are-doubled", 0);
    Code *terms = code_array(t, count);
    Text pattern = {0}, arguments = {0};
    for (size_t i = 0; i < count; i++) {
        Code part = parts[i];
        part.loose &= count > 1;
        terms[i] = as_text(t, part);
        if (!parts[i].inside) {
            text_add(&pattern, FORM(t, "hole", 0, terms[i]).text);
            text_printf(&arguments, ", %s", terms[i].text);
            continue;
        }
        /* The braces of an escape such as \u{1b} stay single. */
        for (const char *c = parts[i].inside; *c; c++) {
            size_t length = *c != '\\'                      ? 1
                            : c[1] == 'u' && doubles_braces ? strcspn(c, "}") + 1
                                                            : 2;
            text_append(&pattern, c, length);
            text_append(&pattern, c, doubles_braces && strchr("{}", *c) ? 1 : 0);
            c += length - 1;
        }
    }
    Code sum = code_join(t, terms, count, " + ");
    if (count > 1 && code_has_form(t, "interpolation", 0))
        sum = FORM(t, "interpolation", 0, code_word(text_string(&pattern)));
    else
        sum.loose = count > 1 || parts[0].loose;
    Code code =
        FORM(t, form, 0, sum, code_word(text_string(&pattern)), code_word(text_string(&arguments)));
    text_free(&pattern);
    text_free(&arguments);
    return code;
}

Code translate_concatenation(Translator *t, const Code *parts, size_t count) {
    return code_typed(format(t, "concatenation", parts, count), KIND_STRING);
}

typedef ARRAY(Node *) Terms;

/* Splits a sum that is sure to be a concatenation, since one of its first two terms is text. */
static bool add_terms(Terms *terms, Node *node) {
    if (node->kind != NODE_BINARY || node->binary.op != OPERATOR_ADD)
        return false;
    Node *left = node->binary.left, *right = node->binary.right;
    if (left->kind == NODE_STRING || right->kind == NODE_STRING) {
        if (!add_terms(terms, left))
            ARRAY_PUSH(*terms, left);
    } else if (!add_terms(terms, left)) {
        return false;
    }
    ARRAY_PUSH(*terms, right);
    return true;
}

void translate_print(Translator *t, const Node *node) {
    Node space = {.kind = NODE_STRING, .string = {" ", node->list.count > 0}};
    Terms terms = {0};
    for (uint32_t i = 0; i < node->list.count; i++) {
        if (i > 0)
            ARRAY_PUSH(terms, &space);
        if (!add_terms(&terms, node->list.items[i]))
            ARRAY_PUSH(terms, node->list.items[i]);
    }
    if (terms.count == 0)
        ARRAY_PUSH(terms, &space);
    Code *parts = translate_values(t, (NodeList){terms.items, (uint32_t)terms.count});
    code_put(t, format(t, "print", parts, terms.count));
    ARRAY_FREE(terms);
}

void translate_comments(Translator *t, uint32_t line) {
    for (; t->next_comment < t->program->comments.count; t->next_comment++) {
        const Comment *comment = &t->program->comments.items[t->next_comment];
        if (comment->at.line >= line)
            return;
        const char *text = comment->text + strspn(comment->text, " ");
        bool only_comments = t->lines->length == 0 || t->lines->length == t->comment_end;
        if (*text && !t->mode)
            PUT(t, "comment", 0, escape(t, text, strlen(text), true));
        t->comment_end = only_comments ? t->lines->length : 0;
    }
}
