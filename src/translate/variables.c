/*
 * Names, and where variables are declared. A variable belongs to its function, but is declared at
 * its first assignment wherever that cannot be told apart.
 */
#include <string.h>

#include "translate/translator.h"

static bool is_in(const Names *names, const char *name) {
    return names_find(names, name, strlen(name)) != NAMES_ABSENT;
}

static bool is_targets(const Translator *t, const char *name) {
    return is_in(t->reserved, name) || support_defines(t->support, name);
}

/* Whether a name looks like those that `variable_fresh` and the forms make up. */
static bool is_numbered(const char *name) {
    const char *last = strrchr(name, '_');
    return last && last[1] && last[1 + strspn(last + 1, "0123456789")] == '\0';
}

const char *variable_spelling(Translator *t, const char *name, bool is_top_level) {
    Text spelling = {0};
    text_printf(&spelling, "%s%s", is_top_level ? t->prefix : "", name);
    if (is_targets(t, spelling.bytes) || is_numbered(name) ||
        (!is_top_level && is_in(&t->global_names, name))) {
        do
            text_add(&spelling, "_");
        while (is_in(&t->program->names, spelling.bytes) || is_targets(t, spelling.bytes) ||
               is_in(&t->global_names, spelling.bytes));
    }
    if (is_top_level)
        names_intern(&t->global_names, spelling.bytes, spelling.length);
    const char *copy = pool_copy_string(&t->lasting, spelling.bytes, spelling.length);
    text_free(&spelling);
    return copy;
}

Code variable_fresh(Translator *t, const char *stem) {
    return code_word(code_printf(t, "%s_%u", stem, ++t->serial).text);
}

uint32_t variable_open_block(Translator *t) {
    uint32_t outer = t->block;
    t->block = (uint32_t)t->open_blocks.count;
    ARRAY_PUSH(t->open_blocks, true);
    return outer;
}

void variable_close_block(Translator *t, uint32_t outer) {
    t->open_blocks.items[t->block] = false;
    t->block = outer;
}

static bool is_open(const Translator *t, uint32_t block) {
    return t->open_blocks.items[block];
}

static bool is_within(const Translator *t, RegionKind kind) {
    for (const Region *region = t->frame->region; region; region = region->outer)
        if (region->kind == kind)
            return true;
    return false;
}

static bool is_local(const Translator *t, const Slot *slot) {
    const Routine *routine = t->frame->routine;
    for (size_t i = 0; i < routine->function->captures.count; i++)
        if (routine->captures[i] == slot)
            return false;
    return !slot->is_global;
}

Slot *variable_slot(Translator *t, Binding binding) {
    Routine *routine = t->frame->routine;
    Slot *slot = binding.kind == BINDING_GLOBAL    ? &t->globals[binding.index]
                 : binding.kind == BINDING_CAPTURE ? routine->captures[binding.index]
                 : binding.kind == BINDING_SELF    ? routine->self
                                                   : &routine->variables[binding.index];
    if (is_within(t, REGION_DEFER) && code_has_form(t, "defer-borrows", 0))
        type_learn(t, &slot->shared);
    return slot;
}

Tags variable_tags(const Slot *slot) {
    bool is_cell = slot->shared && slot->reassigned;
    return type_tag(slot->type) | (slot->reassigned ? TAG_MUTABLE : 0) |
           (slot->is_global ? TAG_GLOBAL | TAG_CELL : 0) | (is_cell ? TAG_CELL : 0);
}

static void hoist(Translator *t, Slot *slot) {
    type_learn(t, &slot->hoisted);
    type_learn(t, &slot->reassigned);
}

Code variable_read(Translator *t, Slot *slot, bool as_duration) {
    type_learn(t, &slot->read);
    if (!as_duration)
        type_learn(t, &slot->read_as_value);
    if (!is_open(t, slot->assigned_in)) {
        type_widen_slot(t, slot, (Type){.kind = KIND_VOID});
        if (!is_open(t, slot->declared_in))
            hoist(t, slot);
    }
    Tags tags = variable_tags(slot);
    Code code = FORM(t, "read", tags, code_word(slot->name));
    code.type = slot->type;
    code.place = !(tags & TAG_CELL);
    code.stable = !slot->reassigned;
    return code;
}

