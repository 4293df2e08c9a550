/* `check`: errors and warnings, without running. */
#include "analyse/lint.h"
#include "cli/command.h"
#include "cli/input.h"
#include "cli/output.h"
#include "render/json.h"

static Status check_main(const Arguments *arguments) {
    Script script = {0};
    Profiles profiles = {0};
    if (!input_profiles(&profiles, arguments) ||
        !input_source(&script.source, arguments->operands.items[0])) {
        profiles_free(&profiles);
        return STATUS_BAD_INPUT;
    }
    bool valid = script_compile(&script, option_text(arguments, OPTION_ENTRY));
    if (valid)
        lint_program(script.program, &profiles, &script.diagnostics);
    profiles_free(&profiles);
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
    .usage = "FILE [-p A,B,...]",
    .summary = "report a program's errors and warnings without running it",
    .details =
        "Reports a program's errors and warnings without running it. A program that has "
        "none gives no output. A warning that holds under only some of the profiles names them.",
    .options = TAKES(PROFILE) | TAKES(SET) | TAKES(ENTRY) | TAKES(JSON),
    .least_operands = 1,
    .most_operands = 1,
    .run = check_main,
};
