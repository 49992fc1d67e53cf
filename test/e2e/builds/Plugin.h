// A program that opens a plugin, for the tests of how the two are linked.

#ifndef DWELL_TEST_E2E_BUILDS_PLUGIN_H
#define DWELL_TEST_E2E_BUILDS_PLUGIN_H

#include "test/support/Sandbox.h"

namespace dwell::test {

/// Writes host.c and plugin.c. The host opens ./plugin.so and calls touch().
/// Then it prints "fast" if the plugin's probes use the thread's words in the
/// host's own runtime. The plugin has more thread-local data than the loader
/// keeps in reserve.
inline void writeHostAndPlugin(const Sandbox &Folder) {
  Folder.write("plugin.c", R"(
      extern __thread char __dwell_thread_words[];
      __thread char Buffer[65536];
      void *touch(int Index) { ++Buffer[Index]; return __dwell_thread_words; })");
  Folder.write("host.c", R"(
      #include <dlfcn.h>
      #include <stdio.h>
      #ifdef UNPROFILED
      static char __dwell_thread_words[1];
      #else
      extern __thread char __dwell_thread_words[];
      #endif
      int main(void) {
        void *Plugin = dlopen("./plugin.so", RTLD_NOW);
        if (!Plugin)
          return fputs(dlerror(), stderr), 1;
        void *(*Touch)(int) = (void *(*)(int))dlsym(Plugin, "touch");
        puts(Touch(1) == __dwell_thread_words ? "fast" : "slow");
      })");
}

} // namespace dwell::test

#endif // DWELL_TEST_E2E_BUILDS_PLUGIN_H
