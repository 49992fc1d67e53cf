// nlohmann/json builds, prints and parses a document: small templates,
// recursion, allocation and exceptions. The argument is the number of rounds.

#include <nlohmann/json.hpp>

#include <iostream>
#include <random>

using Json = nlohmann::json;

static Json folder(int Depth, std::minstd_rand &Random) {
  if (Depth == 0) {
    const auto Inode = Random();
    return {{"inode", Inode},
            {"path", "file-" + std::to_string(Inode)},
            {"modified", static_cast<double>(Inode) / 3}};
  }
  Json Entries = Json::array();
  while (Entries.size() < 5)
    Entries.push_back(folder(Depth - 1, Random));
  return {{"level", Depth}, {"entries", std::move(Entries)}};
}

static size_t placeOfError(const std::string &Text) {
  try {
    return Json::parse(Text).size();
  } catch (const Json::parse_error &Error) {
    return Error.byte;
  }
}

// NOLINTNEXTLINE(bugprone-exception-escape): any other error should end it.
int main(int Argc, char **Argv) {
  std::minstd_rand Random;
  size_t Checksum = 0;
  for (int Left = Argc == 2 ? std::stoi(Argv[1]) : 1; Left > 0; --Left) {
    const Json Document = folder(5, Random);
    const std::string Text = Document.dump();
    Checksum += Json::parse(Text) == Document ? Text.size() : 0;
    Checksum += Json::to_cbor(Document).size();
    Checksum += placeOfError(Text.substr(0, Text.size() / 8));
  }
  std::cout << Checksum << '\n';
}
