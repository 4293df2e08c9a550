#include "translate/support.h"

#include <ctype.h>
#include <string.h>

static size_t word_length(const char *text) {
    size_t length = 0;
    while (isalnum((unsigned char)text[length]) || text[length] == '_')
        length++;
    return length;
}

static bool skip(const char **text, const char *prefix) {
    bool found = strncmp(*text, prefix, strlen(prefix)) == 0;
    *text += found ? strlen(prefix) : 0;
    return found;
}

static uint32_t read_name(Support *support, const char **text) {
    size_t length = word_length(*text);
    uint32_t id = names_intern(&support->names, *text, length);
    if (id == support->needed.count) {
        ARRAY_PUSH(support->needed, false);
        ARRAY_PUSH(support->stands_for, id);
    }
    *text += length;
    return id;
}

static Section read_heading(Support *support, const char *heading) {
    Section section = {.other = NAMES_ABSENT, .is_import = skip(&heading, "import ")};
    section.overrides = skip(&heading, "override ");
    section.name = read_name(support, &heading);
    while (skip(&heading, " or ")) {
        uint32_t other_name = read_name(support, &heading);
        support->stands_for.items[other_name] = section.name;
    }
    section.wants_other = skip(&heading, " with ");
    if (section.wants_other || skip(&heading, " without "))
        section.other = read_name(support, &heading);
    section.code = heading + 1;
    return section;
}

static void override_sections(Support *support, size_t first) {
    for (Section *old = support->sections.items; old < support->sections.items + first; old++)
        for (size_t i = first; i < support->sections.count; i++)
            if (support->sections.items[i].overrides &&
                support->sections.items[i].name == old->name)
                old->length = 0;
}

void support_load(Support *support, const char *text) {
    size_t first = support->sections.count;
    for (const char *line = text, *end; (end = strchr(line, '\n')); line = end + 1) {
        if (skip(&line, "#: ") || skip(&line, "//: ")) {
            ARRAY_PUSH(support->sections, read_heading(support, line));
        } else if (support->sections.count > first && end > line) {
            Section *section = &ARRAY_LAST(support->sections);
            section->length = (size_t)(end + 1 - section->code);
        }
    }
    override_sections(support, first);
}

bool support_defines(const Support *support, const char *name) {
    return names_find(&support->names, name, strlen(name)) != NAMES_ABSENT;
}

/* The length of the string or comment that starts here, or 0. Neither spans lines. */
static size_t prose_length(const char *text) {
    if (strncmp(text, "// ", 3) == 0 || strncmp(text, "# ", 2) == 0)
        return strcspn(text, "\n");
    if (*text != '"')
        return 0;
    size_t length = 1;
    while (text[length] && text[length] != '\n' && text[length] != '"')
        length += text[length] == '\\' ? 2 : 1;
    return length + (text[length] == '"');
}

/* Whether a line has code inside a string, as Swift writes it. */
static bool interpolates(const char *line) {
    for (; *line && *line != '\n'; line++)
        if (line[0] == '\\' && line[1] == '(')
            return true;
    return false;
}

static bool is_member(const char *code, size_t at) {
    return at >= 2 &&
           (code[at - 1] == '.' ? code[at - 2] != '.' : memcmp(code + at - 2, "::", 2) == 0);
}

/* The next name in code that is not a member, nor in a string or comment. */
typedef struct {
    const char *code;
    size_t length, at, word; /* it is `word` bytes at `at` */
    bool all_is_code;        /* in this line */
} Scan;

static bool next_name(Scan *scan) {
    for (scan->at += scan->word; scan->at < scan->length;) {
        const char *here = scan->code + scan->at;
        if (scan->at == 0 || here[-1] == '\n')
            scan->all_is_code = interpolates(here);
        scan->word = word_length(here);
        if (scan->word > 0 && !is_member(scan->code, scan->at))
            return true;
        size_t skipped = scan->word || scan->all_is_code ? scan->word : prose_length(here);
        scan->at += skipped ? skipped : 1;
    }
    return false;
}

void support_require(Support *support, const char *code, size_t length) {
    for (Scan scan = {.code = code, .length = length}; next_name(&scan);) {
        uint32_t id = names_find(&support->names, code + scan.at, scan.word);
        if (id != NAMES_ABSENT)
            support->needed.items[support->stands_for.items[id]] = true;
    }
}

void support_add_capitals(const Support *support, Names *names) {
    for (size_t i = 0; i < support->sections.count; i++) {
        const Section *section = &support->sections.items[i];
        for (Scan scan = {.code = section->code, .length = section->length}; next_name(&scan);)
            if (scan.word > 1 && isupper((unsigned char)scan.code[scan.at]))
                names_intern(names, scan.code + scan.at, scan.word);
    }
}

/* Returns whether it took any. */
static bool take_sections(Support *support, bool negative_conditions) {
    bool took = false;
    for (size_t i = 0; i < support->sections.count; i++) {
        Section *section = &support->sections.items[i];
        if (section->taken || !support->needed.items[section->name])
            continue;
        if (section->other != NAMES_ABSENT &&
            (support->needed.items[support->stands_for.items[section->other]] !=
                 section->wants_other ||
             (!section->wants_other && !negative_conditions)))
            continue;
        section->taken = took = true;
        support_require(support, section->code, section->length);
    }
    return took;
}

void support_write(Support *support, const char *gap, Text *imports, Text *definitions) {
    /* That a name is not needed is known only once nothing else can ask for it. */
    while (take_sections(support, false) || take_sections(support, true))
        continue;
    for (size_t i = 0; i < support->sections.count; i++) {
        const Section *section = &support->sections.items[i];
        if (!section->taken || section->length == 0)
            continue;
        text_append(section->is_import ? imports : definitions, section->code, section->length);
        if (!section->is_import)
            text_add(definitions, gap);
    }
}

bool support_is_needed(const Support *support, const char *name) {
    uint32_t id = names_find(&support->names, name, strlen(name));
    return id != NAMES_ABSENT && support->needed.items[support->stands_for.items[id]];
}

void support_free(Support *support) {
    names_free(&support->names);
    ARRAY_FREE(support->needed);
    ARRAY_FREE(support->stands_for);
    ARRAY_FREE(support->sections);
}
