#include "frontend/diagnostics.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <numeric>
#include <tuple>

namespace txsc::frontend {
namespace {

constexpr std::size_t longestQuote = 80;
constexpr std::size_t shortestAbbreviation = 3;

/// Insertions, deletions, replacements and swaps of neighbours. Case is ignored.
std::size_t editDistance(std::string_view left, std::string_view right) {
  auto same = [&](std::size_t i, std::size_t j) {
    return std::tolower(static_cast<unsigned char>(left[i - 1])) ==
           std::tolower(static_cast<unsigned char>(right[j - 1]));
  };
  std::vector<std::size_t> older(right.size() + 1);
  std::vector<std::size_t> previous = older;
  std::vector<std::size_t> row = older;
  std::iota(row.begin(), row.end(), 0);
  for (std::size_t i = 1; i <= left.size(); ++i) {
    older.swap(previous);
    previous.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= right.size(); ++j) {
      row[j] = std::min({previous[j] + 1, row[j - 1] + 1, previous[j - 1] + (same(i, j) ? 0 : 1)});
      if (i > 1 && j > 1 && same(i, j - 1) && same(i - 1, j)) row[j] = std::min(row[j], older[j - 2] + 1);
    }
  }
  return row.back();
}

}  // namespace

Diagnostic& Diagnostic::note(ir::SourceRange place, std::string remark) {
  if (place.source) notes.push_back({place, std::move(remark)});
  return *this;
}

Diagnostic& Diagnostic::advise(std::string_view advice) {
  text += fmt::format("; {}", advice);
  return *this;
}

Diagnostic& Diagnostic::suggest(std::string_view written, const std::vector<std::string_view>& names) {
  if (written.size() > longestQuote) return *this;
  std::pair<std::size_t, std::string_view> best{written.size() / 3 + 1, ""};
  std::string_view abbreviation;
  for (std::string_view name : names) {
    if (name == written || name.size() > 2 * written.size()) continue;
    best = std::min(best, {editDistance(written, name), name});
    if (name.size() >= shortestAbbreviation && written.starts_with(name)) abbreviation = std::max(abbreviation, name);
  }
  const std::string_view meant = best.second.empty() ? abbreviation : best.second;
  return meant.empty() ? *this : advise(fmt::format("did you mean `{}`?", meant));
}

Diagnostic& Diagnostics::add(Diagnostic diagnostic) {
  errorCount_ += diagnostic.severity == ir::Severity::Error ? 1 : 0;
  return reported_.emplace_back(std::move(diagnostic));
}

std::string Diagnostics::render(const ir::Sources& sources, bool colour) const {
  std::vector<const Diagnostic*> sorted;
  sorted.reserve(reported_.size());
  for (const Diagnostic& diagnostic : reported_) sorted.push_back(&diagnostic);
  auto key = [](const Diagnostic* each) { return std::tie(each->range.source, each->range.begin, each->text); };
  std::ranges::sort(sorted, {}, key);
  // `a, b :: Sort` names its sort once, and is resolved twice.
  const auto repeats = std::ranges::unique(sorted, {}, key);
  sorted.erase(repeats.begin(), repeats.end());

  std::string text;
  std::size_t errors = 0;
  std::size_t warnings = 0;
  for (const Diagnostic* diagnostic : sorted) {
    if (++(diagnostic->severity == ir::Severity::Error ? errors : warnings) > shownLimit) continue;
    text += ir::renderMessage(sources, diagnostic->range, diagnostic->severity,
                              fmt::format("{} [{}]", diagnostic->text, diagnostic->name), colour);
    for (const auto& [range, remark] : diagnostic->notes) {
      text += ir::renderMessage(sources, range, ir::Severity::Note, remark, colour);
    }
  }
  if (errors > shownLimit) text += counted(errors - shownLimit, "more error") + " not shown\n";
  if (warnings > shownLimit) text += counted(warnings - shownLimit, "more warning") + " not shown\n";
  return text;
}

std::string listAlternatives(std::vector<std::string> items) {
  constexpr std::size_t longestList = 7;
  if (items.size() > longestList) {
    const std::size_t others = items.size() - longestList + 1;
    items.resize(longestList);
    items.back() = counted(others, "other");
  }
  if (items.size() < 2) return fmt::format("{}", fmt::join(items, ""));
  return fmt::format("{} or {}", fmt::join(items.begin(), items.end() - 1, ", "), items.back());
}

std::string counted(std::size_t count, std::string_view noun) {
  return count == 0 ? fmt::format("no {}s", noun) : fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string quote(std::string_view text) {
  return fmt::format("`{:.{}}{}`", text, longestQuote, text.size() > longestQuote ? "..." : "");
}

}  // namespace txsc::frontend
