# `make deps GOAL...` installs what the goals need, then starts make afresh, so that it sees the new packages.

goals := $(filter-out deps,$(MAKECMDGOALS))

packages := gcc libc6-dev pkg-config $(call needs-field,2)
# Under a desktop, the window needs SDL.
packages-run := $(if $(DISPLAY)$(WAYLAND_DISPLAY),libsdl2-dev)
packages-test := xvfb openbox xdotool x11-xkb-utils weston libegl-mesa0 libgl1-mesa-dri libsdl2-dev liballegro4-dev libcmocka-dev fonts-dejavu-core fonts-league-spartan g++ tmux python3 cmake meson
packages-test-sanitize := $(packages-test)
packages-test-threads := $(packages-test)
packages-test-abi := abigail-tools python3
packages-test-minimal := $(packages-test)
packages-test-guest := $(packages-test) e2fsprogs xz-utils qemu-system-x86 busybox-static cpio kmod libelf1 kbd fbset alsa-utils \
	libsdl1.2-compat freepats excellent-bifurcation vectoroids pathological
packages-test-foreign := $(packages-test-guest) alex4 atanks ballz garden-of-coloured-lights kball kraptor liquidwar \
	open-invaders overgod rafkill stax wing blobwars bugsquish chocolate-doom freedoom circuslinux icebreaker lbreakouthd ltris \
	sopwith starfighter funnyboat monsterz solarwolf whichwayisup
packages-test-avx512 := $(packages-test-guest) bochs bochs-term bochsbios vgabios isolinux syslinux-common xorriso
packages-cross-arm64 := gcc-aarch64-linux-gnu libc6-dev-arm64-cross
packages-cross-armhf := gcc-arm-linux-gnueabihf libc6-dev-armhf-cross
packages-test-options := $(packages-test)
packages-test-soak := $(packages-test-guest)
packages-test-cross := $(packages-test-guest) qemu-system-arm qemu-user $(packages-cross-arm64) $(packages-cross-armhf)
packages-static := dpkg-dev bzip2 xz-utils
packages-estimate-neon := $(packages-cross-arm64) llvm python3
packages-deb := build-essential debhelper libsdl2-dev liballegro4-dev $(foreach architecture,$(CROSS_ARCHES),$(packages-cross-$(architecture)))
packages-test-system := $(packages-test-guest) $(packages-deb) lintian debootstrap qemu-system-arm
packages-bench := fonts-dejavu-core $(peer-packages) $(packages-test-guest) libegl-mesa0 libgl1-mesa-dri python3-pygame
packages-bench-arm := $(packages-test-cross)
packages-bench-board := $(packages-test-cross)
packages-fuzz := clang libclang-rt-dev
packages-lint := $(packages-test) $(peer-packages) clang-format clang-tidy shellcheck flake8 mypy \
	$(packages-cross-arm64)

.PHONY: deps $(goals)
deps:
	$(Q)sh packaging/deps.sh $(sort $(packages) $(foreach goal,$(goals),$(packages-$(goal))))
	$(Q)$(foreach goal,$(filter-out $(INSTALL_ONLY),$(goals)),$(MAKE) $(goal) &&) :

$(goals): deps
	@:
