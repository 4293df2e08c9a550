#include "lang/lang.h"

#include <string.h>
#include <utf8proc.h>

#include "base/memory.h"
#include "lang/layout.h"
#include "lang/parser.h"
#include "lang/placement.h"
#include "lang/resolve.h"

/* By its byte-order mark, or by the zero byte of an ASCII first character. */
static bool looks_like_utf16(const Source *source) {
    const char *bytes = source->bytes;
    return source->length >= 2 && (memcmp(bytes, "\xFF\xFE", 2) == 0 ||
                                   memcmp(bytes, "\xFE\xFF", 2) == 0 || !bytes[0] != !bytes[1]);
}

/* The offset of the first NUL or invalid byte, or else the length. */
static size_t valid_prefix(const Source *source) {
    const utf8proc_uint8_t *bytes = (const utf8proc_uint8_t *)source->bytes;
    size_t at = 0;
    while (at < source->length) {
        utf8proc_int32_t character;
        utf8proc_ssize_t size =
            utf8proc_iterate(bytes + at, (utf8proc_ssize_t)(source->length - at), &character);
        if (size < 0 || character == 0)
            break;
        at += (size_t)size;
    }
    return at;
}

static bool check_text(const Source *source, Diagnostics *diagnostics) {
    if (source->original_length > SOURCE_MAX_BYTES) {
        diagnostics_error(diagnostics, (Position){0},
                          "the program is larger than the limit of %d MiB", SOURCE_MAX_BYTES >> 20);
        return false;
    }
    if (looks_like_utf16(source)) {
        diagnostics_error(diagnostics, (Position){0}, "the file is in UTF-16; save it as UTF-8");
        return false;
    }
    size_t valid = valid_prefix(source);
    if (valid == source->length)
        return true;
    unsigned byte = (unsigned char)source->bytes[valid];
    Position at = source_position(source, valid);
    if (byte == 0)
        diagnostics_error(diagnostics, at, "the file has a NUL byte, so it is not a text file");
    else
        diagnostics_error(diagnostics, at, "byte 0x%02X is not valid UTF-8; save the file as UTF-8",
                          byte);
    return false;
}

static Program *new_program(const Source *source) {
    Program *program = memory_alloc(sizeof *program);
    program->top_level = pool_alloc(&program->pool, sizeof *program->top_level);
    program->top_level->at = (Position){.line = 1, .column = 1};
    program->top_level->last_line =
        source_position(source, source->length > 0 ? source->length - 1 : 0).line;
    return program;
}

Program *lang_parse(const Source *source, const char *entry, Diagnostics *diagnostics) {
    if (!check_text(source, diagnostics))
        return NULL;
    Parser parser = {.source = source, .program = new_program(source), .diagnostics = diagnostics};
    layout_open(&parser);
    bool is_whole = grammar_parse(&parser) == 0 && !parser.misshapen;
    layout_close(&parser);
    if (is_whole) {
        resolve_program(&parser, entry);
        placement_check(parser.program, diagnostics);
    }
    ARRAY_FREE(parser.maybe_declared);
    if (diagnostics->error_count == 0)
        return parser.program;
    program_free(parser.program);
    return NULL;
}
