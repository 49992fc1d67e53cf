void *callFromPlugin(void *(*function)(void)) {
  void *volatile results[WORDS];
  results[0] = function();
  return results[0];
}
