// Catches exceptions in a library that is built without dwell.

void shielded(void (*Body)(), void (*OnFailure)()) {
  try {
    Body();
  } catch (int) {
    OnFailure();
  }
}
