#include "core/recording/recording.h"

#include "core/error.h"
#include "core/files/file.h"
#include "core/memory.h"
#include "core/recording/format.h"
#include "core/settings.h"
#include "core/watched.h"

#include <pthread.h>
#include <stdatomic.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_BYTES = 1 << 30 };

/* Any other value of `thread` is the id of the game's thread. */
enum { NOT_STARTED = 0, NO_THREAD = -1 };

static struct {
    _Atomic pid_t thread;
    pthread_mutex_t early_lock; /* guards the rest until the start. From then on, only the game's thread uses it */
    struct fbk_recorder *recorder;
    char *replay_path; /* NULL unless a replay is loaded */
    struct fbk_bytes replay_bytes;
    struct fbk_replay replay;
} recording = { .early_lock = PTHREAD_MUTEX_INITIALIZER };

/* Readies what the settings ask for, but touches no file that is to be written. */
static int prepare(void)
{
    char earlier_run[PATH_MAX];
    const bool resumes = fbk_watch_path(FBK_WATCH_RESUME, earlier_run) && access(earlier_run, F_OK) == 0;
    const char *path = resumes ? earlier_run : fbk_setting("FBKIT_REPLAY");
    if (!recording.recorder && fbk_setting("FBKIT_RECORD") && !(recording.recorder = fbk_recorder_new()))
        return fbk_failure();
    if (!path || recording.replay_path) return 0;
    struct fbk_bytes *bytes = &recording.replay_bytes;
    if (fbk_file_read(path, MOST_BYTES, bytes) == 0 &&
        fbk_replay_start(&recording.replay, bytes->data, bytes->size, path) == 0 &&
        (recording.replay_path = fbk_format("%s", path))) {
        recording.replay.tolerant = resumes;
        return 0;
    }
    free(bytes->data);
    bytes->data = NULL;
    if (resumes && unlink(path) == 0) return 0; /* that run was killed as it started */
    return FBK_FAIL(-fbk_failure(), "FBKIT_REPLAY: %s", fbk_error());
}

static void drop_replay(void)
{
    free(recording.replay_path);
    free(recording.replay_bytes.data);
    recording.replay_path = NULL;
    recording.replay_bytes.data = NULL;
}

static bool is_game_thread(void)
{
    const pid_t thread = recording.thread;
    return thread > 0 && thread == gettid();
}

static void observe(enum fbk_observed what, void *value, size_t size)
{
    const bool is_real = what == FBK_OBSERVED_SAVE && recording.replay.tolerant;
    if (recording.replay_path) fbk_replay_observe(&recording.replay, (int)what, is_real ? NULL : value, size);
    if (recording.recorder) fbk_recorder_observe(recording.recorder, (int)what, value, size);
}

void fbk_observe(enum fbk_observed what, void *value, size_t size)
{
    if (is_game_thread()) {
        observe(what, value, size);
    } else if (what == FBK_OBSERVED_SAVE && recording.thread == NOT_STARTED) {
        /* A game may read its settings first, to choose how it opens the kit. A failure here recurs at the start. */
        pthread_mutex_lock(&recording.early_lock);
        if (recording.thread == NOT_STARTED && prepare() == 0) observe(what, value, size);
        pthread_mutex_unlock(&recording.early_lock);
    }
}

bool fbk_replaying(void)
{
    return recording.thread == NOT_STARTED ? fbk_setting("FBKIT_REPLAY") != NULL
                                           : is_game_thread() && recording.replay_path;
}

bool fbk_resuming(void)
{
    return is_game_thread() && recording.replay_path && recording.replay.tolerant;
}

bool fbk_recording_end_resuming(void)
{
    if (!fbk_resuming()) return false;
    struct fbk_replay ahead = recording.replay;
    if (fbk_replay_frame(&ahead)) return false;
    unlink(recording.replay_path);
    drop_replay();
    return true;
}

static bool is_same_file(const char *a, const char *b)
{
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

static int start(struct fbk_recording_header *game)
{
    if (prepare() < 0) return fbk_failure();
    const char *replay = recording.replay_path, *record = fbk_setting("FBKIT_RECORD");
    if (replay && record && is_same_file(replay, record))
        return FBK_FAIL(EINVAL, "FBKIT_RECORD would overwrite %s, which FBKIT_REPLAY reads: name another file", replay);
    const struct fbk_recording_header *recorded = replay ? &recording.replay.header : game;
    if (!recording.replay.tolerant &&
        (recorded->fps != game->fps || recorded->width != game->width || recorded->height != game->height))
        return FBK_FAIL(EINVAL,
                        "%s was recorded at %dx%d and %d ticks a second, but this run is at %dx%d and %d: "
                        "use the same game, on a screen of the same shape",
                        replay, recorded->width, recorded->height, recorded->fps, game->width, game->height, game->fps);
    game->seed = recorded->seed;
    if (record) return fbk_recorder_open(recording.recorder, record, game);
    fbk_recorder_close(recording.recorder); /* the program may have unset the variable since an early save */
    recording.recorder = NULL;
    return 0;
}

int fbk_recording_start(struct fbk_recording_header *game)
{
    pthread_mutex_lock(&recording.early_lock);
    const int result = start(game);
    recording.thread = result == 0 && (recording.recorder || recording.replay_path) ? gettid() : NO_THREAD;
    pthread_mutex_unlock(&recording.early_lock);
    return result;
}

int fbk_recording_stop(void)
{
    if (recording.thread == NOT_STARTED) return 0;
    recording.thread = NO_THREAD;
    const int replayed = recording.replay_path ? fbk_replay_result(&recording.replay, recording.replay_path) : 0;
    const int recorded = fbk_recorder_close(recording.recorder);
    recording.recorder = NULL;
    drop_replay();
    return recorded < 0 ? recorded : replayed;
}

bool fbk_recording_begin_frame(void)
{
    if (recording.thread != NO_THREAD) recording.thread = gettid();
    if (recording.replay_path && !fbk_replay_frame(&recording.replay)) return false;
    if (recording.recorder) fbk_recorder_frame(recording.recorder);
    return true;
}

void fbk_recording_add_event(const fbk_event *event)
{
    if (recording.recorder) fbk_recorder_event(recording.recorder, event);
}

void fbk_recording_end_frame(void)
{
    if (recording.recorder) fbk_recorder_flush(recording.recorder);
}

uint64_t fbk_recording_size(void)
{
    return recording.recorder ? fbk_recorder_size(recording.recorder) : 0;
}

bool fbk_recording_next_event(fbk_event *event)
{
    return recording.replay_path && fbk_replay_event(&recording.replay, event);
}
