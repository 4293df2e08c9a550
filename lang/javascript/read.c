#include "lang/reader/reader.h"

void javascript_read(Reader *reader, Phrase *root) {
    refuse(reader, root, "this language");
}
