// The library reads alsoft.conf, and the variable that names its mode, once in a process. No query
// gives the mode that it took. Only the log does, which is quiet once the voices are under way.
#include "openal_hrtf.h"

#include <AL/alext.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define LOG_PATH BENCH_SCRATCH "-openal.log"

static const char *mode_for(bench_placing placing) {
    return placing == BENCH_SHARED_BUS ? "ambi3" : "full";
}

void bench_openal_ask_for_hrtf(bench_placing placing) {
    setenv("EARSHOT_BENCH_HRTF_MODE", mode_for(placing), 1);
    setenv("ALSOFT_LOGLEVEL", "3", 1);
    setenv("ALSOFT_LOGFILE", LOG_PATH, 1);
}

// Whether the log's last line on that subject says what it should.
static bool log_says(const char *subject, const char *wanted) {
    char line[1024];
    bool says = false;
    FILE *log = fopen(LOG_PATH, "r");
    while (log && fgets(line, sizeof line, log))
        if (strstr(line, subject))
            says = strstr(line, wanted) != NULL;
    if (log)
        fclose(log);
    return says;
}

bool bench_openal_took_hrtf(ALCdevice *device, bench_placing placing) {
    ALCint is_on = ALC_FALSE;
    alcGetIntegerv(device, ALC_HRTF_SOFT, 1, &is_on);
    const char *subject = "HRTF rendering enabled";
    if (is_on && log_says(subject, placing == BENCH_SHARED_BUS ? "3rd order HRTF" : "Full HRTF") &&
        log_says(subject, "\"Built-In HRTF\"") && log_says("Loaded HRTF", " 64-sample filter"))
        return true;
    printf(
        "  OpenAL Soft is left out: %s does not show hrtf-mode=%s with the built-in 64-tap head\n",
        LOG_PATH, mode_for(placing));
    return false;
}
