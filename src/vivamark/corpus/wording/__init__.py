"""One written form against another: the ways to spell a response, and to read it aloud."""
