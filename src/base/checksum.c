#include "base/checksum.h"

// A CRC is linear, so a byte's remainder is the sum (XOR) of those of its bits. These spell out all
// 256 sums from the remainders of bits 0 to 7, which leaves no table to fill in at run time.
#define SUMS_1(s, a) (s), (s) ^ (a)
#define SUMS_2(s, a, b) SUMS_1(s, a), SUMS_1((s) ^ (b), a)
#define SUMS_3(s, a, b, c) SUMS_2(s, a, b), SUMS_2((s) ^ (c), a, b)
#define SUMS_4(s, a, b, c, d) SUMS_3(s, a, b, c), SUMS_3((s) ^ (d), a, b, c)
#define SUMS_5(s, a, b, c, d, e) SUMS_4(s, a, b, c, d), SUMS_4((s) ^ (e), a, b, c, d)
#define SUMS_6(s, a, b, c, d, e, f) SUMS_5(s, a, b, c, d, e), SUMS_5((s) ^ (f), a, b, c, d, e)
#define SUMS_7(s, a, b, c, d, e, f, g)                                                             \
    SUMS_6(s, a, b, c, d, e, f), SUMS_6((s) ^ (g), a, b, c, d, e, f)
#define SUMS_8(s, a, b, c, d, e, f, g, h)                                                          \
    SUMS_7(s, a, b, c, d, e, f, g), SUMS_7((s) ^ (h), a, b, c, d, e, f, g)

// Row N is for a byte with N zero bytes after it, under the reflected polynomial 0xEDB88320.
static const uint32_t remainders[8][256] = {
    {SUMS_8(0, 0x77073096, 0xEE0E612C, 0x076DC419, 0x0EDB8832, 0x1DB71064, 0x3B6E20C8, 0x76DC4190,
            0xEDB88320)},
    {SUMS_8(0, 0x191B3141, 0x32366282, 0x646CC504, 0xC8D98A08, 0x4AC21251, 0x958424A2, 0xF0794F05,
            0x3B83984B)},
    {SUMS_8(0, 0x01C26A37, 0x0384D46E, 0x0709A8DC, 0x0E1351B8, 0x1C26A370, 0x384D46E0, 0x709A8DC0,
            0xE1351B80)},
    {SUMS_8(0, 0xB8BC6765, 0xAA09C88B, 0x8F629757, 0xC5B428EF, 0x5019579F, 0xA032AF3E, 0x9B14583D,
            0xED59B63B)},
    {SUMS_8(0, 0x3D6029B0, 0x7AC05360, 0xF580A6C0, 0x30704BC1, 0x60E09782, 0xC1C12F04, 0x58F35849,
            0xB1E6B092)},
    {SUMS_8(0, 0xCB5CD3A5, 0x4DC8A10B, 0x9B914216, 0xEC53826D, 0x03D6029B, 0x07AC0536, 0x0F580A6C,
            0x1EB014D8)},
    {SUMS_8(0, 0xA6770BB4, 0x979F1129, 0xF44F2413, 0x33EF4E67, 0x67DE9CCE, 0xCFBD399C, 0x440B7579,
            0x8816EAF2)},
    {SUMS_8(0, 0xCCAA009E, 0x4225077D, 0x844A0EFA, 0xD3E51BB5, 0x7CBB312B, 0xF9766256, 0x299DC2ED,
            0x533B85DA)},
};

uint32_t ear_crc32(uint32_t crc, const void *bytes, size_t count) {
    const uint8_t *in = bytes;
    crc = ~crc;
    // Eight look-ups that do not wait on one another run several times as fast as a chain of them.
    for (; count >= 8; count -= 8, in += 8)
        crc = remainders[3][in[4]] ^ remainders[2][in[5]] ^ remainders[1][in[6]] ^
              remainders[0][in[7]] ^ remainders[7][in[0] ^ (crc & 0xFF)] ^
              remainders[6][in[1] ^ (crc >> 8 & 0xFF)] ^ remainders[5][in[2] ^ (crc >> 16 & 0xFF)] ^
              remainders[4][in[3] ^ crc >> 24];
    for (; count > 0; count--, in++)
        crc = remainders[0][*in ^ (crc & 0xFF)] ^ crc >> 8;
    return ~crc;
}
