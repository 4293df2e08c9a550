/* Lists every sketch of a given size, and writes a sketch out as a program. */
#include "designs/sketch.h"

#include "base/memory.h"

enum {
    ALONE = 1 << 0,        /* must be the only statement of its function */
    SLEEPS = 1 << 1,       /* two in a row are one longer sleep */
    FINAL = 1 << 2,        /* nothing runs after it, unless it is caught */
    CANCELLABLE = 1 << 3,  /* throws only if its task is cancelled */
    RETHROWS = 1 << 4,     /* throws what another function does */
    KEEPS_HANDLE = 1 << 5, /* assigns `t`, which a later statement must use */
    USES_HANDLE = 1 << 6,
};

/* The statements that sketches are made of, the plainest first. Each @ becomes the name of a new
 * function, and each $ the next letter to print. */
static const struct {
    const char *text;
    unsigned flags;
} FORMS[] = {
    {"print(\"$\")", ALONE},
    {"await sleep(1)", CANCELLABLE | SLEEPS},
    {"await sleep(2)", CANCELLABLE | SLEEPS},
    {"throw \"boom\"", FINAL},
    {"spawn @()", 0},
    {"await @()", RETHROWS},
    {"t = spawn @()", KEEPS_HANDLE},
    {"await t", USES_HANDLE | RETHROWS},
    {"cancel t", USES_HANDLE},
    {"@()", 0},
    {"detach @()", 0},
    {"await yield_now()", CANCELLABLE},
    {"await sleep(0)", CANCELLABLE},
    {"await timeout(1, @())", RETHROWS},
    {"await timeout(1, t)", USES_HANDLE},
    {"await spawn @()", RETHROWS},
    {"await join(@(), @())", RETHROWS},
    {"await race(@(), @())", RETHROWS},
    {"await shield(@())", CANCELLABLE},
    {"await never()", CANCELLABLE | FINAL},
};

static const char *const NAMES[] = {"main", "f", "g", "h", "j", "k", "m", "n"};
_Static_assert(COUNT_OF(NAMES) >= SKETCH_MAX_LINES / 2, "a function takes two lines or more");

static unsigned flags_of(SketchStatement statement) {
    return FORMS[statement.form].flags;
}

static unsigned callees_of(SketchStatement statement) {
    unsigned callees = 0;
    for (const char *letter = FORMS[statement.form].text; *letter; letter++)
        callees += *letter == '@';
    return callees;
}

static bool ends_body(SketchStatement statement) {
    return flags_of(statement) & (ALONE | FINAL) && !statement.caught;
}

/* The function that is being written. */
typedef struct {
    uint8_t function;
    unsigned length;
    unsigned flags; /* of all its statements so far */
    SketchStatement last;
} Body;

typedef struct {
    Sketch sketch;
    bool (*visit)(void *context, const Sketch *sketch);
    void *context;
} Enumeration;

/* Whether the statement may come next. This refuses what is invalid, such as `await t` before `t`
 * is assigned, and what a shorter sketch already shows, such as code after a `throw`. */
static bool may_follow(const Body *body, SketchStatement next) {
    unsigned flags = flags_of(next);
    bool is_entry = body->function == 0;
    if (next.caught && !(flags & (is_entry ? RETHROWS : RETHROWS | CANCELLABLE)))
        return false;
    if (flags & (KEEPS_HANDLE | USES_HANDLE) &&
        !(flags & USES_HANDLE) != !(body->flags & KEEPS_HANDLE))
        return false;
    if (body->length == 0)
        return !is_entry || callees_of(next) > 0;
    bool sleeps_on = flags & flags_of(body->last) & SLEEPS && !body->last.caught && !next.caught;
    return !(flags & ALONE) && !ends_body(body->last) && !sleeps_on;
}

static bool may_end(const Body *body) {
    return body->length > 0 && (!(body->flags & KEEPS_HANDLE) || body->flags & USES_HANDLE);
}

static bool extend(Enumeration *enumeration, Body body, unsigned spare);

