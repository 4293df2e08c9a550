/*
 * A target's support code, in sections that a translation takes only if it needs them. A comment
 * line such as `#: NAME` or `//: NAME` starts a section, which is needed once NAME occurs as a
 * word in the translated code or in another needed section. `NAME or OTHER...` gives
 * it more names, `NAME with OTHER` and `NAME without OTHER` add a condition, `import NAME` goes to
 * the top of the file, and `override NAME` replaces what earlier files have under that name.
 * Sections are written in order, so one with a condition may be a few lines in the middle of a
 * function.
 */
#ifndef AWAITLAB_TRANSLATE_SUPPORT_H
#define AWAITLAB_TRANSLATE_SUPPORT_H

#include <stdbool.h>

#include "base/array.h"
#include "base/names.h"
#include "base/text.h"

typedef struct {
    uint32_t name, other; /* in `names`; `other` is NAMES_ABSENT without a condition */
    bool is_import, overrides, wants_other, taken;
    const char *code;
    size_t length;
} Section;

/* A zeroed Support is empty. */
typedef struct {
    Names names;
    ARRAY(bool) needed;         /* by name */
    ARRAY(uint32_t) stands_for; /* by name: itself, or the first name of its heading */
    ARRAY(Section) sections;
} Support;

/* The text must outlive the support. */
void support_load(Support *support, const char *text);

bool support_defines(const Support *support, const char *name);

/* Adds each name in the code that begins with a capital: the library's types, which a program's own
 * name must not hide. */
void support_add_capitals(const Support *support, Names *names);

/* Notes the names that some code uses. Members, strings and comments do not count. */
void support_require(Support *support, const char *code, size_t length);

/* Appends the needed sections, with `gap` after each that is not an import. */
void support_write(Support *support, const char *gap, Text *imports, Text *definitions);

/* After support_write, this counts what the sections need of each other too. */
bool support_is_needed(const Support *support, const char *name);

void support_free(Support *support);

#endif
