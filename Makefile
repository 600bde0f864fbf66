# How fbkit is built; Kbuild says what. `make help` lists the targets and variables.

O ?= build
PREFIX ?= /usr/local
LIBDIR ?= $(PREFIX)/lib
DOWNLOADS ?= $(O)/downloads
CFLAGS ?= -O2 -g
CROSS_ARCHES ?= $(filter-out $(shell dpkg --print-architecture 2>/dev/null),arm64 armhf)

-include .config
include Kbuild

# `make clean` removes lib, bin, share and tests from it.
ifneq ($(word 2,$(O))$(wildcard $(O)/Kbuild)$(filter / /usr /usr/local $(PREFIX),$(abspath $(O)/)),)
$(error O is '$(O)': name a folder of its own for the build, with no spaces, such as O=build. To choose where to install, set PREFIX)
endif

MAKEFLAGS += --no-builtin-rules --no-print-directory
ifeq ($(MAKELEVEL)$(filter -j%,$(MAKEFLAGS)),0)
MAKEFLAGS += -j$(shell nproc)
endif
.DELETE_ON_ERROR:
.SECONDARY:
.DEFAULT_GOAL := all

ifeq ($(V),1)
say := @:
else
Q := @
say := @printf '  %-7s %s\n'
endif

needs-field = $(foreach need,$(needs-y),$(word $(1),$(subst :, ,$(need))))
peer-packages := libsdl2-dev liballegro4-dev libyuv-dev libopenal-dev libsdl2-mixer-dev libsdl2-ttf-dev

ifneq ($(filter deps,$(MAKECMDGOALS)),)
include packaging/make/deps.mk
else
include packaging/make/build.mk
include packaging/make/modules.mk
include packaging/make/install.mk
include packaging/make/api.mk
include tests/tests.mk
include games/games.mk
include tests/fuzz/fuzz.mk
include tests/lint.mk
endif
