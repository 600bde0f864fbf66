# Turns the pictures of glyphs.c into the bits that the library holds, which are an eighth of the size.
BEGIN { print "#include \"fb/text/builtin.h\"\nconst uint8_t fbk_builtin_dots[FBK_BUILTIN_STRIPS][FBK_FONT_HEIGHT][FBK_STRIP_BYTES] = {" }

/^    [{] "/ {
    characters = characters "\n" substr($0, 7, length($0) - 9)
    print "{"
}

/^        "/ {
    printf "{"
    for (at = 10; at < length($0) - 1; at += 8) {
        byte = 0
        for (bit = 7; bit >= 0; bit--) byte = byte * 2 + (substr($0, at + bit, 1) == "#")
        printf "%d,", byte
    }
    print "},"
}

/^    [}]/ { print "}," }

END { print "};\nconst char fbk_builtin_characters[] =" characters ";" }
