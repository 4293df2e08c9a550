/* What the writer and the reader of a recording share. */
#include <xxhash.h>

#include "os/record.h"

const char *record_verb_name(OsVerb verb) {
#define OS_VERB_NAME(constant, name) name,
    static const char *const names[] = {OS_VERBS(OS_VERB_NAME)};
    return names[verb];
}

const char *record_status_name(OsStatus status) {
    static const char *const names[] = {"done", "again", "failed", "broken"};
    return names[status];
}

void record_add_escaped(Text *out, const char *bytes, size_t length) {
    static const char digits[] = "0123456789ABCDEF";
    for (size_t i = 0; i < length; i++) {
        unsigned char byte = (unsigned char)bytes[i];
        if (byte >= ' ' && byte <= '~' && byte != '%' && byte != '"')
            text_append(out, &bytes[i], 1);
        else
            text_append(out, (const char[]){'%', digits[byte >> 4], digits[byte & 15]}, 3);
    }
}

uint64_t record_checksum(uint64_t previous, const char *line, size_t length) {
    return XXH64(line, length, previous);
}
