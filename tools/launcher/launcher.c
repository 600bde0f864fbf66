/* Shows the menu, gives the console to the chosen program, and takes it again however that ends. */
#include "tools/launcher/launcher.h"

#include "audio/output/output.h"
#include "core/console/console.h"
#include "core/console/signals.h"
#include "core/console/terminal.h"
#include "core/error.h"
#include "core/files/file.h"
#include "core/files/program.h"
#include "core/memory.h"
#include "core/settings.h"
#include "core/watched.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

/* A killed game's watcher is still giving the terminal back. */
enum { CLEARING_UP_MILLISECONDS = 400 };
enum { TRIM_MILLISECONDS = 500 };

static const int passed_signals[] = { SIGTERM, SIGHUP, SIGINT, SIGQUIT };
static volatile sig_atomic_t child, must_end;

/* The keyboard's two signals reach the game by themselves, and are meant for it alone. */
static void pass_on(int signal)
{
    if (signal == SIGINT || signal == SIGQUIT) return;
    must_end = true;
    if (child > 0) kill(child, signal);
}

/* Each of these names the launcher's own files, which a second opening would overwrite or replay again. */
static void forget_files(void)
{
    unsetenv("FBKIT_RECORD");
    unsetenv("FBKIT_REPLAY");
    unsetenv("FBKIT_LATENCY");
    unsetenv(FBK_WATCH_VARIABLE);
    if (getenv("FBKIT_AUDIO") && fbk_audio_is_file(getenv("FBKIT_AUDIO"))) setenv("FBKIT_AUDIO", "none", 1);
}

static _Noreturn void become(const struct entry *entry, int messages)
{
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    setenv("FBKIT_LAUNCHED", "1", 1);
    unsetenv("FBKIT_SHOT");
    unsetenv("FBKIT_FRAMES");
    if (messages >= 0) dup2(messages, STDERR_FILENO);
    char *self = fbk_format("%s/%s", fbk_program_folder(), fbk_program_name());
    if (self && !entry->command) execl(self, self, "run", entry->program, NULL); /* it may be Allegro's or SDL's */
    execl(entry->program, entry->program, entry->command, NULL);
    fprintf(stderr, "cannot run %s: %s\n", entry->program, strerror(errno));
    _exit(127);
}

/* Passes on what the program wrote to stderr, and keeps the last line. */
static void relay_messages(int messages, char *last, size_t size)
{
    FILE *file = messages >= 0 && lseek(messages, fbk_terminal_trim_output(messages), SEEK_SET) >= 0
                     ? fdopen(messages, "r")
                     : NULL;
    for (char line[NOTICE_SIZE]; file && fgets(line, sizeof line, file);) {
        fputs(line, stderr);
        if (*line != '\n') snprintf(last, size, "%.*s", (int)strcspn(line, "\n"), line);
    }
    if (file) fclose(file);
}

/* A kiosk's game may write to stderr for months, so only the newest of it is kept. */
static int await_child(int messages)
{
    sigset_t ending, before;
    sigemptyset(&ending);
    sigaddset(&ending, SIGCHLD);
    pthread_sigmask(SIG_BLOCK, &ending, &before);
    if (must_end) kill(child, SIGTERM); /* the signal came during the fork */
    int status = 0;
    while (waitpid(child, &status, WNOHANG) == 0) {
        fbk_terminal_trim_output(messages);
        sigtimedwait(&ending, NULL, &(struct timespec){ .tv_nsec = TRIM_MILLISECONDS * 1000000L });
    }
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return status;
}

static void launch(const struct entry *entry, char notice[NOTICE_SIZE])
{
    const int messages = memfd_create("messages", MFD_CLOEXEC);
    if (messages >= 0) fcntl(messages, F_SETFL, O_APPEND);
    char last_line[NOTICE_SIZE / 2] = "";
    fbk_signals_catch(passed_signals, FBK_COUNT(passed_signals), pass_on);
    child = fork();
    if (child == 0) become(entry, messages);
    const int failure = child < 0 ? errno : 0;
    const int status = child > 0 ? await_child(messages) : 0;
    child = 0;
    fbk_signals_release(passed_signals, FBK_COUNT(passed_signals), pass_on);
    relay_messages(messages, last_line, sizeof last_line);

    *notice = 0;
    if (failure)
        snprintf(notice, NOTICE_SIZE, "It could not be started: %s", strerror(failure));
    else if (WIFSIGNALED(status))
        snprintf(notice, NOTICE_SIZE, "It ended early: %s. %s", strsignal(WTERMSIG(status)), last_line);
    else if (WEXITSTATUS(status))
        snprintf(notice, NOTICE_SIZE, "It ended with status %d. %s", WEXITSTATUS(status), last_line);
    fbk_make_printable(notice);
    if (WIFSIGNALED(status)) fbk_sleep(CLEARING_UP_MILLISECONDS);
}

/* 1 if an entry was chosen, 0 if none was, or an error. */
static int show_menu(struct catalogue *catalogue)
{
    fbk_kit *kit = fbk_open(&(fbk_config){ .pause_hidden = true });
    if (!kit) return fbk_failure();
    fbk_console_share_keyboard_lock();
    catalogue_clear(catalogue);
    catalogue_fill(catalogue, !fbk_locked(kit));
    const bool chosen = catalogue->count && menu_choose(kit, catalogue);
    if (fbk_close(kit) < 0) return fbk_failure();
    return catalogue->count ? chosen : FBK_FAIL(ENOENT, "there are no games to show");
}

int run_launcher(void)
{
    static struct catalogue catalogue;
    /* After the game, nothing is left of a replay, so only a count of frames could end the menu. */
    const bool is_once = fbk_setting("FBKIT_REPLAY") && !fbk_setting("FBKIT_FRAMES");
    int result;
    while ((result = show_menu(&catalogue)) > 0) {
        forget_files();
        launch(&catalogue.entries[catalogue.chosen], catalogue.notice);
        if (must_end || is_once) break;
    }
    catalogue_clear(&catalogue);
    return result < 0 ? fbk_perror("fbkit") : 0;
}
