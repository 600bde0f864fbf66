/* fbkit-quest: Moonwell. Iris crosses an island by day and night, to bring back the moon that a bull has stolen. */
#include "quest.h"

int main(int argc, char **argv)
{
    return arcade_run(&moonwell, argc, argv);
}
