# The games' generated files, which are committed. ONLY=pong picks one game.

rehearsal := FBKIT_DISPLAY=memory FBKIT_DATE='2030-06-21 19:49:20'

.PHONY: art recordings launcher-pictures
art:
	$(Q)cd games && python3 -B -m art $(ONLY)

# A game with a file there is recorded again; start a new one with an empty file.
recordings: all
	$(Q)for file in $(call chosen,$(wildcard tests/unit/games/recordings/*.rec)); do \
		echo "  RECORD  $$file"; home=$$(mktemp -d); \
		env -i HOME=$$home $(rehearsal) FBKIT_FRAMES=100000 FBKIT_RECORD=$$file \
			$(O)/bin/fbkit-$$(basename $$file .rec) --autoplay --quick --report | xargs; rm -rf $$home; \
	done

# Kbuild's launcher-frame-NAME says which frame of the game, left alone, is its picture.
launcher-pictures: $(addprefix launcher-picture-,$(call chosen,$(game-y))) \
	$(addprefix tool-picture-,$(call chosen,edit paths keys latency))
tool-picture-%:
	$(say) SHOT tools/data/launcher/$*.png
	$(Q)mkdir -p tools/data/launcher && cd games && \
		python3 -B -m art.thumbnail ../docs/pictures/fbkit-$*.png ../tools/data/launcher/$*.png
launcher-picture-%: all
	$(say) SHOT games/$*/data/launcher.png
	$(Q)home=$$(mktemp -d) && env -i HOME=$$home $(rehearsal) FBKIT_FRAMES=$(or $(launcher-frame-$*),1500) \
		FBKIT_SHOT=$$home/shot.png $(O)/bin/fbkit-$* && cd games && \
		python3 -B -m art.thumbnail $$home/shot.png $*/data/launcher.png && rm -rf $$home

# Tests that drive the games' own code.
$(O)/tests/unit/games/test_cabinet: $(call objects,$(common-sources))
$(O)/tests/unit/games/test_fighting: $(call objects,$(common-sources) $(filter-out %/main.c,$(wildcard games/brawl/*.c)))
$(O)/tests/unit/games/test_adventure: $(call objects,$(common-sources) $(filter-out %/main.c,$(wildcard games/quest/*.c)))
