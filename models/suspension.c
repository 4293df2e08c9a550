/* Suspension: whether an await is sure to give way. */
#include "models/policy.h"

Decision suspension_on_finished(const Settings *settings) {
    return settings->suspension == SUSPENSION_STATIC ? FINISHED_GIVES_WAY : FINISHED_GOES_ON;
}
