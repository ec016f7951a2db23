#include <stdio.h>
#include <stdlib.h>

#define MAX_RUN 255

int main(int argc, char *argv[])
{
    if (argc != 3) {
        fprintf(stderr, "usage: %s infile outfile\n", argv[0]);
        return 64;
    }

    FILE *in = fopen(argv[1], "rb");
    if (in == NULL) {
        perror(argv[1]);
        return 66;
    }
    int c = getc(in);
    if (ferror(in)) {
        perror(argv[1]);
        fclose(in);
        return 66;
    }

    FILE *out = fopen(argv[2], "wb");
    if (out == NULL) {
        perror(argv[2]);
        fclose(in);
        return 73;
    }

    while (c != EOF) {
        int byte = c, run = 0;
        do {
            run++;
            c = getc(in);
        } while (c == byte && run < MAX_RUN);
        putc(run, out);
        putc(byte, out);
    }

    fclose(in);
    return fclose(out) == 0 ? EXIT_SUCCESS : 74;
}
