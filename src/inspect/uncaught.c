#include "inspect/uncaught.h"

#include <string.h>

#include "state/errors.h"
#include "state/values.h"
#include "tasks/shutdown.h"

static const char *name_of_kind(const Machine *m, uint32_t kind) {
    return m->bytecode->program->error_kinds.items[kind].name;
}

/* Adds nothing if the message says it all, as that of `Refused()` or of a cancellation does. */
static void add_kind(Machine *m, Text *out, Value error) {
    uint32_t kind = error_kind_of(m, error);
    Text message = {0};
    value_add_text(m, &message, error);
    if (kind > ERROR_KIND_CANCELLED && strcmp(text_string(&message), name_of_kind(m, kind)) != 0)
        text_printf(out, "%s: ", name_of_kind(m, kind));
    text_free(&message);
}

static void add_missed_catch(const Machine *m, Text *out, Value group) {
    uint32_t missed = ((const Error *)object_of(m, group))->missed_catch;
    const Region *region = &m->bytecode->regions.items[missed];
    unsigned line = missed ? site_at(m, region->handler)->at.line : 0;
    const char *kind = name_of_kind(m, region->error_kind);
    if (line > 0 && error_has_a(m, group, region->error_kind))
        text_printf(out,
                    "the `catch %s` at line %u does not look inside a group; write `catch* %s`\n",
                    kind, line, kind);
}

void uncaught_describe(Machine *machine, Text *heading, Text *notes) {
    Value error;
    uint32_t site;
    if (!shutdown_error(machine, &error, &site))
        return;
    uint32_t count;
    const Value *members = error_members(machine, &error, &count);
    if (error_kind_of(machine, error) == ERROR_KIND_GROUP) {
        if (count == 1)
            text_add(heading, "an ErrorGroup holding ");
        else
            text_printf(heading, "an ErrorGroup of %u errors, starting with ", (unsigned)count);
        add_missed_catch(machine, notes, error);
    }
    add_kind(machine, heading, members[0]);
}
