/* The thread that decodes music ahead of the audio thread. */
#include "audio/music/music.h"
#include "core/error.h"
#include "core/thread.h"

#include <semaphore.h>

static struct {
    pthread_mutex_t life_lock; /* of starting and ending the thread */
    pthread_mutex_t list_lock; /* the thread holds it while it decodes */
    fbk_music *first;
    pthread_t thread;
    sem_t requests;
} feeder = { .life_lock = PTHREAD_MUTEX_INITIALIZER, .list_lock = PTHREAD_MUTEX_INITIALIZER };

bool fbk_music_decode_piece(fbk_music *music, unsigned level)
{
    pthread_mutex_lock(&music->lock);
    const bool wanted = !music->drained && music->written - music->read + FBK_MUSIC_PIECE <= level;
    if (wanted) {
        const unsigned at = music->written % FBK_MUSIC_RING;
        const int count =
            fbk_audio_decoder_read(music->decoder, music->ring[at], 2, FBK_MUSIC_PIECE, &music->positions[at]);
        music->written += count;
        music->drained = count < FBK_MUSIC_PIECE;
    }
    pthread_mutex_unlock(&music->lock);
    return wanted;
}

/* A piece of each in turn, so that both sides of a cross-fade are served. */
static void *feed(void *unused)
{
    for (bool needed = true; needed;) {
        sem_wait(&feeder.requests);
        pthread_mutex_lock(&feeder.list_lock);
        needed = feeder.first;
        for (fbk_music *music = feeder.first; music; music = music->next)
            if (atomic_exchange(&music->wants_feeding, false) && fbk_music_decode_piece(music, FBK_MUSIC_RING))
                fbk_feeder_request(music);
        pthread_mutex_unlock(&feeder.list_lock);
    }
    return unused;
}

void fbk_feeder_request(fbk_music *music)
{
    if (!atomic_exchange(&music->wants_feeding, true)) sem_post(&feeder.requests);
}

int fbk_feeder_add(fbk_music *music)
{
    pthread_mutex_lock(&feeder.life_lock);
    if (!feeder.first) sem_init(&feeder.requests, 0, 0);
    pthread_mutex_lock(&feeder.list_lock);
    const int result = feeder.first ? 0 : fbk_thread_start(&feeder.thread, "fbkit-music", feed, NULL);
    music->next = feeder.first;
    if (result == 0) feeder.first = music;
    pthread_mutex_unlock(&feeder.list_lock);
    pthread_mutex_unlock(&feeder.life_lock);
    return result;
}

void fbk_feeder_remove(fbk_music *music)
{
    pthread_mutex_lock(&feeder.life_lock);
    pthread_mutex_lock(&feeder.list_lock);
    fbk_music **link = &feeder.first;
    while (*link != music) link = &(*link)->next;
    *link = music->next;
    pthread_mutex_unlock(&feeder.list_lock);
    if (!feeder.first) {
        sem_post(&feeder.requests);
        pthread_join(feeder.thread, NULL);
        sem_destroy(&feeder.requests);
    }
    pthread_mutex_unlock(&feeder.life_lock);
}
