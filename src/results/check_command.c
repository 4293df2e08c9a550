/* `check`: errors and warnings, without running. */
#include "lint/lint.h"
#include "render/json.h"
#include "results/command.h"
#include "results/input.h"
#include "results/output.h"

/* Text goes to standard error, like any command's errors and warnings, unless -o asks for it. */
static void report(const Script *script, bool valid, const Arguments *arguments) {
    Text out = {0};
    if (option_given(arguments, OPTION_JSON))
        output_add_json(&out,
                        json_pack("{so sb so}", "file", json_of_string(script->source.name), "ok",
                                  valid, "diagnostics", json_of_diagnostics(&script->diagnostics)));
    else if (option_given(arguments, OPTION_OUT))
        diagnostics_render(&script->diagnostics, &script->source, output_has_colour(), &out);
    else
        input_report(&script->diagnostics, &script->source);
    output_text(&out);
}

static Status check_main(const Arguments *arguments) {
    Script script = {0};
    Profiles profiles = {0};
    if (!input_profiles(&profiles, arguments) ||
        !input_program(&script.source, arguments->operands.items[0], arguments)) {
        script_free(&script);
        profiles_free(&profiles);
        return STATUS_BAD_INPUT;
    }
    bool valid = script_compile(&script, option_text(arguments, OPTION_ENTRY));
    if (valid && script.program->runtime && !option_given(arguments, OPTION_PROFILE)) {
        profiles_free(&profiles);
        valid = input_add_own(&profiles, script.program, arguments);
    }
    if (valid)
        lint_program(script.program, &profiles, &script.diagnostics);
    profiles_free(&profiles);
    report(&script, valid, arguments);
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
    .options = TAKES_PROFILE | TAKES_PROGRAM | TAKES(JSON) | TAKES(OUT),
    .operands = OPERANDS_PROGRAM,
    .least_operands = 1,
    .most_operands = 1,
    .run = check_main,
};
