#include "kit/kiosk/service.h"

#include "core/memory.h"
#include "core/socket.h"

#include <fbkit/clock.h>
#include <stdio.h>
#include <unistd.h>

enum { FEEDS_A_TIMEOUT = 4, TIMEOUTS_FOR_LOADING = 9 };

static void tell(const struct fbk_service *service, const char *news)
{
    sendto(service->fd, news, strlen(news), MSG_NOSIGNAL | MSG_DONTWAIT, (const struct sockaddr *)&service->address,
           service->address_size);
}

static void set_timeout(const struct fbk_service *service, int timeouts)
{
    char news[48];
    snprintf(news, sizeof news, "WATCHDOG_USEC=%lld", (long long)service->interval / 1000 * FEEDS_A_TIMEOUT * timeouts);
    tell(service, news);
}

/* WATCHDOG_PID is ignored: while the launcher waits for a game, it is the game that must show life. */
void fbk_service_open(struct fbk_service *service)
{
    const char *microseconds = secure_getenv("WATCHDOG_USEC");
    const socklen_t size = fbk_socket_address(secure_getenv("NOTIFY_SOCKET"), &service->address);
    service->fd = size ? socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0) : -1;
    if (service->fd < 0) return;
    service->address_size = size;
    const int64_t timeout = microseconds ? strtoll(microseconds, NULL, 10) : 0;
    service->interval = FBK_CLAMP(timeout, 0, INT32_MAX) * 1000 / FEEDS_A_TIMEOUT;
    tell(service, "READY=1");
    /* A game loads its files before its first frame. On a slow machine it would otherwise be killed at every start. */
    if (service->interval) set_timeout(service, TIMEOUTS_FOR_LOADING);
}

void fbk_service_feed(struct fbk_service *service)
{
    if (!service->interval || fbk_now() < service->next_feed) return;
    if (!service->next_feed) set_timeout(service, 1);
    tell(service, "WATCHDOG=1");
    service->next_feed = fbk_now() + service->interval;
}

void fbk_service_close(struct fbk_service *service)
{
    if (service->address_size) close(service->fd);
}
