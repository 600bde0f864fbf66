/* fbkit run: sets a program up to find the adapters, and then becomes that program. */
#include "tools/run/run.h"

#include "audio/output/output.h"
#include "core/error.h"
#include "core/memory.h"
#include "core/module.h"
#include "core/settings.h"
#include "fb/source.h"
#include "tools/commands.h"

#include <glob.h>
#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#define PACKAGE "fbkit-adapters"
enum { HEAD_BYTES = 8 << 20, CANNOT_RUN = 126 };

/* The names of the libraries that a program needs are near its start. */
struct program {
    char *path;
    bool is_python, is_script, uses_kit, uses_sdl1;
    bool has_adapter;
};

/* Debian keeps games in /usr/games, which is not on root's PATH. */
static char *find_program(const char *name)
{
    if (strchr(name, '/')) return fbk_format("%s", name);
    char *search = fbk_format("%s:/usr/games%s", getenv("PATH") ? getenv("PATH") : "/usr/bin",
                              fbk_has_extension(name, ".py") ? ":." : ""),
         *path = NULL;
    for (char *rest = search, *folder; !path && (folder = strsep(&rest, ":"));) {
        struct stat file;
        path = fbk_format("%s/%s", *folder ? folder : ".", name);
        if (path && (stat(path, &file) < 0 || !S_ISREG(file.st_mode))) free(path), path = NULL;
    }
    free(search);
    return path ? path : FBK_FAIL_NULL(ENOENT, "there is no program %s on the PATH or in /usr/games", name);
}

static int inspect(struct program *program)
{
    static char head[HEAD_BYTES];
    FILE *file = fopen(program->path, "rbe");
    if (!file) return FBK_FAIL(errno, "cannot open %s: %s", program->path, strerror(errno));
    const size_t size = fread(head, 1, sizeof head - 1, file);
    fclose(file);
    const bool is_native = strncmp(head, "\177ELF", 4) == 0;
    const char *python = is_native ? NULL : strstr(head, "python");
    program->is_python = fbk_has_extension(program->path, ".py") || (python && python < strchrnul(head, '\n'));
    program->is_script = !is_native && !program->is_python;
    program->uses_kit = is_native && (memmem(head, size, "libfbkit.so", 11) || memmem(head, size, "FBKIT_DISPLAY", 13));
    if (!program->is_python && access(program->path, X_OK) < 0)
        return FBK_FAIL(errno, "cannot run %s: %s", program->path, strerror(errno));
    program->uses_sdl1 = memmem(head, size, "libSDL-1.2.so", 13);
    return 0;
}

static void prepend(const char *variable, const char *entry)
{
    const char *old = getenv(variable);
    char *list = fbk_format("%s%s%s", entry, old && *old ? ":" : "", old ? old : "");
    if (list) setenv(variable, list, 1);
    free(list);
}

/* sdl12-compat lies out of the loader's way, unless it has replaced SDL 1.2 altogether. */
static void prefer_sdl12_compat(void)
{
    glob_t found;
    if (glob("/usr/lib/*/sdl12-compat", 0, NULL, &found) == 0)
        for (size_t i = 0; i < found.gl_pathc; i++) prepend("LD_LIBRARY_PATH", found.gl_pathv[i]);
    globfree(&found);
}

static void offer_adapters(struct program *program)
{
    char *module = fbk_module_path("run-preload", PACKAGE);
    if (module) prepend("LD_PRELOAD", module);
    free(module);
    module = fbk_module_path("run-allegro", PACKAGE);
    program->has_adapter = module;
    free(module);
    module = fbk_module_path("run-sdl", PACKAGE);
    if (module) {
        program->has_adapter = true;
        setenv("SDL_DYNAMIC_API", module, 1);
        prefer_sdl12_compat();
        free(module);
    }
    /* The loader ignores all of that for a set-group-ID game, unless the bit has no effect. */
    struct stat file;
    if (stat(program->path, &file) == 0 && file.st_mode & (S_ISUID | S_ISGID)) prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
}

