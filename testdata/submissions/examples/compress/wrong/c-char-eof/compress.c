#include <stdio.h>

int main(int argc, char **argv)
{
    if (argc != 3) {
        fprintf(stderr, "Usage: compress IN OUT\n");
        return 1;
    }
    FILE *in = fopen(argv[1], "rb");
    if (!in) {
        fprintf(stderr, "Cannot open %s\n", argv[1]);
        return 1;
    }
    FILE *out = fopen(argv[2], "wb");
    if (!out) {
        fprintf(stderr, "Cannot open %s\n", argv[2]);
        fclose(in);
        return 1;
    }

    signed char c, prev = 0;
    int count = 0;
    while ((c = fgetc(in)) != EOF) {
        if (count > 0 && (c != prev || count == 255)) {
            fputc(count, out);
            fputc(prev, out);
            count = 0;
        }
        prev = c;
        count++;
    }
    if (count > 0) {
        fputc(count, out);
        fputc(prev, out);
    }
    fclose(in);
    fclose(out);
    return 0;
}
