#include "cli/help.h"

#include "base/memory.h"
#include "base/wrap.h"
#include "render/table.h"

const Command *command_at(size_t index) {
#define COMMAND_ROW(name) &name##_command,
    static const Command *const table[] = {COMMANDS(COMMAND_ROW, COMMAND_ROW)};
    return index < COUNT_OF(table) ? table[index] : NULL;
}

void help_add_overview(Text *out) {
    text_add(out, "Usage: awaitlab COMMAND [OPTION]... [FILE]\n\n"
                  "Runs one async/await program under the semantics of any runtime, finds every\n"
                  "output that it can give, and names the design decision behind each difference."
                  "\n\nCommands:\n");
    Table table = {.columns = 2, .indent = 2};
    for (size_t i = 0; command_at(i); i++) {
        table_add(&table, command_at(i)->name);
        table_add(&table, command_at(i)->summary);
    }
    table_write(&table, TABLE_TEXT, out);
    table_free(&table);
    wrap_add(out,
             "\n`awaitlab COMMAND --help` shows a command's options, and `awaitlab --version` the "
             "version. FILE may be `-`, for standard input.\n\n"
             "Exit status: 0 done; 1 the program ended badly or a check failed; 2 bad usage or bad "
             "input; 3 a limit made the answer incomplete.",
             0, 0);
}

static void add_option_row(Table *table, const OptionInfo *info) {
    Text *cell = table_cell(table);
    if (info->letter)
        text_printf(cell, "-%c, ", info->letter);
    text_printf(cell, "--%s", info->name);
    if (info->value_name)
        text_printf(cell, " %s", info->value_name);
    table_add(table, info->help);
}

void help_add_command(Text *out, const Command *command) {
    text_printf(out, "Usage: awaitlab %s %s [OPTION]...\n\n", command->name, command->usage);
    wrap_add(out, command->details, 0, 0);
    text_add(out, "\nOptions:\n");
    Table table = {.columns = 2, .indent = 2};
    for (Option option = 0; option < OPTION_COUNT; option++)
        if ((command->options | TAKES(HELP)) >> option & 1)
            add_option_row(&table, option_info(option));
    table_write(&table, TABLE_TEXT, out);
    table_free(&table);
}
