#include "tools/txsc/library_header.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <stdexcept>

#include "runtime/report/files.h"
#include "tools/txsc/installation.h"

namespace txsc::driver {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view firstLine = "// Written by `txsc --emit lib`, which overwrites it.\n";
constexpr std::string_view layout = R"({0}#pragma once

{1}
extern "C" const TxscModule {2};
extern "C" const char {2}Origin[];

namespace txsc {{
inline Specification {3}_specification() {{ return {{{2}, {2}Origin}}; }}
}}  // namespace txsc
)";

std::string identifierOf(const std::string& library) {
  std::string name = fs::path(library).stem();
  std::ranges::replace_if(name, [](unsigned char character) { return std::isalnum(character) == 0; }, '_');
  return std::isdigit(name.front()) == 0 ? name : "model_" + name;
}

void refuseForeignHeader(const std::string& header) {
  if (!fs::exists(header) || (fs::is_regular_file(header) && report::readFile(header).starts_with(firstLine))) return;
  throw std::runtime_error(fmt::format(
      "{} was not written by txsc, and the library's header would replace it; choose another name with -o", header));
}

}  // namespace

LibraryHeader prepareHeader(const std::string& library) {
  if (fs::path(library).extension() != ".a")
    throw std::runtime_error(fmt::format("the name of a library ends in .a, and `{}` does not", library));
  const std::string path = fs::path(library).replace_extension(".h");
  refuseForeignHeader(path);
  report::requireWritable(path);
  const std::string interface = report::readFile(installedFile("include/txsc/txsc.h"));
  return {path, fmt::format(layout, firstLine, interface, moduleNameOf(library), identifierOf(library))};
}

std::string moduleNameOf(const std::string& library) { return "txsc_" + identifierOf(library) + "_module"; }

}  // namespace txsc::driver
