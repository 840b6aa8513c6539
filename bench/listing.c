// The plain way to list mixes: recursion and printf, with the same output as `ways list`.
// Usage: listing TARGET MOST_LINES MOVE... (largest first)

#include <stdio.h>
#include <stdlib.h>

static long *moves, *uses, lines_left;
static int count;

static void print(int used) {
    const char *plus = "";
    for (int i = 0; i < used; i++) {
        if (uses[i] == 0) continue;
        if (uses[i] == 1) printf("%s%ld", plus, moves[i]);
        else printf("%s%ld×%ld", plus, uses[i], moves[i]);
        plus = " + ";
    }
    putchar('\n');
    if (--lines_left == 0) exit(0);
}

static void list(int i, long rest) {
    if (rest == 0) {
        print(i);
    } else if (i == count - 1) {
        uses[i] = rest / moves[i];
        if (rest % moves[i] == 0) print(count);
    } else {
        for (uses[i] = rest / moves[i]; uses[i] >= 0; uses[i]--) list(i + 1, rest - uses[i] * moves[i]);
    }
}

int main(int argc, char **argv) {
    count = argc - 3;
    lines_left = atol(argv[2]);
    moves = calloc(count, sizeof *moves);
    uses = calloc(count, sizeof *uses);
    for (int i = 0; i < count; i++) moves[i] = atol(argv[i + 3]);
    list(0, atol(argv[1]));
}
