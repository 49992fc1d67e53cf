#include "common/names/Names.h"

#include <string_view>

namespace dwell {

std::string withoutArgumentsOrTags(llvm::StringRef Qualified) {
  std::string_view Name(Qualified.data(), Qualified.size());
  constexpr std::string_view Tag = "[abi:";
  std::string Plain;
  for (unsigned Depth = 0; !Name.empty();) {
    const bool IsModule = Name.front() == '@';
    size_t Size = IsModule;
    while (Size < Name.size() &&
           (isInIdentifier(Name[Size]) || (IsModule && Name[Size] == '.')))
      ++Size;
    if (Size != 0) {
      if (Depth == 0 && Name.substr(0, Size) == "operator")
        return Plain.append(Name);
      if (Depth == 0 && !IsModule)
        Plain.append(Name.substr(0, Size));
      Name.remove_prefix(Size);
      continue;
    }
    if (Name.substr(0, Tag.size()) == Tag) {
      const size_t End = Name.find(']');
      Name.remove_prefix(End == std::string_view::npos ? Name.size() : End + 1);
      continue;
    }
    const char Next = Name.front();
    Name.remove_prefix(1);
    if (Next == '<')
      ++Depth;
    else if (Next == '>' && Depth)
      --Depth;
    else if (!Depth)
      Plain += Next;
  }
  return Plain;
}

} // namespace dwell
