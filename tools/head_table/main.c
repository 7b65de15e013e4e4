// Cooks the MIT KEMAR file and writes its left ear as C, for the built-in head.
#include "base/file.h"
#include "base/memory.h"
#include "cook/head/head_cook.h"
#include "pack/head_format.h"

#include <stdio.h>

static const char preamble[] =
    "// Written by `make head-table`; do not edit. The fields of an ear_head_side.\n"
    "//\n"
    "// Derived from the KEMAR measurements by Bill Gardner and Keith Martin, MIT Media Lab.\n"
    "// The data is copyright 1994 by the MIT Media Laboratory. It is free for any use, provided\n"
    "// that those authors are cited in any research or commercial application.\n";

static void put_row(ear_buffer *out, const int16_t *values, size_t count) {
    ear_put_text(out, "{");
    for (size_t i = 0; i < count; i++)
        ear_put_text(out, "%s%d", i == 0 ? "" : i % EAR_HEAD_TAPS ? "," : ",\n", values[i]);
    ear_put_text(out, "},\n");
}

static void put_side(ear_buffer *out, const ear_head_side *side) {
    ear_put_text(out, "%s.taps = {\n", preamble);
    for (size_t point = 0; point < EAR_HEAD_POINTS; point++)
        put_row(out, side->taps[point], EAR_HEAD_TAPS);
    ear_put_text(out, "},\n.delays =\n");
    put_row(out, side->delays, EAR_HEAD_POINTS);
    ear_put_text(out, ".decoder = {\n");
    for (size_t lane = 0; lane < EAR_DECODER_LANES; lane++)
        put_row(out, side->decoder[lane], EAR_DECODER_TAPS);
    ear_put_text(out, "},\n");
}

static bool write_table(const ear_buffer *cooked, const char *path, ear_report *report) {
    ear_head head;
    if (!ear_head_decode(&head, cooked->data, cooked->size))
        return EAR_FAIL(report, EAR_ERROR_FORMAT, EAR_NOWHERE, "the cooked head cannot be read");
    ear_buffer text = {0};
    put_side(&text, head.sides[0]);
    bool written = (!text.failed || EAR_FAIL_MEMORY(report)) &&
                   ear_file_write_all(NULL, path, text.data, text.size, report);
    ear_buffer_free(&text);
    return written;
}

static void print_message(void *user, ear_log_level level, ear_result code, const char *message) {
    (void)user, (void)level, (void)code;
    fprintf(stderr, "%s\n", message);
}

int main(int argc, char **argv) {
    if (argc != 3) {
        fprintf(stderr, "usage: earshot_head_table KEMAR.sofa TABLE.inc\n");
        return 2;
    }
    ear_report report = {.sink = print_message};
    ear_buffer cooked = {0};
    size_t size;
    char *bytes = ear_file_read_all(NULL, argv[1], UINT32_MAX, &size, &report);
    bool done = bytes && ear_cook_head(&cooked, argv[1], bytes, size, &report) &&
                write_table(&cooked, argv[2], &report);
    ear_free(NULL, bytes);
    ear_buffer_free(&cooked);
    return done ? 0 : 1;
}
