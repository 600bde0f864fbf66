/* The messages between a game and its helper processes. */
#ifndef CORE_CONSOLE_GUARD_PROTOCOL_H
#define CORE_CONSOLE_GUARD_PROTOCOL_H

#include "core/console/console.h"

#include <stdatomic.h>

enum { FBK_MESSAGE_FDS = 3 };

enum fbk_request {
    FBK_REQUEST_OPEN,     /* path; the reply carries the descriptor */
    FBK_REQUEST_LEND,     /* number: the game's name for the descriptor that comes along; loan */
    FBK_REQUEST_FORGET,   /* number: that name */
    FBK_REQUEST_GRAB,     /* number: the game's name for the keyboard's descriptor that comes along */
    FBK_REQUEST_UNGRAB,   /* number: that name */
    FBK_REQUEST_VT,       /* number, has_rights, has_lock, locked, and the descriptor if there is one */
    FBK_REQUEST_TERMINAL, /* the three descriptors of struct fbk_terminal */
    FBK_REQUEST_TAKE,
    FBK_REQUEST_SWITCH,  /* number: the VT */
    FBK_REQUEST_SUSPEND, /* number: 1 before the game stops itself, 0 after */
    FBK_REQUEST_END      /* no reply: the watcher gives everything back, then closes the socket */
};

/* A request, or its reply, whose `number` is 0 or a negative errno. */
struct fbk_message {
    enum fbk_request request;
    int number;
    bool has_rights, has_lock, locked;
    char path[64];
    struct fbk_loan loan;
    int fds[FBK_MESSAGE_FDS]; /* -1 where there is none */
};

/* In memory that both share, and only the watcher writes. */
struct fbk_console_status {
    atomic_bool away;
    atomic_uint changes; /* counts each time that `away` changes */
};

struct fbk_watcher_link {
    int requests; /* the game asks, the watcher replies */
    int notices;  /* the watcher sends a serial number; the game catches up with the status, then sends it back */
    struct fbk_console_status *status;
    int game; /* its process id */
};

/* Both are false when the other side has gone, and are safe in a signal handler. */
bool fbk_message_send(int socket, const struct fbk_message *message);
bool fbk_message_receive(int socket, struct fbk_message *message);

void fbk_message_close_fds(const struct fbk_message *message);

static inline struct fbk_message fbk_message(enum fbk_request request, int number)
{
    return (struct fbk_message){ .request = request, .number = number, .fds = { -1, -1, -1 } };
}

/* Starts the watcher on its ends of the link. Returns 0 or a negative errno, and sets no error. */
int fbk_watcher_start(struct fbk_watcher_link link);

#endif
