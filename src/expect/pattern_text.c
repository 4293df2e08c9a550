/* Reads and writes patterns. */
#include <string.h>

#include "expect/pattern.h"
#include "explore/notation.h"
#include "lang/plain_text.h"

static const char BLANKS[] = " \t";

static PatternItem *add_item(Pattern *pattern, PatternItemKind kind) {
    ARRAY_PUSH(pattern->items, (PatternItem){.kind = kind});
    return &ARRAY_LAST(pattern->items);
}

static bool skip_prefix(const char **text, const char *prefix) {
    bool found = strncmp(*text, prefix, strlen(prefix)) == 0;
    *text += found ? strlen(prefix) : 0;
    return found;
}

static bool is_word(const char *text, size_t length, const char *word) {
    return length == strlen(word) && memcmp(text, word, length) == 0;
}

/* Reads up to `closer`, undoing escapes, and skips it. Moves nothing if there is none. */
static bool read_until(const char **text, char closer, Text *out) {
    const char *byte = *text;
    for (; *byte && *byte != closer; byte++) {
        bool escaped = *byte == '\\' && byte[1];
        byte += escaped;
        text_append(out, escaped && *byte == 'n' ? "\n" : escaped && *byte == 't' ? "\t" : byte, 1);
    }
    if (*byte)
        *text = byte + 1;
    return *byte != '\0';
}

static bool read_ending_name(const char **text, Ending *ending) {
    *ending = ENDING_NONE;
    for (Ending each = ENDING_OK; each < ENDING_LIMIT; each++) {
        if (skip_prefix(text, ending_name(each))) {
            *ending = each;
            return true;
        }
    }
    return skip_prefix(text, "any");
}

/* Reads what follows a `[`. */
static const char *read_ending(PatternItem *end, const char **text) {
    if (!read_ending_name(text, &end->ending))
        return "an ending is [ok], [error], [error: TEXT], [deadlock], [unsupported] or [any]; put "
               "a line that starts with `[` in quotes";
    if (!skip_prefix(text, ":"))
        return skip_prefix(text, "]") ? NULL : "expected `]`";
    skip_prefix(text, " ");
    if (!read_until(text, ']', &end->text))
        return "this ending has no closing `]`";
    size_t dots = strlen("...");
    end->has_error = true;
    end->is_prefix =
        end->text.length >= dots && strcmp(end->text.bytes + end->text.length - dots, "...") == 0;
    if (end->is_prefix)
        text_truncate(&end->text, end->text.length - dots);
    return NULL;
}

static const char *read_line(Pattern *pattern, const char **text) {
    if (**text == '"' || **text == '\'') {
        char quote = *(*text)++;
        return read_until(text, quote, &add_item(pattern, ITEM_LINE)->text)
                   ? NULL
                   : "this line has no closing quote";
    }
    const char *word = *text;
    size_t length = strcspn(word, " \t|");
    for (; *text < word + length; ++*text)
        if (plain_text_lookalike(*text))
            return plain_text_lookalike(*text);
    if (is_word(word, length, "...") || is_word(word, length, "…"))
        add_item(pattern, ITEM_ANY_LINES);
    else if (!is_word(word, length, NOTATION_NO_OUTPUT))
        text_append(&add_item(pattern, ITEM_LINE)->text, word, length);
    return NULL;
}

static const char *read_alternative(Pattern *pattern, const char **text, PatternDefaults defaults) {
    if (defaults.open_start)
        add_item(pattern, ITEM_ANY_LINES);
    *text += strspn(*text, BLANKS);
    if (!**text || **text == '|')
        return "expected an outcome; " NOTATION_NO_OUTPUT " stands for no output";
    const char *fault = NULL;
    while (!fault && **text && **text != '|' && **text != '[') {
        fault = read_line(pattern, text);
        *text += fault ? 0 : strspn(*text, BLANKS);
    }
    PatternItem *end = add_item(pattern, ITEM_END);
    end->ending = defaults.ending;
    pattern->alternatives++;
    if (fault || !skip_prefix(text, "["))
        return fault;
    if ((fault = read_ending(end, text)))
        return fault;
    *text += strspn(*text, BLANKS);
    return !**text || **text == '|' ? NULL : "nothing may follow an ending but `|`";
}

const char *pattern_parse(Pattern *pattern, const char **text, PatternDefaults defaults) {
    const char *fault;
    do
        fault = read_alternative(pattern, text, defaults);
    while (!fault && skip_prefix(text, "|"));
    return fault;
}

void pattern_free(Pattern *pattern) {
    for (size_t i = 0; i < pattern->items.count; i++)
        text_free(&pattern->items.items[i].text);
    ARRAY_FREE(pattern->items);
}

static void add_end(Text *out, const PatternItem *end) {
    if (end->ending == ENDING_OK)
        return;
    text_printf(out, " [%s", end->ending == ENDING_NONE ? "any" : ending_name(end->ending));
    if (end->has_error)
        text_printf(out, ": %s%s", text_string(&end->text), end->is_prefix ? "..." : "");
    text_add(out, "]");
}

void pattern_add_alternative(Text *out, const Pattern *pattern, size_t alternative) {
    const PatternItem *item = pattern->items.items;
    for (; alternative > 0; item++)
        alternative -= item->kind == ITEM_END;
    if (item->kind == ITEM_END)
        text_add(out, NOTATION_NO_OUTPUT);
    for (const char *space = ""; item->kind != ITEM_END; item++, space = " ") {
        text_add(out, space);
        if (item->kind == ITEM_ANY_LINES)
            text_add(out, "...");
        else
            notation_add_line(out, text_string(&item->text), item->text.length);
    }
    add_end(out, item);
}
