/* Names: where each kind lives, and how closures capture them. */
#include "compile/builder.h"

static Register self_register(const Builder *builder) {
    return builder_routine(builder)->first_capture + (Register)builder->function->captures.count;
}

static Register register_of(const Builder *builder, Binding binding) {
    if (binding.kind == BINDING_SELF)
        return self_register(builder);
    return binding.index +
           (binding.kind == BINDING_CAPTURE ? builder_routine(builder)->first_capture : 0);
}

static bool lives_in_cell(const Builder *builder, Binding binding) {
    return binding.kind == BINDING_CAPTURE ||
           (binding.kind == BINDING_VARIABLE &&
            builder->function->variables.items[binding.index].is_captured);
}

bool name_has_register(const Builder *builder, const Node *node, Register *index) {
    if (node->kind != NODE_NAME || node->name.binding.kind != BINDING_VARIABLE ||
        lives_in_cell(builder, node->name.binding))
        return false;
    *index = node->name.binding.index;
    return true;
}

static void emit_function(Builder *builder, Register target, uint32_t routine) {
    emit_constant(builder, target, (Constant){.kind = CONSTANT_FUNCTION, .integer = routine});
}

static void load_local(Builder *builder, Binding binding, Register target) {
    if (binding.kind == BINDING_SELF && !builder_routine(builder)->uses_self) {
        emit_function(builder, target, builder->routine);
        return;
    }
    Opcode op = lives_in_cell(builder, binding) ? OP_GET_CELL : OP_COPY;
    emit(builder, op, target, register_of(builder, binding), 0);
}

/* As a value, a built-in takes its fewest arguments. */
static void load_builtin(Builder *builder, Builtin builtin, Register target) {
    const Signature *signature = builtin_signature(builtin);
    emit_function(builder, target,
                  add_stand_in(builder, signature, OP_BUILTIN, builtin, signature->min_arguments));
}

void compile_load(Builder *builder, const Node *name, Register target) {
    Binding binding = name->name.binding;
    switch (binding.kind) {
    case BINDING_GLOBAL: emit(builder, OP_GET_GLOBAL, target, 0, (int32_t)binding.index); break;
    case BINDING_BUILTIN: load_builtin(builder, (Builtin)binding.index, target); break;
    case BINDING_FUNCTION:
        /* The entry's code may now run in any task. */
        builder->out->awaits_outside_entry |= binding.index == builder->out->entry_routine;
        emit_function(builder, target, binding.index);
        break;
    case BINDING_VARIABLE:
    case BINDING_CAPTURE:
    case BINDING_SELF: load_local(builder, binding, target); break;
    }
}

/* Whether a task may be running when the global is written here. A reader knows that best. */
static bool may_race_with_reads(const Builder *builder, uint32_t global) {
    const Program *program = builder->out->program;
    if (program_is_foreign(program))
        return program->globals.items[global].varies ||
               (builder->function != program->top_level && builder->function != program->entry);
    return builder->function != program->top_level || builder->has_called || builder->loop;
}

void compile_store(Builder *builder, const Node *name, Register source) {
    Binding binding = name->name.binding;
    if (binding.kind == BINDING_GLOBAL) {
        builder->global_varies[binding.index] |= may_race_with_reads(builder, binding.index);
        emit(builder, OP_SET_GLOBAL, source, 0, (int32_t)binding.index);
    } else if (lives_in_cell(builder, binding)) {
        emit(builder, OP_SET_CELL, source, register_of(builder, binding), 0);
    } else {
        emit(builder, OP_MOVE, binding.index, source, 0);
    }
}

void compile_rebind(Builder *builder, const Node *name, Register source) {
    Binding binding = name->name.binding;
    if (!lives_in_cell(builder, binding)) {
        compile_store(builder, name, source);
        return;
    }
    emit(builder, OP_MAKE_CELL, source, 0, 0);
    emit(builder, OP_MOVE, register_of(builder, binding), source, 0);
}

Register compile_closure(Builder *builder, const Function *function) {
    Register target = push_temporary(builder);
    if (function->captures.count == 0) {
        emit_function(builder, target, function->index);
        return target;
    }
    for (size_t i = 0; i < function->captures.count; i++) {
        const Capture *capture = &function->captures.items[i];
        Register cell = i == 0 ? target : push_temporary(builder);
        if (capture->by_copy) {
            load_local(builder, capture->from, cell);
            emit(builder, OP_MAKE_CELL, cell, 0, 0);
        } else {
            emit(builder, OP_COPY, cell, register_of(builder, capture->from), 0);
        }
    }
    emit(builder, OP_CLOSURE, target, (uint32_t)function->captures.count, (int32_t)function->index);
    pop_temporaries(builder, target + 1);
    return target;
}
