/* A virtual terminal's modes. All but fbk_vt_find and fbk_vt_reset are safe after a fork. */
#ifndef CORE_CONSOLE_VT_H
#define CORE_CONSOLE_VT_H

#include <fbkit/base.h>
#include <signal.h>

#define FBK_VT_RELEASE_SIGNAL SIGUSR1
#define FBK_VT_ACQUIRE_SIGNAL SIGUSR2

enum { FBK_LAST_VT = 63 };

struct fbk_vt {
    int fd;     /* -1 if it cannot be opened */
    int number; /* 0 if the kernel has no VTs */
    bool has_rights;
    bool has_lock; /* the file lock on the VT, which shows that its game is alive */
};

/* The process's own VT, or else the active one. -EBUSY if someone else shows graphics on the active one. */
int fbk_vt_find(struct fbk_vt *vt);

void fbk_vt_close(struct fbk_vt *vt);

/* A descriptor that polls POLLPRI when the active VT changes, or -1. It needs no rights. */
int fbk_vt_open_active(void);
int fbk_vt_read_active(int active_fd);

/* Graphics mode, with switches announced to the calling process by the two signals. */
void fbk_vt_take(struct fbk_vt *vt);

/* Text mode and automatic switching, even after the VT has been hung up. */
void fbk_vt_give_back(struct fbk_vt *vt);

/* Undoes what any program may have left on a VT, the active one if 0. Returns its number. */
int fbk_vt_reset(int number);

void fbk_vt_answer_release(struct fbk_vt *vt, bool allowed);
void fbk_vt_activate(struct fbk_vt *vt, int number);

#endif
