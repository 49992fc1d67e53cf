// The compiler, plugin and runtime that belong together, and the flags that
// join them to a build. All of dwell's own paths follow from where the running
// program is, so a prefix can be moved.

#ifndef DWELL_CLI_WRAPPER_TOOLCHAIN_H
#define DWELL_CLI_WRAPPER_TOOLCHAIN_H

#include <string>
#include <vector>

namespace dwell {

using Flags = std::vector<std::string>;

enum class Language { C, Cxx };

/// What a link makes.
enum class LinkKind { DynamicProgram, StaticProgram, SharedLibrary, Partial };

/// Which of a program's own calls the linker sends to the heap recorder. The
/// operators need a C++ library in the link.
enum class HeapWraps { Nothing, Malloc, MallocAndNew };

/// Returns the flags by which clang passes \p Words on to the linker.
Flags forLinker(const Flags &Words);

class Toolchain {
public:
  explicit Toolchain(std::string Prefix);

  /// The toolchain of the prefix whose bin/ holds the running program.
  static Toolchain ofThisProgram();

  /// The major version of the LLVM that the plugin loads into.
  static unsigned llvmVersion();

  /// The clang that dwell was built against or, if that is gone, the one of
  /// the same version on PATH.
  static std::string compiler(Language Lang);

  /// The same for another program of that clang, such as clang-scan-deps.
  static std::string tool(const std::string &Name);

  const std::string &prefix() const { return Prefix; }
  std::string plugin() const { return Prefix + "/lib/libdwell-pass.so"; }
  std::string disassembler() const {
    return Prefix + "/lib/libdwell-disassembler.so";
  }

  /// Makes runtimeFlags take the runtime from \p Folder, as a cross build must.
  void useRuntimeIn(std::string Folder) { RuntimeFolder = std::move(Folder); }

  /// One of the files of options for clang and the linker.
  std::string optionFile(const std::string &Name) const {
    return Prefix + "/lib/dwell/" + Name;
  }

  /// A file of clang's options for line tables. They ask for DWARF 4, because
  /// valgrind 3.19 cannot read clang's DWARF 5. The wrappers read it as a
  /// response file, so it can hold no comments.
  std::string lineTableOptions() const { return optionFile("line-tables.cfg"); }

  /// Adds dwell.h. Its folder is searched last, so that the prefix's other
  /// headers shadow nothing.
  std::string headerFlag() const { return "-idirafter" + Prefix + "/include"; }

  /// Adds the plugin, source locations and dwell.h to a clang command.
  Flags pluginFlags() const;

  /// Adds line tables as well. The command's own -g options win over these
  /// flags, whether they come before or after.
  Flags compileFlags() const;

  /// Passes \p Option, such as `-dwell-whole-loops`, to the plugin. A bare
  /// -mllvm would reach the assembler too, which has no plugin.
  static Flags pluginOptionFlags(const std::string &Option) {
    return {"-Xclang", "-mllvm", "-Xclang", Option};
  }

  /// Gives what is linked a build id, unless a later option says otherwise.
  static std::string buildIdFlag() { return "-Wl,--build-id"; }

  /// The linker's words that add the runtime. They go after the objects. A
  /// library gets the shared runtime: with the static one, all of its
  /// thread-local data would have to fit the small reserve that dlopen has.
  Flags runtimeFlags(LinkKind Kind) const;

  /// Makes a program export the runtime. A list is the one way to export by
  /// pattern that bfd, gold and lld all know.
  std::string exportListFlag() const {
    return "--dynamic-list=" + optionFile("exports.list");
  }

  /// The static runtime, which suits a program however it is linked.
  std::string runtimeArchive() const { return RuntimeFolder + "/libdwell.a"; }

  /// The linker's words that add the heap recorder. It belongs to the program,
  /// so a library gets none.
  Flags heapFlags(LinkKind Kind, HeapWraps Wraps) const;

  /// If a dynamic program's calls are wrapped, this goes before its inputs.
  std::string heapWrappers() const {
    return RuntimeFolder + "/libdwell-heap-wrappers.a";
  }

  /// What dwell run preloads to give the runtime to a program that has none.
  std::string loaderLibrary() const {
    return RuntimeFolder + "/libdwell-loader.so";
  }

  /// The heap recorder that dwell run preloads.
  std::string heapLibrary() const {
    return RuntimeFolder + "/libdwell-heap.so";
  }

private:
  std::string Prefix;
  std::string RuntimeFolder;
};

} // namespace dwell

#endif // DWELL_CLI_WRAPPER_TOOLCHAIN_H
