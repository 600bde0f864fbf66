#include "kit/kiosk/service.h"

#include "core/memory.h"

#include <fbkit/clock.h>
#include <unistd.h>

enum { FEEDS_A_TIMEOUT = 4 };

static void tell(const struct fbk_service *service, const char *news)
{
    sendto(service->fd, news, strlen(news), MSG_NOSIGNAL | MSG_DONTWAIT, (const struct sockaddr *)&service->address,
           service->address_size);
}

/* WATCHDOG_PID is ignored: while the launcher waits for a game, it is the game that must show life. */
void fbk_service_open(struct fbk_service *service)
{
    const char *path = secure_getenv("NOTIFY_SOCKET"), *microseconds = secure_getenv("WATCHDOG_USEC");
    if (!path || (*path != '/' && *path != '@') || strlen(path) >= sizeof service->address.sun_path) return;
    service->fd = socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0);
    if (service->fd < 0) return;
    service->address.sun_family = AF_UNIX;
    memcpy(service->address.sun_path, path, strlen(path));
    if (*path == '@') service->address.sun_path[0] = 0;
    service->address_size = (socklen_t)(offsetof(struct sockaddr_un, sun_path) + strlen(path));
    const int64_t timeout = microseconds ? strtoll(microseconds, NULL, 10) : 0;
    service->interval = FBK_CLAMP(timeout, 0, INT32_MAX) * 1000 / FEEDS_A_TIMEOUT;
    tell(service, "READY=1");
}

void fbk_service_feed(struct fbk_service *service)
{
    if (!service->interval || fbk_now() < service->next_feed) return;
    tell(service, "WATCHDOG=1");
    service->next_feed = fbk_now() + service->interval;
}

void fbk_service_close(struct fbk_service *service)
{
    if (service->address_size) close(service->fd);
}
