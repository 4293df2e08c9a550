#include "lang/reader/phrase.h"

#include <tree_sitter/api.h>

#include "lang/plain_text.h"

/* Recovery from errors can take quadratic time. A right file needs a few steps for each byte. */
enum { STEPS_PER_CHECK = 100, STEPS_PER_BYTE = 40, LEAST_STEPS = 100000 };

typedef struct {
    const Source *source;
    Pool *pool;
    Program *program;
    Diagnostics *diagnostics;
    TSTreeCursor cursor;
    uint32_t offset; /* of the last phrase, since the next is seldom far from it */
    Position at;     /* the same place */
} Walk;

/* Phrases come in the order of the text, so all their columns take one pass. */
static Position advance_to(Walk *walk, uint32_t offset) {
    for (; walk->offset < offset; walk->offset++) {
        unsigned char byte = (unsigned char)walk->source->bytes[walk->offset];
        if (byte == '\n')
            walk->at = (Position){walk->at.line + 1, 1};
        else
            walk->at.column += (byte & 0xC0) != 0x80;
    }
    return walk->at;
}

static void keep_comment(const Walk *walk, const Phrase *comment) {
    size_t marker = comment->text[0] == '#' ? 1 : 2;
    if (comment->length < marker || (marker == 2 && comment->text[1] != '/'))
        return;
    const char *text =
        pool_copy_string(&walk->program->pool, comment->text + marker, comment->length - marker);
    ARRAY_PUSH(walk->program->comments, (Comment){comment->at, text});
}

static Phrase *convert(Walk *walk, Phrase *parent, unsigned depth);

static bool convert_children(Walk *walk, Phrase *parent, unsigned depth) {
    Phrase **place = &parent->first;
    if (!ts_tree_cursor_goto_first_child(&walk->cursor))
        return true;
    do {
        bool is_extra = ts_node_is_extra(ts_tree_cursor_current_node(&walk->cursor));
        Phrase *child = convert(walk, parent, depth + 1);
        if (!child)
            return false;
        if (phrase_is(child, "comment"))
            keep_comment(walk, child);
        if (is_extra)
            continue;
        *place = child;
        place = &child->next;
    } while (ts_tree_cursor_goto_next_sibling(&walk->cursor));
    return ts_tree_cursor_goto_parent(&walk->cursor);
}

static Phrase *convert(Walk *walk, Phrase *parent, unsigned depth) {
    TSNode node = ts_tree_cursor_current_node(&walk->cursor);
    const char *field = ts_tree_cursor_current_field_name(&walk->cursor);
    uint32_t start = ts_node_start_byte(node);
    Phrase *phrase = pool_alloc(walk->pool, sizeof *phrase);
    *phrase = (Phrase){.type = ts_node_type(node),
                       .field = field ? field : "",
                       .text = walk->source->bytes + start,
                       .length = ts_node_end_byte(node) - start,
                       .at = advance_to(walk, start),
                       .last_line = ts_node_end_point(node).row + 1,
                       .is_token = !ts_node_is_named(node),
                       .parent = parent};
    if (depth <= PHRASE_MAX_DEPTH)
        return convert_children(walk, phrase, depth) ? phrase : NULL;
    diagnostics_error(walk->diagnostics, phrase->at, "this is nested more than %d deep",
                      PHRASE_MAX_DEPTH);
    return NULL;
}

/* Goes down to the first node that is missing, or that fits nowhere. */
static TSNode find_error(TSTreeCursor *cursor) {
    for (;;) {
        TSNode node = ts_tree_cursor_current_node(cursor);
        if (!ts_tree_cursor_goto_first_child(cursor))
            return node;
        while (!ts_node_has_error(ts_tree_cursor_current_node(cursor)))
            if (!ts_tree_cursor_goto_next_sibling(cursor))
                return node;
    }
}

