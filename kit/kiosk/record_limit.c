#include "kit/kiosk/record_limit.h"

#include "core/recording/recording.h"
#include "core/settings.h"

#include <fbkit/kiosk.h>
#include <stdlib.h>

enum { FULL_BYTES = 2 << 20, MAX_MINUTES = 1000000 };

/* A full recording waits for this long without input, but only until it is six times as long or as large. */
enum { UNUSED_SECONDS = 30, MOST_LENGTHS = 6 };

int fbk_record_limit_read_setting(struct fbk_record_limit *limit)
{
    const int result = fbk_setting_number("FBKIT_RECORD_MINUTES", 0, MAX_MINUTES, &limit->minutes);
    /* Outside a service nothing may start the program again, so there the owner has to ask. */
    limit->applies =
        fbk_setting("FBKIT_RECORD") && fbk_setting_locked() > 0 && (limit->minutes || secure_getenv("NOTIFY_SOCKET"));
    return result;
}

bool fbk_record_limit_reached(const struct fbk_record_limit *limit, const fbk_kit *kit)
{
    if (!limit->applies) return false;
    const uint64_t lengths = fbk_idle_seconds(kit) >= UNUSED_SECONDS ? 1 : MOST_LENGTHS;
    return fbk_recording_size() >= lengths * FULL_BYTES ||
           (limit->minutes && kit->ticks >= lengths * (uint64_t)limit->minutes * 60 * (uint64_t)kit->fps);
}
