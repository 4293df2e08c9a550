/* A Python or JavaScript file as tree-sitter parses it, in a form that is simple to walk. */
#ifndef AWAITLAB_LANG_READER_PHRASE_H
#define AWAITLAB_LANG_READER_PHRASE_H

#include <string.h>

#include "lang/diagnostics.h"
#include "lang/tree.h"

/* A walk may recurse, since no phrase is nested deeper. */
enum { PHRASE_MAX_DEPTH = 400 };

/* One node of the grammar. Comments are left out. */
typedef struct Phrase {
    const char *type;  /* the grammar's name, as in "if_statement"; for a token, its spelling */
    const char *field; /* its role in its parent, as in "condition"; or "" */
    const char *text;  /* in the source; not NUL-terminated */
    uint32_t length;
    Position at;
    uint32_t last_line;
    bool is_token; /* a keyword or a punctuation mark */
    struct Phrase *parent, *first, *next;
    void *note; /* for a reader's own use, such as the scope that its first pass has found */
} Phrase;

struct TSLanguage;

/* NULL after reporting a syntax error. The phrases live in `pool`; comments go to the program. */
Phrase *phrase_parse(const struct TSLanguage *grammar, const Source *source, Pool *pool,
                     Program *program, Diagnostics *diagnostics);

/* These three take NULL for a phrase that is absent. */

static inline bool phrase_is(const Phrase *phrase, const char *type) {
    return phrase && strcmp(phrase->type, type) == 0;
}

static inline bool phrase_reads(const Phrase *phrase, const char *text) {
    return phrase && strlen(text) == phrase->length &&
           memcmp(phrase->text, text, phrase->length) == 0;
}

/* The first child in that role, or NULL. */
Phrase *phrase_field(const Phrase *phrase, const char *field);

/* The first child of that type, token or not, or NULL. */
Phrase *phrase_child(const Phrase *phrase, const char *type);

/* The *parts* of a phrase are its children that are not tokens. */
static inline Phrase *phrase_skip_tokens(Phrase *phrase) {
    while (phrase && phrase->is_token)
        phrase = phrase->next;
    return phrase;
}

static inline Phrase *phrase_first_part(const Phrase *phrase) {
    return phrase_skip_tokens(phrase->first);
}

static inline Phrase *phrase_next_part(const Phrase *part) {
    return phrase_skip_tokens(part->next);
}

#define FOR_EACH_PART(part, phrase) \
    for (Phrase * (part) = phrase_first_part(phrase); (part); (part) = phrase_next_part(part))

uint32_t phrase_count_parts(const Phrase *phrase);

#endif
