/* fbkit watch: builds a game whenever its files change, and starts it again if that went well. */
#include "core/clock.h"
#include "core/console/signals.h"
#include "core/error.h"
#include "core/memory.h"
#include "core/watched.h"
#include "tools/commands.h"
#include "tools/watch/output.h"
#include "tools/watch/project.h"
#include "tools/watch/session.h"
#include "tools/watch/tree.h"

#include <fcntl.h>
#include <getopt.h>
#include <libgen.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#define SCAN_PAUSE (100 * FBK_MILLISECOND)
#define LONGEST_BURST (3 * FBK_SECOND)
#define START_TIME FBK_SECOND
#define GRACE (5 * FBK_SECOND)              /* longer than the kit's own, after which it ends a game by force */
#define CLEARING_UP (400 * FBK_MILLISECOND) /* a killed game's watcher is still giving the console back */
enum { SCAN_SHARE = 30, CANNOT_RUN = 127, CULPRIT_SIZE = 160, WAIT_STEP_MS = 5 };

struct watch {
    struct tree tree;
    const char *build;
    char **command; /* it ends with NULL, and may be empty */
    bool replays, resume, reads_keys;
    pid_t game;
    int64_t started, pause;
    char own_pictures[2][NAME_MAX + 32]; /* patterns for the game's screenshots and GIFs */
};

static const int ending_signals[] = { SIGINT, SIGTERM, SIGHUP, SIGPIPE };
static volatile sig_atomic_t must_end;

static void on_ending_signal(int signal)
{
    must_end = signal;
}

static pid_t start_child(void)
{
    const pid_t child = fork();
    if (child < 0) fbk_set_error(errno, "cannot start a process: %s", strerror(errno));
    if (child == 0) {
        fbk_signals_release(ending_signals, FBK_COUNT(ending_signals), on_ending_signal);
        prctl(PR_SET_PDEATHSIG, SIGTERM);
    }
    return child;
}

/* `target` is the child, or its whole group. Returns its status. */
static int end_child(pid_t target)
{
    kill(target, SIGTERM);
    kill(target, SIGCONT);
    int status = 0;
    for (const int64_t deadline = fbk_now() + GRACE; waitpid(abs(target), &status, WNOHANG) == 0;) {
        if (fbk_now() > deadline) kill(target, SIGKILL);
        poll(NULL, 0, WAIT_STEP_MS);
    }
    return status;
}

static void game_ended(struct watch *watch, int status)
{
    watch->game = 0;
    if (WIFSIGNALED(status)) fbk_sleep_until(fbk_now() + CLEARING_UP);
    output_share(false);
}

static void stop_game(struct watch *watch)
{
    if (watch->game) game_ended(watch, end_child(watch->game));
}

/* After a crash the input is kept, so that the next build meets the same fault. */
static void check_game(struct watch *watch)
{
    int status;
    if (!watch->game || waitpid(watch->game, &status, WNOHANG) <= 0) return;
    game_ended(watch, status);
    watch->resume = status != 0 && !(WIFSIGNALED(status) && WTERMSIG(status) == SIGINT);
    if (must_end) return;
    if (WIFSIGNALED(status))
        output_say("the game ended early: %s", strsignal(WTERMSIG(status)));
    else
        output_say(status ? "the game ended with status %d" : "the game ended", WEXITSTATUS(status));
    output_say("save a file to run it again, press Enter to start afresh, or press Ctrl+C to stop");
}

static int start_game(struct watch *watch)
{
    stop_game(watch);
    const char *named = *watch->command;
    char *program = !named                                            ? project_program()
                    : !strchr(named, '/') && access(named, X_OK) == 0 ? fbk_format("./%s", named)
                                                                      : fbk_format("%s", named);
    if (!program || session_prepare(watch->resume) < 0) {
        free(program);
        return fbk_failure();
    }
    for (int i = 0; i < FBK_COUNT(watch->own_pictures); i++)
        snprintf(watch->own_pictures[i], sizeof *watch->own_pictures, "./%s-[0-9]*.%s", basename(program),
                 i ? "gif" : "png");
    output_say(watch->replays && watch->resume ? "starting %s, with the input so far" : "starting %s", program);
    output_share(true);
    const pid_t game = start_child();
    if (game == 0) {
        session_enter();
        execvp(program, named ? watch->command : (char *[]){ program, NULL });
        fbk_set_error(errno, "cannot run %s: %s", program, strerror(errno));
        fbk_perror("fbkit watch");
        _exit(CANNOT_RUN);
    }
    free(program);
    watch->game = FBK_MAX(game, 0);
    watch->started = fbk_now();
    watch->resume = true;
    return game < 0 ? fbk_failure() : 0;
}

