/* Unix socket addresses as systemd writes them in the environment: a path, or @ and an abstract name. */
#ifndef CORE_SOCKET_H
#define CORE_SOCKET_H

#include <stddef.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>

/* Returns the address's size, or 0 if the name is NULL or is no such address. */
static inline socklen_t fbk_socket_address(const char *name, struct sockaddr_un *address)
{
    if (!name || (*name != '/' && *name != '@') || strlen(name) >= sizeof address->sun_path) return 0;
    *address = (struct sockaddr_un){ .sun_family = AF_UNIX };
    memcpy(address->sun_path, name, strlen(name));
    if (*name == '@') address->sun_path[0] = 0;
    return (socklen_t)(offsetof(struct sockaddr_un, sun_path) + strlen(name));
}

#endif
