#include "support/pulse.h"

#include "base/file.h"
#include "base/path.h"

#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __linux__
#include <sys/prctl.h>
#endif

static char folder[EAR_PATH_MAX];
static pid_t server, recorder;
static const char *sink_map;
static int sink_channels;

int pulse_enter(void **state) {
    if (test_enter(state) != 0 || !ear_folder_current(folder))
        return -1;
    // The client library keeps a cookie and settings under these, and the user's must stay theirs.
    static const char *const homes[] = {"HOME", "XDG_CONFIG_HOME", "XDG_RUNTIME_DIR",
                                        "PULSE_RUNTIME_PATH", "PULSE_STATE_PATH"};
    for (size_t i = 0; i < EAR_COUNT(homes); i++)
        if (setenv(homes[i], folder, 1) != 0)
            return -1;
    return unsetenv("DISPLAY") || unsetenv("PULSE_SINK") || unsetenv("PULSE_COOKIE") ||
           setenv("DBUS_SESSION_BUS_ADDRESS", test_text("unix:path=%s/no-bus", folder), 1) ||
           setenv("PULSE_SERVER", test_text("unix:%s/pulse.socket", folder), 1) ||
           setenv("EARSHOT_AUDIO_BACKEND", "pulse", 1);
}

static void end_process(pid_t *process) {
    if (*process <= 0)
        return;
    kill(*process, SIGKILL);
    waitpid(*process, NULL, 0);
    *process = 0;
}

int pulse_leave(void **state) {
    end_process(&recorder);
    end_process(&server);
    return test_leave(state);
}

static pid_t start_process(const char *command) {
    const char *line = test_text("cd '%s' && exec %s </dev/null 2>>pulse.log", folder, command);
    pid_t process = fork();
    assert_true(process >= 0);
    if (process > 0)
        return process;
#ifdef __linux__
    prctl(PR_SET_PDEATHSIG, SIGKILL); // a test that crashes leaves nothing running
#endif
    execl("/bin/sh", "sh", "-c", line, (char *)NULL);
    _exit(127);
}

static bool server_answers(void) {
    if (waitpid(server, NULL, WNOHANG) != 0) {
        server = 0;
        fail_msg("pulseaudio ended:\n%s", test_read(test_text("%s/pulse.log", folder), NULL));
    }
    return test_shell("pactl info").status == 0;
}

// The socket's module is loaded last, so a server that answers is complete.
static void start_server(const char *modules) {
    if (test_shell("command -v pulseaudio && command -v pactl && command -v parec").status != 0)
        skip();
    server = start_process(
        test_text("pulseaudio -n --daemonize=no --exit-idle-time=-1 --use-pid-file=no "
                  "--realtime=no --high-priority=no --disable-shm=yes %s "
                  "-L 'module-native-protocol-unix socket=%s/pulse.socket auth-anonymous=1'",
                  modules, folder));
    assert_eventually(server_answers());
}

// A sink that may rewind takes back what its monitor has seen, and the recording is empty.
void pulse_start_with_speakers(const char *channel_map) {
    sink_map = channel_map;
    sink_channels = 1;
    for (const char *c = channel_map; *c; c++)
        sink_channels += *c == ',';
    start_server(test_text("-L 'module-null-sink sink_name=test rate=48000 channels=%d "
                           "channel_map=%s format=float32ne norewinds=1'",
                           sink_channels, sink_map));
}

void pulse_start(void) {
    pulse_start_with_speakers("front-left,front-right");
}

void pulse_start_without_sink(void) {
    start_server("");
}

void pulse_kill(void) {
    end_process(&server);
}

void pulse_freeze(void) {
    assert_true(server > 0);
    assert_int_equal(kill(server, SIGSTOP), 0);
    assert_int_equal(waitpid(server, NULL, WUNTRACED), server);
}

static const char *recording_path(void) {
    return test_text("%s/pulse.raw", folder);
}

void pulse_record(void) {
    const char *path = recording_path();
    recorder =
        start_process(test_text("parec -d test.monitor --raw --format=float32ne --rate=48000 "
                                "--channels=%d --channel-map=%s --latency-msec=20 >pulse.raw",
                                sink_channels, sink_map));
    assert_eventually(ear_file_stat(path).bytes > 0);
}

test_audio pulse_recording(void) {
    size_t bytes = 0;
    void *samples = test_read(recording_path(), &bytes);
    return (test_audio){.samples = samples,
                        .frames = bytes / ((size_t)sink_channels * sizeof(float)),
                        .channels = sink_channels,
                        .rate = EAR_SAMPLE_RATE};
}
