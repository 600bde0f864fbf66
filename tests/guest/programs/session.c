/* Does what login or sshd would, then runs a command. Usage: session PID_FILE VT UID:GROUP,... COMMAND... */
#include <fcntl.h>
#include <grp.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

static void check(bool succeeded, const char *what)
{
    if (succeeded) return;
    perror(what);
    exit(125);
}

static void take_vt(const char *number, uid_t user)
{
    char path[32];
    snprintf(path, sizeof path, "/dev/tty%s", number);
    const int fd = open(path, O_RDWR);
    check(fd >= 0 && ioctl(fd, TIOCSCTTY, 1) == 0 && fchown(fd, user, 0) == 0, path);
    tcflush(fd, TCIFLUSH);
    dup2(fd, STDIN_FILENO);
    close(fd);
}

int main(int argc, char **argv)
{
    if (argc < 5) return 2;
    /* A shell starts its background jobs with these ignored. */
    signal(SIGINT, SIG_DFL);
    signal(SIGQUIT, SIG_DFL);
    check(setsid() > 0, "setsid");

    char *rest;
    const uid_t user = (uid_t)strtol(argv[3], &rest, 10);
    gid_t groups[8];
    size_t count = 0;
    while (*rest && rest[1] && count < 8) groups[count++] = (gid_t)strtol(rest + 1, &rest, 10);
    if (*argv[2] != '0') take_vt(argv[2], user);

    FILE *pid_file = fopen(argv[1], "w");
    check(pid_file && fprintf(pid_file, "%d\n", (int)getpid()) > 0 && fclose(pid_file) == 0, argv[1]);
    check(setgroups(count, groups) == 0 && setgid(user) == 0 && setuid(user) == 0, "changing user");
    execvp(argv[4], argv + 4);
    check(false, argv[4]);
}
