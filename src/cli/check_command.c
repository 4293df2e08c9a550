/* `check`: errors and warnings, without running. */
#include "cli/command.h"
#include "cli/input.h"
#include "cli/output.h"
#include "render/json.h"

static Status check_main(const Arguments *arguments) {
    Script script = {0};
    if (!input_source(&script.source, arguments->operands.items[0]))
        return STATUS_BAD_INPUT;
    bool valid = script_compile(&script, option_text(arguments, OPTION_ENTRY));
    if (option_given(arguments, OPTION_JSON)) {
        Text out = {0};
        output_add_json(&out,
                        json_pack("{so sb so}", "file", json_of_string(script.source.name), "ok",
                                  valid, "diagnostics", json_of_diagnostics(&script.diagnostics)));
        output_text(&out);
    } else {
        input_report(&script.diagnostics, &script.source);
    }
    script_free(&script);
    return valid ? STATUS_DONE : STATUS_BAD_INPUT;
}

const Command check_command = {
    .name = "check",
    .usage = "FILE",
    .summary = "report a program's errors and warnings without running it",
    .details = "Reports a program's errors and warnings without running it. A program that has "
               "none gives no output.",
    .options = TAKES(ENTRY) | TAKES(JSON),
    .least_operands = 1,
    .most_operands = 1,
    .run = check_main,
};
