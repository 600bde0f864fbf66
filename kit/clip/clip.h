/* Ctrl+F10 saves the last seconds as a GIF. A thread writes it, while the game goes on. */
#ifndef KIT_CLIP_CLIP_H
#define KIT_CLIP_CLIP_H

#include <fbkit/kit.h>
#include <fbkit/pixels.h>
#include <pthread.h>
#include <stdatomic.h>

enum { FBK_MESSAGE_SIZE = 200 };

struct fbk_clip {
    int seconds;
    bool keeping;
    int step; /* ticks from one picture to the next */
    double fps;
    struct fbk_history *history; /* the writer's alone while `writing` */

    pthread_t writer;
    bool writing;
    atomic_bool written;
    int fd;
    char name[128], outcome[FBK_MESSAGE_SIZE];
};

/* No pictures are kept until the start, which FBKIT_GIF and the key's first press also bring about. */
int fbk_clip_read_setting(struct fbk_clip *clip, bool locked);
void fbk_clip_start(struct fbk_clip *clip);

void fbk_clip_keep(struct fbk_clip *clip, const fbk_kit *kit, const fbk_pixels *pixels, int pixel_bytes);

/* Once a frame. Returns true if it has put news in `message`. */
bool fbk_clip_serve(struct fbk_clip *clip, bool key_pressed, char message[FBK_MESSAGE_SIZE]);

/* Waits until the file is whole. Safe on a zeroed clip. */
void fbk_clip_close(struct fbk_clip *clip);

#endif
