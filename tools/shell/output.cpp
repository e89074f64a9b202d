#include "tools/shell/output.h"

#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <utility>

#include "ir/source.h"
#include "runtime/run/options.h"
#include "tools/tester/terminal.h"

namespace txsc::shell {
namespace {

[[noreturn]] void refuse(const std::string& path) {
  throw run::UsageError(fmt::format("cannot write {}: {}", path, std::strerror(errno)));
}

}  // namespace

Output::Output(std::FILE* stream) : stream_(stream), prefix_(stream == stderr ? "TXS Error >>  " : "TXS >>  ") {}

Output::Output(const std::string& path, bool appends)
    : file_(report::isStream(path) ? report::openForWriting(path) : report::File(std::fopen(path.c_str(), "ae"))),
      stream_(file_.get()),
      path_(path),
      replaces_(!appends && !report::isStream(path)) {
  if (!file_) refuse(path_);
}

void Output::say(std::string_view text) {
  std::string lines;
  if (!file_) {
    for (std::size_t end = 0; (end = text.find_first_of("\t\n")) != std::string_view::npos;) {
      lines += ir::printable(text.substr(0, end)) + text[end];
      text.remove_prefix(end + 1);
    }
    lines += ir::printable(text);
  } else {
    lines = text;
  }
  sayRendered(lines + '\n');
}

void Output::sayRendered(std::string_view lines) {
  if (file_) {
    if (std::exchange(replaces_, false) && ftruncate(fileno(stream_), 0) != 0) refuse(path_);
    return report::writeAll(stream_, lines, path_);
  }
  buffer_.clear();
  while (!lines.empty()) {
    const std::string_view line = lines.substr(0, std::min(lines.find('\n'), lines.size() - 1) + 1);
    buffer_.append(prefix_).append(line);
    lines.remove_prefix(line.size());
  }
  tester::write(stream_, buffer_);
}

bool Output::takesColour() const { return tester::takesColour(stream_); }

}  // namespace txsc::shell
