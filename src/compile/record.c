/* Maps, records, and the calls of a record's fields. */
#include <string.h>

#include "compile/builder.h"

Register compile_map(Builder *builder, const Node *node) {
    Register map = push_temporary(builder);
    emit(builder, OP_MAP, map, 0, 0);
    for (uint32_t i = 0; i < node->list.count; i += 2) {
        compile_push(builder, node->list.items[i]);
        compile_push(builder, node->list.items[i + 1]);
        builder->at = node->list.items[i]->at;
        emit(builder, OP_INSERT, map, 0, 0);
        pop_temporaries(builder, map + 1);
    }
    return map;
}

/* What the library's `queue` and `condition` make goes by that name in messages. */
static RecordKind record_kind(const Function *maker) {
    if (!maker->is_library || maker->parent || !maker->name)
        return RECORD_PLAIN;
    if (strcmp(maker->name, "queue") == 0)
        return RECORD_QUEUE;
    return strcmp(maker->name, "condition") == 0 ? RECORD_CONDITION : RECORD_PLAIN;
}

Register compile_record(Builder *builder, const Node *node) {
    Register record = builder->next_temporary;
    for (uint32_t i = 0; i < node->list.count; i++)
        compile_push(builder, node->list.items[i]);
    builder->at = node->at;
    emit(builder, OP_RECORD, record, node->list.count, record_kind(builder->function));
    pop_temporaries(builder, record + 1);
    return record;
}

void emit_field_call(Builder *builder, Register receiver, const char *name) {
    Register field = push_temporary(builder);
    emit_string(builder, field, name, strlen(name));
    emit(builder, OP_GET_FIELD, receiver, receiver, (int32_t)field);
    pop_temporaries(builder, field);
    emit(builder, OP_CALL_VALUE, receiver, field - receiver, 0);
    pop_temporaries(builder, receiver + 1);
}
