#include "cli/options.h"

#include <ctype.h>
#include <errno.h>
#include <getopt.h>
#include <inttypes.h>
#include <string.h>
#include <strings.h>

#include "base/suggest.h"
#include "cli/output.h"

/* What getopt_long returns for an operand, and for the first option that has no letter. */
enum { CODE_OPERAND = 1, CODE_FIRST_LONG = 256 };

const OptionInfo *option_info(Option option) {
#define OPTION_ROW(constant, name, letter, value_name, help) {name, letter, value_name, help},
    static const OptionInfo table[] = {OPTIONS(OPTION_ROW)};
    return &table[option];
}

static int code_of(Option option) {
    char letter = option_info(option)->letter;
    return letter ? letter : CODE_FIRST_LONG + (int)option;
}

static Option option_of(int code) {
    Option option = 0;
    while (option < OPTION_COUNT && code_of(option) != code)
        option++;
    return option;
}

/* The leading "-" keeps operands in place, and ":" tells a missing value from a wrong option. */
static void describe_for_getopt(OptionSet allowed, struct option *longs, Text *letters) {
    text_add(letters, "-:");
    for (Option option = 0; option < OPTION_COUNT; option++) {
        const OptionInfo *info = option_info(option);
        if (!(allowed >> option & 1))
            continue;
        *longs++ = (struct option){info->name, info->value_name ? required_argument : no_argument,
                                   NULL, code_of(option)};
        if (info->letter)
            text_printf(letters, "%c%s", info->letter, info->value_name ? ":" : "");
    }
}

static void report_unknown(const char *command, OptionSet allowed, const char *word) {
    Text typed = {0};
    word += strspn(word, "-");
    text_append(&typed, word, strcspn(word, "="));
    Suggestion suggestion = {.word = text_string(&typed)};
    for (Option option = 0; option < OPTION_COUNT; option++)
        if (allowed >> option & 1)
            suggest_offer(&suggestion, option_info(option)->name);
    if (suggestion.best)
        fail("%s has no option --%s; did you mean --%s?", command, suggestion.word,
             suggestion.best);
    else
        fail("%s has no option --%s; see `awaitlab %s --help`", command, suggestion.word, command);
    text_free(&typed);
}

static void report_misuse(const char *command, OptionSet allowed, int code, const char *word) {
    Option option = option_of(optopt);
    if (option < OPTION_COUNT && code == ':')
        fail("%s needs a value: %s", word, option_info(option)->value_name);
    else if (option < OPTION_COUNT && allowed >> option & 1)
        fail("--%s takes no value", option_info(option)->name);
    else if (optopt != 0)
        fail("%s has no option -%c; see `awaitlab %s --help`", command, optopt, command);
    else
        report_unknown(command, allowed, word);
}

bool arguments_parse(Arguments *arguments, OptionSet allowed, int argc, char **argv) {
    struct option longs[OPTION_COUNT + 1] = {0};
    Text letters = {0};
    describe_for_getopt(allowed, longs, &letters);
    *arguments = (Arguments){.command = argv[0]};

    int code;
    while ((code = getopt_long(argc, argv, letters.bytes, longs, NULL)) != -1) {
        Option option = option_of(code);
        if (code == CODE_OPERAND)
            ARRAY_PUSH(arguments->operands, optarg);
        else if (option < OPTION_COUNT)
            ARRAY_PUSH(arguments->values[option], option_info(option)->value_name ? optarg : "");
        else
            break;
    }
    text_free(&letters);
    if (code != -1) {
        report_misuse(argv[0], allowed, code, argv[optind - 1]);
        return false;
    }
    for (int after_dashes = optind; after_dashes < argc; after_dashes++)
        ARRAY_PUSH(arguments->operands, argv[after_dashes]);
    return true;
}

void arguments_free(Arguments *arguments) {
    ARRAY_FREE(arguments->operands);
    for (Option option = 0; option < OPTION_COUNT; option++)
        ARRAY_FREE(arguments->values[option]);
}

bool option_given(const Arguments *arguments, Option option) {
    return arguments->values[option].count > 0;
}

const char *option_text(const Arguments *arguments, Option option) {
    return option_given(arguments, option) ? ARRAY_LAST(arguments->values[option]) : NULL;
}

const char *option_out_path(const Arguments *arguments) {
    const char *path = option_text(arguments, OPTION_OUT);
    return path && strcmp(path, "-") != 0 ? path : NULL;
}

bool option_has_out_path(const Arguments *arguments) {
    return option_out_path(arguments) != NULL;
}

/* What a suffix such as "K", "MB" or "GiB" multiplies by, or 0 if it is none of them. */
static uint64_t scale_of(const char *suffix, bool is_size) {
    uint64_t scale = 1;
    if (!*suffix)
        return scale;
    if (suffix[1] &&
        !(is_size && (strcasecmp(suffix + 1, "B") == 0 || strcasecmp(suffix + 1, "iB") == 0)))
        return 0;
    for (const char *letter = "KMG"; *letter; letter++) {
        scale *= is_size ? 1024 : 1000;
        if (toupper((unsigned char)*suffix) == *letter)
            return scale;
    }
    return 0;
}

bool option_number(const Arguments *arguments, Option option, uint64_t least, uint64_t most,
                   uint64_t *number) {
    const char *text = option_text(arguments, option);
    if (!text)
        return true;
    const OptionInfo *info = option_info(option);
    char *suffix;
    errno = 0;
    uint64_t digits = strtoull(text, &suffix, 10);
    uint64_t scale = scale_of(suffix, strcmp(info->value_name, "SIZE") == 0);
    if (!isdigit((unsigned char)*text) || scale == 0)
        return fail("--%s takes a whole number, such as 5000 or 64M, not `%s`", info->name, text);
    if (errno == ERANGE || digits > most / scale || digits * scale < least)
        return fail("--%s takes a number from %" PRIu64 " to %" PRIu64 ", not %s", info->name,
                    least, most, text);
    *number = digits * scale;
    return true;
}

bool option_choice(const Arguments *arguments, Option option, const char *const *choices,
                   size_t count, size_t *chosen) {
    const char *text = option_text(arguments, option);
    if (!text)
        return true;
    for (size_t i = 0; i < count; i++) {
        if (strcasecmp(text, choices[i]) == 0) {
            *chosen = i;
            return true;
        }
    }
    Text list = {0};
    for (size_t i = 0; i < count; i++)
        text_printf(&list, "%s%s", i == 0 ? "" : i + 1 < count ? ", " : " or ", choices[i]);
    fail("--%s takes %s, not `%s`", option_info(option)->name, text_string(&list), text);
    text_free(&list);
    return false;
}

bool options_exclude(const Arguments *arguments, Option one, Option other) {
    if (option_given(arguments, one) && option_given(arguments, other))
        return fail("give --%s or --%s, not both", option_info(one)->name,
                    option_info(other)->name);
    return true;
}
