// A key-value server: an event loop, dense system calls, and many small
// functions for each request. The argument is the number of rounds, in each of
// which every connection makes one request.
//
// The client is a child that nobody waits for, so its CPU time is not counted.

#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/socket.h>
#include <unistd.h>

// A real server has these in many files, where they cannot be inlined.
#define APART __attribute__((noinline)) static

enum { Connections = 16, Buckets = 4096, Keys = 10000, MaxWords = 4 };

typedef struct {
  const char *Start;
  size_t Size;
} Word;

typedef struct Entry {
  struct Entry *Next;
  Word Key, Value;
} Entry;

typedef struct {
  int Socket;
  size_t Replied;
  char Request[128], Reply[128];
} Client;

static Entry *Table[Buckets];
static uint64_t BytesSent;

APART int isSpace(char Byte) { return Byte == ' ' || Byte == '\n'; }

APART int split(const char *At, const char *End, Word *Words) {
  int Count = 0;
  for (; At < End && Count < MaxWords; ++At) {
    const char *Start = At;
    while (At < End && !isSpace(*At))
      ++At;
    Words[Count++] = (Word){Start, At - Start};
  }
  return Count;
}

APART int areEqual(Word A, Word B) {
  return A.Size == B.Size && !memcmp(A.Start, B.Start, A.Size);
}

APART uint32_t hashOf(Word Text) {
  uint32_t Hash = 0;
  for (size_t I = 0; I < Text.Size; ++I)
    Hash = Hash * 131 + Text.Start[I];
  return Hash;
}

APART Word copyOf(Word Text) {
  return (Word){memcpy(malloc(Text.Size), Text.Start, Text.Size), Text.Size};
}

APART Entry **find(Word Key) {
  Entry **Link = &Table[hashOf(Key) % Buckets];
  while (*Link && !areEqual((*Link)->Key, Key))
    Link = &(*Link)->Next;
  return Link;
}

APART void append(Client *To, Word Text) {
  memcpy(To->Reply + To->Replied, Text.Start, Text.Size);
  To->Replied += Text.Size;
}

APART void get(Client *From, const Word *Words) {
  const Entry *Found = *find(Words[1]);
  append(From, Found ? Found->Value : (Word){"none", 4});
}

APART void set(Client *From, const Word *Words) {
  Entry **Link = find(Words[1]);
  if (!*Link) {
    *Link = calloc(1, sizeof **Link);
    (*Link)->Key = copyOf(Words[1]);
  }
  free((char *)(*Link)->Value.Start);
  (*Link)->Value = copyOf(Words[2]);
  append(From, (Word){"ok", 2});
}

static const struct {
  Word Name;
  int NumWords;
  void (*Run)(Client *, const Word *);
} Commands[] = {{{"get", 3}, 2, get}, {{"set", 3}, 3, set}};

APART void serve(Client *From) {
  const ssize_t Size = read(From->Socket, From->Request, sizeof From->Request);
  if (Size <= 0)
    exit(1);
  Word Words[MaxWords] = {{"", 0}};
  const int Count = split(From->Request, From->Request + Size, Words);
  From->Replied = 0;
  for (size_t I = 0; I < sizeof Commands / sizeof *Commands; ++I)
    if (areEqual(Commands[I].Name, Words[0]) && Commands[I].NumWords == Count)
      Commands[I].Run(From, Words);
  append(From, (Word){"\n", 1});
  BytesSent += write(From->Socket, From->Reply, From->Replied);
}

/// It ends by a signal that leaves no profiler time to write anything.
__attribute__((annotate("profiler-skip"), no_instrument_function,
               xray_never_instrument)) APART void
makeRequests(int Pairs[][2], long Rounds) {
  char Line[128];
  for (uint32_t State = 1; Rounds > 0; --Rounds) {
    for (int I = 0; I < Connections; ++I) {
      State = State * 1664525 + 1013904223;
      // No two connections share a key, so the result does not depend on the
      // order in which they are served.
      const uint32_t Key =
          (State >> 8) % (Keys / Connections) * Connections + I;
      const int Size = snprintf(
          Line, sizeof Line, State >> 30 ? "get user:%u\n" : "set user:%u %u\n",
          Key, State);
      send(Pairs[I][1], Line, Size, 0);
    }
    for (int I = 0; I < Connections; ++I)
      recv(Pairs[I][1], Line, sizeof Line, 0);
  }
  raise(SIGKILL);
}

int main(int Argc, char **Argv) {
  const long Rounds = Argc == 2 ? atol(Argv[1]) : 1;
  static Client Clients[Connections];
  int Pairs[Connections][2];
  const int Queue = epoll_create1(0);
  for (int I = 0; I < Connections; ++I) {
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, Pairs[I]))
      return 1;
    Clients[I].Socket = Pairs[I][0];
    struct epoll_event Wanted = {EPOLLIN, {&Clients[I]}};
    epoll_ctl(Queue, EPOLL_CTL_ADD, Pairs[I][0], &Wanted);
  }
  if (!fork()) {
    for (int I = 0; I < Connections; ++I)
      close(Pairs[I][0]);
    makeRequests(Pairs, Rounds);
  }
  for (long Left = Rounds * Connections; Left > 0;) {
    struct epoll_event Ready[Connections];
    const int Count = epoll_wait(Queue, Ready, Connections, -1);
    for (int I = 0; I < Count; ++I, --Left)
      serve(Ready[I].data.ptr);
  }
  printf("%lu\n", BytesSent);
}
