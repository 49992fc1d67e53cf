// The least that has a profile worth checking.

#include "test/e2e/programs/Program.h"

APART void leaf(void) { EFFECT(); }

int main(void) { TIMES(9) leaf(); }
