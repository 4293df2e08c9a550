#include "verify/shrink.h"

#include <string.h>

#include "base/array.h"
#include "base/memory.h"

typedef struct {
    const char *text; /* after its indentation */
    size_t length, indent;
    size_t end; /* the first line after it that is not in its block */
} Line;

/* To delete a line with its block, or to put its block in place of its whole statement. */
typedef struct {
    size_t line;
    bool unwraps;
} Cut;

typedef ARRAY(Line) Lines;
typedef ARRAY(Cut) Cuts;

static Lines split_lines(const char *text) {
    Lines lines = {0};
    while (*(text += strspn(text, "\n"))) {
        size_t indent = strspn(text, " "), length = strcspn(text + indent, "\n");
        ARRAY_PUSH(lines, (Line){text + indent, length, indent, 0});
        text += indent + length;
    }
    for (size_t i = lines.count; i-- > 0;) {
        size_t end = i + 1;
        while (end < lines.count && lines.items[end].indent > lines.items[i].indent)
            end = lines.items[end].end;
        lines.items[i].end = end;
    }
    return lines;
}

static bool starts_with(const Line *line, const char *word) {
    return strncmp(line->text, word, strlen(word)) == 0;
}

static bool is_clause(const Line *line) {
    return starts_with(line, "catch") || starts_with(line, "finally") || starts_with(line, "el");
}

static Cuts list_cuts(const Lines *lines) {
    Cuts cuts = {0};
    for (size_t i = 0; i < lines->count; i++) {
        const Line *line = &lines->items[i];
        if (!starts_with(line, "pass"))
            ARRAY_PUSH(cuts, (Cut){i, false});
        if (line->end > i + 1 && line->indent > 0 && !is_clause(line))
            ARRAY_PUSH(cuts, (Cut){i, true});
    }
    return cuts;
}

static void apply_cut(const Lines *lines, Cut cut, Line *kept) {
    const Line *first = &lines->items[cut.line];
    size_t end = first->end;
    while (!is_clause(first) && end < lines->count && is_clause(&lines->items[end]) &&
           lines->items[end].indent == first->indent)
        end = lines->items[end].end;
    for (size_t i = cut.line; i < end; i++) {
        if (cut.unwraps && i > cut.line && i < first->end)
            kept[i].indent -= first[1].indent - first->indent;
        else
            kept[i].text = NULL;
    }
}

/* A block that the cuts leave empty gets a `pass`. */
static Text apply_cuts(const Lines *lines, const Cut *cuts, size_t count) {
    Line *kept = memory_alloc((lines->count + 1) * sizeof *kept);
    memcpy(kept, lines->items, lines->count * sizeof *kept);
    kept[lines->count].text = "";
    for (size_t i = 0; i < count; i++)
        apply_cut(lines, cuts[i], kept);
    Text text = {0};
    const Line *previous = NULL;
    for (const Line *line = kept; line <= kept + lines->count; line++) {
        if (!line->text)
            continue;
        if (previous && previous->text[previous->length - 1] == ':' &&
            line->indent <= previous->indent)
            text_printf(&text, "%*spass\n", (int)previous->indent + 2, "");
        if (line->length > 0)
            text_printf(&text, "%s%*s%.*s\n", previous && line->indent == 0 ? "\n" : "",
                        (int)line->indent, "", (int)line->length, line->text);
        previous = line;
    }
    free(kept);
    return text;
}

typedef struct {
    ShrinkTest test;
    void *context;
    Text best;
    bool stopped;
} Shrinker;

/* Tests each cut alone, or else with all those before it, and keeps the cuts that hold. */
static void try_cuts(Shrinker *shrinker, const Lines *lines, Cuts *cuts, bool cumulative) {
    Text *candidates = memory_alloc((cuts->count + 1) * sizeof *candidates);
    bool *holds = memory_alloc(cuts->count + 1);
    for (size_t i = 0; i < cuts->count; i++)
        candidates[i] = cumulative ? apply_cuts(lines, cuts->items, i + 1)
                                   : apply_cuts(lines, cuts->items + i, 1);
    shrinker->stopped = !shrinker->test(shrinker->context, candidates, cuts->count, holds);
    size_t kept = 0;
    for (size_t i = 0; i < cuts->count; i++) {
        if (holds[i])
            cuts->items[kept++] = cuts->items[i];
        if (holds[i] && (!shrinker->best.bytes || candidates[i].length < shrinker->best.length)) {
            text_clear(&shrinker->best);
            text_add(&shrinker->best, text_string(&candidates[i]));
        }
        text_free(&candidates[i]);
    }
    cuts->count = kept;
    free(candidates);
    free(holds);
}

void shrink_program(Text *program, ShrinkTest test, void *context) {
    Shrinker shrinker = {.test = test, .context = context};
    while (!shrinker.stopped) {
        Lines lines = split_lines(text_string(program));
        Cuts cuts = list_cuts(&lines);
        try_cuts(&shrinker, &lines, &cuts, false);
        if (cuts.count > 1 && !shrinker.stopped)
            try_cuts(&shrinker, &lines, &cuts, true);
        ARRAY_FREE(cuts);
        ARRAY_FREE(lines);
        if (!shrinker.best.bytes)
            return;
        text_free(program);
        *program = shrinker.best;
        shrinker.best = (Text){0};
    }
}
