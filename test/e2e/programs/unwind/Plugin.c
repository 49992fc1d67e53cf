// WORDS sets the size of its frame.
#ifndef WORDS
#define WORDS 3
#endif

void *callFromPlugin(void *(*Function)(void)) {
  void *volatile Results[WORDS];
  Results[0] = Function();
  return Results[0];
}
