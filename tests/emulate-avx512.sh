#!/bin/sh
# Runs tests on an emulated Tiger Lake. QEMU has no AVX-512, so Bochs boots a kernel whose whole root is the tests.
# Usage: emulate-avx512.sh KERNEL FBKIT TEST...
set -eu

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir -p "$work/disc" "$work/root/bin" "$work/root/programs" "$work/root/tmp" "$work/root/proc"
cp "$1" /usr/lib/ISOLINUX/isolinux.bin /usr/lib/syslinux/modules/bios/ldlinux.c32 "$work/disc"
strip -o "$work/root/bin/fbkit" "$2"
shift
ldd "$@" | grep -o '[[:space:]]/[^ ]*' | sort -u | xargs cp -L --parents -t "$work/root"
shift
for test; do
    strip -o "$work/root/programs/$(echo "${test#*tests/unit/}" | tr / -)" "$test"
done
cp /bin/busybox "$work/root/bin"
cp -R --parents tests/unit/load/data tests/unit/load/*.pack "$work/root"
cd "$work"

cat >root/init <<'END'
#!/bin/busybox sh
/bin/busybox --install -s /bin
mount -t proc proc /proc
# Under Bochs the loader crashes when it binds a symbol late while AVX-512 registers are in use.
export LD_BIND_NOW=1 BUILD=/ SCRATCH=/tmp HOME=/tmp FBKIT_DISPLAY=memory LEVEL=avx512
grep -q avx512_vbmi2 /proc/cpuinfo || echo '[  BROKEN  ] the emulated CPU has no AVX-512'
for test in /programs/*; do "$test" 2>&1 || echo "[  BROKEN  ] $test"; done
echo 'all have run'
sleep 1
poweroff -f
END
chmod +x root/init
(cd root && find . | cpio -o -H newc --quiet) >disc/initrd

# Bochs misreports the size of the compacted register state, and Linux would turn all of AVX off for that.
cat >disc/isolinux.cfg <<'END'
default linux
label linux
kernel vmlinuz
append initrd=initrd console=ttyS0,115200 quiet mitigations=off cryptomgr.notests clearcpuid=xsaves,xsavec,pku,fsrm
END
xorriso -as mkisofs -quiet -o disc.iso -b isolinux.bin -no-emul-boot -boot-load-size 4 -boot-info-table disc 2>/dev/null

cat >bochsrc <<'END'
cpu: model=tigerlake, ips=400000000
megs: 512
display_library: term
ata0-master: type=cdrom, path=disc.iso, status=inserted
boot: cdrom
com1: enabled=1, mode=file, dev=console
speaker: enabled=0
sound: driver=dummy
log: bochs.log
END
echo continue >commands
TERM=vt100 timeout 3000 script -qc 'bochs -q -f bochsrc -rc commands' /dev/null </dev/null >/dev/null 2>&1 || true

tr -d '\r' <console >log
grep -q '^all have run' log || echo '[  BROKEN  ] the emulator stopped early' >>log
sh "$OLDPWD/tests/summary.sh" "$work/log"
