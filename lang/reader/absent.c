#include "lang/reader/read.h"

void read_foreign(const Source *source, Program *program, Diagnostics *diagnostics) {
    (void)source, (void)program;
    diagnostics_error(diagnostics, (Position){0},
                      "this build cannot read Python or JavaScript, since it was configured with "
                      "--disable-readers");
}
