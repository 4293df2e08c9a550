/* The static types of a translation, and conversions between them. */
#include "translate/translator.h"

static const Type VALUE = {.kind = KIND_VALUE};

Tags type_tag(Type type) {
    return type.kind == KIND_UNKNOWN ? TAG_VALUE : (Tags)TAG_VOID << (type.kind - KIND_VOID);
}

bool type_is_number(Type type) {
    return type.kind == KIND_INT || type.kind == KIND_FLOAT;
}

Code type_name(Translator *t, Type type) {
    if (type.kind != KIND_TASK)
        return FORM(t, "type", type_tag(type), NO_CODE);
    Type result = {.kind = type.result};
    return FORM(t, "task-type", type_tag(result), type_name(t, result));
}

void type_learn(Translator *t, bool *flag) {
    t->changed |= !*flag;
    *flag = true;
}

void type_widen(Translator *t, Type *type, Type with) {
    bool same = type->kind == with.kind && type->result == with.result;
    if (t->surveying || same || with.kind == KIND_UNKNOWN || type->kind == KIND_VALUE)
        return;
    *type = type->kind == KIND_UNKNOWN ? with : VALUE;
    t->changed = true;
}

void type_widen_slot(Translator *t, Slot *slot, Type with) {
    /* Nothing can tell 2 from 2.0 in a variable that only ever serves as a duration. */
    if (with.kind == KIND_INT && slot->read && !slot->read_as_value)
        with.kind = KIND_FLOAT;
    type_widen(t, &slot->type, with.kind == KIND_VOID ? VALUE : with);
}

void type_widen_result(Translator *t, Routine *routine, Type with) {
    bool is_plain = with.kind != KIND_TASK && with.kind != KIND_ERROR;
    type_widen(t, &routine->result, is_plain ? with : VALUE);
}

/* An integer literal of more than 32 bits, which already has the suffix that its type needs. */
static bool is_wide(Code literal) {
    long long integer = literal.type.kind == KIND_INT ? strtoll(literal.text, NULL, 10) : 0;
    return integer != (int32_t)integer;
}

Code type_convert(Translator *t, Code code, Type type) {
    Kind from = code.type.kind;
    if (from == type.kind || from == KIND_UNKNOWN)
        return code;
    if (from == KIND_VOID) {
        if (!code.stable)
            PUT(t, "statement", TAG_VOID, code);
        code = translate_none(t);
    }
    bool is_plain = code.literal && (type.kind == KIND_FLOAT || !is_wide(code));
    Tags tags = type_tag(code.type) | (is_plain ? TAG_LITERAL : 0);
    if (from == KIND_INT && type.kind == KIND_FLOAT && code.literal)
        code.text = code_printf(t, "%lld", strtoll(code.text, NULL, 10)).text;
    Code converted = FORM(t, type.kind == KIND_FLOAT ? "widen" : "box", tags, code);
    converted.type = type;
    converted.stable = code.stable;
    return converted;
}

Code type_box(Translator *t, Code code) {
    return type_convert(t, code, VALUE);
}

Code type_unbox(Translator *t, Code code, Kind kind) {
    Type type = {.kind = kind};
    if (code.type.kind == kind || (code.type.kind == KIND_INT && kind == KIND_FLOAT))
        return type_convert(t, code, type);
    return code_typed(FORM(t, "unbox", type_tag(type), type_box(t, code)), kind);
}
