#include "lang/source.h"

#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "base/text.h"

static const char BYTE_ORDER_MARK[] = "\xEF\xBB\xBF";
enum { MARK_LENGTH = sizeof BYTE_ORDER_MARK - 1 };

const char *const LANGUAGE_EXTENSIONS[LANGUAGE_COUNT] = {"aw", "py", "js", "mjs"};

Language language_of_path(const char *path) {
    const char *dot = strrchr(path, '.');
    Language language = 0;
    while (language < LANGUAGE_COUNT &&
           !(dot && strcasecmp(dot + 1, LANGUAGE_EXTENSIONS[language]) == 0))
        language++;
    return language;
}

void source_init(Source *source, const char *name, const char *bytes, size_t length) {
    *source = (Source){.name = memory_copy_string(name), .original_length = length};
    if (language_of_path(name) != LANGUAGE_COUNT)
        source->language = language_of_path(name);
    if (length > SOURCE_MAX_BYTES)
        length = 0;
    source->bytes = memory_alloc(length + 1);
    ARRAY_PUSH(source->line_starts, 0);

    size_t at = 0;
    if (length >= MARK_LENGTH && memcmp(bytes, BYTE_ORDER_MARK, MARK_LENGTH) == 0)
        at = MARK_LENGTH;
    while (at < length) {
        char byte = bytes[at++];
        if (byte == '\r') {
            at += at < length && bytes[at] == '\n';
            byte = '\n';
        }
        source->bytes[source->length++] = byte;
        if (byte == '\n')
            ARRAY_PUSH(source->line_starts, (uint32_t)source->length);
    }
}

void source_free(Source *source) {
    free(source->name);
    free(source->bytes);
    ARRAY_FREE(source->line_starts);
    *source = (Source){0};
}

const char *source_line(const Source *source, uint32_t line, size_t *length) {
    *length = 0;
    if (line == 0 || line > source->line_starts.count)
        return "";
    size_t start = source->line_starts.items[line - 1];
    size_t end =
        line < source->line_starts.count ? source->line_starts.items[line] - 1 : source->length;
    *length = end - start;
    return source->bytes + start;
}

Position source_position(const Source *source, size_t offset) {
    size_t low = 0;
    size_t high = source->line_starts.count;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        if (source->line_starts.items[middle] <= offset)
            low = middle;
        else
            high = middle;
    }
    size_t start = source->line_starts.items[low];
    size_t before = text_count_characters(source->bytes + start, offset - start);
    return (Position){.line = (uint32_t)low + 1, .column = (uint32_t)before + 1};
}
