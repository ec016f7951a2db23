/* Reads a tune file (the first argument, or standard input) and summarises it.
 * Holds ten planted faults: see ../README.md.
 *
 * A file is "TUNE", a big-endian 16-bit version, then chunks. A chunk is a
 * four-letter tag, a big-endian 16-bit length and that many bytes. */
#include <assert.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef NAME_FAULTS
#include <unistd.h>
#define FAULT(n, condition) \
    do { if (condition) { fprintf(stderr, "fault %d\n", n); _exit(99); } } while (0)
#else
#define FAULT(n, condition)
#endif

/* Make a sanitizer report end in a signal, unlike a rejection (status 1). */
const char *__asan_default_options(void) { return "abort_on_error=1"; }

#define MAX_FILE 65536
#define SLOTS 16
#define MAX_NOTES 110
#define TAG(a, b, c, d) ((uint32_t)(a) << 24 | (uint32_t)(b) << 16 | (uint32_t)(c) << 8 | (d))

enum state { UNUSED, LOADED, DROPPED };
struct sample { enum state state; uint8_t *data; unsigned length; };
struct filter { unsigned taps; };

static const struct filter coarse = {8}, fine = {32};
static struct sample samples[SLOTS];
static uint32_t note_ends[MAX_NOTES];
static unsigned note_count, chunk_count, version, channels, taps;
static uint32_t sample_rate, clock_now;
static unsigned long level;
static uint8_t *file;
static size_t file_size, offset;

static _Noreturn void reject(const char *why) {
    fprintf(stderr, "offset %zu: %s\n", offset, why);
    exit(1);
}

static unsigned le16(const uint8_t *p) { return p[0] | p[1] << 8; }
static unsigned be16(const uint8_t *p) { return p[0] << 8 | p[1]; }
static uint32_t le32(const uint8_t *p) { return le16(p) | (uint32_t)le16(p + 2) << 16; }
static uint32_t be32(const uint8_t *p) { return (uint32_t)be16(p) << 16 | be16(p + 2); }

static uint8_t *copy_of(const uint8_t *bytes, size_t length) {
    uint8_t *copy = malloc(length);
    if (!copy) reject("out of memory");
    return memcpy(copy, bytes, length);
}

static struct sample *slot_at(const uint8_t *p) {
    if (le16(p) >= SLOTS) reject("no such sample slot");
    return &samples[le16(p)];
}

/* NAME: text. */
static void read_name(const uint8_t *body, unsigned length) {
    char name[48];
    if (length == 0) reject("empty name");
    FAULT(2, length > sizeof name);
    memcpy(name, body, length);
    for (unsigned i = 0; i < length; i++)
        if (name[i] < ' ' || name[i] > '~') name[i] = '?';
    printf("name %.*s\n", (int)length, name);
}

static const struct filter *filter_for(uint32_t rate) {
    if (rate == 176400) return NULL; /* the mixer's own rate needs none */
    return rate < 32000 ? &coarse : &fine;
}

/* FRMT: sample rate (le32), channels (le16). */
static void read_format(const uint8_t *body, unsigned length) {
    if (length != 6) reject("bad format length");
    sample_rate = le32(body);
    channels = le16(body + 4);
    if (sample_rate < 4000 || sample_rate > 400000) reject("bad sample rate");
    if (channels < 1 || channels > 8) reject("bad channel count");
    const struct filter *filter = filter_for(sample_rate);
    FAULT(5, filter == NULL);
    taps = filter->taps;
}

/* TIME: start (be32) and ticks in a bar (be16), counted from a lead-in. */
static void read_time(const uint8_t *body, unsigned length) {
    if (length != 6) reject("bad time length");
    uint32_t start = be32(body);
    int ticks = (int)be16(body + 4);
    if (ticks == 0 || start > 0xffffff) reject("bad time");
    int drift = (ticks * 3 - 61500) / 8; /* against the reference clock */
    FAULT(6, drift == 0);
    printf("resynchronise every %d ticks\n", abs(1000000 / drift));
    clock_now = start;
}

/* SMPL: slot (le16), sound bytes. */
static void read_sample(const uint8_t *body, unsigned length) {
    if (length < 3) reject("sample too short");
    struct sample *sample = slot_at(body);
    if (sample->state == LOADED) reject("slot in use");
    *sample = (struct sample){LOADED, copy_of(body + 2, length - 2), length - 2};
}

/* DROP: slot (le16). */
static void drop_sample(const uint8_t *body, unsigned length) {
    if (length != 2) reject("bad drop length");
    struct sample *sample = slot_at(body);
    if (sample->state == UNUSED) reject("dropping an unused slot");
    if (sample->state == DROPPED && version >= 2) reject("slot dropped twice");
    FAULT(9, sample->state == DROPPED);
    free(sample->data);
    sample->state = DROPPED;
}

