#include "test/pass/Compiled.h"

#include <stdexcept>

namespace dwell::test {

int Body::count(const std::string &Part) const {
  int Found = 0;
  for (size_t At = Text.find(Part); At != std::string::npos;
       At = Text.find(Part, At + 1))
    ++Found;
  return Found;
}

Compiled::Compiled(const std::string &Source, const std::string &Flags) {
  Folder.write("unit.cpp",
               "#include <dwell.h>\nextern \"C\" {\n" + Source + "\n}\n");
  Messages = Folder
                 .run("dwell-c++ " + Flags +
                      " -S -emit-llvm unit.cpp\n"
                      "opt -passes=verify -disable-output unit.ll")
                 .Err;
  Module = Folder.read("unit.ll");
}

size_t Compiled::findDefinition(const std::string &Symbol) const {
  for (size_t At = Module.find("\ndefine "); At != std::string::npos;
       At = Module.find("\ndefine ", At + 1))
    if (Module.compare(Module.find('@', At) + 1, Symbol.size() + 1,
                       Symbol + "(") == 0)
      return At;
  return std::string::npos;
}

bool Compiled::defines(const std::string &Symbol) const {
  return findDefinition(Symbol) != std::string::npos;
}

std::string Compiled::sites() const {
  return Folder.run("grep '^@dwell.list' unit.ll").Out;
}

Body Compiled::function(const std::string &Symbol) const {
  const size_t Start = findDefinition(Symbol);
  if (Start == std::string::npos)
    throw std::runtime_error("no definition of " + Symbol + " in\n" + Module);
  return {Module.substr(Start, Module.find("\n}\n", Start) - Start)};
}

} // namespace dwell::test
