#include <fmt/core.h>

#include <algorithm>

#include "runtime/report/html/sections.h"

namespace txsc::report {
namespace html {
namespace {

constexpr std::size_t mostFindings = 25;
constexpr std::size_t mostOpenTests = 30;

std::string tile(std::string_view value, std::string_view label) {
  return fmt::format("<div><b>{}</b>{}</div>", value, label);
}

std::string countTile(std::uint64_t count, std::string_view one, std::string_view several) {
  return tile(grouped(count), count == 1 ? one : several);
}

std::string tiles(const Results& results) {
  const Totals& totals = results.totals;
  const double seconds = secondsOf(totals.time);
  std::string text = countTile(totals.steps, "step", "steps") + tile(fmt::format("{:.2f} s", seconds), "time");
  text += tile(
      fmt::format("{} of {}", grouped(results.passed), grouped(results.isSuite ? results.tests.size() : totals.runs)),
      results.isSuite ? "goals hit" : "runs passed");
  if (const guide::Tally edges = results.coverage.tally(guide::Point::Kind::Edge); edges.total > 0)
    text += tile(fmt::format("{}%", 100 * edges.covered / edges.total), "of the edges taken");
  if (totals.reordered > 0) text += countTile(totals.reordered, "step reordered", "steps reordered");
  return "<div class=tiles>" + text + countTile(totals.solving.solverCalls, "solver call", "solver calls") + "</div>\n";
}

std::string testsSection(const Results& results) {
  if (results.tests.size() < 2) return {};
  std::string rows;
  for (const Test& test : results.tests)
    rows += fmt::format("<tr><td>{}<td>{}<td class=n>{}<td class=n>{}<td class=n>{:.3f} s<td><code>{}</code>\n",
                        escapeMarkup(test.name), badge(test.status), test.seed, grouped(test.steps), test.seconds,
                        escapeMarkup(test.reason));
  const bool isWhole = results.isSuite || results.tests.size() >= results.totals.runs;
  return fmt::format(
      "<section id=tests><details{}><summary><h2>{}</h2>{}</summary>\n"
      "<table><tr><th>Test<th>Verdict<th class=n>Seed<th class=n>Steps<th class=n>Time<th>Reason\n{}</table>"
      "</details></section>\n",
      results.tests.size() <= mostOpenTests ? " open" : "", results.isSuite ? "Goals" : "Runs",
      isWhole ? "" : fmt::format(" {} of {}", grouped(results.tests.size()), grouped(results.totals.runs)), rows);
}

std::string callsSection(const Results& results) {
  std::string text;
  for (const Call& call : results.calls)
    text += fmt::format("<p class=note>Seed {}{}{}</p><pre>{}</pre>\n", call.seed,
                        call.shards > 1 ? fmt::format(", shard {}/{}", call.shard, call.shards) : "",
                        call.interrupted ? ", interrupted" : "", escapeMarkup(call.commandLine));
  return "<section id=calls><h2>How it was run</h2>\n" + text + "</section>\n";
}

}  // namespace

std::string badge(Status status) { return fmt::format("<span class=\"badge {0}\">{0}</span>", nameOf(status)); }

std::string linkTo(const ir::Sources& sources, ir::SourceRange range) {
  if (!range.source) return {};
  const ir::Source& source = sources[range.source];
  const auto [line, column] = ir::positionOf(source, range.begin);
  return fmt::format("<a href=\"#s{}-{}\">{}:{}:{}</a>", range.source.index, line,
                     escapeMarkup(ir::printable(source.path.substr(source.path.rfind('/') + 1))), line, column);
}

std::string grouped(std::uint64_t number) {
  return number < 1000 ? std::to_string(number) : fmt::format("{},{:03}", grouped(number / 1000), number % 1000);
}

}  // namespace html

std::string toHtml(const Results& results) {
  const Conclusion conclusion = conclude(results);
  const std::string model = escapeMarkup(results.calls.front().model);
  std::string page = fmt::format(
      "<!DOCTYPE html>\n<html lang=en>\n<meta charset=utf-8>\n"
      "<meta http-equiv=Content-Security-Policy content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
      "<meta name=viewport content=\"width=device-width, initial-scale=1\">\n"
      "<title>{0}: {1}</title>\n<style>{2}</style>\n"
      "<header class={0}><p class=note>txsc test report</p><h1>{3} {1}</h1>\n<p id=verdict><code>{4}</code></p>\n{5}"
      "</header>\n<main>\n",
      nameOf(conclusion.status), model, html::style, html::badge(conclusion.status), escapeMarkup(conclusion.line),
      html::tiles(results));
  const std::size_t shown = std::min(results.findings.size(), html::mostFindings);
  for (const Finding& finding : std::span(results.findings).first(shown))
    page += html::findingSection(results.sources, finding);
  if (shown < results.findings.size())
    page += fmt::format("<p class=note>Left out: {} of failure.</p>\n",
                        counted(results.findings.size() - shown, "more kind"));
  return page + html::testsSection(results) + html::coverageSection(results) + html::sourceSection(results) +
         html::callsSection(results) + "</main>\n</html>\n";
}

}  // namespace txsc::report
