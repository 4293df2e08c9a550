#include "lang/builtins.h"

#include <string.h>

#define SIGNATURE(name, ...) {__VA_ARGS__, false},
#define PRIMITIVE(constant, name, fewest, most, is_pure, awaitable, ops, help) \
    {"_" #name, fewest, most, awaitable, ops, help, is_pure},
static const Signature BUILTINS[] = {BUILTIN_TABLE(SIGNATURE) PRIMITIVE_TABLE(PRIMITIVE)};
static const Signature METHODS[] = {METHOD_TABLE(SIGNATURE)};

const Signature *builtin_signature(Builtin builtin) {
    return &BUILTINS[builtin];
}

const Signature *method_signature(Method method) {
    return &METHODS[method];
}

static size_t find(const Signature *table, size_t count, const char *spelling) {
    size_t index = 0;
    while (index < count && (table[index].spelling[0] != spelling[0] ||
                             strcmp(table[index].spelling, spelling) != 0))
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

const char *sort_spelling(Sort sort) {
#define SORT_SPELLING(name, spelling) spelling,
    static const char *const spellings[] = {SORTS(SORT_SPELLING)};
    return spellings[sort];
}

uint16_t sorts_named(const char *words) {
    uint16_t sorts = 0;
    for (size_t length; *words; words += length + (words[length] == ' ')) {
        length = strcspn(words, " ");
        Sort sort = 0;
        while (strncmp(sort_spelling(sort), words, length) != 0 || sort_spelling(sort)[length])
            if (++sort == SORT_COUNT)
                return 0;
        sorts |= 1U << sort;
    }
    return sorts;
}
