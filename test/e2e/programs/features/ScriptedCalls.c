// Makes the calls that its arguments spell, and prints a snapshot of them.
//
//   NAME,FILE,LINE  starts a call, which is external if NAME is in capitals
//   .               finishes the innermost call
//   compiled        calls a static function in each of two units

#include <ctype.h>
#include <dwell.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

DWELL_KEEP static void local(void) { usleep(1000); }
void otherUnit(void);

#ifdef OTHER_UNIT
DWELL_SKIP void otherUnit(void) { local(); }
#else
DWELL_SKIP static dwell_call start(char *Word) {
  const char *Name = strsep(&Word, ","), *File = strsep(&Word, ",");
  dwell_site *Site = dwell_site_for(Name, File, (int)strtol(Word, NULL, 10));
  const dwell_call Call =
      isupper(*Name) ? dwell_start_nested_call(Site) : dwell_start_call(Site);
  usleep(1000);
  return Call;
}

DWELL_SKIP int main(int Count, char **Words) {
  dwell_call Open[16] = {0};
  int Depth = 0;
  for (int I = 1; I < Count; ++I) {
    if (!strcmp(Words[I], "compiled")) {
      local();
      otherUnit();
    } else if (strcmp(Words[I], ".") != 0) {
      Open[Depth++] = start(Words[I]);
    } else if (Depth) {
      dwell_finish_call(Open[--Depth]);
    }
  }
  // The dump then holds the same figures as the snapshot.
  dwell_pause();
  const dwell_profile *Seen = dwell_snapshot(0);
  for (size_t I = 0; I < Seen->count; ++I) {
    const dwell_row *Row = Seen->rows[I];
    printf("%s\t%s %" PRIu64 " %" PRIu64 " %" PRIu64 " %" PRIu64 "\n",
           Row->name, Row->kind, Row->calls, Row->self_ns, Row->inclusive_ns,
           Row->external_ns);
  }
}
#endif
