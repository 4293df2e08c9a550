/* What the stepper says of a step and of the state. */
#include <inttypes.h>

#include "base/wrap.h"
#include "render/stepper.h"
#include "render/words.h"

static void put_line(Stepper *stepper, size_t column, Tone tone, Text *text) {
    terminal_put(&stepper->terminal, column, tone, text_string(text));
    terminal_end_line(&stepper->terminal);
    text_free(text);
}

void stepper_show_step(Stepper *stepper, uint64_t number, const Event *event) {
    Heading heading = heading_for(0, 0);
    size_t indent = heading.line + 5;
    Text text = {0};
    terminal_put_heading(&stepper->terminal, 0, heading, number, event);
    if (words_lead(event).name) {
        words_add_party(&text, words_lead(event));
        text_add(&text, ": ");
    }
    words_add_phrase(&text, event);
    put_line(stepper, heading.rule, tone_of(event), &text);
    if (event->at.line > 0 && event->at.column > 0) {
        words_add_source(&text, stepper->trace->source, event->at.line, PAGE_WIDTH - indent);
        put_line(stepper, indent, TONE_FAINT, &text);
    }
    if (event->rule == RULE_WARNING)
        words_add_brief(&text, event->text, event->text_length, SIZE_MAX);
    else if (event->decision != NO_DECISION)
        words_add_explanation(&text, event, &stepper->run->profile->settings);
    terminal_put_wrapped(&stepper->terminal, indent, PAGE_WIDTH, TONE_DECISION, text_string(&text));
    text_free(&text);
}

static void add_strand(Text *out, const View *view, uint32_t id) {
    for (size_t i = 0; i < view->tasks.count; i++) {
        const TaskView *task = &view->tasks.items[i];
        if (task->party.id != id)
            continue;
        words_add_party(out, task->party);
        if (task->frame_count > 0)
            text_printf(out, " at line %" PRIu32, task->frames[0].at.line);
        return;
    }
    text_printf(out, "task #%" PRIu32, id);
}

static void add_action(Text *out, const View *view, Action action) {
    const char *verb = "go on with ";
    switch (action.kind) {
    case ACTION_TURN:
        text_printf(out, "begin a turn of the loop%s", action.option ? ", backwards" : "");
        return;
    case ACTION_LAPSE:
    case ACTION_WAIT: text_add(out, "let time pass"); return;
    case ACTION_EXIT: text_add(out, "shut the runtime down"); return;
    case ACTION_START: verb = "give a worker to "; break;
    case ACTION_NOTIFY: verb = "run a callback for "; break;
    case ACTION_FIRE: verb = "fire the timer of "; break;
    case ACTION_COLLECT:
        verb = action.option ? "let a later print collect " : "collect the unreachable ";
        break;
    default: break;
    }
    text_add(out, verb);
    add_strand(out, view, action.strand);
    if (action.option > 0 && action.kind != ACTION_COLLECT)
        text_printf(out, " (way %" PRIu32 ")", action.option + 1);
}

void stepper_show_choice(Stepper *stepper) {
    Text *out = stepper->terminal.out;
    text_add(out, "The next action is one of:\n");
    for (size_t i = 0; i < stepper->choice.count; i++) {
        text_printf(out, "  %zu. ", i + 1);
        add_action(out, &stepper->view, stepper->choice.items[i]);
        text_add(out, i == 0 ? " (default)\n" : "\n");
    }
}

static size_t depth_of(const View *view, size_t index) {
    for (size_t owner = index; owner-- > 0;)
        if (view->tasks.items[owner].party.id == view->tasks.items[index].owner)
            return depth_of(view, owner) + 1;
    return 0;
}

void stepper_show_tasks(Stepper *stepper) {
    static const char *const statuses[] = {"is ready", "is running", "waits for "};
    const View *view = &stepper->view;
    Text *out = stepper->terminal.out;
    for (size_t i = 0; i < view->tasks.count; i++) {
        const TaskView *task = &view->tasks.items[i];
        text_repeat(out, ' ', 2 * depth_of(view, i));
        words_add_party(out, task->party);
        text_printf(out, "%s %s%s", task->is_cancelled ? ", cancelled," : "",
                    statuses[task->status], task->waits_for);
        for (size_t j = 0; j < task->frame_count; j++)
            text_printf(out, "%s%s:%" PRIu32, j == 0 ? ", in " : " < ", task->frames[j].function,
                        task->frames[j].at.line);
        text_add(out, task->has_more_frames ? " < …\n" : "\n");
    }
    text_add(out, view->has_more_tasks ? "and more\n"
                  : view->tasks.count  ? ""
                                       : "No task is left.\n");
}

static void add_slots(Text *out, const char *title, const SlotList *list, const char *nobody,
                      bool are_timers) {
    text_printf(out, "%-9s%s", title, list->slots.count == 0 ? "none" : "");
    for (size_t i = 0; i < list->slots.count; i++) {
        const Slot *slot = &list->slots.items[i];
        text_add(out, i > 0 ? ", " : "");
        if (slot->party.name)
            words_add_party(out, slot->party);
        else
            text_add(out, nobody);
        if (are_timers) {
            text_add(out, " at ");
            event_add_seconds(out, slot->deadline);
        }
    }
    text_add(out, list->has_more ? ", and more\n" : "\n");
}

void stepper_show_queues(Stepper *stepper) {
    const View *view = &stepper->view;
    Text *out = stepper->terminal.out;
    text_add(out, "time:    ");
    event_add_seconds(out, view->now);
    text_add(out, "\n");
    add_slots(out, "ready:", &view->queue, "a callback", false);
    add_slots(out, "timers:", &view->timers, "a callback", true);
    add_slots(out, "workers:", &view->workers, "idle", false);
}

static void add_variables(Text *out, const VariableViews *variables) {
    for (size_t i = 0; i < variables->count; i++)
        text_printf(out, "  %s = %s\n", variables->items[i].name, variables->items[i].value);
    text_add(out, variables->has_more ? "  and more\n" : "");
}

void stepper_show_variables(Stepper *stepper) {
    const View *view = &stepper->view;
    Text *out = stepper->terminal.out;
    size_t before = out->length;
    text_add(out, view->globals.count > 0 ? "globals:\n" : "");
    add_variables(out, &view->globals);
    for (size_t i = 0; i < view->tasks.count; i++) {
        const TaskView *task = &view->tasks.items[i];
        for (size_t j = 0; j < task->frame_count; j++) {
            if (task->frames[j].variables.count == 0)
                continue;
            text_printf(out, "%s, in ", task->frames[j].function);
            words_add_party(out, task->party);
            text_add(out, ":\n");
            add_variables(out, &task->frames[j].variables);
        }
    }
    text_add(out, out->length == before ? "There are no variables here.\n" : "");
}

void stepper_show_output(Stepper *stepper) {
    Text *out = stepper->terminal.out;
    for (size_t i = 0; i < stepper->outcome.line_starts.count; i++) {
        size_t length;
        const char *line = outcome_line(&stepper->outcome, i, &length);
        words_add_brief(out, line, length, SIZE_MAX);
        text_add(out, "\n");
    }
    text_add(out, stepper->outcome.line_starts.count == 0 ? "Nothing has been printed.\n" : "");
}
