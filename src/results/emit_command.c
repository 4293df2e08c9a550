/* `emit`: the program in a real language. */
#include "render/json.h"
#include "results/command.h"
#include "results/input.h"
#include "results/output.h"
#include "results/real_target.h"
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

/* The program's source comes first. */
typedef struct {
    const Target *target;
    NamedFile files[2];
    size_t count;
} Project;

static Project project_of(const Target *target, const Text *source) {
    const Toolchain *toolchain = target->toolchain;
    Project project = {target, {file_of(toolchain->source_path, text_string(source))}, 1};
    if (target->project_file)
        project.files[project.count++] =
            file_of(toolchain->project_path, target_file("%s", target->project_file)->bytes);
    return project;
}

static bool write_project(const char *folder, const Project *project) {
    const Toolchain *toolchain = project->target->toolchain;
    if (!client()->write_files(folder, project->files, project->count))
        return false;
    Text message = {0};
    text_printf(&message, "Wrote %s/%s. To run it, in that folder:\n", folder,
                toolchain->source_path);
    add_command(&message, toolchain->build);
    add_command(&message, toolchain->run);
    output_message(&message);
    return true;
}

static json_t *json_of_project(const Project *project) {
    json_t *files = json_object();
    for (size_t i = 0; i < project->count; i++)
        json_object_set_new(files, project->files[i].name.bytes,
                            json_of_text(&project->files[i].contents));
    return json_pack("{ss so so}", "runtime", project->target->name, "main",
                     json_of_text(&project->files[0].name), "files", files);
}

static bool writes_folder(const Arguments *arguments) {
    return option_has_out_path(arguments) && !option_given(arguments, OPTION_JSON);
}

static bool deliver(const Target *target, const Text *source, const Arguments *arguments) {
    Project project = project_of(target, source);
    bool is_delivered = true;
    if (writes_folder(arguments)) {
        is_delivered = write_project(option_out_path(arguments), &project);
    } else if (option_given(arguments, OPTION_JSON)) {
        output_json(json_of_project(&project), 0);
        output_string("\n");
    } else {
        output_text(&project.files[0].contents);
    }
    for (size_t i = 0; i < project.count; i++)
        named_file_free(&project.files[i]);
    return is_delivered;
}

static bool emit(const Script *script, const Target *target, const Arguments *arguments) {
    Translation *translation = translation_create(target, TRANSLATE_PLAIN);
    Diagnostics refusals = {0};
    Text source = {0};
    bool emitted = translation_add(translation, script->program, &refusals);
    translation_write(translation, &source);
    if (emitted)
        emitted = deliver(target, &source, arguments);
    else
        input_report(&refusals, &script->source);
    text_free(&source);
    diagnostics_free(&refusals);
    translation_destroy(translation);
    return emitted;
}

static Status emit_main(const Arguments *arguments) {
    Profile profile = {0};
    Script script = {0};
    if (input_is_foreign(arguments)) {
        fail(
            "emit translates only awaitlab's own language; `awaitlab diff %s` shows what a port of "
            "this file would print",
            arguments->operands.items[0]);
        return STATUS_BAD_INPUT;
    }
    const Target *target =
        input_profile(&profile, arguments) ? real_target(&profile, arguments) : NULL;
    bool emitted = target && input_script(&script, arguments->operands.items[0], arguments) &&
                   emit(&script, target, arguments);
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
    .options = TAKES_PROFILE | TAKES_PROGRAM | TAKES(JSON) | TAKES(OUT),
    .operands = OPERANDS_PROGRAM,
    .least_operands = 1,
    .most_operands = 1,
    .run = emit_main,
    .writes_folder = writes_folder,
};
