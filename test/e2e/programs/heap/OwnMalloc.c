// A program whose malloc is its own.

#include <string.h>

static _Alignas(16) char Memory[1 << 20];
static size_t Used;

void *malloc(size_t Bytes) {
  void *Block = Memory + Used;
  Used += (Bytes + 16) & ~(size_t)15;
  return Block;
}
void free(void *Block) { (void)Block; }
void *calloc(size_t Count, size_t Bytes) { return malloc(Count * Bytes); }
void *realloc(void *Old, size_t Bytes) {
  return Old ? memmove(malloc(Bytes), Old, Bytes) : malloc(Bytes);
}

int main(void) {
  static const char *volatile Text = "own";
  const char *volatile Copy = strdup(Text);
  return Copy < Memory || Copy >= Memory + sizeof Memory;
}
