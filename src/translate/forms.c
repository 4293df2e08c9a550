#include "translate/forms.h"

#include <string.h>

#include "base/text.h"

static const char INDENT[] = "    ";

static size_t line_length(const char *line) {
    return strcspn(line, "\n");
}

static const char *next_line(const char *line) {
    line += line_length(line);
    return *line ? line + 1 : line;
}

static bool is_indented(const char *line) {
    return strncmp(line, INDENT, strlen(INDENT)) == 0;
}

/* 0 for an unknown word. */
static Tags tag_named(const char *word, size_t length) {
#define TAG_SPELLING(name, spelling) spelling,
    static const char *const spellings[] = {TAG_TABLE(TAG_SPELLING)};
    for (size_t i = 0; i < TAG_COUNT; i++)
        if (strlen(spellings[i]) == length && memcmp(spellings[i], word, length) == 0)
            return (Tags)1 << i;
    return 0;
}

/* A prefix operator, a cast, or a space outside brackets and strings. */
static bool is_loose(const char *template) {
    if (*template && strchr("-!&(", *template))
        return true;
    int depth = 0;
    bool quoted = false;
    for (const char *c = template; *c; c++) {
        quoted ^= *c == '"';
        depth += (strchr("([{", *c) != NULL) - (strchr(")]}", *c) != NULL);
        if (*c == ' ' && depth == 0 && !quoted)
            return true;
    }
    return false;
}

/* Returns the line after the template. */
static const char *read_block(const char *line, Text *template) {
    while (is_indented(line + strspn(line, "\n"))) {
        if (template->length)
            text_add(template, "\n");
        if (*line != '\n')
            text_append(template, line + strlen(INDENT), line_length(line) - strlen(INDENT));
        line = next_line(line);
    }
    return line;
}

static void add_entry(Forms *forms, const char *name, size_t length, Form form) {
    uint32_t id = names_intern(&forms->names, name, length);
    if (id == forms->latest.count)
        ARRAY_PUSH(forms->latest, 0);
    form.previous = forms->latest.items[id];
    form.loose = is_loose(form.template);
    ARRAY_PUSH(forms->entries, form);
    forms->latest.items[id] = (uint32_t)forms->entries.count;
}

/* Returns the line after the entry, or NULL. */
static const char *read_entry(Forms *forms, const char *line) {
    static const char word_ends[] = " ?=:\n";
    Form form = {0};
    size_t name_length = strcspn(line, word_ends);
    const char *c = line + name_length;
    while (*c != '=' && *c != ':') {
        size_t length = strcspn(c, word_ends);
        if (*c == ' ' || *c == '?')
            form.can_fail |= *c++ == '?';
        else if (!tag_named(c, length))
            return NULL;
        form.tags |= tag_named(c, length);
        c += length;
    }
    Text template = {0};
    const char *after = next_line(c);
    if (*c == ':')
        after = read_block(after, &template);
    else if (c[1] == ' ')
        text_append(&template, c + 2, line_length(c + 2));
    form.template = pool_copy_string(&forms->pool, text_string(&template), template.length);
    text_free(&template);
    add_entry(forms, line, name_length, form);
    return after;
}

bool forms_load(Forms *forms, const char *text) {
    while (text && *text)
        text = *text == '\n' || *text == '#' ? next_line(text) : read_entry(forms, text);
    return text != NULL;
}

static int rank(Tags tags) {
    int count = tags & TAG_PROBE ? TAG_COUNT : 0;
    for (; tags; tags &= tags - 1)
        count++;
    return count;
}

const Form *forms_find(const Forms *forms, const char *name, Tags tags) {
    uint32_t id = names_find(&forms->names, name, strlen(name));
    const Form *best = NULL;
    for (uint32_t next = id == NAMES_ABSENT ? 0 : forms->latest.items[id]; next;) {
        const Form *form = &forms->entries.items[next - 1];
        if (!(form->tags & ~tags) && (!best || rank(form->tags) > rank(best->tags)))
            best = form;
        next = form->previous;
    }
    return best;
}

void forms_free(Forms *forms) {
    names_free(&forms->names);
    ARRAY_FREE(forms->latest);
    ARRAY_FREE(forms->entries);
    pool_free(&forms->pool);
}
