#pragma once

#include <cstdio>
#include <string>
#include <string_view>

#include "runtime/report/files.h"

namespace txsc::shell {

inline constexpr const char* prompt = "TXS >> ";

/// Where answers go: to a standard stream behind TorXakis's prefix, or to a file as they are. What cannot be written
/// throws a `std::runtime_error`.
class Output {
 public:
  explicit Output(std::FILE* stream);
  /// The file keeps what it holds until the first answer, so that a command that is refused destroys nothing.
  Output(const std::string& path, bool appends);

  /// Adds the last line end. Control characters are shown as escapes, except in a file.
  void say(std::string_view text);
  /// Whole lines that are safe to show as they are.
  void sayRendered(std::string_view lines);
  bool takesColour() const;

 private:
  report::File file_;
  std::FILE* stream_;
  std::string_view prefix_;
  std::string path_;
  bool replaces_ = false;
  std::string buffer_;
};

}  // namespace txsc::shell
