#include "core/console/terminal.h"

#include "core/clock.h"
#include "core/error.h"
#include "core/memory.h"

#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <unistd.h>

enum { KEPT_OUTPUT_BYTES = 1 << 20, PIPE_BYTES = 1 << 16, TIMEOUT_MILLISECONDS = 1000 };

/* Other screen, no cursor, no wrapping; focus and mouse reports; kitty's keyboard protocol, and whether it is there. */
static const char enter[] = "\033[?1049h\033[?25l\033[?7l\033[?1004h\033[?1003h\033[?1006h\033[>31u\033[?u";
/* It starts by ending whatever sequence a dying game left half written. */
static const char leave[] =
    "\030\033\\\033[?2026l\033[<u\033[?1006l\033[?1003l\033[?1004l\033[0m\033[2J\033[?7h\033[?25h"
    "\033[?1049l";

static int real_output[STDERR_FILENO + 1] = { -1, -1, -1 };

static int open_terminal(void)
{
    const int flags = O_RDWR | O_CLOEXEC | O_NOCTTY | O_NONBLOCK; /* our own opening, so the shell's stays blocking */
    const int fd = open("/dev/tty", flags);
    return fd < 0 && isatty(STDOUT_FILENO) ? open("/proc/self/fd/1", flags) : fd;
}

int fbk_terminal_open(struct fbk_terminal *terminal)
{
    const char *type = getenv("TERM");
    *terminal = (struct fbk_terminal){ .fd = open_terminal(), .pipe_fd = -1, .output_fd = -1 };
    int result = 0;
    if (terminal->fd < 0)
        result = FBK_FAIL(ENODEV, "there is no terminal");
    else if (type && strcmp(type, "dumb") == 0)
        result = FBK_FAIL(ENODEV, "the terminal cannot show pictures (TERM is 'dumb')");
    else if (!fbk_terminal_in_foreground(terminal, getpgrp()))
        result = FBK_FAIL(ENODEV, "the game is not in the terminal's foreground");
    else if ((terminal->output_fd = memfd_create("fbkit-output", MFD_CLOEXEC)) < 0)
        result = FBK_FAIL(errno, "cannot make room for the game's output: %s", strerror(errno));
    if (result < 0)
        fbk_terminal_close(terminal);
    else
        fcntl(terminal->output_fd, F_SETFL, O_APPEND);
    return result;
}

void fbk_terminal_close(struct fbk_terminal *terminal)
{
    if (terminal->fd >= 0) close(terminal->fd);
    if (terminal->pipe_fd >= 0) close(terminal->pipe_fd);
    if (terminal->output_fd >= 0) close(terminal->output_fd);
    *terminal = FBK_NO_TERMINAL;
}

static bool is_same_terminal(int a, int b)
{
    unsigned device_a, device_b;
    return ioctl(a, TIOCGDEV, &device_a) == 0 && ioctl(b, TIOCGDEV, &device_b) == 0 && device_a == device_b;
}

int fbk_terminal_divert_output(struct fbk_terminal *terminal)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) < 0)
        return FBK_FAIL(errno, "cannot make a pipe for the game's output: %s", strerror(errno));
    terminal->pipe_fd = ends[0];
    fcntl(terminal->pipe_fd, F_SETFL, O_NONBLOCK);
    fflush(stdout);
    for (int fd = STDOUT_FILENO; fd <= STDERR_FILENO; fd++) {
        if (!is_same_terminal(fd, terminal->fd)) continue;
        if (fd == STDOUT_FILENO) setlinebuf(stdout); /* as on a terminal, so that a crash loses no line */
        real_output[fd] = fcntl(fd, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
        if (real_output[fd] >= 0) dup2(ends[1], fd);
    }
    close(ends[1]);
    return 0;
}

void fbk_terminal_restore_output(void)
{
    for (int fd = STDOUT_FILENO; fd <= STDERR_FILENO; fd++) {
        if (real_output[fd] < 0) continue;
        dup2(real_output[fd], fd);
        close(real_output[fd]);
        real_output[fd] = -1;
    }
}

size_t fbk_terminal_write(int fd, const char *text, size_t size, int timeout)
{
    size_t done = 0;
    while (done < size) {
        const ssize_t count = write(fd, text + done, size - done);
        if (count > 0)
            done += (size_t)count;
        else if ((errno != EAGAIN && errno != EINTR) || poll(&(struct pollfd){ fd, POLLOUT, 0 }, 1, timeout) == 0)
            break;
    }
    return done;
}

static struct termios raw_form(struct termios modes)
{
    cfmakeraw(&modes);
    /* A child that waited in read() would take the game's keys, Ctrl+C among them. Now it finds the end of the file. */
    modes.c_cc[VMIN] = modes.c_cc[VTIME] = 0;
    return modes;
}

static bool ends_with_device_attributes(const char *answer, size_t length)
{
    const char *last = strrchr(answer, '\033');
    return last && strncmp(last, "\033[?", 3) == 0 && answer[length - 1] == 'c';
}

