#include "translate/needs.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

typedef struct {
    const char *layer;   /* it holds for each target with this layer */
    const char *product; /* the words before the number, in the target's version */
    const char *release;
    const char *section; /* of the support code that needs it, or NULL for every program */
    const char *purpose; /* that section, in the user's words */
} Need;

/* The first that is not met is reported, so the later releases of a product come first. Each
 * comment names what that release brought. */
static const Need NEEDS[] = {
    {"asyncio", "Python", "3.13", "channel", "a channel"}, /* Queue.shutdown */
    {"asyncio-eager", "Python", .release = "3.12"},        /* eager_task_factory */
    {"asyncio", "Python", "3.12", "timeout", "`timeout`"}, /* wait_for starts no task */
    {"python", "Python", .release = "3.11"},               /* exception groups */
    {"trio", "Trio", .release = "0.23"}, /* leaving a nursery raises no Cancelled */
    {"js", "Node", .release = "18"},
    {"csharp", ".NET SDK", .release = "8"},
    {"swift", "Swift version", .release = "6"},
    {"rust", "rustc", .release = "1.80"}, /* LazyLock */
};

static bool has_layer(const Target *target, const char *name) {
    for (const char *const *layer = target->layers; *layer; layer++)
        if (strcmp(*layer, name) == 0)
            return true;
    return false;
}

/* The number that follows a product's name in a version, or NULL. */
static const char *release_in(const char *version, const char *product) {
    const char *found = strstr(version, product);
    if (!found)
        return NULL;
    found += strlen(product);
    return found[0] == ' ' && isdigit((unsigned char)found[1]) ? found + 1 : NULL;
}

/* Takes the next number of "3.12.1". Past the last, it is 0. */
static unsigned long take_number(const char **release) {
    if (!isdigit((unsigned char)**release))
        return 0;
    char *end;
    unsigned long number = strtoul(*release, &end, 10);
    *release = end + (*end == '.');
    return number;
}

static bool is_older(const char *release, const char *wanted) {
    while (*wanted) {
        unsigned long found = take_number(&release), least = take_number(&wanted);
        if (found != least)
            return found < least;
    }
    return false;
}

static bool uses_section(const Target *target, const Program *program, const char *section) {
    Translation *translation = translation_create(target, TRANSLATE_PROBE);
    Diagnostics refusals = {0};
    Text source = {0};
    bool is_translated = translation_add(translation, program, &refusals);
    translation_write(translation, &source);
    bool uses = is_translated && translation_has_section(translation, section);
    text_free(&source);
    diagnostics_free(&refusals);
    translation_destroy(translation);
    return uses;
}

static void add_reason(Text *out, const Need *need, const char *found) {
    text_printf(out, "it needs %s %s or later", need->product, need->release);
    if (need->purpose)
        text_printf(out, " for %s", need->purpose);
    text_printf(out, ", but found %.*s", (int)strspn(found, "0123456789."), found);
}

bool needs_met(const Target *target, const Program *program, const char *version, Text *reason) {
    for (const Need *need = NEEDS; need < NEEDS + COUNT_OF(NEEDS); need++) {
        const char *found = release_in(version, need->product);
        if (!has_layer(target, need->layer) || !found || !is_older(found, need->release))
            continue;
        if (!need->section || (program && uses_section(target, program, need->section))) {
            add_reason(reason, need, found);
            return false;
        }
    }
    return true;
}
