/* A sink may call in the middle of a step, so nothing here uses the machine's scratch space. */
#include "inspect/inspect.h"

#include <string.h>

#include "state/report.h"
#include "state/values.h"
#include "tasks/describe.h"

enum { MOST_SLOTS = 32, MOST_TASKS = 32, MOST_FRAMES = 8, MOST_VARIABLES = 24 };

/* The strand on whose behalf a job is queued or a timer set, or NULL. */
static const Strand *strand_behind(const Machine *m, const Object *object) {
    switch ((Kind)object->kind) {
    case KIND_TASK:
    case KIND_ARM: return (const Strand *)object;
    case KIND_SCOPE: return at_or_null(m, ((const Scope *)object)->owner);
    case KIND_CLAUSE: return strand_behind(m, at(m, ((const Clause *)object)->scope));
    default: return NULL;
    }
}

/* Returns false if the list is full. */
static bool add_slot(const Machine *m, SlotList *list, const Strand *strand, Time deadline) {
    list->has_more = list->slots.count == MOST_SLOTS;
    if (list->has_more)
        return false;
    Slot slot = {.party = party_of(m, strand), .function = "", .deadline = deadline};
    if (strand) {
        const Site *site = site_at(m, strand_address(m, strand));
        slot.function = m->routines[site->routine].name;
        slot.line = site->at.line;
    }
    ARRAY_PUSH(list->slots, slot);
    return true;
}

static void add_jobs(const Machine *m, SlotList *list, const Link *ring) {
    RING_FOR_EACH(link, &m->heap, ring) {
        if (!add_slot(m, list, strand_behind(m, job_of(link)), 0))
            return;
    }
}

static void add_timers(const Machine *m, SlotList *list, Ref ref) {
    for (const Timer *timer; ref; ref = timer->sibling) {
        timer = at(m, ref);
        if (!add_slot(m, list, strand_behind(m, at(m, timer->owner)), timer->deadline))
            return;
        add_timers(m, list, timer->child);
        if (ref == m->state->timers)
            return;
    }
}

static int by_deadline(const void *left, const void *right) {
    const Slot *a = left;
    const Slot *b = right;
    if (a->deadline != b->deadline)
        return a->deadline < b->deadline ? -1 : 1;
    if (a->line != b->line)
        return a->line < b->line ? -1 : 1;
    return (a->party.id > b->party.id) - (a->party.id < b->party.id);
}

static SlotList *emptied(SlotList *list) {
    list->slots.count = 0;
    list->has_more = false;
    return list;
}

void inspect_scheduler(const Machine *machine, View *view) {
    const State *state = machine->state;
    view->now = state->now;
    add_jobs(machine, emptied(&view->queue), &state->ready);
    add_jobs(machine, &view->queue, &state->later);
    add_timers(machine, emptied(&view->timers), state->timers);
    if (view->timers.slots.count > 1)
        qsort(view->timers.slots.items, view->timers.slots.count, sizeof(Slot), by_deadline);
    emptied(&view->workers);
    for (uint32_t i = 0; i < machine->thread_count; i++) {
        const Worker *worker = &state->workers[i];
        const Strand *holder =
            at_or_null(machine, worker->strand ? worker->strand : worker->blocked);
        if (holder || i < machine->first_helper)
            add_slot(machine, &view->workers, holder, 0);
    }
}

static const char *keep(View *view, Text *text) {
    const char *copy = pool_copy_string(&view->pool, text_string(text), text->length);
    text_free(text);
    return copy;
}

static VariableViews no_variables(View *view, size_t count) {
    size_t room = count < MOST_VARIABLES ? count : MOST_VARIABLES;
    return (VariableViews){.items = pool_alloc(&view->pool, (room + 1) * sizeof(VariableView))};
}

/* The variables of a reader and of its library have no names, and are left out. */
static void add_variable(Machine *m, View *view, VariableViews *list, const char *name,
                         Value value) {
    list->has_more = *name && list->count == MOST_VARIABLES;
    if (!*name || list->has_more)
        return;
    Text text = {0};
    if (value_is(value, KIND_CELL))
        value = ((Box *)object_of(m, value))->value;
    value_add_brief(m, &text, value);
    bool is_unstarted = value_is(value, KIND_FRAME) && is_neglected(object_of(m, value));
    list->items[list->count++] = (VariableView){
        name, keep(view, &text), is_unstarted ? routine_of(m, object_of(m, value))->source : NULL};
}

