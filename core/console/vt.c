#include "core/console/vt.h"

#include "core/clock.h"
#include "core/error.h"

#include <fcntl.h>
#include <linux/kd.h>
#include <linux/major.h>
#include <linux/vt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/ioctl.h>
#include <sys/sysmacros.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

enum { MOST_TRIES = 50, TRY_MILLISECONDS = 10 };

/* The kernel keeps vt_mode.waitv and does not use it. This value in it says that the VT's owner holds the file lock. */
enum { OWNER_HAS_LOCK = 'k' };

static int open_vt(int number, int flags)
{
    char path[32];
    snprintf(path, sizeof path, "/dev/tty%d", number);
    return open(path, O_RDWR | O_CLOEXEC | O_NONBLOCK | flags);
}

static void pause_briefly(void)
{
    fbk_sleep_until(fbk_now() + TRY_MILLISECONDS * FBK_MILLISECOND);
}

int fbk_vt_open_active(void)
{
    return open("/sys/class/tty/tty0/active", O_RDONLY | O_CLOEXEC);
}

int fbk_vt_read_active(int active_fd)
{
    char name[16] = "";
    return pread(active_fd, name, sizeof name - 1, 0) > 3 ? (int)strtol(name + 3, NULL, 10) : 0;
}

static int vt_number_of(int fd)
{
    unsigned device;
    if (fd < 0 || ioctl(fd, TIOCGDEV, &device) < 0) return 0;
    return major(device) == TTY_MAJOR && minor(device) <= FBK_LAST_VT ? (int)minor(device) : 0;
}

static bool shows_graphics(int fd)
{
    int mode = KD_TEXT;
    return fd >= 0 && ioctl(fd, KDGETMODE, &mode) == 0 && mode == KD_GRAPHICS;
}

/* Graphics mode may be only what a boot splash, a crashed program, or a game killed with its watcher left behind. */
static bool is_in_use(int fd, bool is_own, bool got_lock)
{
    struct vt_mode mode;
    if (!shows_graphics(fd)) return false;
    if (ioctl(fd, VT_GETMODE, &mode) < 0 || mode.mode != VT_PROCESS) return !is_own;
    return mode.waitv != OWNER_HAS_LOCK || !got_lock;
}

static bool try_lock(int fd)
{
    return fd >= 0 && flock(fd, LOCK_EX | LOCK_NB) == 0;
}

static bool is_busy(const struct fbk_vt *vt, int active, bool is_own)
{
    if (vt->number == active) return is_in_use(vt->fd, is_own, vt->has_lock);
    const int fd = open_vt(active, O_NOCTTY);
    const bool busy = is_in_use(fd, false, try_lock(fd));
    if (fd >= 0) close(fd);
    return busy;
}

void fbk_vt_close(struct fbk_vt *vt)
{
    if (vt->fd >= 0) close(vt->fd);
    *vt = (struct fbk_vt){ .fd = -1 };
}

static int active_vt(void)
{
    const int active_fd = fbk_vt_open_active();
    const int active = fbk_vt_read_active(active_fd);
    if (active_fd >= 0) close(active_fd);
    return active;
}

int fbk_vt_find(struct fbk_vt *vt)
{
    const int active = active_vt();
    int own_fd = open("/dev/tty", O_RDWR | O_CLOEXEC | O_NOCTTY | O_NONBLOCK);
    const int own = vt_number_of(own_fd);
    *vt = (struct fbk_vt){ .number = own ? own : active };
    vt->fd = vt->number ? open_vt(vt->number, O_NOCTTY) : -1;

    /* The lock lasts until a game's watcher has given the VT back, so the next game waits for that. */
    for (int i = 0; i < MOST_TRIES && vt->fd >= 0 && !(vt->has_lock = try_lock(vt->fd)); i++) pause_briefly();

    if (vt->fd < 0 && own) { /* after su, the VT's node is still its first user's */
        vt->fd = own_fd;
        own_fd = -1;
    }
    if (own_fd >= 0) close(own_fd);

    if (active && is_busy(vt, active, own != 0)) {
        fbk_vt_close(vt);
        return FBK_FAIL(EBUSY, "a desktop or another game is showing on tty%d", active);
    }
    /* Setting the mode that it already has asks the kernel, and changes nothing. */
    vt->has_rights = vt->fd >= 0 && ioctl(vt->fd, KDSETMODE, shows_graphics(vt->fd) ? KD_GRAPHICS : KD_TEXT) == 0;
    return 0;
}

