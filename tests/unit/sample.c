#include "tests/unit/sample.h"

#include <stdio.h>
#include <string.h>

#include "lang/lang.h"
#include "tests/unit/unit.h"

glob_t sample_paths(const char *pattern) {
    Text full = {0};
    for (const char *byte = SOURCE_ROOT; *byte; byte++)
        text_printf(&full, "%s%c", strchr("*?[\\", *byte) ? "\\" : "", *byte);
    text_printf(&full, "/%s", pattern);
    glob_t paths;
    ck_assert_msg(glob(full.bytes, 0, NULL, &paths) == 0, "nothing matches %s", pattern);
    text_free(&full);
    return paths;
}

Sample sample_compile(const Text *text) {
    Source source;
    Diagnostics diagnostics = {0};
    source_init(&source, "sample.aw", text_string(text), text->length);
    Sample sample = {.program = lang_parse(&source, NULL, &diagnostics)};
    if (sample.program)
        sample.bytecode = compile_program(sample.program, &diagnostics);
    ck_assert_msg(sample.bytecode, "this does not compile:\n%.2000s", text_string(text));
    diagnostics_free(&diagnostics);
    source_free(&source);
    return sample;
}

Sample sample_load(const char *path) {
    FILE *file = fopen(path, "rb");
    ck_assert_msg(file, "cannot read %s", path);
    Text text = {0};
    char block[BUFSIZ];
    for (size_t length; (length = fread(block, 1, sizeof block, file)) > 0;)
        text_append(&text, block, length);
    fclose(file);
    Sample sample = sample_compile(&text);
    text_free(&text);
    return sample;
}

void sample_free(Sample *sample) {
    bytecode_free(sample->bytecode);
    program_free(sample->program);
}
