/* The toolkit's statements: groups, locks and generators. Its functions are plain forms. */
#include "translate/translator.h"

static Code group_object(Translator *t, const Group *group) {
    return code_printf(t, "members_%u", group->number);
}

/* The group of an enclosing `scope` that `name` is, or NULL. */
static const Group *group_named(Translator *t, const Node *name) {
    if (name->kind == NODE_NAME && name->name.binding.kind == BINDING_VARIABLE)
        for (const Group *group = t->frame->group; group; group = group->outer)
            if (group->variable == variable_slot(t, name->name.binding))
                return group;
    return NULL;
}

Code toolkit_group_number(Translator *t, const Node *name) {
    if (!code_has_form(t, "groups-are-lexical", 0))
        return NO_CODE;
    const Group *group = group_named(t, name);
    return group ? code_printf(t, "%u", group->number)
                 : code_refuse(t, name->at, "a group other than that of a `scope` around it");
}

Tags toolkit_stream_tags(Translator *t, const Node *stream, Code *group_number) {
    bool is_group = group_named(t, stream) || !t->has_ends;
    *group_number = is_group ? toolkit_group_number(t, stream) : NO_CODE;
    return is_group ? TAG_GROUP : 0;
}

Code toolkit_spawn(Translator *t, Code op, const Group *group) {
    Code object = group_object(t, group);
    object.type.kind = KIND_VALUE;
    object.place = true;
    return FORM(t, ".spawn()", 0, object, op, code_printf(t, "%u", group->number));
}

void toolkit_keep_isolation(Translator *t) {
    const Node *actor = t->frame->routine->function->isolated;
    if (actor)
        PUT(t, "keep-isolation", 0, code_word(variable_slot(t, actor->name.binding)->name));
}

static Code translate_group_body(Translator *t, const Node *node, uint32_t number) {
    Group group = {.outer = t->frame->group, .number = number};
    Text lines = {0}, *outer = code_begin_lines(t, &lines);
    uint32_t outer_block = variable_open_block(t);
    toolkit_keep_isolation(t);
    if (node->scope.variable) {
        Code object = code_typed(group_object(t, &group), KIND_VALUE);
        object.place = true;
        group.variable = variable_slot(t, node->scope.variable->name.binding);
        variable_assign(t, group.variable, object);
    }
    t->frame->group = &group;
    t->frame->last_statement = NULL;
    translate_statements(t, node->scope.body);
    t->frame->group = group.outer;
    return translate_block_end(t, outer, outer_block);
}

void translate_scope(Translator *t, const Node *node) {
    if (!code_has_form(t, "group", 0)) {
        code_refuse(t, node->at, "`scope`");
    } else if (code_has_form(t, "groups-are-lexical", 0)) {
        /* The body is a closure, which neither an error nor a jump can leave. */
        Region region;
        region_enter(t, &region, REGION_FINALLY);
        Code body = translate_group_body(t, node, region.number);
        region_leave(t);
        cleanup_put_guard(t, &region, "group", body, NULL);
    } else {
        uint32_t number = ++t->serial;
        PUT(t, "group", 0, translate_group_body(t, node, number), code_printf(t, "%u", number));
    }
}

void translate_with(Translator *t, const Node *node) {
    Tags tags = node->with.is_async ? TAG_ASYNC : 0;
    if (tags ? !code_has_variant(t, "lock", 0, tags) : !code_has_form(t, "lock", 0)) {
        code_refuse(t, node->at, tags ? "`async with`" : "`with`");
        return;
    }
    if (library_is_own_field(t, "acquire"))
        code_refuse(t, node->at, "a lock that may be a record with an `acquire` field");
    tags |= t->has_permits ? TAG_PERMITS : 0;
    Code lock = FORM(t, "lock", tags, translate_boxed(t, node->with.lock, 0, NULL));
    uint32_t awaits = t->awaits;
    t->frame->last_statement = NULL;
    Code body = translate_block(t, node->with.body);
    if (!node->with.is_async && awaits != t->awaits &&
        code_has_form(t, "guards-cannot-cross-awaits", 0))
        code_refuse(t, node->at, "an await inside `with`");
    PUT(t, "with", tags, lock, body, code_printf(t, "%u", ++t->serial));
    t->awaits += node->with.is_async;
}

