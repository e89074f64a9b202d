#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "runtime/report/console.h"
#include "runtime/report/html/sections.h"

namespace txsc::report::html {
namespace {

using guide::Point;

constexpr std::size_t mostUnreached = 200;
/// Of a larger source, only the lines that are not wholly covered would be worth a browser's time.
constexpr std::size_t mostLines = 20'000;

std::string bars(const guide::Coverage& coverage) {
  std::string rows;
  for (const Point::Kind kind : Point::kinds)
    if (const auto [covered, total] = coverage.tally(kind); total > 0)
      rows += fmt::format("<tr><th>{}<td class=bar><div><div style=\"width:{}%\"></div></div><td class=n>{} of {}\n",
                          guide::nameOf(kind), 100 * covered / total, grouped(covered), grouped(total));
  return "<table class=bars>" + rows + "</table>\n";
}

/// Most of the coverage comes early, so the steps are on a logarithmic axis.
std::string chart(const guide::Coverage& coverage) {
  constexpr double left = 44, top = 10, width = 450, height = 160;
  const std::vector<guide::Coverage::Sample> samples = coverage.timeline();
  if (samples.empty()) return {};
  const double steps = static_cast<double>(std::max({coverage.steps, samples.back().moment.step, std::uint64_t{10}}));
  const auto x = [&](double step) { return left + width * std::log(std::max(step, 1.0)) / std::log(steps); };
  const auto y = [&](double share) { return top + height * (1 - share); };
  std::string text;
  for (const int percent : {0, 25, 50, 75, 100})
    text += fmt::format(R"(<path class="grid" d="M{0},{1}h{2}"/><text x="{3}" y="{4}" text-anchor="end">{5}%</text>)",
                        left, y(percent / 100.0), width, left - 6, y(percent / 100.0) + 4, percent);
  for (int power = 0; std::pow(10, power) <= steps; ++power)
    text += fmt::format(R"(<text x="{:.1f}" y="{}" text-anchor="middle">{}{}</text>)", x(std::pow(10, power)),
                        y(0) + 16, std::pow(10, power % 3), std::array{"", "k", "M", "G", "T", "P", "E"}[power / 3]);
  std::string path = fmt::format("M{},{}", left, y(0));
  for (const auto& [moment, covered] : samples)
    path += fmt::format("H{:.1f}V{:.1f}", x(moment.step), y(static_cast<double>(covered) / coverage.points.size()));
  return fmt::format(R"(<figure><svg viewBox="0 0 510 192" role="img" aria-label="Coverage over time">{0})"
                     R"(<path class="area" d="{1}H{2}V{3}z"/><path class="curve" d="{1}H{2}"/></svg>)"
                     "<figcaption class=note>All points, by step. The last new one came at step {4}, after {5:.3f} "
                     "s.</figcaption></figure>\n",
                     text, path, left + width, y(0), grouped(samples.back().moment.step),
                     samples.back().moment.seconds);
}

std::string unreached(const Results& results, Point::Kind kind) {
  std::string rows;
  std::size_t count = 0;
  for (const Point& point : results.coverage.points) {
    if (point.kind != kind || point.hits > 0 || ++count > mostUnreached) continue;
    rows += fmt::format("<tr><td>{}<td><code>{}</code><td>never {}\n", linkTo(results.sources, point.range),
                        escapeMarkup(excerptOf(results.sources, point.range)), escapeMarkup(point.outcome));
  }
  if (count == 0) return {};
  if (count > mostUnreached) rows += fmt::format("<tr><td colspan=3>and {} more\n", grouped(count - mostUnreached));
  return fmt::format("<details{}><summary>{} of the {}</summary><table>\n{}</table></details>\n",
                     kind <= Point::Kind::Branch && count <= 20 ? " open" : "", grouped(count), guide::nameOf(kind),
                     rows);
}

/// The points of one range of a source.
struct Mark {
  bool isReached = false;
  std::string missing;

