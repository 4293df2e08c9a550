/* A misspelt expectation must be reported, or its check would silently never run. */
#include "expect/expect_comment.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "base/suggest.h"
#include "lang/plain_text.h"
#include "models/profile.h"

static const char KEYWORD[] = "expect";

/* Skips blanks, marks such as `@` or `*`, and the invisible characters that pasting brings. */
static const char *skip_decoration(const char *text) {
    while (*text && (strchr(" \t@!*-", *text) || plain_text_stray(text)))
        text += text_skip_characters(text, strnlen(text, sizeof(uint32_t)), 1);
    return text;
}

/* Allows one typing mistake. Allowing two would also accept "effect" and "export", so the common
 * slip "except" is listed by itself. */
static bool resembles_keyword(const char *word) {
    Suggestion suggestion = {.word = word};
    suggest_offer(&suggestion, KEYWORD);
    suggest_offer(&suggestion, "expects");
    suggest_offer(&suggestion, "expected");
    return (suggestion.best && suggestion.distance <= 1) || strcasecmp(word, "except") == 0 ||
           strncasecmp(word, KEYWORD, strlen(KEYWORD)) == 0;
}

ExpectKeyword expect_comment_keyword(const char *comment) {
    const char *start = skip_decoration(comment);
    const char *end = start;
    while (isalpha((unsigned char)*end))
        end++;
    Text word = {0};
    text_append(&word, start, (size_t)(end - start));
    bool resembles = resembles_keyword(text_string(&word));
    bool is_exact = strcmp(text_string(&word), KEYWORD) == 0 &&
                    (!*end || strchr(" \t,:", *end) || plain_text_stray(end));
    text_free(&word);

    /* "- expect a delay" is an item of a list. */
    size_t marks = (size_t)(start - comment);
    bool is_bulleted = memchr(comment, '-', marks) || memchr(comment, '*', marks);
    bool is_tagged = memchr(comment, '@', marks);
    return (ExpectKeyword){resembles ? end : NULL, is_tagged || (is_exact && !is_bulleted)};
}

static bool resembles_one_of(const char *word, const char *vocabulary) {
    char *candidates = memory_copy_string(vocabulary);
    char *rest;
    Suggestion suggestion = {.word = word};
    for (char *each = strtok_r(candidates, " ", &rest); each; each = strtok_r(NULL, " ", &rest))
        suggest_offer(&suggestion, each);
    bool resembles = suggestion.best && suggestion.distance <= (strlen(word) > 3);
    free(candidates);
    return resembles;
}

static bool is_builtin_profile(const char *word) {
    Profile profile = {0};
    bool is_found = profile_find(&profile, word);
    profile_free(&profile);
    return is_found;
}

static bool is_heading_word(const char *word, const char *vocabulary) {
    return strchr(word, '=') || is_builtin_profile(word) || resembles_one_of(word, vocabulary);
}

bool expect_comment_has_claim(const char *text, const char *vocabulary) {
    static const char SEPARATORS[] = " \t,._";
    text = skip_decoration(text);
    size_t length = *text == '=' ? 0 : strcspn(text, ":;");
    bool has_pattern = text[length] && *skip_decoration(text + length + 1);

    char *heading = memory_copy_string(text);
    char *rest;
    heading[length] = '\0';
    char *word = strtok_r(heading, SEPARATORS, &rest);
    bool has_claim = word || has_pattern;
    for (; word && has_claim; word = strtok_r(NULL, SEPARATORS, &rest))
        has_claim = is_heading_word(word, vocabulary);
    free(heading);
    return has_claim;
}
