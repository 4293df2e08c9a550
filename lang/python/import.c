/* Imports, and the dotted names that they give. A module is never a value: every use of one is
 * resolved to a definition of the library before the run. */
#include "lang/python/python.h"

bool python_is_among(const char *word, const char *list) {
    size_t length = strlen(word);
    for (const char *at = strstr(list, word); at && length > 0; at = strstr(at + 1, word))
        if (at[-1] == ' ' && at[length] == ' ')
            return true;
    return false;
}

bool python_is_builtin(const char *name) {
    static const char BUILTINS[] =
        " abs aiter all anext any ascii bin bool breakpoint bytearray bytes callable chr"
        " classmethod compile complex copyright credits delattr dict dir divmod enumerate eval exec"
        " exit filter float format frozenset getattr globals hasattr hash help hex id input int"
        " isinstance issubclass iter len license list locals map max memoryview min next object oct"
        " open ord pow print property quit range repr reversed round set setattr slice sorted"
        " staticmethod str sum super tuple type vars zip Ellipsis NotImplemented __annotations__"
        " __build_class__ __builtins__ __cached__ __debug__ __doc__ __file__ __import__ __loader__"
        " __module__ __package__ __qualname__ __spec__ ArithmeticError AssertionError"
        " AttributeError BaseException BaseExceptionGroup BlockingIOError BrokenPipeError"
        " BufferError BytesWarning ChildProcessError ConnectionAbortedError ConnectionError"
        " ConnectionRefusedError ConnectionResetError DeprecationWarning EOFError EncodingWarning"
        " EnvironmentError Exception ExceptionGroup FileExistsError FileNotFoundError"
        " FloatingPointError FutureWarning GeneratorExit IOError ImportError ImportWarning"
        " IndentationError IndexError InterruptedError IsADirectoryError KeyError"
        " KeyboardInterrupt LookupError MemoryError ModuleNotFoundError NameError"
        " NotADirectoryError NotImplementedError OSError OverflowError PendingDeprecationWarning"
        " PermissionError ProcessLookupError PythonFinalizationError RecursionError ReferenceError"
        " ResourceWarning RuntimeError RuntimeWarning StopAsyncIteration StopIteration SyntaxError"
        " SyntaxWarning SystemError SystemExit TabError TimeoutError TypeError UnboundLocalError"
        " UnicodeDecodeError UnicodeEncodeError UnicodeError UnicodeTranslateError UnicodeWarning"
        " UserWarning ValueError Warning ZeroDivisionError ";
    return python_is_among(name, BUILTINS);
}

/* Importing one of these does nothing that a program can see, so only a use is refused. */
static bool is_quiet_module(const char *dotted) {
    return python_is_among(dotted,
                           " argparse base64 concurrent concurrent.futures contextvars csv"
                           " decimal errno gc hashlib io multiprocessing os pathlib pickle platform"
                           " pprint queue re secrets select shutil signal socket statistics"
                           " subprocess tempfile textwrap threading uuid warnings weakref ");
}

static bool is_quiet_member(const char *dotted) {
    return python_is_among(dotted, " concurrent.futures.ProcessPoolExecutor"
                                   " concurrent.futures.ThreadPoolExecutor"
                                   " pathlib.Path pprint.pprint threading.Thread"
                                   " time.ctime time.strftime ");
}

/* Whether it names a type that a program needs only in annotations, which are never evaluated. */
static bool is_type_name(const char *dotted) {
    static const char ABSTRACT[] =
        " AsyncGenerator AsyncIterable AsyncIterator Awaitable Callable Collection Container"
        " Coroutine Generator Hashable Iterable Iterator Mapping MutableMapping MutableSequence"
        " MutableSet Sequence Set Sized ";
    static const char TYPING[] =
        " Annotated Any AnyStr AsyncContextManager ClassVar Concatenate ContextManager Counter"
        " DefaultDict Deque Dict Final FrozenSet List Literal LiteralString Never NoReturn"
        " IO TextIO NotRequired Optional OrderedDict Required Self Tuple Type TypeAlias TypeGuard "
        "Union"
        " Unpack ";
    if (strncmp(dotted, "typing.", 7) == 0)
        return python_is_among(dotted + 7, ABSTRACT) || python_is_among(dotted + 7, TYPING);
    if (strncmp(dotted, "collections.abc.", 16) == 0)
        return python_is_among(dotted + 16, ABSTRACT);
    return python_is_among(dotted,
                           " asyncio.AbstractEventLoop types.CoroutineType types.TracebackType ");
}

