/* Prints a VT's modes. With a second argument, first leaves it as a crashed program would: dark and deaf. */
#include <fcntl.h>
#include <linux/kd.h>
#include <linux/vt.h>
#include <stdio.h>
#include <sys/ioctl.h>

int main(int argc, char **argv)
{
    char path[32];
    snprintf(path, sizeof path, "/dev/tty%s", argc > 1 ? argv[1] : "1");
    const int fd = open(path, O_RDWR | O_NOCTTY);
    if (argc > 2 && (ioctl(fd, KDSETMODE, KD_GRAPHICS) < 0 || ioctl(fd, KDSKBMODE, K_OFF) < 0)) return 1;
    int mode, keyboard;
    struct vt_mode switching;
    if (ioctl(fd, KDGETMODE, &mode) < 0 || ioctl(fd, KDGKBMODE, &keyboard) < 0 || ioctl(fd, VT_GETMODE, &switching) < 0)
        return 1;
    printf("%s %s %s\n", mode == KD_TEXT ? "text" : "graphics", switching.mode == VT_AUTO ? "auto" : "process",
           keyboard == K_UNICODE ? "unicode" : "off");
    return 0;
}
