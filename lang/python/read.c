#include "lang/reader/reader.h"

void python_read(Reader *reader, Phrase *root) {
    refuse(reader, root, "this language");
}
