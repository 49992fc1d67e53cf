#include "cli/dump/DumpHeader.h"

#include "cli/dump/Fields.h"
#include "cli/support/Failure.h"
#include "rt/abi/DumpFormat.h"

using namespace llvm;

namespace dwell {

Error cutShort(const LineSource &Source) {
  return failure(Twine("cut short ") +
                 (Source.lineWasEnded() ? "after" : "in") + " line " +
                 Twine(Source.lineNumber()) + "; was the disk full?");
}

static StringRef decompressorFor(StringRef Start) {
  constexpr std::pair<StringLiteral, StringLiteral> Tools[] = {
      {"\x1f\x8b", "zcat"},
      {"\x28\xb5\x2f\xfd", "zstdcat"},
      {"\xfd\x37zXZ", "xzcat"},
      {"BZh", "bzcat"}};
  for (const auto &[Magic, Tool] : Tools)
    if (Start.take_front(Magic.size()) == Magic)
      return Tool;
  return "";
}

Error checkHeader(const LineSource &Source, StringRef Line) {
  const StringRef Start = R"({"format":"dwell")";
  Expected<Fields> Header = Fields::parse(Line);
  if (!Header) {
    consumeError(Header.takeError());
    const bool StartsWell =
        Line.take_front(Start.size()) == Start.take_front(Line.size());
    if (const StringRef Tool = decompressorFor(Line); !Tool.empty())
      return failure("it is compressed; try: " + Tool +
                     " FILE | dwell report -");
    if (Line == "{" && Source.lineWasEnded())
      return failure("it is indented, and a dump has one record a line; try: "
                     "jq -c . FILE | dwell report -");
    if (StartsWell && Line.contains('\r'))
      return failure("its lines end in a bare CR; save it with LF or CRLF");
    if (StartsWell && !Source.lineWasEnded() && !Line.contains('}'))
      return cutShort(Source);
  } else if (Header->text("format") == format::Name) {
    const int64_t Version = Header->integer("version");
    if (Version < 1)
      return failure("its first line has no valid version");
    if (Version > format::Version)
      return failure("the dump is too new: it has format version " +
                     Twine(Version) + ", and this dwell reads up to " +
                     Twine(format::Version) + "; use a newer dwell");
    return Error::success();
  }
  return failure("not a dwell dump, which is UTF-8 text whose first line is " +
                 Start + ",...}");
}

Error readHeader(LineSource &Source) {
  Expected<StringRef> Line = Source.next();
  if (!Line)
    return Line.takeError();
  return Line->empty() ? failure("the file is empty")
                       : checkHeader(Source, *Line);
}

bool holdsDump(StringRef Path) {
  auto Source = LineSource::open(Path);
  Expected<StringRef> Line = Source ? (*Source)->next() : Source.takeError();
  Expected<Fields> Header = Line ? Fields::parse(*Line) : Line.takeError();
  return !errorToBool(Header.takeError()) &&
         Header->text("format") == format::Name;
}

} // namespace dwell