/*
 * Adds a statement and goes on, with `spare` lines left. Each function that the statement starts
 * reserves two lines: its heading and its first statement. Returns false once the visitor has asked
 * to stop.
 */
static bool extend_with(Enumeration *enumeration, Body body, unsigned spare, SketchStatement next) {
    Sketch *sketch = &enumeration->sketch;
    unsigned callees = callees_of(next);
    unsigned cost = 1 + 2 * callees;
    if (cost > spare || !may_follow(&body, next))
        return true;
    sketch->statements[sketch->count++] = next;
    sketch->functions += callees;
    Body longer = {body.function, body.length + 1, body.flags | flags_of(next), next};
    bool goes_on = extend(enumeration, longer, spare - cost);
    sketch->functions -= callees;
    sketch->count--;
    return goes_on;
}

static bool extend(Enumeration *enumeration, Body body, unsigned spare) {
    const Sketch *sketch = &enumeration->sketch;
    bool is_last = body.function + 1 == sketch->functions;
    if (may_end(&body) && is_last && spare == 0)
        return enumeration->visit(enumeration->context, sketch);
    bool goes_on = is_last || !may_end(&body) ||
                   extend(enumeration, (Body){.function = body.function + 1}, spare + 1);
    for (unsigned choice = 0; choice < 2 * COUNT_OF(FORMS) && goes_on && spare > 0; choice++) {
        SketchStatement next = {choice % COUNT_OF(FORMS), body.function, sketch->functions,
                                choice >= COUNT_OF(FORMS)};
        goes_on = extend_with(enumeration, body, spare, next);
    }
    return goes_on;
}

bool sketch_each(unsigned lines, bool (*visit)(void *context, const Sketch *sketch),
                 void *context) {
    Enumeration enumeration = {{.functions = 1}, visit, context};
    return extend(&enumeration, (Body){0}, lines - 1);
}

unsigned sketch_lines(const Sketch *sketch) {
    return sketch->count + sketch->functions;
}

typedef struct {
    Text *out;
    Probes probes;
    unsigned places; /* the places for a probe that have been passed */
    char letter;
} Writer;

static void write_form(Writer *writer, const char *form, unsigned callee) {
    for (; *form; form++) {
        if (*form == '@')
            text_add(writer->out, NAMES[callee++]);
        else
            text_repeat(writer->out, (char)(*form == '$' ? writer->letter++ : *form), 1);
    }
}

static void write_probe(Writer *writer, const char *line) {
    if (writer->probes >> writer->places++ & 1)
        write_form(writer, line, 0);
}

static void write_function(Writer *writer, const Sketch *sketch, unsigned function) {
    static const char print[] = "  print(\"$\")\n";
    text_printf(writer->out, "async fn %s():\n", NAMES[function]);
    bool is_first = true;
    for (size_t i = 0; i < sketch->count; i++) {
        SketchStatement statement = sketch->statements[i];
        if (statement.function != function)
            continue;
        if (is_first && function > 0 && !(flags_of(statement) & ALONE)) {
            write_probe(writer, print);
            write_probe(writer, "  defer print(\"$\")\n");
        }
        is_first = false;
        text_add(writer->out, statement.caught ? "  try " : "  ");
        write_form(writer, FORMS[statement.form].text, statement.callee);
        write_form(writer, statement.caught ? " catch e -> print(\"$\")\n" : "\n", 0);
        if (!ends_body(statement))
            write_probe(writer, print);
    }
}

static unsigned write_sketch(Text *out, const Sketch *sketch, Probes probes) {
    Writer writer = {out, probes, 0, 'A'};
    for (unsigned function = sketch->functions; function-- > 0;)
        write_function(&writer, sketch, function);
    return writer.places;
}

unsigned sketch_probe_count(const Sketch *sketch) {
    Text unused = {0};
    unsigned count = write_sketch(&unused, sketch, 0);
    text_free(&unused);
    return count;
}

void sketch_write(Text *out, const Sketch *sketch, Probes probes) {
    write_sketch(out, sketch, probes);
}
