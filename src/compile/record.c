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

Register compile_record(Builder *builder, const Node *node) {
    Register record = builder->next_temporary;
    for (uint32_t i = 0; i < node->list.count; i++)
        compile_push(builder, node->list.items[i]);
    builder->at = node->at;
    emit(builder, OP_RECORD, record, node->list.count, 0);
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
