/* Parses expectations, from the comments of a program or from a file of their own. */
#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "expect/expect.h"
#include "expect/expect_comment.h"
#include "lang/plain_text.h"

static const char BLANKS[] = " \t";

typedef struct {
    const char *words;
    Claim claim;
    PatternDefaults defaults;
    const char *pattern; /* implied by the words; NULL if the user gives one, "" for none */
} Form;

/* The ways to word a claim. The first match wins, so a form must come before any shorter one that
 * it starts with. The last matches an expectation that has no such words. */
static const Form FORMS[] = {
    {"always ends with", CLAIM_ALWAYS, {true, ENDING_OK}, NULL},
    {"ends with", CLAIM_ALWAYS, {true, ENDING_OK}, NULL},
    {"always", CLAIM_ALWAYS, {false, ENDING_OK}, NULL},
    {"may", CLAIM_MAY, {false, ENDING_OK}, NULL},
    {"never", CLAIM_NEVER, {false, ENDING_NONE}, NULL},
    {"usually", CLAIM_USUALLY, {false, ENDING_OK}, NULL},
    {"no deadlock", CLAIM_NO_DEADLOCK, {0}, "... [deadlock]"},
    {"no error", CLAIM_NEVER, {0}, "... [error]"},
    {"no failed assert", CLAIM_NO_FAILED_ASSERT, {0}, "... [error: assertion failed...]"},
    {"no endless run", CLAIM_NOT_ENDLESS, {0}, ""},
    {"endless", CLAIM_ENDLESS, {0}, ""},
    {"exactly", CLAIM_EXACTLY, {false, ENDING_OK}, NULL},
};

typedef struct {
    Expectations *expectations;
    Audience audience;
    Diagnostics *diagnostics;
    const char *start; /* of the text, which is at `at` */
    Position at;
    const char *next;
} Parser;

static Position here(const Parser *parser) {
    size_t before = text_count_characters(parser->start, (size_t)(parser->next - parser->start));
    return (Position){parser->at.line, parser->at.column + (uint32_t)before};
}

static bool fault(const Parser *parser, const char *message) {
    diagnostics_error(parser->diagnostics, here(parser), "%s", message);
    return false;
}

static size_t word_length(const char *text) {
    return strcspn(text, " \t,:");
}

/* Skips these words, if they come next, in any letter case and however they are spaced. */
static bool skip_words(const char **text, const char *words) {
    const char *next = *text;
    for (size_t length; *words; words += length + (words[length] == ' ')) {
        length = strcspn(words, " ");
        if (word_length(next) != length || strncasecmp(next, words, length) != 0)
            return false;
        next += length + strspn(next + length, BLANKS);
    }
    *text = next;
    return true;
}

static const Form *skip_form(const char **text) {
    for (size_t i = 0; i < COUNT_OF(FORMS); i++)
        if (skip_words(text, FORMS[i].words))
            return &FORMS[i];
    return NULL;
}

static const Profile *find_by_name(const Profiles *profiles, const char *name) {
    for (size_t i = 0; i < profiles->count; i++)
        if (strcasecmp(profiles->items[i].name, name) == 0)
            return &profiles->items[i];
    return NULL;
}

bool expectation_is_for(const Expectation *expectation, const char *profile) {
    return find_by_name(&expectation->profiles, profile) != NULL;
}

/* Returns false after reporting a stray character in the next `length` bytes. */
static bool check_plain(Parser parser, size_t length) {
    for (const char *end = parser.next + length; parser.next < end; parser.next++)
        if (plain_text_stray(parser.next))
            return fault(&parser, plain_text_stray(parser.next));
    return true;
}

static bool report_unknown_word(const Parser *parser, const char *word) {
    if (!check_plain(*parser, strlen(word)))
        return false;
    Text message = {0};
    profile_add_unknown(&message, word);
    for (size_t i = 0; i < COUNT_OF(FORMS); i++)
        text_printf(&message, "%s%s", i == 0 ? "; the claims are " : ", ", FORMS[i].words);
    fault(parser, message.bytes);
    text_free(&message);
    return false;
}