void fbk_terminal_ask(int fd, const char *question, char *answer, size_t size)
{
    struct termios before;
    *answer = 0;
    if (tcgetattr(fd, &before) < 0) return;
    struct termios quiet = before;
    quiet.c_lflag &= ~(tcflag_t)(ICANON | ECHO);
    tcsetattr(fd, TCSANOW, &quiet);
    fbk_terminal_write(fd, question, strlen(question), TIMEOUT_MILLISECONDS);
    fbk_terminal_write(fd, "\033[c", 3, TIMEOUT_MILLISECONDS);

    /* Every terminal answers the last question, so only a program that poses as one makes us wait. */
    const int64_t deadline = fbk_now() + TIMEOUT_MILLISECONDS * FBK_MILLISECOND;
    for (size_t length = 0; length + 1 < size && !ends_with_device_attributes(answer, length);) {
        const int left = (int)((deadline - fbk_now()) / FBK_MILLISECOND);
        if (left <= 0 || poll(&(struct pollfd){ fd, POLLIN, 0 }, 1, left) <= 0 || read(fd, answer + length, 1) != 1)
            break;
        answer[++length] = 0;
    }
    tcsetattr(fd, TCSANOW, &before);
}

bool fbk_terminal_in_foreground(const struct fbk_terminal *terminal, pid_t group)
{
    const pid_t foreground = tcgetpgrp(terminal->fd);
    return foreground <= 0 || foreground == group; /* a terminal that is not our controlling one has no background */
}

void fbk_terminal_take(struct fbk_terminal *terminal)
{
    tcgetattr(terminal->fd, &terminal->before);
    const struct termios raw = raw_form(terminal->before);
    tcsetattr(terminal->fd, TCSANOW, &raw);
    fbk_terminal_write(terminal->fd, enter, sizeof enter - 1, TIMEOUT_MILLISECONDS);
}

off_t fbk_terminal_trim_output(int output_fd)
{
    const off_t oldest = lseek(output_fd, 0, SEEK_END) - KEPT_OUTPUT_BYTES;
    if (oldest > 0) fallocate(output_fd, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, 0, oldest);
    return FBK_MAX(oldest, 0);
}

void fbk_terminal_collect_output(struct fbk_terminal *terminal)
{
    char text[PIPE_BYTES];
    const ssize_t count = read(terminal->pipe_fd, text, sizeof text);
    if (count > 0) (void)!write(terminal->output_fd, text, (size_t)count);
    fbk_terminal_trim_output(terminal->output_fd);
    if (count != 0) return;
    close(terminal->pipe_fd);
    terminal->pipe_fd = -1;
}

static void print_output(struct fbk_terminal *terminal, int timeout)
{
    char text[4096];
    ssize_t count;
    fbk_terminal_collect_output(terminal);
    for (off_t at = fbk_terminal_trim_output(terminal->output_fd);
         (count = pread(terminal->output_fd, text, sizeof text, at)) > 0; at += count)
        if (fbk_terminal_write(terminal->fd, text, (size_t)count, timeout) < (size_t)count) break;
    (void)!ftruncate(terminal->output_fd, 0);
}

void fbk_terminal_relay_output(struct fbk_terminal *terminal)
{
    while (terminal->pipe_fd >= 0) {
        struct pollfd sources[] = { { terminal->pipe_fd, POLLIN, 0 }, { .fd = terminal->fd } };
        if (poll(sources, (nfds_t)FBK_COUNT(sources), -1) < 0 || sources[1].revents) return; /* it has hung up */
        print_output(terminal, -1);
    }
}

/* Key releases and mouse reports that are still on their way, over SSH say, would land on the shell's prompt. */
static void drain_reports(const struct fbk_terminal *terminal)
{
    int before = 0, waiting = 0;
    tcflush(terminal->fd, TCIFLUSH);
    fbk_terminal_write(terminal->fd, "\033[c", 3, TIMEOUT_MILLISECONDS);
    /* A background process may not read, but it may count: wait for the answer to come, and for quiet after it. */
    for (int i = 0; i < 30 && (waiting == 0 || waiting != before); i++) {
        before = waiting;
        fbk_sleep_until(fbk_now() + 10 * FBK_MILLISECOND);
        if (ioctl(terminal->fd, FIONREAD, &waiting) < 0) break;
    }
    tcflush(terminal->fd, TCIFLUSH);
}

void fbk_terminal_give_back(struct fbk_terminal *terminal, bool game_waits)
{
    fbk_terminal_write(terminal->fd, leave, sizeof leave - 1, TIMEOUT_MILLISECONDS);

    /* A shell that has already seen the game end has set modes of its own, and they must stand. */
    const struct termios raw = raw_form(terminal->before);
    struct termios now;
    if (tcgetattr(terminal->fd, &now) == 0 && now.c_lflag == raw.c_lflag && now.c_oflag == raw.c_oflag) {
        if (game_waits) drain_reports(terminal);
        tcsetattr(terminal->fd, TCSANOW, &terminal->before);
    }
    print_output(terminal, TIMEOUT_MILLISECONDS);
}
