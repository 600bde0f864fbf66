/* A replay starts where its program did, so a kiosk's recording is kept short by restarting the program. */
#ifndef KIT_KIOSK_RECORD_LIMIT_H
#define KIT_KIOSK_RECORD_LIMIT_H

#include <fbkit/kit.h>

struct fbk_record_limit {
    bool applies;
    int64_t minutes; /* 0 limits only the size */
};

int fbk_record_limit_read_setting(struct fbk_record_limit *limit);
bool fbk_record_limit_reached(const struct fbk_record_limit *limit, const fbk_kit *kit);

#endif
