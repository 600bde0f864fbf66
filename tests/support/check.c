#include "tests/support/check.h"

#include "core/recording/recording.h"

#include <fcntl.h>
#include <limits.h>

void stop_test(const char *condition, const char *file, int line)
{
    print_error("%s:%d: %s is false (last error: %s)\n", file, line, condition, fbk_error());
    fail();
    abort();
}

int count_descriptors(void)
{
    int count = 0;
    for (int fd = 0; fd < 128; fd++) count += fcntl(fd, F_GETFD) >= 0;
    return count;
}

void skip_because(const char *reason)
{
    print_message("skipped: %s\n", reason);
    skip();
    abort();
}

static const char *join(const char *folder, const char *name)
{
    static char paths[16][PATH_MAX];
    static unsigned next;
    char *path = paths[next++ % 16];
    snprintf(path, PATH_MAX, "%s/%s", folder, name);
    return path;
}

const char *scratch_path(const char *name)
{
    const char *folder = getenv("SCRATCH");
    require(folder);
    return join(folder, name);
}

const char *scratch_file(const char *name, const void *data, size_t size)
{
    const char *path = scratch_path(name);
    FILE *file = fopen(path, "wb");
    require(file);
    assert_int_equal(fwrite(data, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
    return path;
}

bool is_set(const char *variable)
{
    const char *value = getenv(variable);
    return value && *value;
}

const char *sample_path(const char *name)
{
    const char *folder = getenv("SAMPLES");
    if (!folder || !*folder) skip_because("a test of sample files needs SAMPLES=DIR");
    return join(folder, name);
}

fbk_cpu_level use_next_level(int from)
{
    const char *only = getenv("LEVEL");
    while (from < FBK_CPU_LEVELS &&
           ((only && strcmp(only, fbk_cpu_name((fbk_cpu_level)from)) != 0) || fbk_cpu_use((fbk_cpu_level)from) < 0))
        from++;
    return (fbk_cpu_level)from;
}

fbk_random seeded_random(void)
{
    const char *seed = getenv("SEED");
    return (fbk_random){ seed && *seed ? strtoull(seed, NULL, 10) : 1 };
}

void start_recording(const char *variable, const char *path)
{
    setenv(variable, path, 1);
    const int result = fbk_recording_start(&(struct fbk_recording_header){ 0 });
    unsetenv(variable);
    assert_int_equal(result, 0);
}
