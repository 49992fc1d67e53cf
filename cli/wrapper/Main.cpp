// Built once for each language, so that a wrapper works under any name.

#include "cli/wrapper/Wrapper.h"

int main(int Argc, char **Argv) {
  return dwell::wrapClang(dwell::Language::DWELL_LANGUAGE, Argc, Argv);
}
