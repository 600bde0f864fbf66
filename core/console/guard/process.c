#include "core/console/guard/process.h"

#include "core/memory.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

static void close_between(int first, int last)
{
    struct rlimit limit;
    if (first > last) return;
#ifdef SYS_close_range /* since Linux 5.9 */
    if (syscall(SYS_close_range, first, last, 0) == 0) return;
#endif
    if (getrlimit(RLIMIT_NOFILE, &limit) < 0) return;
    for (int fd = first; fd <= last && (rlim_t)fd < limit.rlim_cur; fd++) close(fd);
}

static void *run_and_exit(void *argument)
{
    const struct fbk_guard_process *process = argument;
    process->run(process);
    _exit(0);
}

static _Noreturn void become(struct fbk_guard_process *process)
{
    const int low = FBK_MIN(process->fds[0], process->fds[1]), high = FBK_MAX(process->fds[0], process->fds[1]);
    close_between(0, low - 1);
    close_between(low + 1, high - 1);
    close_between(high + 1, INT32_MAX);
    (void)!chdir("/");

    /*
     * pidof, killall and pkill -f know a process by its program file and arguments, and a fork has the game's. The
     * kernel shows neither once the first thread has ended, so a second thread does the work.
     */
    pthread_t thread;
    if (pthread_create(&thread, NULL, run_and_exit, process) == 0) syscall(SYS_exit, 0);
    run_and_exit(process);
    _exit(0);
}

int fbk_guard_process_start(const struct fbk_guard_process *process)
{
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    const pid_t child = fork();
    if (child == 0) {
        setpgid(0, 0);
        prctl(PR_SET_NAME, process->name);
        struct fbk_guard_process copy = *process;
        const pid_t grandchild = fork();
        if (grandchild == 0) become(&copy);
        _exit(grandchild < 0 ? errno : 0);
    }
    int result = child < 0 ? -errno : 0, status;
    if (child > 0 && waitpid(child, &status, 0) == child && WIFEXITED(status)) result = -WEXITSTATUS(status);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return result;
}