static void report_error(Walk *walk) {
    enum { MOST_SHOWN = 24 };
    TSNode node = find_error(&walk->cursor);
    const char *text = walk->source->bytes + ts_node_start_byte(node);
    Position at = advance_to(walk, ts_node_start_byte(node));
    size_t length = strcspn(text, "\n");
    if (length > ts_node_end_byte(node) - ts_node_start_byte(node))
        length = ts_node_end_byte(node) - ts_node_start_byte(node);
    Text shown = {0};
    text_append_printable(&shown, text, text_skip_characters(text, length, MOST_SHOWN));
    if (plain_text_stray(text) && *text != '\n')
        diagnostics_error(walk->diagnostics, at, "syntax error: %s", plain_text_stray(text));
    else if (ts_node_is_missing(node))
        diagnostics_error(walk->diagnostics, at, "syntax error: expected %s%s%s here",
                          ts_node_is_named(node) ? "" : "`",
                          ts_node_is_named(node) ? "more" : ts_node_type(node),
                          ts_node_is_named(node) ? "" : "`");
    else if (shown.length > 0)
        diagnostics_error(walk->diagnostics, at, "syntax error, at or after `%s`", shown.bytes);
    else
        diagnostics_error(walk->diagnostics, at, "syntax error");
    text_free(&shown);
}

static const char *read_text(void *payload, uint32_t offset, TSPoint point, uint32_t *length) {
    const Source *source = payload;
    (void)point;
    *length = offset < source->length ? (uint32_t)source->length - offset : 0;
    return source->bytes + (*length ? offset : 0);
}

typedef struct {
    int64_t steps_left;
    uint32_t first_error; /* 1 more than about where it was, or 0 */
} Patience;

static bool gives_up(TSParseState *state) {
    Patience *patience = state->payload;
    if (state->has_error && !patience->first_error)
        patience->first_error = state->current_byte_offset + 1;
    return (patience->steps_left -= STEPS_PER_CHECK) < 0;
}

static TSTree *parse(const TSLanguage *grammar, const Source *source, Diagnostics *diagnostics) {
    Patience patience = {.steps_left = LEAST_STEPS + (int64_t)source->length * STEPS_PER_BYTE};
    TSParser *parser = ts_parser_new();
    ts_parser_set_language(parser, grammar);
    TSTree *tree = ts_parser_parse_with_options(
        parser, NULL, (TSInput){(void *)source, read_text, TSInputEncodingUTF8, NULL},
        (TSParseOptions){&patience, gives_up});
    ts_parser_delete(parser);
    if (!tree)
        diagnostics_error(diagnostics,
                          source_position(source, patience.first_error - !!patience.first_error),
                          "syntax error, near here");
    return tree;
}

Phrase *phrase_parse(const TSLanguage *grammar, const Source *source, Pool *pool, Program *program,
                     Diagnostics *diagnostics) {
    TSTree *tree = parse(grammar, source, diagnostics);
    if (!tree)
        return NULL;
    TSNode root = ts_tree_root_node(tree);
    Walk walk = {source, pool, program, diagnostics, ts_tree_cursor_new(root), .at = {1, 1}};
    Phrase *phrase = NULL;
    if (ts_node_has_error(root))
        report_error(&walk);
    else
        phrase = convert(&walk, NULL, 0);
    ts_tree_cursor_delete(&walk.cursor);
    ts_tree_delete(tree);
    return phrase;
}

Phrase *phrase_field(const Phrase *phrase, const char *field) {
    Phrase *child = phrase ? phrase->first : NULL;
    while (child && strcmp(child->field, field) != 0)
        child = child->next;
    return child;
}

Phrase *phrase_child(const Phrase *phrase, const char *type) {
    Phrase *child = phrase ? phrase->first : NULL;
    while (child && !phrase_is(child, type))
        child = child->next;
    return child;
}

uint32_t phrase_count_parts(const Phrase *phrase) {
    uint32_t count = 0;
    FOR_EACH_PART(part, phrase)
        count++;
    return count;
}