/* Leaves a process that speaks up if the program ends without having reached an adapter. It is not the program's child.
 */
static void watch_for_report(const struct program *program)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) < 0) return;
    const pid_t middle = fork();
    if (middle == 0 && fork() == 0) {
        close(ends[1]);
        signal(SIGHUP, SIG_IGN); /* sent when a session's leader ends */
        if (read(ends[0], &(char){ 0 }, 1) == 0) {
            if (program->has_adapter)
                fbk_set_error(ENOTSUP, "%s did not use Allegro 4 or SDL 2, so fbkit had nothing to show%s",
                              program->path, program->uses_sdl1 ? ". For SDL 1.2, install libsdl1.2-compat" : "");
            fbk_perror("fbkit run");
        }
    }
    if (middle == 0) _exit(0);
    if (middle > 0) waitpid(middle, NULL, 0);
    close(ends[0]);
    char number[16];
    snprintf(number, sizeof number, "%d", ends[1]);
    setenv(RUN_REPORT_VARIABLE, number, 1);
}

static bool is_under_desktop(void)
{
    const char *x11 = getenv("DISPLAY"), *wayland = getenv("WAYLAND_DISPLAY"), *display = fbk_setting("FBKIT_DISPLAY");
    return ((x11 && *x11) || (wayland && *wayland)) &&
           (!display || strcasecmp(display, "auto") == 0 || strncasecmp(display, "window", strlen("window")) == 0);
}

/* Many games change to their data folder before they open anything. */
static void anchor_path(const char *variable)
{
    const char *path = getenv(variable);
    char *folder = path && *path && *path != '/' ? getcwd(NULL, 0) : NULL;
    char *whole = folder ? fbk_format("%s/%s", folder, path) : NULL;
    if (whole) setenv(variable, whole, 1);
    free(whole);
    free(folder);
}

static void adapt(struct program *program)
{
    if (program->uses_kit || is_under_desktop()) return;
    offer_adapters(program);
    anchor_path("FBKIT_SHOT");
    anchor_path("FBKIT_LATENCY");
    anchor_path("FBKIT_RECORD");
    anchor_path("FBKIT_REPLAY");
    if (fbk_audio_is_file(getenv("FBKIT_AUDIO"))) anchor_path("FBKIT_AUDIO");
    /* A kiosk's user has no home, and such programs keep their scores there. */
    const char *state = getenv("STATE_DIRECTORY"), *home = getenv("HOME");
    if (state && !strchr(state, ':') && (!home || access(home, W_OK) < 0)) setenv("HOME", state, 1);
    /* A shell script may well start a program made with fbkit, which needs no adapter. */
    if (!program->is_script) watch_for_report(program);
}

static int run(int argc, char **argv)
{
    const int first = argc > 1 && strcmp(argv[1], "--") == 0 ? 2 : 1;
    if (argc <= first || (first == 1 && *argv[1] == '-')) return usage_error(&run_command, NULL);
    struct program program = { .path = find_program(argv[first]) };
    if (program.path && inspect(&program) == 0) {
        adapt(&program);
        char python[] = "python3";
        argv[first] = program.path;
        execv(program.path, argv + first);
        if (program.is_python) {
            argv[first - 1] = python;
            execvp(python, argv + first - 1);
        }
        fbk_set_error(errno, "cannot run %s: %s", program.path, strerror(errno));
    }
    free(program.path);
    fbk_perror("fbkit run");
    return CANNOT_RUN;
}

const struct command run_command = {
    .name = "run",
    .summary = "Run an Allegro 4, SDL or pygame game on the console",
    .help = "Usage: fbkit run PROGRAM [ARGUMENT]...\n\n"
            "Runs an unmodified program or Python script with fbkit's display, input and sound. It must use\n"
            "Allegro 4, SDL 2, pygame, or SDL 1.2 through sdl12-compat, and not OpenGL. Ctrl+C ends it.\n"
            "Under a desktop, and for a program made with fbkit, this just runs it.\n",
    .run = run,
};
