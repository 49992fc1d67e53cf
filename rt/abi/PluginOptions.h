// The plugin's options. The plugin registers each as -dwell-NAME, and the
// wrappers accept it as --dwell-NAME. Tests hold dwell_instrument, the man page
// and the manual to this list.

#ifndef DWELL_RT_ABI_PLUGINOPTIONS_H
#define DWELL_RT_ABI_PLUGINOPTIONS_H

namespace dwell::abi {

/// What follows an option's equals sign. A switch has None.
enum class OptionValue { None, Glob, File, Folder, Level };

/// Returns the word that stands for the value in help texts.
constexpr const char *nameOf(OptionValue Value) {
  switch (Value) {
  case OptionValue::Glob:
    return "GLOB";
  case OptionValue::File:
    return "FILE";
  case OptionValue::Folder:
    return "FOLDER";
  case OptionValue::Level:
    return "LEVEL";
  case OptionValue::None:
    break;
  }
  return "";
}

struct CompileOption {
  const char *Name;
  OptionValue Value;
  const char *Help;
};

/// Any of these may be repeated. Those that take a glob are also the rules that
/// a list file may hold.
inline constexpr CompileOption PluginOptions[] = {
    {"external", OptionValue::Glob,
     "time calls to it apart; also @alloc @libc @indirect"},
    {"skip", OptionValue::Glob, "no probes; its time is its caller's"},
    {"keep", OptionValue::Glob, "keep its row where it is inlined"},
    {"lines", OptionValue::Glob, "hits and time for each of its lines"},
    {"timed", OptionValue::Glob, "time each call, and keep the slowest"},
    {"only", OptionValue::Glob, "profile nothing else"},
    {"list", OptionValue::File,
     "rules from a file, such as 'skip src:vendor/*'"},
    {"count", OptionValue::Level,
     "count 'functions', 'paths' (the default) or 'work'"},
    {"whole-loops", OptionValue::None,
     "with lines, time a loop as one statement"},
    {"no-default-externals", OptionValue::None,
     "blocking libc calls are not external"},
    {"keep-tail-calls", OptionValue::None, "sibling calls stay jumps"},
    {"for-program", OptionValue::None,
     "faster probes, which no shared library can hold"},
};

} // namespace dwell::abi

#endif
