/* `saver read` prints the number in a record. `saver write N COUNT` saves COUNT numbers from N up, printing each. */
#include <fbkit.h>
#include <stdio.h>
#include <stdlib.h>

int main(int count, char **arguments)
{
    static long record[3000]; /* several blocks of the disk */
    if (count < 4) {
        if (fbk_save_read("number", 1, record, sizeof record) < 0) return fbk_perror("saver");
        return printf("%ld\n", record[2999]) < 0;
    }
    const long first = strtol(arguments[2], NULL, 10), end = first + strtol(arguments[3], NULL, 10);
    for (long number = first; number < end; number++) {
        for (int i = 0; i < 3000; i++) record[i] = number;
        if (fbk_save_write("number", 1, record, sizeof record) < 0) return fbk_perror("saver");
        dprintf(1, "%ld\n", number);
    }
    return 0;
}
