#include "lang/builtins.h"

#include <string.h>

#define SIGNATURE(name, ...) {__VA_ARGS__},
static const Signature BUILTINS[] = {BUILTIN_TABLE(SIGNATURE)};
static const Signature METHODS[] = {METHOD_TABLE(SIGNATURE)};

const Signature *builtin_signature(Builtin builtin) {
    return &BUILTINS[builtin];
}

const Signature *method_signature(Method method) {
    return &METHODS[method];
}

static size_t find(const Signature *table, size_t count, const char *spelling) {
    size_t index = 0;
    while (index < count && strcmp(table[index].spelling, spelling) != 0)
        index++;
    return index;
}

Builtin builtin_find(const char *spelling) {
    return (Builtin)find(BUILTINS, BUILTIN_COUNT, spelling);
}

Method method_find(const char *spelling) {
    return (Method)find(METHODS, METHOD_COUNT, spelling);
}

bool signature_takes_op(const Signature *signature, size_t index) {
    return signature->ops == OPS_ALL || (signature->ops == OPS_FIRST && index == 0) ||
           (signature->ops == OPS_SECOND && index == 1);
}
