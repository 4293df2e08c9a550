/* Lists, maps and records, their parts, and formats. */
#include <string.h>

#include "lang/format_spec.h"
#include "translate/translator.h"

Code translate_list(Translator *t, NodeList items) {
    Code *codes = translate_operands(t, items, translate_boxed, NULL);
    return code_typed(FORM(t, "list", 0, code_join(t, codes, items.count, ", ")), KIND_VALUE);
}

Code translate_entries(Translator *t, const Node *node) {
    size_t count = node->list.count / 2;
    Code *parts = translate_operands(t, node->list, translate_boxed, NULL);
    Code *entries = code_array(t, count);
    for (size_t i = 0; i < count; i++)
        entries[i] = FORM(t, "pair", 0, parts[2 * i], parts[2 * i + 1]);
    for (size_t i = 0; i < count && node->kind == NODE_RECORD; i++) {
        const Node *name = node->list.items[2 * i];
        names_intern(&t->own_fields, name->string.bytes, name->string.length);
    }
    const char *form = node->kind == NODE_MAP ? "map" : "record";
    return code_typed(FORM(t, form, 0, code_join(t, entries, count, ", ")), KIND_VALUE);
}

/* Whether `record.name` can be written as it stands. An error's fields need support code. */
static bool is_plain_field(const Translator *t, const char *name) {
    static const char *const of_errors[] = {"kind", "message", "errors"};
    for (size_t i = 0; i < COUNT_OF(of_errors); i++)
        if (strcmp(name, of_errors[i]) == 0)
            return false;
    return !name[strspn(name, "abcdefghijklmnopqrstuvwxyz_0123456789")] && *name != '_' &&
           names_find(t->reserved, name, strlen(name)) == NAMES_ABSENT;
}

/* The forms get the whole, the index or quoted name, any new value, and a field's bare name. */
static Code expand_access(Translator *t, const char *form, const Node *part, const Code *operands,
                          Code value) {
    const char *name = part->kind == NODE_FIELD ? part->index.index->string.bytes : "";
    return FORM(t, form, *name && is_plain_field(t, name) ? TAG_LITERAL : 0, operands[0],
                operands[1], value, code_word(name));
}

Code part_read(Translator *t, const Node *part, const Code *operands) {
    const char *form = part->kind == NODE_FIELD ? "field" : "index";
    return code_typed(expand_access(t, form, part, operands, NO_CODE), KIND_VALUE);
}

void part_write(Translator *t, const Node *part, const Code *operands, Code value) {
    const char *form = part->kind == NODE_FIELD ? "set-field" : "set-index";
    PUT(t, "statement", TAG_VOID, expand_access(t, form, part, operands, value));
}

Code *part_operands(Translator *t, const Node *part, OperandTranslator each) {
    Node *nodes[] = {part->index.object, part->index.index};
    return translate_operands(t, (NodeList){nodes, 2}, each, NULL);
}

/* The formats that every target can write: a width, and a number of decimals. */
static bool is_simple(const FormatSpec *spec) {
    return !spec->shows_sign && !spec->pads_with_zeros && !spec->groups_digits &&
           (!spec->type || spec->type == 'f' || spec->type == 'd');
}

Code translate_format(Translator *t, const Node *node) {
    enum { USUAL_PRECISION = 6 };
    if (code_has_form(t, "format()", 0))
        return translate_library_call(t, node, "format()", 0);
    const Node *text = node->call.arguments.items[1];
    FormatSpec spec;
    if (text->kind != NODE_STRING ||
        !format_spec_read(&spec, text->string.bytes, text->string.length) || !is_simple(&spec))
        return code_refuse(t, node->at, "a format other than a width and `.Nf`");
    Code value = translate_boxed(t, node->call.arguments.items[0], 0, NULL);
    if (spec.type == 'f') {
        Code digits = code_printf(t, "%d", spec.precision < 0 ? USUAL_PRECISION : spec.precision);
        value = code_typed(FORM(t, "decimals", 0, type_unbox(t, value, KIND_FLOAT), digits),
                           KIND_STRING);
        if (spec.width == 0)
            return value;
        if (!spec.align)
            spec.align = '>';
    }
    Code padded = FORM(t, "padded", 0, type_box(t, value), code_printf(t, "%zu", spec.width),
                       translate_string(t, &spec.align, spec.align != 0),
                       translate_string(t, spec.fill, strlen(spec.fill)));
    return code_typed(padded, KIND_STRING);
}
