/*
 * How a target writes each construct. A .forms file holds entries such as
 *
 *     throw = raise Error($1)
 *     index? = item($1, $2)
 *     result void throws:
 *         a template of
 *         several lines
 *
 * The first word names the form, and `?` says that it can fail at run time. The other words are
 * tags: of the entries whose tags all hold, the one with the most wins, then the last. In a
 * template, $N is an argument; @N is the same, in parentheses if it needs them; and ~N is as @N,
 * but a variable is only looked at, not copied.
 */
#ifndef AWAITLAB_TRANSLATE_FORMS_H
#define AWAITLAB_TRANSLATE_FORMS_H

#include <stdbool.h>
#include <stdint.h>

#include "base/array.h"
#include "base/names.h"

/* The kinds come first, in the order of Kind. */
/* clang-format off */
#define TAG_TABLE(X) \
    X(VOID, "void") X(BOOL, "bool") X(INT, "int") X(FLOAT, "float") X(STRING, "string") \
    X(ERROR, "error") X(TASK, "task") X(VALUE, "value") \
    X(ASYNC, "async") X(THROWS, "throws") X(LITERAL, "literal") X(MUTABLE, "mutable") \
    X(CELL, "cell") X(GLOBAL, "global") X(CALL, "call") X(DISCARDED, "discarded") \
    X(UNREAD, "unread") X(LAST, "last") X(GUARDED, "guarded") X(DEFERRED, "deferred") \
    X(DETACHES, "detaches") X(LISTED, "listed") X(TOKEN, "token") X(GENERATOR, "generator") \
    X(GROUP, "group") X(RECURSIVE, "recursive") X(THREADS, "threads") \
    X(ITERATOR, "iterator") X(FALLBACK, "fallback") X(BOUNDED, "bounded") X(PERMITS, "permits") X(PROBE, "probe")
/* clang-format on */

typedef uint64_t Tags;

#define TAG_INDEX(name, spelling) TAG_INDEX_##name,
#define TAG_BIT(name, spelling) static const Tags TAG_##name = (Tags)1 << TAG_INDEX_##name;
enum { TAG_TABLE(TAG_INDEX) TAG_COUNT };
TAG_TABLE(TAG_BIT)

typedef struct {
    const char *template;
    Tags tags;
    bool can_fail;
    bool loose;        /* as an operand, it needs parentheses */
    uint32_t previous; /* one more than the index of an earlier entry of that name, or 0 */
} Form;

/* A zeroed Forms is empty. */
typedef struct {
    Names names;
    ARRAY(uint32_t) latest; /* by name: one more than the index of its last entry */
    ARRAY(Form) entries;
    Pool pool;
} Forms;

/* Adds the entries of a file. False if a line is malformed or has an unknown tag. */
bool forms_load(Forms *forms, const char *text);

/* NULL if the target has no such form. An entry tagged `probe` outranks all without. */
const Form *forms_find(const Forms *forms, const char *name, Tags tags);

void forms_free(Forms *forms);

#endif
