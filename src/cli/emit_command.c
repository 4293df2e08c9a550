/* `emit`: the program in a real language. */
#include "cli/input.h"
#include "cli/out_folder.h"
#include "cli/output.h"
#include "cli/real.h"
#include "translate/translate.h"

static void add_command(Text *out, const char *const *words) {
    for (size_t i = 0; words[i]; i++)
        text_printf(out, "%s%s%s", i ? " " : "  ", words[i], words[i + 1] ? "" : "\n");
}

static NamedFile file_of(const char *name, const char *contents) {
    NamedFile file = {0};
    text_add(&file.name, name);
    text_add(&file.contents, contents);
    return file;
}

static bool write_files(const char *folder, const Target *target, const Text *source) {
    const Toolchain *toolchain = target->toolchain;
    NamedFile files[2] = {file_of(toolchain->source_path, source->bytes)};
    size_t count = 1;
    if (target->project_file)
        files[count++] =
            file_of(toolchain->project_path, target_file("%s", target->project_file)->bytes);
    bool written = out_folder_write(folder, files, count);
    for (size_t i = 0; i < count; i++)
        named_file_free(&files[i]);
    return written;
}

static bool write_project(const char *folder, const Target *target, const Text *source) {
    const Toolchain *toolchain = target->toolchain;
    if (!write_files(folder, target, source))
        return false;
    Text message = {0};
    text_printf(&message, "Wrote %s/%s. To run it, in that folder:\n", folder,
                toolchain->source_path);
    add_command(&message, toolchain->build);
    add_command(&message, toolchain->run);
    output_message(&message);
    return true;
}

static bool emit(const Script *script, const Target *target, const char *folder) {
    Translation *translation = translation_create(target, TRANSLATE_PLAIN);
    Diagnostics refusals = {0};
    Text source = {0};
    bool emitted = translation_add(translation, script->program, &refusals);
    translation_write(translation, &source);
    if (!emitted)
        input_report(&refusals, &script->source);
    else if (folder)
        emitted = write_project(folder, target, &source);
    else
        output_text(&source);
    text_free(&source);
    diagnostics_free(&refusals);
    translation_destroy(translation);
    return emitted;
}

static Status emit_main(const Arguments *arguments) {
    Profile profile = {0};
    Script script = {0};
    const Target *target =
        input_profile(&profile, arguments) ? real_target(&profile, arguments) : NULL;
    bool emitted = target && input_script(&script, arguments->operands.items[0], arguments) &&
                   emit(&script, target, option_out_path(arguments));
    script_free(&script);
    profile_free(&profile);
    return emitted ? STATUS_DONE : STATUS_BAD_INPUT;
}

const Command emit_command = {
    .name = "emit",
    .usage = "FILE -p PROFILE [-o DIR]",
    .summary = "translate a program into a real runtime's language",
    .details =
        "Writes the program in Python, JavaScript, C#, Swift or Rust, with the runtime's own "
        "constructs and only the support code that it needs. With -o, writes a project "
        "that is ready to build into that folder, but never over a file that you wrote or edited. "
        "What the runtime has no counterpart of is "
        "refused, and so is a profile whose settings no real runtime has.",
    .options = TAKES_PROFILE | TAKES(ENTRY) | TAKES(OUT),
    .least_operands = 1,
    .most_operands = 1,
    .run = emit_main,
    .writes_folder = option_has_out_path,
};
