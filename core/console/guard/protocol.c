#include "core/console/guard/protocol.h"

#include <errno.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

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
    unsigned bytes = 0;
    for (int i = 0; i < FBK_MESSAGE_FDS && copy.fds[i] >= 0; i++) bytes += sizeof(int);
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
    struct msghdr header = {
        .msg_iov = &body, .msg_iovlen = 1, .msg_control = &space, .msg_controllen = CMSG_LEN(sizeof message->fds)
    };
    ssize_t count;
    do count = recvmsg(socket, &header, MSG_CMSG_CLOEXEC);
    while (count < 0 && errno == EINTR);

    memset(message->fds, -1, sizeof message->fds);
    const struct cmsghdr *rights = count > 0 ? CMSG_FIRSTHDR(&header) : NULL;
    if (rights) memcpy(message->fds, CMSG_DATA(rights), rights->cmsg_len - CMSG_LEN(0));
    if (count == (ssize_t)sizeof *message) return true;
    fbk_message_close_fds(message);
    memset(message->fds, -1, sizeof message->fds);
    return false;
}

void fbk_message_close_fds(const struct fbk_message *message)
{
    for (int i = 0; i < FBK_MESSAGE_FDS; i++)
        if (message->fds[i] >= 0) close(message->fds[i]);
}
