#include <stdio.h>

int main(void) {
    static char block[1 << 16];
    size_t size;
    while ((size = fread(block, 1, sizeof block, stdin))) fwrite(block, 1, size, stdout);
}
