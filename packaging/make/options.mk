# Leaves each of Kbuild's options as y or n. A misspelt one stops the build, since it would silently drop or keep a library.

# $(1): a variable's name.
y-or-n = $(strip $(if $(filter y Y yes YES 1,$($(1))),y,$(if $(filter-out n N no NO 0,$($(1))), \
	$(error $(1) is '$(strip $($(1)))': use y or n),n)))

usual-option := $(if $(filter y,$(call y-or-n,MINIMAL)),n,y)
$(foreach name,$(options:%=CONFIG_%),$(eval $(name) ?= $(usual-option))$(eval override $(name) := $(call y-or-n,$(name))))

# CONFIG_SITE and CONFIG_SHELL are autoconf's, which other build systems pass to everyone.
$(foreach name,$(filter-out $(options:%=CONFIG_%) CONFIG_SITE CONFIG_SHELL,$(filter CONFIG_%,$(.VARIABLES))), \
	$(if $(filter file command,$(origin $(name))),$(error there is no option $(name): use $(options:%=CONFIG_%))))