/* Where handles are counted, the moment at which a variable dies can be seen. */
static void keep_lifetime(Translator *t, Slot *slot, bool may_hold_handle) {
    Routine *routine = t->frame->routine;
    if (!may_hold_handle || !code_has_form(t, "handles-are-counted", 0))
        return;
    if (t->block != t->frame->top_block || slot->hoisted)
        type_learn(t, &routine->hoists_all);
    if (routine->hoists_all)
        hoist(t, slot);
}

bool variable_note_assignment(Translator *t, Slot *slot, Type type) {
    type_widen_slot(t, slot, type);
    if (!is_local(t, slot)) {
        type_learn(t, &slot->reassigned);
        ARRAY_PUSH(t->frame->outer_sets, slot);
    } else {
        keep_lifetime(t, slot, slot->type.kind >= KIND_TASK);
    }
    if (!is_open(t, slot->assigned_in))
        slot->assigned_in = t->block;
    if (is_open(t, slot->declared_in)) {
        type_learn(t, &slot->reassigned);
        return false;
    }
    /* C# forbids a name in a block once an inner block has had it. */
    bool encloses_earlier = slot->declared_in > t->block;
    if (encloses_earlier || (slot->shared && t->block != t->frame->top_block))
        hoist(t, slot);
    slot->declared_in = t->block;
    return true;
}

void variable_note_unread_handle(Translator *t, Slot *slot) {
    keep_lifetime(t, slot, true);
    variable_note_assignment(t, slot, (Type){0});
}

void variable_declare(Translator *t, Slot *slot, Code value) {
    Code type = type_name(t, slot->type);
    const char *form = *value.text ? "declare" : "hoist";
    if (!*value.text)
        value = FORM(t, "default", type_tag(slot->type), type);
    PUT(t, form, variable_tags(slot), code_word(slot->name), value, type);
}

void variable_assign(Translator *t, Slot *slot, Code value) {
    bool declares = variable_note_assignment(t, slot, value.type);
    value = type_convert(t, value, slot->type);
    if (declares)
        variable_declare(t, slot, value);
    else
        PUT(t, "assign", variable_tags(slot), code_word(slot->name), value);
}

void variable_drop(Translator *t, Slot *slot) {
    bool is_sure = is_open(t, slot->assigned_in);
    if (!is_sure || slot->shared || is_within(t, REGION_LOOP) || is_within(t, REGION_DEFER)) {
        variable_assign(t, slot, translate_none(t));
        return;
    }
    /* It keeps its type, unless a later read finds it empty. */
    variable_note_assignment(t, slot, slot->type);
    slot->assigned_in = 0;
    PUT(t, "assign", variable_tags(slot), code_word(slot->name),
        FORM(t, "default", type_tag(slot->type), type_name(t, slot->type)));
}

Code variable_hand_over(Translator *t, const Node *node) {
    Code value = translate_expression(t, node);
    if (node->kind != NODE_NAME || node->name.binding.kind != BINDING_VARIABLE ||
        node->name.binding.index >= t->frame->routine->function->parameters.count)
        return value;
    Slot *slot = variable_slot(t, node->name.binding);
    if (t->surveying || slot->last_read != node || slot->shared || is_within(t, REGION_LOOP) ||
        value.type.kind != KIND_VALUE)
        return value;
    value.stable = false;
    value = variable_spill(t, value);
    variable_drop(t, slot);
    return value;
}

Code variable_spill(Translator *t, Code value) {
    if (value.stable)
        return value;
    if (value.type.kind == KIND_VOID)
        return type_box(t, value);
    Code name = variable_fresh(t, "value");
    PUT(t, "spill", value.type.kind == KIND_UNKNOWN ? 0 : type_tag(value.type), name, value);
    name.type = value.type;
    return name;
}

bool variable_will_bind(Translator *t, const Node *variable, Kind kind) {
    const Slot *slot = variable_slot(t, variable->name.binding);
    return slot->type.kind == kind && !slot->reassigned && !slot->is_global;
}

Code variable_bind(Translator *t, const Node *variable, Kind kind) {
    Slot *slot = variable_slot(t, variable->name.binding);
    if (variable_will_bind(t, variable, kind)) {
        variable_note_assignment(t, slot, slot->type);
        return code_word(slot->name);
    }
    Code name = code_typed(variable_fresh(t, "item"), kind);
    variable_assign(t, slot, name);
    return name;
}