static FrameView view_frame(Machine *m, View *view, const Frame *frame) {
    const Routine *routine = routine_of(m, frame);
    const Function *source =
        routine->source && !routine->source->is_library ? routine->source : NULL;
    size_t own = source ? source->variables.count : 0;
    bool is_wanted = view->has_variables && source && frame->register_count > 0;
    size_t count = is_wanted ? own + source->captures.count : 0;
    FrameView result = {routine->name, source, site_at(m, frame->pc)->at,
                        no_variables(view, count)};
    for (size_t i = 0; i < count && !result.variables.has_more; i++)
        add_variable(m, view, &result.variables,
                     i < own ? source->variables.items[i].name
                             : source->captures.items[i - own].name,
                     frame->registers[i]);
    return result;
}

static void view_frames(Machine *m, View *view, TaskView *task, const Frame *frame) {
    task->frames = pool_alloc(&view->pool, MOST_FRAMES * sizeof(FrameView));
    for (; frame && task->frame_count < MOST_FRAMES; frame = at_or_null(m, frame->caller)) {
        const Function *source = routine_of(m, frame)->source;
        if (source && source->is_library && frame->caller)
            continue;
        /* Once the entry runs, the top level below it is only the runtime's scaffolding. */
        if (task->frame_count == 0 || source != m->bytecode->program->top_level)
            task->frames[task->frame_count++] = view_frame(m, view, frame);
    }
    task->has_more_frames = frame != NULL;
}

static void add_members(Machine *m, View *view, const Scope *scope, uint32_t owner);

static void add_task(Machine *m, View *view, const Strand *strand, uint32_t owner) {
    if (strand->status == STATUS_DONE)
        return;
    TaskView task = {.party = party_of(m, strand),
                     .owner = owner,
                     .status = strand->status == STATUS_QUEUED    ? TASK_IS_READY
                               : strand->status == STATUS_RUNNING ? TASK_IS_RUNNING
                                                                  : TASK_IS_WAITING,
                     .has_started = strand->wait != WAIT_START || strand->status != STATUS_QUEUED,
                     .is_cancelled = strand->cancel || strand->latched};
    Text wait = {0};
    if (task.status == TASK_IS_WAITING)
        describe_wait(m, &wait, strand);
    task.waits_for = keep(view, &wait);
    view_frames(m, view, &task, at_or_null(m, strand->frame));
    if (task.frame_count > 0 && task.frames[0].at.line == 0)
        task.frames[0].at = site_at(m, strand_address(m, strand))->at;
    ARRAY_PUSH(view->tasks, task);
    for (const Scope *scope = at_or_null(m, strand->scope); scope && !view->has_more_tasks;
         scope = at_or_null(m, scope->outer))
        add_members(m, view, scope, strand->id);
}

static void add_members(Machine *m, View *view, const Scope *scope, uint32_t owner) {
    RING_FOR_EACH(link, &m->heap, &scope->members) {
        view->has_more_tasks = view->tasks.count == MOST_TASKS;
        if (view->has_more_tasks)
            return;
        add_task(m, view, member_of(link), owner);
    }
}

static void view_tasks(Machine *machine, View *view, bool with_variables) {
    const State *state = machine->state;
    view->has_variables = with_variables;
    view->globals = (VariableViews){0};
    pool_free(&view->pool);
    view->tasks.count = 0;
    view->has_more_tasks = false;
    add_task(machine, view, object_of(machine, state->entry), NO_STRAND);
    add_members(machine, view, at(machine, state->program), NO_STRAND);
}

void inspect_tasks(Machine *machine, View *view) {
    view_tasks(machine, view, false);
}

void inspect_all(Machine *machine, View *view) {
    const State *state = machine->state;
    inspect_scheduler(machine, view);
    view_tasks(machine, view, true);

    const Program *program = machine->bytecode->program;
    size_t count = state->globals == VALUE_NONE ? 0 : program->globals.count;
    view->globals = no_variables(view, count);
    for (size_t i = 0; i < count && !view->globals.has_more; i++)
        add_variable(machine, view, &view->globals, program->globals.items[i].name,
                     ((Items *)object_of(machine, state->globals))->values[i]);
}

void view_free(View *view) {
    ARRAY_FREE(view->queue.slots);
    ARRAY_FREE(view->timers.slots);
    ARRAY_FREE(view->workers.slots);
    ARRAY_FREE(view->tasks);
    pool_free(&view->pool);
}
