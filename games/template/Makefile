CFLAGS ?= -O2 -g -Wall -Wextra
GAMES := $(or $(XDG_DATA_HOME),$(HOME)/.local/share)/fbkit/games

$(NAME): $(wildcard *.c *.h)
	$(CC) -std=c11 $(CFLAGS) $(filter %.c,$^) -o $@ $(shell $(PKG_CONFIG) --cflags --libs fbkit) -lm

run: $(NAME)
	./$(NAME)

# Lists the game in fbkit's launcher, with a picture of its third second.
launcher: $(NAME)
	FBKIT_DISPLAY=memory FBKIT_FRAMES=180 FBKIT_SHOT=launcher.png ./$(NAME)
	mkdir -p "$(GAMES)" && ln -sf "$$PWD/$(NAME)" "$(GAMES)"

clean:
	rm -f $(NAME)

.PHONY: run launcher clean
