/* What a crash leaves in a service's journal: all that the program printed, and a backtrace. */
#ifndef KIT_KIOSK_CRASH_H
#define KIT_KIOSK_CRASH_H

/* Does nothing outside a service. Call it before the console is taken, which catches the same signals. */
void fbk_crash_log_start(void);
void fbk_crash_log_stop(void);

#endif
