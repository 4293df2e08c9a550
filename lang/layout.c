#include "lang/layout.h"

#include <string.h>

#include "base/memory.h"
#include "lang/line.h"
#include "lang/parser.h"

/* Indentation is compared as text, so no width of a tab is ever assumed. */
typedef struct {
    const char *blanks;
    size_t width;
    bool is_block; /* the grammar had an INDENT for it */
} Indent;

typedef enum { SHALLOWER, SAME, DEEPER, AMBIGUOUS } Depth;

typedef struct Layout {
    LineReader reader;
    ARRAY(Indent) levels; /* the first is that of the program's first line */
    ARRAY(Token) pending; /* INDENTs and DEDENTs that go before the current line */
    size_t next_pending;
    uint32_t last_line;  /* of the previous logical line, and then of comments in its block */
    size_t next_comment; /* the first comment past `last_line` */
} Layout;

/* What the previous line means for this one. */
typedef struct {
    bool wants_block, was_skipped;
    Position end;
} Previous;

void layout_open(Parser *parser) {
    parser->layout = memory_alloc(sizeof *parser->layout);
    parser->at = (Position){.line = 1, .column = 1};
    scanner_open(parser, parser->source->length);
}

void layout_close(Parser *parser) {
    Layout *layout = parser->layout;
    ARRAY_FREE(layout->reader.open_brackets);
    ARRAY_FREE(layout->levels);
    ARRAY_FREE(layout->pending);
    free(layout);
    ARRAY_FREE(parser->line.tokens);
    scanner_close(parser);
}

static Indent indent_of(const Parser *parser, uint32_t line) {
    size_t length;
    const char *text = source_line(parser->source, line, &length);
    text += strspn(text, "\f");
    return (Indent){.blanks = text, .width = strspn(text, " \t")};
}

static Depth compare(Indent indent, Indent other) {
    size_t common = indent.width < other.width ? indent.width : other.width;
    if (memcmp(indent.blanks, other.blanks, common) != 0)
        return AMBIGUOUS;
    if (indent.width == other.width)
        return SAME;
    return indent.width > other.width ? DEEPER : SHALLOWER;
}

static void emit(Layout *layout, int kind) {
    ARRAY_PUSH(layout->pending, (Token){kind, {layout->last_line, 1}, .text = ""});
}

/* Ends a block inside the innermost level, and returns whether comments came last in it. */
static bool end_block(Parser *parser) {
    Layout *layout = parser->layout;
    const Program *program = parser->program;
    uint32_t next_code = parser->line.tokens.items[0].at.line;
    bool at_end = parser->line.tokens.items[0].kind == TOKEN_END;
    bool has_comment = false;
    for (; layout->next_comment < program->comments.count; layout->next_comment++) {
        uint32_t line = program->comments.items[layout->next_comment].at.line;
        if (line < layout->last_line)
            continue;
        if (line > layout->last_line &&
            ((line >= next_code && !at_end) ||
             indent_of(parser, line).width <= ARRAY_LAST(layout->levels).width))
            break;
        layout->last_line = line;
        has_comment = true;
    }
    emit(layout, TOKEN_DEDENT);
    return has_comment;
}

static void leave_level(Parser *parser) {
    Layout *layout = parser->layout;
    bool is_block = ARRAY_LAST(layout->levels).is_block;
    layout->levels.count--;
    if (is_block)
        end_block(parser);
}

static void misplaced(Parser *parser, Position at, const char *message) {
    parser->misshapen = true;
    if (!parser->line.has_error)
        diagnostics_error(parser->diagnostics, at, "%s", message);
}

static void empty_block(Parser *parser, Previous previous, bool has_other_error) {
    emit(parser->layout, TOKEN_INDENT);
    if (!end_block(parser) && !previous.was_skipped && !has_other_error)
        misplaced(parser, previous.end,
                  "expected an indented block after this `:`; an empty one says `pass`");
}

static void enter_level(Parser *parser, Indent indent, Previous previous) {
    Layout *layout = parser->layout;
    Position at = parser->line.tokens.items[0].at;
    indent.is_block = previous.wants_block || previous.was_skipped;
    if (indent.is_block)
        emit(layout, TOKEN_INDENT);
    else
        misplaced(parser, at, "this line is indented, but the line before does not end in `:`");
    ARRAY_PUSH(layout->levels, indent);
    if (layout->levels.count > TREE_MAX_DEPTH)
        syntax_too_deep(parser, at);
}

static void return_to_level(Parser *parser, Indent indent) {
    Layout *layout = parser->layout;
    while (layout->levels.count > 1 && compare(indent, ARRAY_LAST(layout->levels)) == SHALLOWER)
        leave_level(parser);
    Depth depth = compare(indent, ARRAY_LAST(layout->levels));
    if (depth == SAME)
        return;
    /* Adopting the indentation spares the lines that share it the same error. */
    Position at = parser->line.tokens.items[0].at;
    if (depth == SHALLOWER) {
        misplaced(parser, at, "this line is indented less than the program's first line");
        ARRAY_LAST(layout->levels) = indent;
    } else {
        misplaced(parser, at, "this line's indentation matches no block around it");
        ARRAY_PUSH(layout->levels, indent);
    }
}

static void follow_indentation(Parser *parser, Previous previous) {
    Layout *layout = parser->layout;
    const Token *first = &parser->line.tokens.items[0];
    Indent indent = indent_of(parser, first->at.line);
    if (layout->levels.count == 0)
        ARRAY_PUSH(layout->levels, indent);
    if (first->kind == TOKEN_END)
        indent = layout->levels.items[0];

    /* After a stray character at its start, a line's indentation is anyone's guess. */
    bool is_unsure = first->kind == TOKEN_INVALID && parser->line.has_error;
    Depth depth = compare(indent, ARRAY_LAST(layout->levels));
    if (depth == DEEPER && !is_unsure) {
        enter_level(parser, indent, previous);
        return;
    }
    if (previous.wants_block)
        empty_block(parser, previous, is_unsure || depth == AMBIGUOUS);

    if (is_unsure) {
        parser->misshapen = true;
    } else if (first->kind == TOKEN_END) {
        while (layout->levels.count > 1)
            leave_level(parser);
    } else if (depth == AMBIGUOUS) {
        misplaced(parser, first->at,
                  "this line mixes tabs and spaces differently from the lines above, so its depth "
                  "is ambiguous; indent with only tabs or only spaces");
    } else {
        return_to_level(parser, indent);
    }
}

static void start_line(Parser *parser) {
    Layout *layout = parser->layout;
    const Line *line = &parser->line;
    Previous previous = {.was_skipped = line->is_skipped};
    if (line->tokens.count >= 2) {
        const Token *last = &line->tokens.items[line->tokens.count - 2];
        previous.wants_block = last->kind == ':';
        previous.end = last->at;
        layout->last_line = last->at.line;
    }
    layout->pending.count = layout->next_pending = 0;
    line_read(parser, &layout->reader);
    if (!parser->too_deep)
        follow_indentation(parser, previous);
}

bool layout_is_in_block(const Parser *parser) {
    return parser->layout->levels.count > 1;
}

Token layout_next(Parser *parser) {
    Layout *layout = parser->layout;
    Line *line = &parser->line;
    if (line->next == line->tokens.count)
        start_line(parser);
    if (parser->too_deep || diagnostics_full(parser->diagnostics)) {
        parser->misshapen = true;
        return (Token){TOKEN_END, parser->at, .text = ""};
    }
    if (layout->next_pending < layout->pending.count)
        return layout->pending.items[layout->next_pending++];
    return line->tokens.items[line->next++];
}