/* A getty that restarts, or the end of the session, hangs up every open descriptor of the VT. */
static bool control(struct fbk_vt *vt, unsigned request, uintptr_t argument)
{
    if (ioctl(vt->fd, request, argument) == 0) return true;
    const int fresh = errno == EIO ? open_vt(vt->number, O_NOCTTY) : -1;
    if (fresh < 0) return false;
    const bool done = ioctl(fresh, request, argument) == 0; /* the old descriptor stays, as it holds the lock */
    close(fresh);
    return done;
}

void fbk_vt_take(struct fbk_vt *vt)
{
    const struct vt_mode mode = { .mode = VT_PROCESS,
                                  .waitv = vt->has_lock ? OWNER_HAS_LOCK : 0,
                                  .relsig = FBK_VT_RELEASE_SIGNAL,
                                  .acqsig = FBK_VT_ACQUIRE_SIGNAL };
    /* Graphics mode without VT_PROCESS would refuse every switch. */
    if (vt->has_rights && control(vt, VT_SETMODE, (uintptr_t)&mode)) control(vt, KDSETMODE, KD_GRAPHICS);
}

static bool set_text_mode(struct fbk_vt *vt)
{
    const struct vt_mode mode = { .mode = VT_AUTO };
    /* Keys that slipped through before a grab must not reach the shell. */
    if (!control(vt, TCFLSH, TCIFLUSH)) return false;
    return control(vt, KDSETMODE, KD_TEXT) && control(vt, VT_SETMODE, (uintptr_t)&mode);
}

/* A plain user's rights ended with the game's session. A new session can adopt the VT, which has none now. */
static _Noreturn void give_back_from_new_session(struct fbk_vt *vt)
{
    setsid();
    for (int i = 0; i < MOST_TRIES; i++, pause_briefly()) {
        vt->fd = open_vt(vt->number, 0);
        if (vt->fd < 0 || set_text_mode(vt)) break;
        close(vt->fd);
    }
    ioctl(vt->fd, TIOCNOTTY); /* or our exit would hang up whoever comes next */
    _exit(0);
}

void fbk_vt_give_back(struct fbk_vt *vt)
{
    if (!vt->has_rights || set_text_mode(vt)) return;
    struct fbk_vt same = *vt; /* a child's console is cleared as it is forked */
    const pid_t child = fork();
    if (child == 0) give_back_from_new_session(&same);
    if (child > 0) waitpid(child, NULL, 0);
}

static void restore_typing(int fd)
{
    int mode;
    if (ioctl(fd, KDGKBMODE, &mode) == 0 && mode != K_XLATE) ioctl(fd, KDSKBMODE, K_UNICODE);
    struct termios modes;
    /* A shell's line editor also turns off ICANON and ECHO, but only a raw mode turns off ISIG. */
    if (tcgetattr(fd, &modes) == 0 && !(modes.c_lflag & ISIG)) {
        modes.c_iflag |= ICRNL;
        modes.c_oflag |= OPOST | ONLCR;
        modes.c_lflag |= ICANON | ECHO | ISIG | IEXTEN;
        tcsetattr(fd, TCSANOW, &modes);
    }
}

int fbk_vt_reset(int number)
{
    static const char unblank_palette_cursor[] = "\033[13]\033]R\033[0m\033[?25h";
    struct fbk_vt vt = { .number = number ? number : active_vt() };
    if (!vt.number) return FBK_FAIL(ENODEV, "this machine has no VTs. In a terminal window, type: reset");
    vt.fd = open_vt(vt.number, O_NOCTTY);
    int result = vt.number;
    if (vt.fd < 0 || !set_text_mode(&vt)) {
        result = FBK_FAIL(errno, "cannot restore /dev/tty%d: %s. Run: sudo fbkit reset", vt.number, strerror(errno));
    } else {
        restore_typing(vt.fd);
        ioctl(vt.fd, VT_UNLOCKSWITCH, 0);
        ioctl(vt.fd, VT_ACTIVATE, vt.number);
        (void)!write(vt.fd, unblank_palette_cursor, sizeof unblank_palette_cursor - 1);
    }
    fbk_vt_close(&vt);
    return result;
}

void fbk_vt_answer_release(struct fbk_vt *vt, bool allowed)
{
    control(vt, VT_RELDISP, allowed);
}

void fbk_vt_activate(struct fbk_vt *vt, int number)
{
    if (vt->has_rights) control(vt, VT_ACTIVATE, (uintptr_t)number);
}
