#include "core/console/protocol.h"

#include <errno.h>
#include <string.h>
#include <sys/socket.h>

union descriptor_space {
    char bytes[CMSG_SPACE(sizeof(int) * FBK_MESSAGE_FDS)];
    size_t alignment;
};

bool fbk_message_send(int socket, const struct fbk_message *message)
{
    struct fbk_message copy = *message;
    union descriptor_space space = { 0 };
    struct iovec body = { &copy, sizeof copy };
    struct msghdr header = { .msg_iov = &body, .msg_iovlen = 1 };
    const unsigned bytes = (unsigned)sizeof(int) * ((copy.fds[0] >= 0) + (copy.fds[1] >= 0));
    if (bytes) {
        header.msg_control = &space;
        header.msg_controllen = (socklen_t)CMSG_SPACE(bytes);
        struct cmsghdr *rights = CMSG_FIRSTHDR(&header);
        rights->cmsg_len = (socklen_t)CMSG_LEN(bytes);
        rights->cmsg_level = SOL_SOCKET;
        rights->cmsg_type = SCM_RIGHTS;
        memcpy(CMSG_DATA(rights), copy.fds, bytes);
    }
    ssize_t count;
    do count = sendmsg(socket, &header, MSG_NOSIGNAL);
    while (count < 0 && errno == EINTR);
    return count == (ssize_t)sizeof copy;
}

bool fbk_message_receive(int socket, struct fbk_message *message)
{
    union descriptor_space space;
    struct iovec body = { message, sizeof *message };
    struct msghdr header = { .msg_iov = &body, .msg_iovlen = 1, .msg_control = &space, .msg_controllen = sizeof space };
    ssize_t count;
    do count = recvmsg(socket, &header, MSG_CMSG_CLOEXEC);
    while (count < 0 && errno == EINTR);
    if (count != (ssize_t)sizeof *message) return false;

    message->fds[0] = message->fds[1] = -1;
    const struct cmsghdr *rights = CMSG_FIRSTHDR(&header);
    if (rights) memcpy(message->fds, CMSG_DATA(rights), rights->cmsg_len - CMSG_LEN(0));
    return true;
}