/* NOTE: one or more of slot (le16), duration (be16). */
static void read_notes(const uint8_t *body, unsigned length) {
    if (length == 0 || length % 4 != 0) reject("bad note length");
    if (!sample_rate) reject("note before the format");
    for (unsigned at = 0; at < length; at += 4) {
        const struct sample *sample = slot_at(body + at);
        unsigned duration = be16(body + at + 2);
        if (sample->state == UNUSED) reject("note on an unused slot");
        if (duration == 0) reject("note without a duration");
        FAULT(8, sample->state == DROPPED);
        level += sample->data[0];
        clock_now += duration;
        FAULT(7, note_count >= MAX_NOTES);
        note_ends[note_count++] = clock_now;
    }
}

/* FADE: two slots (le16 each) and the bytes by which they overlap (le16). */
static void read_fade(const uint8_t *body, unsigned length) {
    if (length != 6) reject("bad fade length");
    struct sample *out = slot_at(body), *in = slot_at(body + 2);
    unsigned overlap = le16(body + 4);
    if (out->state != LOADED || in->state != LOADED) reject("fade needs two samples");
    if (out == in) reject("fade into itself");
    if (overlap > out->length || overlap > in->length) reject("fade too long");
    for (unsigned i = 0; i < overlap; i++)
        level += (out->data[out->length - overlap + i] + in->data[i]) / 2;
    unsigned unmixed = out->length + in->length - 2 * overlap;
    FAULT(10, unmixed == 0);
    assert(unmixed > 0);
}

/* LOOP: first tick, last tick and step (le16 each). */
static void read_loop(const uint8_t *body, unsigned length) {
    if (length < 6) reject("loop too short");
    unsigned first = le16(body), last = le16(body + 2), step = le16(body + 4);
    volatile unsigned repeats = 0; /* keeps an optimiser from removing the loop */
    if (first > last) reject("loop runs backwards");
    FAULT(3, step == 0);
    for (unsigned tick = first; tick <= last; tick += step) repeats++;
    printf("loop of %u steps\n", repeats);
}

/* CUES: a count (one byte), then that many cue numbers (one byte each). */
static void read_cues(const uint8_t *body, unsigned length) {
    if (length < 2) reject("cue list too short");
    uint8_t *cues = copy_of(body + 1, length - 1);
    unsigned highest = 0;
    for (unsigned i = 0; i < body[0]; i++) {
        FAULT(4, i >= length - 1);
        if (cues[i] > highest) highest = cues[i];
    }
    free(cues);
    printf("highest cue %u\n", highest);
}

static void read_chunks(void) {
    while (offset < file_size) {
        if (file_size - offset < 4) reject("truncated tag");
        uint32_t tag = be32(file + offset);
        FAULT(1, file_size - offset < 6);
        unsigned length = be16(file + offset + 4);
        if (offset + 6 + length > file_size) reject("truncated chunk");
        const uint8_t *body = file + offset + 6;
        switch (tag) {
        case TAG('N', 'A', 'M', 'E'): read_name(body, length); break;
        case TAG('F', 'R', 'M', 'T'): read_format(body, length); break;
        case TAG('T', 'I', 'M', 'E'): read_time(body, length); break;
        case TAG('S', 'M', 'P', 'L'): read_sample(body, length); break;
        case TAG('D', 'R', 'O', 'P'): drop_sample(body, length); break;
        case TAG('N', 'O', 'T', 'E'): read_notes(body, length); break;
        case TAG('F', 'A', 'D', 'E'): read_fade(body, length); break;
        case TAG('L', 'O', 'O', 'P'): read_loop(body, length); break;
        default:
            if (memcmp(file + offset, "CUES", 4) == 0) read_cues(body, length);
            else if (file[offset] < 'a' || file[offset] > 'z') reject("unknown required chunk");
        }
        offset += 6 + length;
        chunk_count++;
    }
}

int main(int argc, char **argv) {
    static uint8_t buffer[MAX_FILE + 1];
    FILE *input = argc > 1 ? fopen(argv[1], "rb") : stdin;
    if (!input) reject("cannot open the file");
    file_size = fread(buffer, 1, sizeof buffer, input);
    if (ferror(input)) reject("cannot read the file");
    fclose(input);
    if (file_size > MAX_FILE) reject("file too large");
    if (file_size < 6 || memcmp(buffer, "TUNE", 4) != 0) reject("not a tune file");
    file = copy_of(buffer, file_size);
    version = be16(file + 4);
    if (version < 1 || version > 2) reject("unsupported version");
    offset = 6;
    read_chunks();
    printf("version %u, %u chunks, %u Hz, %u channels, %u taps\n",
           version, chunk_count, (unsigned)sample_rate, channels, taps);
    printf("%u notes ending at %u, level %lu\n",
           note_count, note_count ? (unsigned)note_ends[note_count - 1] : 0, level);
    return 0;
}
