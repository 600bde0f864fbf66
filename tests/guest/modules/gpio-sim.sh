# shellcheck shell=sh disable=SC2034
# GPIO chips whose far side is in sysfs. It needs the kernel's simulated interrupts, which Debian leaves out too.
sources='drivers/gpio/gpio-sim.c drivers/gpio/gpiolib.h kernel/irq/irq_sim.c'

gather() {
    # A line that is let go must return to its pull, as an open drain's resistor would take it.
    sed 's/__set_bit(offset, chip->direction_map);/& __assign_bit(offset, chip->value_map, test_bit(offset, chip->pull_map));/' \
        "$1"/drivers/gpio/gpio-sim.c >chip.c
    cp "$1"/drivers/gpio/gpiolib.h .
    sed 's/irq_to_desc(\([a-z]*\))/irq_data_to_desc(irq_get_irq_data(\1))/' "$1"/kernel/irq/irq_sim.c >irq_sim.c
    printf 'obj-m := gpio-sim.o\ngpio-sim-y := chip.o irq_sim.o\n' >Kbuild
}
