/* Fills in forms. */
#include <string.h>

#include "translate/translator.h"

/* Python takes no more than 100 levels of indentation. */
enum { MAX_DEPTH = 90 };

static Code take(Translator *t, Text *text) {
    Code code = {.text = pool_copy_string(&t->pool, text_string(text), text->length)};
    text_free(text);
    return code;
}

Code code_word(const char *text) {
    return (Code){.text = text, .stable = true};
}

Code code_printf(Translator *t, const char *format, ...) {
    Text text = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&text, format, arguments);
    va_end(arguments);
    return take(t, &text);
}

Code code_typed(Code code, Kind kind) {
    code.type = (Type){.kind = kind};
    return code;
}

Code *code_array(Translator *t, size_t count) {
    return pool_alloc(&t->pool, (count + 1) * sizeof(Code));
}

Code code_owned(Translator *t, Code code) {
    if (!code.place)
        return code;
    code.place = false;
    code.text = FORM(t, "copy", type_tag(code.type) | (code.literal ? TAG_LITERAL : 0), code).text;
    return code;
}

Code code_join(Translator *t, const Code *items, size_t count, const char *separator) {
    Text text = {0};
    for (size_t i = 0; i < count; i++)
        if (*items[i].text)
            text_printf(&text, "%s%s", text.length ? separator : "", code_owned(t, items[i]).text);
    return take(t, &text);
}

void code_put(Translator *t, Code statement) {
    if (*statement.text)
        text_printf(t->lines, "%s%s", t->lines->length ? "\n" : "", statement.text);
}

void code_put_clause(Translator *t, Code clause) {
    text_printf(t->lines, "%s%s", code_has_form(t, "clauses-follow-braces", 0) ? " " : "\n",
                clause.text);
}

bool code_descend(Translator *t, Position at) {
    if (t->depth == MAX_DEPTH) {
        code_refuse(t, at, "code nested this deeply, each `defer` counting as a level,");
        return false;
    }
    t->depth++;
    return true;
}

Text *code_begin_lines(Translator *t, Text *lines) {
    Text *outer = t->lines;
    t->lines = lines;
    return outer;
}

Code code_end_lines(Translator *t, Text *outer) {
    Code code = take(t, t->lines);
    t->lines = outer;
    return code;
}

Code code_refuse(Translator *t, Position at, const char *what) {
    diagnostics_error(&t->refusals, at, "%s", what);
    return code_typed(code_word("?"), KIND_VALUE);
}

bool code_has_form(const Translator *t, const char *name, Tags tags) {
    return forms_find(t->forms, name, tags | t->mode) != NULL;
}

bool code_has_variant(const Translator *t, const char *name, Tags tags, Tags tag) {
    const Form *form = forms_find(t->forms, name, tags | tag | t->mode);
    return form && (form->tags & tag);
}

Tags code_error_route(Translator *t, Code *label) {
    *label = NO_CODE;
    t->effects++;
    for (Region *region = t->frame->region; region; region = region->outer) {
        if (region->kind == REGION_DEFER)
            return TAG_DEFERRED;
        if (region->kind != REGION_LOOP) {
            region->catches = true;
            *label = code_printf(t, "%u", region->number);
            return TAG_GUARDED;
        }
    }
    type_learn(t, &t->frame->routine->throws);
    return 0;
}

Code code_checked(Translator *t, Code code) {
    Code label;
    Tags route = code_error_route(t, &label);
    Code checked = FORM(t, "check", route, code, label);
    checked.type = code.type;
    return checked;
}

/* Appends lines, each but the first after `indent` spaces. */
static void add_indented(Text *out, const char *lines, size_t indent) {
    for (;;) {
        size_t length = strcspn(lines, "\n");
        text_append(out, lines, length);
        if (!lines[length])
            return;
        lines += length + 1;
        text_add(out, "\n");
        text_repeat(out, ' ', *lines == '\n' ? 0 : indent);
    }
}

static bool is_placeholder(const char *text) {
    return *text && strchr("$@~", *text) && text[1] >= '1' && text[1] <= '9';
}

/* A line that its arguments leave blank is left out. */
static void expand_line(Translator *t, const char *line, const Code *arguments, size_t count,
                        Text *out) {
    size_t start = out->length, indent = strspn(line, " ");
    text_add(out, start ? "\n" : "");
    size_t blank = out->length + indent;
    for (const char *c = line; *c && *c != '\n'; c++) {
        if (!is_placeholder(c)) {
            text_append(out, c, 1);
            continue;
        }
        char sigil = *c++;
        Code argument = (size_t)(*c - '1') < count ? arguments[*c - '1'] : NO_CODE;
        bool wrap = argument.loose && sigil != '$';
        text_add(out, wrap ? "(" : "");
        add_indented(out, sigil == '~' ? argument.text : code_owned(t, argument).text, indent);
        text_add(out, wrap ? ")" : "");
    }
    if (out->length == blank && *line != '\n')
        text_truncate(out, start);
}

Code code_expand(Translator *t, const char *name, Tags tags, const Code *arguments, size_t count) {
    const Form *form = forms_find(t->forms, name, tags | t->mode);
    if (!form) {
        Position at = t->statement ? t->statement->at : (Position){0};
        return code_refuse(t, at, code_printf(t, "`%s`", name).text);
    }
    Text text = {0};
    expand_line(t, form->template, arguments, count, &text);
    for (const char *end = strchr(form->template, '\n'); end; end = strchr(end + 1, '\n'))
        expand_line(t, end + 1, arguments, count, &text);
    Code code = take(t, &text);
    code.loose = strcmp(form->template, "$1") == 0 ? arguments[0].loose : form->loose;
    return form->can_fail ? code_checked(t, code) : code;
}
