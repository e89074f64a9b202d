// The header that goes with a library. For `adder.a` it is `adder.h`, and declares `txsc::adder_specification()`.
#pragma once

#include <string>

namespace txsc::driver {

struct LibraryHeader {
  std::string path;
  std::string text;
};

/// Throws unless the library's name ends in `.a`, and its header can be written without replacing someone else's.
LibraryHeader prepareHeader(const std::string& library);
/// The symbol of its `TxscModule`, which sets it apart from other libraries in one program.
std::string moduleNameOf(const std::string& library);

}  // namespace txsc::driver
