#include "results/options.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <strings.h>

#include "results/output.h"

const OptionInfo *option_info(Option option) {
#define OPTION_ROW(constant, name, letter, value_name, help) {name, letter, value_name, help},
    static const OptionInfo table[] = {OPTIONS(OPTION_ROW)};
    return &table[option];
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
