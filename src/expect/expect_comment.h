/* Tells a comment that is meant as an expectation, even a misspelt one, from prose. */
#ifndef AWAITLAB_EXPECT_EXPECT_COMMENT_H
#define AWAITLAB_EXPECT_EXPECT_COMMENT_H

#include <stdbool.h>

/* The first word of a comment, if it is `expect` or resembles it: "Expects", "exepct". */
typedef struct {
    const char *end; /* NULL for any other word */
    bool is_certain; /* it cannot be prose: it is `expect` in lower case, or follows an `@` */
} ExpectKeyword;

ExpectKeyword expect_comment_keyword(const char *comment);

/*
 * Whether the text after that word reads as the rest of an expectation. It does if each word before
 * its colon is a setting or a built-in profile, or resembles one of the words in `vocabulary`.
 */
bool expect_comment_has_claim(const char *text, const char *vocabulary);

#endif
