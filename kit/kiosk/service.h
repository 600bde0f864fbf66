/* Telling systemd that the game is ready, and still running. Without NOTIFY_SOCKET, these do nothing. */
#ifndef KIT_KIOSK_SERVICE_H
#define KIT_KIOSK_SERVICE_H

#include <fbkit/base.h>
#include <sys/socket.h>
#include <sys/un.h>

struct fbk_service {
    int fd;
    struct sockaddr_un address;
    socklen_t address_size; /* 0 if there is no one to tell */
    int64_t interval, next_feed;
};

void fbk_service_open(struct fbk_service *service);
void fbk_service_feed(struct fbk_service *service);
void fbk_service_close(struct fbk_service *service);

#endif