static bool add_named(const Parser *parser, Profiles *profiles, const char *name) {
    const Profile *known = find_by_name(parser->audience.nameable, name);
    Profile builtin = {0};
    if (!known && !profile_find(&builtin, name))
        return report_unknown_word(parser, name);
    if (!known)
        known = find_by_name(parser->audience.nameable, builtin.name);
    if (known)
        ARRAY_PUSH(*profiles, profile_copy(known));
    profile_free(&builtin);
    return true;
}

static bool is_claimed(const Expectations *earlier, const Profile *profile) {
    for (size_t i = 0; i < earlier->count; i++) {
        const Profile *named = find_by_name(&earlier->items[i].profiles, profile->name);
        if (earlier->items[i].names_profiles && named &&
            memcmp(&named->settings, &profile->settings, sizeof profile->settings) == 0)
            return true;
    }
    return false;
}

/* Adds the profiles for an expectation that names none. With `others`, it leaves out each that an
 * earlier expectation has named with the same settings. */
static void add_audience(const Parser *parser, Profiles *profiles, bool others) {
    const Profiles *all = parser->audience.profiles;
    for (size_t i = 0; i < all->count; i++)
        if (!others || !is_claimed(parser->expectations, &all->items[i]))
            ARRAY_PUSH(*profiles, profile_copy(&all->items[i]));
}

/* Copies the next word, unless it starts the claim or the pattern. */
static bool peek_word(Parser *parser, Text *word) {
    parser->next += strspn(parser->next, " \t,");
    const char *ahead = parser->next;
    text_clear(word);
    text_append(word, parser->next, word_length(parser->next));
    return word->length > 0 && !skip_form(&ahead);
}

static bool read_profiles(Parser *parser, Expectation *expectation) {
    bool others = skip_words(&parser->next, "others");
    bool valid = true;
    Text word = {0};
    while (valid && !others && peek_word(parser, &word) && !strchr(word.bytes, '=')) {
        expectation->names_profiles = true;
        valid = add_named(parser, &expectation->profiles, word.bytes);
        parser->next += word.length;
    }
    if (!expectation->names_profiles)
        add_audience(parser, &expectation->profiles, others);
    text_free(&word);
    return valid;
}

static bool read_settings(Parser *parser, Profiles *profiles) {
    bool valid = true;
    Text word = {0};
    Text error = {0};
    while (valid && peek_word(parser, &word)) {
        Profile trial = {0};
        valid = check_plain(*parser, word.length) &&
                (profile_override(&trial, word.bytes, &error) || fault(parser, error.bytes));
        for (size_t i = 0; valid && i < profiles->count; i++)
            profile_override(&profiles->items[i], word.bytes, &error);
        parser->next += word.length;
    }
    text_free(&word);
    text_free(&error);
    return valid;
}

static bool read_claim(Parser *parser, Expectation *expectation) {
    const Form *form = skip_form(&parser->next);
    form = form ? form : &FORMS[COUNT_OF(FORMS) - 1];
    expectation->claim = form->claim;
    if (form->pattern) {
        const char *pattern = form->pattern;
        if (*pattern)
            pattern_parse(&expectation->pattern, &pattern, form->defaults);
        return !*parser->next || fault(parser, "nothing may follow this claim");
    }
    if (*parser->next != ':')
        return fault(parser, "expected `:` and then an outcome");
    parser->next++;

    /* Refuses a slip such as `expect never: no deadlock`. As a pattern it would mean the printed
     * lines "no" and "deadlock", and the check could never fail. */
    const char *ahead = parser->next + strspn(parser->next, BLANKS);
    const Form *misplaced = skip_form(&ahead);
    if (misplaced && misplaced->pattern && !*ahead && strchr(misplaced->words, ' '))
        return fault(parser, "a claim takes no `:` before it; put printed lines in quotes");
    const char *message = pattern_parse(&expectation->pattern, &parser->next, form->defaults);
    return !message || fault(parser, message);
}

static void expectation_free(Expectation *expectation) {
    profiles_free(&expectation->profiles);
    pattern_free(&expectation->pattern);
    text_free(&expectation->wording);
}

