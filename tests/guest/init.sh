#!/bin/busybox sh
# shellcheck shell=sh
# The guest's first process. It mounts the host's files, then runs each script that machine.py names on a serial port.
/bin/busybox --install -s /bin
mount -t devtmpfs dev /dev
mount -t proc proc /proc
mount -t sysfs sys /sys
while read -r module options; do
    # shellcheck disable=SC2086 # one word per option
    insmod "/modules/$module" $options
done </modules/order

mount_host() {
    mkdir -p "$2"
    mount -t 9p -o "trans=virtio,version=9p2000.L,msize=512000$3" "$1" "$2"
}
if grep -qw writable-root /proc/cmdline; then
    mount_host root /host ,ro,cache=loose
    mkdir -p /changes /root
    mount -t tmpfs changes /changes
    mkdir /changes/upper /changes/work
    mount -t overlay -o lowerdir=/host,upperdir=/changes/upper,workdir=/changes/work root /root
else
    mount_host root /root ,ro,cache=loose
fi
mount -t tmpfs -o mode=1777 run /root/run
mount_host build /root/run/build ,ro,cache=loose
mount_host share /root/run/share
for folder in dev proc sys; do mount --bind "/$folder" "/root/$folder"; done
mkdir -p /root/dev/pts /root/run/bin /root/run/home
mount -t devpts pts /root/dev/pts
ln -s /proc/self/fd /dev/fd
cp /bin/busybox /root/run/bin
chroot /root /run/bin/busybox --install -s /run/bin

export HOME=/run/home TERM=linux
export PATH=/run/build/bin:/run/build/bin/examples:/run/build/tests/guest/programs:/usr/bin:/usr/sbin:/bin:/sbin:/run/bin
until ls /dev/vport*p1 >/dev/null 2>&1; do sleep 0.05; done
exec 3<>"$(ls /dev/vport*p1)"
# shellcheck disable=SC2016 # for the inner shell
serve='echo ready >&3
while read -r script <&3; do
    /run/bin/sh "/run/share/$script.sh" >"/run/share/$script.out" 2>&1 </dev/null 3>&-
    echo $? >&3
done'

if grep -qw with-systemd /proc/cmdline; then
    chroot /root /run/bin/sh -c ": >/run/serving; $serve" &
    until [ -e /root/run/serving ]; do sleep 0.05; done # switch_root moves /root away
    exec switch_root /root /lib/systemd/systemd 3>&-
fi
for file in passwd group; do [ ! -e "/root/etc/$file" ] || mount --bind "/etc/$file" "/root/etc/$file"; done
chown player /root/run/home
mdev -d # in place of udev, it gives device nodes to the groups video, input and audio
chroot /root /run/bin/sh -c "$serve"
poweroff -f
