/* Runs the suite named by the argument, or all of them, and prints TAP. */
#include "tests/unit/unit.h"

#include <string.h>

#include "base/array.h"
#include "base/names.h"

/* Only a hung test should reach this, even on a busy machine under the sanitizers. */
enum { TIMEOUT_SECONDS = 120 };

typedef struct {
    const TTest *test;
    int count;
} Registration;

/* Constructors take no arguments, so this is global. */
static ARRAY(Registration) registrations;

void unit_register(const TTest *test, int count) {
    ARRAY_PUSH(registrations, (Registration){test, count});
}

void unit_assert_contains(const char *file, int line, const char *text, const char *part) {
    ck_assert_msg(strstr(text, part), "%s:%d: \"%.500s\" is not in \"%.1500s\"", file, line, part,
                  text);
}

static const char *suite_name(Names *names, const char *path) {
    const char *slash = strrchr(path, '/');
    const char *base = slash ? slash + 1 : path;
    return names_text(names, names_intern(names, base, strcspn(base, ".")));
}

int main(int argc, char **argv) {
    SRunner *runner = srunner_create(NULL);
    Names names = {0};
    const char *current = NULL;
    TCase *cases = NULL;
    for (size_t i = 0; i < registrations.count; i++) {
        Registration registration = registrations.items[i];
        const char *name = suite_name(&names, registration.test->file);
        if (name != current) {
            current = name;
            cases = tcase_create(name);
            tcase_set_timeout(cases, TIMEOUT_SECONDS);
            Suite *suite = suite_create(name);
            suite_add_tcase(suite, cases);
            srunner_add_suite(runner, suite);
        }
        tcase_add_loop_test(cases, registration.test, 0, registration.count);
    }
    srunner_set_tap(runner, "-");
    srunner_run(runner, argc > 1 ? argv[1] : NULL, NULL, CK_SILENT);
    int passed = srunner_ntests_run(runner) > 0 && srunner_ntests_failed(runner) == 0;
    srunner_free(runner);
    names_free(&names);
    ARRAY_FREE(registrations);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
