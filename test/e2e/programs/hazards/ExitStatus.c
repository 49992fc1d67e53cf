// Has an exit status that nothing may change.

int main(void) { return 5; }
