/*
 * A pad for the kernel's own driver, through uhid. Usage: hid_pad dualsense|switch HZ LOST
 * It sends a report at every poll, but for every LOSTth if that is not 0. Its stick drifts slowly.
 */
#include "core/clock.h"
#include "core/memory.h"

#include <fcntl.h>
#include <linux/uhid.h>
#include <sched.h>
#include <unistd.h>

enum { REPORT_BYTES = 64 };
enum { DUALSENSE_INPUT = 0x01, DUALSENSE_CALIBRATION = 0x05, DUALSENSE_ADDRESS = 0x09 };
enum {
    SWITCH_COMMAND = 0x01,
    SWITCH_REPLY = 0x21,
    SWITCH_INPUT = 0x30,
    SWITCH_DEVICE_INFO = 0x02,
    SWITCH_READ_FLASH = 0x10
};

static int uhid;

static void send_event(const struct uhid_event *event)
{
    if (write(uhid, event, offsetof(struct uhid_event, u.create2.rd_data) + REPORT_BYTES) < 0) exit(1);
}

static void send_report(const uint8_t report[REPORT_BYTES])
{
    static struct uhid_event event = { .type = UHID_INPUT2, .u.input2.size = REPORT_BYTES };
    memcpy(event.u.input2.data, report, REPORT_BYTES);
    send_event(&event);
}

/* Both drivers read the bytes themselves, so the descriptor only names the reports. */
static void create(bool is_switch)
{
    const uint8_t input = is_switch ? SWITCH_INPUT : DUALSENSE_INPUT;
    const uint8_t descriptor[] = { 0x06, 0x00,  0xff, 0x09, 0x01, 0xa1, 0x01, 0x15,
                                   0x00, 0x26,  0xff, 0x00, 0x75, 0x08, 0x95, REPORT_BYTES - 1,
                                   0x85, input, 0x09, 0x01, 0x81, 0x02, 0x85, SWITCH_REPLY,
                                   0x09, 0x02,  0x81, 0x02, 0xc0 };
    struct uhid_event event = { .type = UHID_CREATE2,
                                .u.create2 = { .name = "Simulated pad",
                                               .rd_size = sizeof descriptor,
                                               .bus = is_switch ? BUS_BLUETOOTH : BUS_USB,
                                               .vendor = is_switch ? 0x057e : 0x054c,
                                               .product = is_switch ? 0x2009 : 0x0ce6 } };
    memcpy(event.u.create2.rd_data, descriptor, sizeof descriptor);
    send_event(&event);
}

/* Any calibration will do whose limits differ. */
static void answer_dualsense(const struct uhid_get_report_req *request)
{
    const uint16_t size = request->rnum == DUALSENSE_CALIBRATION ? 41
                          : request->rnum == DUALSENSE_ADDRESS   ? 20
                                                                 : REPORT_BYTES;
    struct uhid_event event = { .type = UHID_GET_REPORT_REPLY,
                                .u.get_report_reply = { .id = request->id, .size = size } };
    for (int i = 0; i < size; i++) event.u.get_report_reply.data[i] = (uint8_t)(i ? 100 - 2 * i : request->rnum);
    send_event(&event);
}

static void answer_switch(const uint8_t *command)
{
    enum { NUMBER = 10, ARGUMENTS = 11, DATA = 15, ADDRESS_AND_SIZE = 5, PRO_CONTROLLER = 3 };
    uint8_t reply[REPORT_BYTES] = { SWITCH_REPLY, [13] = 0x80, command[NUMBER] };
    for (int i = DATA; i < REPORT_BYTES; i++) reply[i] = (uint8_t)i;
    if (command[NUMBER] == SWITCH_DEVICE_INFO) reply[DATA + 2] = PRO_CONTROLLER;
    if (command[NUMBER] == SWITCH_READ_FLASH) memcpy(reply + DATA, command + ARGUMENTS, ADDRESS_AND_SIZE);
    send_report(reply);
}

static void serve_driver(bool is_switch)
{
    static struct uhid_event event;
    while (read(uhid, &event, sizeof event) > 0) {
        if (event.type == UHID_GET_REPORT) answer_dualsense(&event.u.get_report);
        if (event.type == UHID_OUTPUT && is_switch && event.u.output.data[0] == SWITCH_COMMAND)
            answer_switch(event.u.output.data);
    }
}

static void send_state(bool is_switch, uint32_t poll, int64_t time)
{
    enum { SWITCH_STICK = 7, DUALSENSE_STICK = 1, DUALSENSE_HAT = 8, HAT_AT_REST = 8, DUALSENSE_CLOCK = 28 };
    uint8_t report[REPORT_BYTES] = { is_switch ? SWITCH_INPUT : DUALSENSE_INPUT };
    const uint32_t clock = (uint32_t)(time * 3 / 1000);
    report[is_switch ? SWITCH_STICK : DUALSENSE_STICK] = (uint8_t)(poll * 463 / 1000);
    if (!is_switch) report[DUALSENSE_HAT] = HAT_AT_REST;
    if (!is_switch) memcpy(report + DUALSENSE_CLOCK, &clock, sizeof clock);
    send_report(report);
}

int main(int argc, char **argv)
{
    uhid = open("/dev/uhid", O_RDWR | O_NONBLOCK);
    if (argc != 4 || uhid < 0 || sched_setscheduler(0, SCHED_FIFO, &(struct sched_param){ 40 }) < 0) return 1;
    const bool is_switch = strcmp(argv[1], "switch") == 0;
    const int64_t period = (int64_t)(1e9 / strtod(argv[2], NULL)), start = fbk_now();
    const long lost = strtol(argv[3], NULL, 10);
    create(is_switch);
    for (uint32_t poll = 1;; poll++) {
        fbk_sleep_until(start + poll * period);
        if (!lost || poll % lost) send_state(is_switch, poll, poll * period);
        serve_driver(is_switch);
    }
}
