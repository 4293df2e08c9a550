#include "os/os.h"

#include <string.h>

OsAnswer os_failure(const char *cause) {
    return (OsAnswer){.status = OS_FAILED, .bytes = cause, .length = strlen(cause)};
}