const char *python_library_name(Python *py, const char *dotted) {
    char *name = pool_alloc_bytes(&py->reader->pool, 2 * strlen(dotted) + 1);
    for (char *end = name; *dotted; dotted++) {
        if (*dotted != '.') {
            *end++ = *dotted;
        } else {
            *end++ = '_';
            *end++ = '_';
        }
    }
    return name;
}

static bool is_module(Python *py, const char *dotted) {
    const char *name = python_library_name(py, dotted);
    return library_offers(py->reader, text_format(py->reader, "%s____name__", name)) ||
           is_quiet_module(dotted);
}

/* Whether the library has that member of a module. */
static bool is_offered(Python *py, const char *dotted) {
    const char *dot = strrchr(dotted, '.');
    return dot && library_offers(py->reader, python_library_name(py, dotted)) &&
           is_module(py, pool_copy_string(&py->reader->pool, dotted, (size_t)(dot - dotted)));
}

Node *python_dotted_value(Python *py, const Phrase *at, const char *dotted) {
    if (is_offered(py, dotted))
        return make_named(py->reader, at, python_library_name(py, dotted));
    if (is_type_name(dotted))
        return make_named(py->reader, at, "TYPE_HINT");
    if (is_module(py, dotted))
        return refuse(py->reader, at, "the module `%s` as a value", dotted);
    return refuse(py->reader, at, "`%s`", dotted + (strncmp(dotted, "builtins.", 9) == 0 ? 9 : 0));
}

const char *python_dotted_name(Python *py, const Phrase *expression) {
    if (phrase_is(expression, "identifier")) {
        const Name *name = python_lookup(py, expression);
        if (name && name->import && name->owner == py->space &&
            expression->text < name->binder->text)
            refuse(py->reader, expression, "using `%s` above its import", name->text);
        if (name)
            return name->import;
        const char *text = text_of(py->reader, expression);
        return python_is_builtin(text) ? text_format(py->reader, "builtins.%s", text) : NULL;
    }
    if (!phrase_is(expression, "attribute"))
        return NULL;
    const char *module = python_dotted_name(py, phrase_field(expression, "object"));
    if (!module || !is_module(py, module))
        return NULL;
    return text_format(py->reader, "%s.%s", module,
                       text_of(py->reader, phrase_field(expression, "attribute")));
}

Phrase *python_imported(Python *py, Phrase *name, const char **dotted) {
    Phrase *from = phrase_field(name->parent, "module_name");
    Phrase *alias = phrase_field(name, "alias");
    Phrase *path = alias ? phrase_field(name, "name") : name;
    if (from)
        *dotted =
            text_format(py->reader, "%s.%s", text_of(py->reader, from), text_of(py->reader, path));
    else
        *dotted = text_of(py->reader, alias ? path : path->first);
    return alias ? alias : path->first;
}

static void import_one(Python *py, Phrase *part, bool is_member) {
    Reader *reader = py->reader;
    const char *dotted;
    Name *name = python_lookup(py, python_imported(py, part, &dotted));
    if (!is_member && !phrase_is(part, "aliased_import"))
        dotted = text_of(reader, part);

    if (!is_member && !is_module(py, dotted))
        refuse(reader, part, "the module `%s`", dotted);
    else if (!is_module(py, dotted) && !is_offered(py, dotted) && !is_type_name(dotted) &&
             !is_quiet_member(dotted))
        refuse(reader, part, "`%s`", dotted);
    else if (!name->import)
        refuse(reader, part, "importing `%s` and also binding it in another way", name->text);
    else if (py->space->kind == NAMESPACE_CLASS)
        refuse(reader, part, "an import in the body of a class");
}

void python_import(Python *py, Phrase *statement) {
    if (phrase_child(statement, "wildcard_import"))
        refuse(py->reader, statement, "`import *`");
    FOR_EACH_PART(part, statement)
        if (strcmp(part->field, "name") == 0)
            import_one(py, part, phrase_is(statement, "import_from_statement"));
}