/* It has a group of its own, so that all of it can be ended, and no terminal to read, since the game may have that. */
static _Noreturn void become_build(const struct watch *watch, int output)
{
    setsid();
    dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
    dup2(output, STDOUT_FILENO);
    dup2(output, STDERR_FILENO);
    unsetenv("MAKELEVEL");
    unsetenv(FBK_WATCH_VARIABLE);
    execl("/bin/sh", "sh", "-c", watch->build, "sh", project_build_folder(*watch->command), NULL);
    _exit(CANNOT_RUN);
}

/* Passes on what the build has printed, and notes the first line that tells of an error. False if there was nothing. */
static bool relay(int fd, char culprit[CULPRIT_SIZE])
{
    char text[1 << 14];
    const ssize_t size = read(fd, text, sizeof text - 1);
    if (size <= 0) return false;
    output_add(text, (size_t)size);
    text[size] = 0;
    for (char *rest = text, *line; !*culprit && (line = strsep(&rest, "\n"));)
        if (strcasestr(line, "error:") || strstr(line, "undefined reference") || strstr(line, "CMake Error"))
            snprintf(culprit, CULPRIT_SIZE, "%.*s", CULPRIT_SIZE - 1, line);
    return true;
}

/* 1 if it succeeded, 0 if it failed, or an error. */
static int build(struct watch *watch)
{
    if (!watch->build) return 1;
    int ends[2], status = -1;
    if (pipe2(ends, O_CLOEXEC) < 0) return FBK_FAIL(errno, "cannot make a pipe: %s", strerror(errno));
    fcntl(ends[0], F_SETFL, O_NONBLOCK);
    const pid_t child = start_child();
    if (child == 0) become_build(watch, ends[1]);
    char culprit[CULPRIT_SIZE] = "";
    while (child > 0 && !must_end && waitpid(child, &status, WNOHANG) == 0) {
        poll(&(struct pollfd){ .fd = ends[0], .events = POLLIN }, 1, WAIT_STEP_MS);
        relay(ends[0], culprit);
        check_game(watch);
    }
    if (child > 0 && status == -1) end_child(kill(-child, 0) == 0 ? -child : child);
    close(ends[1]);
    while (!must_end && relay(ends[0], culprit)) continue;
    close(ends[0]);
    if (child < 0) return fbk_failure();
    if (must_end) return 0;

    char message[2 * CULPRIT_SIZE];
    snprintf(message, sizeof message, "The build failed. %s", culprit);
    fbk_make_printable(message);
    session_show(status ? message : NULL);
    if (status) output_say(watch->game ? "the build failed, so the old game goes on" : "the build failed");
    return status == 0;
}

/* A large tree is scanned less often, so that it never takes much from the game. */
static int scan(struct watch *watch, enum moment moment)
{
    const int64_t start = fbk_read_clock(CLOCK_THREAD_CPUTIME_ID);
    const int result = tree_scan(&watch->tree, moment);
    const int64_t cost = fbk_read_clock(CLOCK_THREAD_CPUTIME_ID) - start;
    watch->pause = result ? SCAN_PAUSE : FBK_MAX(SCAN_PAUSE, SCAN_SHARE * cost);
    return result;
}

/* Pauses, and returns whether Enter was pressed. The keys are the game's while it runs. */
static bool pause_for_enter(struct watch *watch)
{
    const pid_t foreground = tcgetpgrp(STDIN_FILENO);
    const bool listens = watch->reads_keys && !watch->game && (foreground < 0 || foreground == getpgrp());
    struct pollfd keys = { .fd = listens ? STDIN_FILENO : -1, .events = POLLIN };
    if (poll(&keys, 1, (int)(watch->pause / FBK_MILLISECOND)) <= 0) return false;
    char typed[256];
    const ssize_t count = read(STDIN_FILENO, typed, sizeof typed);
    watch->reads_keys = count > 0;
    return count > 0 && memchr(typed, '\n', (size_t)count);
}

