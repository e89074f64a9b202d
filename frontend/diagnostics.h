#pragma once

#include <fmt/core.h>

#include <cstddef>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "ir/source.h"

namespace txsc::frontend {

/// A row of the catalogue, whose format takes `Arity` arguments.
template <ir::Severity Level, std::size_t Arity>
struct Catalogued {
  std::string_view name;
  std::string_view format;
};
template <std::size_t Arity>
using Error = Catalogued<ir::Severity::Error, Arity>;
template <std::size_t Arity>
using Warning = Catalogued<ir::Severity::Warning, Arity>;

struct Diagnostic {
  struct Note {
    ir::SourceRange range;
    std::string text;
  };
  ir::Severity severity;
  std::string_view name;
  ir::SourceRange range;
  std::string text;
  std::vector<Note> notes;

  /// Does nothing for a range without a source, which is what the standard definitions have.
  Diagnostic& note(ir::SourceRange place, std::string remark);
  Diagnostic& advise(std::string_view advice);
  /// Adds "did you mean" with the nearest of `names`, if one is near enough to be a slip, or else with one that is
  /// short for what was written, as `Int` is for `Integer`.
  Diagnostic& suggest(std::string_view written, const std::vector<std::string_view>& names);
};

class Diagnostics {
 public:
  /// How many errors are shown, and how many warnings.
  static constexpr std::size_t shownLimit = 20;

  template <ir::Severity Level, class... Arguments>
  Diagnostic& report(const Catalogued<Level, sizeof...(Arguments)>& row, ir::SourceRange range,
                     const Arguments&... arguments) {
    return add({Level, row.name, range, fmt::vformat(row.format, fmt::make_format_args(arguments...))});
  }

  Diagnostic& last() { return reported_.back(); }
  bool hasErrors() const { return errorCount_ > 0; }
  /// After a flood of errors, a search for suggestions is time spent on what is unlikely to be shown.
  bool flooded() const { return errorCount_ > 5 * shownLimit; }
  /// In source order.
  std::string render(const ir::Sources& sources, bool colour) const;

 private:
  Diagnostic& add(Diagnostic diagnostic);

  std::deque<Diagnostic> reported_;
  std::size_t errorCount_ = 0;
};

/// "a, b or c". The end of a long list is only counted.
std::string listAlternatives(std::vector<std::string> items);
/// "no values", "1 value", "2 values".
std::string counted(std::size_t count, std::string_view noun);
/// Between backquotes, and cut short if it is long.
std::string quote(std::string_view text);

inline ir::SourceRange join(ir::SourceRange first, ir::SourceRange last) {
  return {first.source, first.begin, last.end};
}

}  // namespace txsc::frontend
