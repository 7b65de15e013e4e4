#include "output/sound_server.h"

#if !defined(_WIN32) && !defined(__APPLE__)

#include "base/thread.h"

#include <dlfcn.h>
#include <string.h>

#define ANSWER_SECONDS 3.0
#define CLIENT_NAME "Earshot"

// The libraries are loaded at run time, so that a game needs neither of them, nor their headers.
// They stay loaded: both leave handlers behind that would outlive their code.
static void *load_library(const char *name) {
    return dlopen(name, RTLD_LAZY | RTLD_LOCAL | RTLD_NODELETE);
}

// ISO C has no cast from an object pointer to a function pointer.
static bool load_function(void *library, const char *name, void *function_pointer) {
    void *address = dlsym(library, name);
    memcpy(function_pointer, (const void *)&address, sizeof address);
    return address != NULL;
}

#define LOAD(library, api, function) load_function(library, #function, (void *)&(api).function)

typedef struct pulse_api {
    void *(*pa_mainloop_new)(void);
    void *(*pa_mainloop_get_api)(void *loop);
    int (*pa_mainloop_iterate)(void *loop, int block, int *result);
    void (*pa_mainloop_free)(void *loop);
    void *(*pa_context_new)(void *loop_api, const char *name);
    int (*pa_context_connect)(void *context, const char *server, int flags, const void *spawn);
    int (*pa_context_get_state)(const void *context);
    void (*pa_context_disconnect)(void *context);
    void (*pa_context_unref)(void *context);
} pulse_api;

enum {
    PULSE_CONTEXT_READY = 4, // the states below it are on the way, and those above are failures
    JACK_NO_START_SERVER = 1,
};

static bool pulse_connects(const pulse_api *api, void *loop, void *context) {
    if (api->pa_context_connect(context, NULL, 0, NULL) < 0)
        return false;
    double deadline = ear_monotonic_seconds() + ANSWER_SECONDS;
    while (api->pa_context_get_state(context) < PULSE_CONTEXT_READY) {
        int events = api->pa_mainloop_iterate(loop, 0, NULL);
        if (events < 0 || (events == 0 && ear_monotonic_seconds() > deadline))
            return false;
        if (events == 0)
            ear_sleep(0.001);
    }
    return api->pa_context_get_state(context) == PULSE_CONTEXT_READY;
}

static bool ask_pulse(const pulse_api *api) {
    void *loop = api->pa_mainloop_new();
    if (!loop)
        return false;
    void *context = api->pa_context_new(api->pa_mainloop_get_api(loop), CLIENT_NAME);
    bool running = context && pulse_connects(api, loop, context);
    if (context) {
        api->pa_context_disconnect(context);
        api->pa_context_unref(context);
    }
    api->pa_mainloop_free(loop);
    return running;
}

bool ear_pulse_is_running(void) {
    void *library = load_library("libpulse.so.0");
    if (!library)
        return false;
    pulse_api api;
    bool running =
        LOAD(library, api, pa_mainloop_new) && LOAD(library, api, pa_mainloop_get_api) &&
        LOAD(library, api, pa_mainloop_iterate) && LOAD(library, api, pa_mainloop_free) &&
        LOAD(library, api, pa_context_new) && LOAD(library, api, pa_context_connect) &&
        LOAD(library, api, pa_context_get_state) && LOAD(library, api, pa_context_disconnect) &&
        LOAD(library, api, pa_context_unref) && ask_pulse(&api);
    dlclose(library);
    return running;
}

typedef void (*jack_printer)(const char *message);

typedef struct jack_api {
    void *(*jack_client_open)(const char *name, int options, int *status, ...);
    int (*jack_client_close)(void *client);
    void (*jack_set_error_function)(jack_printer printer);
} jack_api;

static void print_nothing(const char *message) {
    (void)message;
}

// The printer belongs to the whole process, so it is put back; null restores JACK's own.
static bool ask_jack(const jack_api *api, jack_printer usual_printer) {
    api->jack_set_error_function(print_nothing);
    int status = 0;
    void *client = api->jack_client_open(CLIENT_NAME, JACK_NO_START_SERVER, &status);
    if (client)
        api->jack_client_close(client);
    api->jack_set_error_function(usual_printer);
    return client != NULL;
}

bool ear_jack_is_running(void) {
    void *library = load_library("libjack.so.0");
    if (!library)
        return false;
    const jack_printer *printer = (const jack_printer *)dlsym(library, "jack_error_callback");
    jack_api api;
    bool running = LOAD(library, api, jack_client_open) && LOAD(library, api, jack_client_close) &&
                   LOAD(library, api, jack_set_error_function) &&
                   ask_jack(&api, printer ? *printer : NULL);
    dlclose(library);
    return running;
}

#endif
