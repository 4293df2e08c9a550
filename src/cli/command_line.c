#include "cli/command_line.h"

#include <getopt.h>
#include <string.h>

#include "base/suggest.h"
#include "results/output.h"

/* What getopt_long returns for an operand, and for the first option that has no letter. */
enum { CODE_OPERAND = 1, CODE_FIRST_LONG = 256 };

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

bool command_line_parse(Arguments *arguments, OptionSet allowed, int argc, char **argv) {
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
