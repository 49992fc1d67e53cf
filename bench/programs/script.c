// A JavaScript engine, Duktape, at everyday work: a great many small functions,
// with errors thrown by longjmp. The argument is the number of rounds.

// NOLINTNEXTLINE(bugprone-suspicious-include): Debian ships it as one file.
#include <duktape.c>

static const char Script[] =
    "function ways(n) { return n < 2 ? 1 : ways(n - 1) + ways(n - 2); }"
    "function ledger(state) {"
    "  var entries = [];"
    "  while (entries.length < 1500) {"
    "    state = (state * 48271) % 2147483647;"
    "    entries.push({ amount: state, memo: 'tx/' + state.toString(36),"
    "                   split: [state % 12, state % 31] });"
    "  }"
    "  entries.sort(function (x, y) { return y.amount - x.amount; });"
    "  return JSON.parse(JSON.stringify(entries));"
    "}"
    "function audit(entry) {"
    "  if (entry.amount % 10 == 0) throw new RangeError('round amount');"
    "  return entry.memo.replace(/[0-9]+/g, '-').length;"
    "}"
    "var score = 0;"
    "for (var round = 1; round <= rounds; ++round) {"
    "  score += ways(19);"
    "  ledger(round).forEach(function (entry) {"
    "    try { score += audit(entry); } catch (refused) { --score; }"
    "  });"
    "}"
    "score;";

int main(int Argc, char **Argv) {
  duk_context *Engine = duk_create_heap_default();
  duk_push_int(Engine, Argc == 2 ? atoi(Argv[1]) : 1);
  duk_put_global_string(Engine, "rounds");
  const int Failed = duk_peval_string(Engine, Script) != 0;
  puts(duk_safe_to_string(Engine, -1));
  duk_destroy_heap(Engine);
  return Failed;
}
