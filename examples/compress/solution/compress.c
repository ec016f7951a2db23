#include <stdio.h>
#include <stdlib.h>

static FILE *open_or_fail(const char *name, const char *mode) {
    FILE *file = fopen(name, mode);
    if (!file) {
        perror(name);
        exit(EXIT_FAILURE);
    }
    return file;
}

int main(int argc, char **argv) {
    if (argc != 3) {
        fputs("usage: compress FROM TO\n", stderr);
        return EXIT_FAILURE;
    }
    FILE *from = open_or_fail(argv[1], "rb");
    FILE *to = open_or_fail(argv[2], "wb");
    int next = getc(from);
    while (next != EOF) {
        int byte = next, length = 0;
        while (next == byte && length < 255) {
            length++;
            next = getc(from);
        }
        putc(length, to);
        putc(byte, to);
    }
    return fclose(to);
}
