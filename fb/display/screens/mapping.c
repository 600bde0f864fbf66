#include "fb/display/screens/mapping.h"

#include "fb/display/paint/painter.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/mman.h>

/* When the picture changes its size, the old pages stay until the new ones are shown. A mirror has as many again. */
enum { MAX_MAPPINGS = 4 * FBK_MAX_PAGES };

static struct mapping {
    uint8_t *_Atomic start;
    size_t size;
    atomic_bool vanished;
} mappings[MAX_MAPPINGS];
static int open_count;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER; /* held to open or close one */
static struct sigaction earlier;

static void on_bus_error(int signal, siginfo_t *fault, void *context)
{
    for (int i = 0; i < MAX_MAPPINGS; i++) {
        uint8_t *start = mappings[i].start;
        if (!start || fault->si_code <= 0 || (uintptr_t)fault->si_addr - (uintptr_t)start >= mappings[i].size) continue;
        mappings[i].vanished = true;
        const int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED;
        if (mmap(start, mappings[i].size, PROT_READ | PROT_WRITE, flags, -1, 0) != MAP_FAILED) return;
    }
    (void)context;
    sigaction(signal, &earlier, NULL);
    if (fault->si_code <= 0) raise(signal); /* a real fault recurs by itself */
}

static uint8_t *add_mapping(int fd, off_t offset, size_t size)
{
    struct mapping *unused = mappings;
    if (open_count == MAX_MAPPINGS) {
        errno = EBUSY;
        return NULL;
    }
    while (unused->start) unused++;
    uint8_t *start = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, fd, offset);
    if (start == MAP_FAILED) return NULL;
    madvise(start, size, MADV_DONTFORK);
    unused->size = size;
    unused->vanished = false;
    unused->start = start;
    if (open_count++ == 0)
        sigaction(SIGBUS, &(struct sigaction){ .sa_sigaction = on_bus_error, .sa_flags = SA_SIGINFO }, &earlier);
    return start;
}

uint8_t *fbk_mapping_open(int fd, off_t offset, size_t size)
{
    pthread_mutex_lock(&lock);
    uint8_t *start = add_mapping(fd, offset, size);
    pthread_mutex_unlock(&lock);
    return start;
}

void fbk_mapping_close(uint8_t *start)
{
    pthread_mutex_lock(&lock);
    for (int i = 0; start && i < MAX_MAPPINGS; i++) {
        if (mappings[i].start != start) continue;
        mappings[i].start = NULL;
        munmap(start, mappings[i].size);
        struct sigaction now;
        if (--open_count == 0 && sigaction(SIGBUS, NULL, &now) == 0 && now.sa_sigaction == on_bus_error)
            sigaction(SIGBUS, &earlier, NULL);
    }
    pthread_mutex_unlock(&lock);
}

bool fbk_mapping_vanished(const uint8_t *start)
{
    for (int i = 0; start && i < MAX_MAPPINGS; i++)
        if (mappings[i].start == start) return mappings[i].vanished;
    return false;
}