void translate_yield(Translator *t, const Node *node) {
    bool is_caught = false;
    for (const Region *region = t->frame->region; region; region = region->outer)
        is_caught |= region->kind == REGION_CATCH;
    if (!code_has_form(t, "yield", 0))
        code_refuse(t, node->at, "`yield`");
    else if (t->frame->routine->is_closure)
        code_refuse(t, node->at, "`yield` in a nested function");
    else if (is_caught && code_has_form(t, "yields-cannot-be-caught", 0))
        code_refuse(t, node->at, "`yield` inside a `try` with a `catch`");
    else
        PUT(t, "yield", 0, translate_boxed(t, node->operand, 0, NULL));
}

static bool opens_end(const Node *node) {
    return call_is_builtin(node, BUILTIN_CHANNEL) || call_is_builtin(node, BUILTIN_PIPE) ||
           call_is_builtin(node, BUILTIN_LISTEN) || call_is_builtin(node, BUILTIN_CONNECT);
}

static void note_end(Translator *t, const Node *node) {
    type_learn(t, &t->has_ends);
    if (t->needs_counted_ends)
        code_refuse(t, node->at,
                    "a channel or stream that closes with its last reference, not by `close`,");
    if (!call_is_builtin(node, BUILTIN_CHANNEL))
        return;
    const Node *capacity = node->call.arguments.items[0];
    if (capacity->kind == NODE_INTEGER && capacity->integer == 0 &&
        !code_has_form(t, "channels-may-have-no-room", 0))
        code_refuse(t, node->at, "a channel with no room");
}

static bool is_same_operand(const Node *a, const Node *b) {
    if (a->kind == NODE_INTEGER && b->kind == NODE_INTEGER)
        return a->integer == b->integer;
    return a->kind == NODE_NAME && b->kind == NODE_NAME && a->name.id == b->name.id;
}

static void check_bound(Translator *t, const Node *node) {
    NodeList given = node->call.arguments;
    if (!code_has_variant(t, "semaphore()", 0, TAG_BOUNDED))
        code_refuse(t, node->at, "a semaphore with a bound");
    else if (code_has_form(t, "bounded-semaphores-start-full", 0) &&
             !is_same_operand(given.items[0], given.items[1]))
        code_refuse(t, node->at, "a semaphore that may start below its bound");
}

bool toolkit_is_bounded_semaphore(const Node *node) {
    return call_is_builtin(node, BUILTIN_SEMAPHORE) && node->call.arguments.count == 2;
}

void toolkit_note_call(Translator *t, const Node *node) {
    t->detaches |= call_is_builtin(node, BUILTIN_AFTER) || call_is_method(node, METHOD_THEN);
    if (call_is_builtin(node, BUILTIN_SPAWN_BLOCKING))
        type_learn(t, &t->uses_pool);
    if (call_is_builtin(node, BUILTIN_TOKEN) || call_is_builtin(node, BUILTIN_AFTER))
        type_learn(t, &t->has_cancellables);
    if (call_is_builtin(node, BUILTIN_NOW))
        type_learn(t, &t->reads_clock);
    if (call_is_builtin(node, BUILTIN_SEMAPHORE) || call_is_method(node, METHOD_ACQUIRE) ||
        call_is_method(node, METHOD_RELEASE))
        type_learn(t, &t->has_permits);
    if (toolkit_is_bounded_semaphore(node))
        check_bound(t, node);
    if (opens_end(node))
        note_end(t, node);
}

Code toolkit_release_variables(Translator *t, const Routine *routine, Code body) {
    if (!t->has_ends || !code_has_form(t, "release", 0))
        return body;
    size_t count = routine->function->variables.count;
    Code *names = code_array(t, count);
    for (size_t i = 0; i < count; i++) {
        const Slot *slot = &routine->variables[i];
        names[i] = slot->type.kind == KIND_VALUE && !slot->shared ? code_word(slot->name) : NO_CODE;
    }
    Code targets = code_join(t, names, count, " = ");
    return *targets.text ? FORM(t, "release", 0, body, targets) : body;
}