/* Reads what follows the word `expect`. */
static void read_expectation(Parser *parser) {
    Expectation expectation = {.at = parser->at};
    bool valid = read_profiles(parser, &expectation);
    size_t length = strlen(parser->next);
    while (length > 0 && strchr(BLANKS, parser->next[length - 1]))
        length--;
    text_append_printable(&expectation.wording, parser->next, length);
    if (valid && read_settings(parser, &expectation.profiles) && read_claim(parser, &expectation))
        ARRAY_PUSH(*parser->expectations, expectation);
    else
        expectation_free(&expectation);
}

/* Adds the words that may stand between `expect` and the colon, apart from settings. */
static void add_vocabulary(Text *words, Audience audience) {
    text_add(words, "others");
    for (size_t i = 0; i < COUNT_OF(FORMS); i++)
        text_printf(words, " %s", FORMS[i].words);
    for (size_t i = 0; i < audience.nameable->count; i++)
        text_printf(words, " %s", audience.nameable->items[i].name);
}

/* Tells "Expect js: A" from a sentence such as "Expect a delay here". */
static bool is_meant_as_expectation(const Parser *parser, const char *after_keyword) {
    Text vocabulary = {0};
    add_vocabulary(&vocabulary, parser->audience);
    bool is_meant = expect_comment_has_claim(after_keyword, vocabulary.bytes);
    text_free(&vocabulary);
    return is_meant;
}

/* A comment that is meant as an expectation is read or refused, and never passed over. */
static void read_comment(Parser parser, const char *text) {
    parser.next = text + strspn(text, " \t/#");
    ExpectKeyword keyword = expect_comment_keyword(parser.next);
    if (!keyword.end || !(keyword.is_certain || is_meant_as_expectation(&parser, keyword.end)))
        return;
    if (!check_plain(parser, (size_t)(keyword.end - parser.next) + 1))
        return;
    if (skip_words(&parser.next, "expect"))
        read_expectation(&parser);
    else
        fault(&parser, "this looks like an expectation, but one starts with `expect` and then a "
                       "space or `:`; correct it, or reword the comment");
}

bool expectations_of_program(Expectations *expectations, const Program *program,
                             const Source *source, Audience audience, Diagnostics *diagnostics) {
    size_t earlier_errors = diagnostics->error_count;
    for (size_t i = 0; i < program->comments.count && !diagnostics_full(diagnostics); i++) {
        const Comment *comment = &program->comments.items[i];
        size_t length;
        const char *line = source_line(source, comment->at.line, &length);
        size_t marker = text_skip_characters(line, length, comment->at.column - 1);
        Position at = {comment->at.line, comment->at.column + (line[marker] == '#' ? 1 : 2)};
        read_comment((Parser){expectations, audience, diagnostics, comment->text, at, NULL},
                     comment->text);
    }
    return diagnostics->error_count == earlier_errors;
}

bool expectations_of_file(Expectations *expectations, const Source *source, Audience audience,
                          Diagnostics *diagnostics) {
    size_t earlier_errors = diagnostics->error_count;
    if (!plain_text_check(source, diagnostics))
        return false;
    Text copy = {0};
    for (uint32_t number = 1; number <= source->line_starts.count && !diagnostics_full(diagnostics);
         number++) {
        size_t length;
        const char *bytes = source_line(source, number, &length);
        text_clear(&copy);
        text_append(&copy, bytes, length);
        const char *line = text_string(&copy);
        Parser parser = {expectations, audience,    diagnostics,
                         line,         {number, 1}, line + strspn(line, BLANKS)};
        if (*parser.next == '#' || *parser.next == '/') {
            read_comment(parser, parser.next);
        } else if (*parser.next) {
            skip_words(&parser.next, "expect");
            read_expectation(&parser);
        }
    }
    text_free(&copy);
    return diagnostics->error_count == earlier_errors;
}

void expectations_free(Expectations *expectations) {
    for (size_t i = 0; i < expectations->count; i++)
        expectation_free(&expectations->items[i]);
    ARRAY_FREE(*expectations);
}