/* Returns once there has been a change and things are quiet again, since editors and exporters save in bursts. */
static int await_change(struct watch *watch)
{
    for (int64_t first_change = 0; !must_end;) {
        const bool is_early = fbk_now() < watch->started + START_TIME;
        if (pause_for_enter(watch)) {
            watch->resume = false;
            return scan(watch, ANY_TIME);
        }
        check_game(watch);
        const int changed = scan(watch, is_early ? JUST_STARTED : ANY_TIME);
        if (changed < 0) return changed;
        if (changed && !first_change) first_change = fbk_now();
        if (!first_change || (changed && fbk_now() < first_change + LONGEST_BURST)) continue;
        output_forget();
        output_say("%s changed", watch->tree.changed);
        break;
    }
    return 0;
}

static int keep_running(struct watch *watch)
{
    if (session_open(watch->replays) < 0 || scan(watch, ANY_TIME) < 0) return fbk_failure();
    if (watch->replays) output_say("the game gets a copy of your saves, which is not kept");
    while (!must_end) {
        const int built = build(watch), changed = built < 0 ? built : scan(watch, JUST_BUILT);
        if (changed < 0) return changed;
        if (changed || must_end) continue;
        if ((built && start_game(watch) < 0) || await_change(watch) < 0) return fbk_failure();
    }
    return 0;
}

/* Returns what is wrong, or NULL. */
static const char *append(const char **list, const char *item)
{
    int count = 0;
    while (list[count]) count++;
    if (count == MOST_OPTIONS) return "there are too many options";
    list[count] = item;
    return NULL;
}

static int run(int argc, char **argv)
{
    static const struct option options[] = { { "replay", no_argument, NULL, 'r' },
                                             { "build", required_argument, NULL, 'b' },
                                             { "also", required_argument, NULL, 'a' },
                                             { "ignore", required_argument, NULL, 'i' },
                                             { 0 } };
    static struct watch watch = { .tree = { { "." }, { watch.own_pictures[0], watch.own_pictures[1] } },
                                  .reads_keys = true };
    watch.build = project_build_command();
    for (int option; (option = getopt_long(argc, argv, "+", options, NULL)) != -1;) {
        const char *complaint = NULL;
        switch (option) {
        case 'r': watch.replays = true; break;
        case 'b': watch.build = optarg; break;
        case 'a':
            complaint = access(optarg, F_OK) < 0 ? "--also needs a file or folder that exists"
                                                 : append(watch.tree.roots, optarg);
            break;
        case 'i':
            for (size_t length = strlen(optarg); length > 1 && optarg[length - 1] == '/';) optarg[--length] = 0;
            complaint = append(watch.tree.ignored, optarg);
            break;
        default: return usage_error(&watch_command, NULL);
        }
        if (complaint) return usage_error(&watch_command, complaint);
    }
    watch.command = argv + optind;
    if (!watch.build && !*watch.command)
        return usage_error(&watch_command, "there is no Makefile, CMakeLists.txt or meson.build here");

    fbk_signals_catch(ending_signals, FBK_COUNT(ending_signals), on_ending_signal);
    const int result = keep_running(&watch);
    stop_game(&watch);
    session_close();
    tree_release(&watch.tree);
    return result < 0 ? fbk_perror(argv[0]) : 0;
}

const struct command watch_command = {
    .name = "watch",
    .summary = "Rebuild and restart a game whenever its files change",
    .help = "Usage: fbkit watch [OPTION]... [PROGRAM [ARGUMENT]...]\n"
            "\n"
            "Builds the game in the current folder with make, CMake or Meson, and starts it. Does so again\n"
            "whenever a file there changes. If a build fails, the old game goes on. PROGRAM is by default the\n"
            "one here or in build/. Ctrl+C stops watching.\n"
            "\n"
            "  --replay          repeat the input so far at full speed, to be back where you were. The game\n"
            "                    gets a copy of your saves. Quit it to start afresh\n"
            "  --build COMMAND   build with this shell command\n"
            "  --also PATH       watch this file or folder too\n"
            "  --ignore PATTERN  leave out files and folders of this name or path, such as '*.txt'\n",
    .run = run,
};
