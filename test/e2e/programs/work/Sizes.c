// Each function goes through as many bytes as the argument says.

#include "test/e2e/programs/Program.h"

static char Text[1 << 20], Same[1 << 20], Copy[1 << 21];
static volatile size_t Sink, Size, Huge = sizeof Text;
static char *volatile Found, *volatile Target = Copy;

APART void copies(void) { memcpy(Target, Text, Size); }
APART void fills(void) { memset(Target, 0, Size); }
APART void measures(void) { Sink = strlen(Text); }
// NOLINTBEGIN(clang-analyzer-security.insecureAPI.strcpy)
APART void copiesText(void) { strcpy(Target, Text); }
APART void appends(void) { strcat(Target, Text + Size); }
// NOLINTEND(clang-analyzer-security.insecureAPI.strcpy)
APART void compares(void) { Sink = strcmp(Text, Same); }
APART void comparesSome(void) { Sink = strncmp(Text, Same, Huge); }
APART void findsNothing(void) { Found = strchr(Text, 'y'); }
APART void findsByte(void) { Found = memchr(Text, 0, Huge); }

// These two stop at the first byte.
APART void differsAtOnce(void) { Sink = strcmp(Text, Text + Size); }
APART void findsAtOnce(void) { Found = strchr(Text, 'x'); }

int main(int Count, char **Given) {
  REQUIRE(Count == 2);
  Size = strtoul(Given[1], NULL, 10);
  memset(Text, 'x', Size);
  memset(Same, 'x', Size);
  copies();
  fills();
  measures();
  copiesText();
  appends();
  compares();
  comparesSome();
  findsNothing();
  findsByte();
  differsAtOnce();
  findsAtOnce();
}