  std::string_view style() const { return missing.empty() ? "hit" : isReached ? "partly" : "never"; }
};

class ColouredSource {
 public:
  ColouredSource(const Results& results, ir::SourceId id)
      : id_(id), source_(results.sources[id]), markAt_(source_.text.size()) {
    for (const Point& point : results.coverage.points) {
      if (point.range.source != id || point.kind > Point::Kind::Boundary) continue;
      Mark& mark = marks_[{point.range.end - point.range.begin, point.range.begin}];
      mark.isReached |= point.hits > 0;
      if (point.hits == 0) mark.missing += (mark.missing.empty() ? "never " : "; never ") + point.outcome;
    }
    for (const auto& [range, mark] : marks_) std::fill_n(markAt_.begin() + range.second, range.first, &mark);
  }

  std::string render() const {
    const std::vector<std::uint32_t>& starts = source_.lineStarts;
    std::string lines;
    std::size_t count = 0;
    for (std::size_t line = 0; line < starts.size() && starts[line] < source_.text.size(); ++line) {
      const std::size_t end = line + 1 < starts.size() ? starts[line + 1] - 1 : source_.text.size();
      const auto [style, text] = renderLine(starts[line], end);
      const bool isWorthShowing = starts.size() <= mostLines || style == "never" || style == "partly";
      if (isWorthShowing && ++count <= mostLines)
        lines += fmt::format("<div id=s{0}-{1} class=\"{2}\"><i>{1}</i>{3}</div>", id_.index, line + 1, style, text);
    }
    return fmt::format("<details{}><summary><code>{}</code>{}</summary><div class=source>{}</div></details>\n",
                       marks_.empty() ? "" : " open", escapeMarkup(ir::printable(source_.path)),
                       starts.size() > mostLines ? " (only lines with something left to reach)" : "", lines);
  }

 private:
  /// The line's style is the worst of its marks.
  std::pair<std::string_view, std::string> renderLine(std::size_t at, std::size_t end) const {
    if (end > at && source_.text[end - 1] == '\r') --end;
    std::string_view worst;
    std::string text;
    for (std::size_t next = at; at < end; at = next) {
      const Mark* mark = markAt_[at];
      while (next < end && markAt_[next] == mark) ++next;
      std::string piece = source_.text.substr(at, next - at);
      for (std::size_t tab = 0; (tab = piece.find('\t', tab)) != std::string::npos;) piece.replace(tab, 1, "    ");
      piece = escapeMarkup(ir::printable(piece));
      if (mark != nullptr && worst != "never" && (worst != "partly" || mark->style() == "never")) worst = mark->style();
      text += mark == nullptr ? piece
                              : fmt::format("<span class={} title=\"{}\">{}</span>", mark->style(),
                                            escapeMarkup(mark->missing), piece);
    }
    return {worst, text};
  }

  ir::SourceId id_;
  const ir::Source& source_;
  /// By length and start, the longest first, so that an inner range is painted over an outer one.
  std::map<std::pair<std::uint32_t, std::uint32_t>, Mark, std::greater<>> marks_;
  std::vector<const Mark*> markAt_;
};

}  // namespace

std::string coverageSection(const Results& results) {
  if (results.coverage.points.empty()) return {};
  std::string lists;
  for (const Point::Kind kind : Point::kinds) lists += unreached(results, kind);
  return fmt::format(
      "<section id=coverage><h2>Coverage of the model</h2>\n<div class=columns>{}{}</div>\n{}{}</section>\n",
      bars(results.coverage), chart(results.coverage), lists.empty() ? "" : "<h3>Never reached</h3>\n", lists);
}

std::string sourceSection(const Results& results) {
  std::string text =
      "<section id=source><h2>Source</h2>\n<p class=note><span class=hit>reached in every way</span> "
      "<span class=partly>in some ways; point at it for the others</span> <span class=never>never reached</span></p>\n";
  for (const ir::Source& source : results.sources)
    text += ColouredSource(results, results.sources.idOf(source)).render();
  return text + "</section>\n";
}

}  // namespace txsc::report::html
