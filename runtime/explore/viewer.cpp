#include <fmt/core.h>

#include "runtime/explore/formats.h"
#include "runtime/report/formats.h"
#include "runtime/run/explain.h"

namespace txsc::explore {
namespace {

/// Its fields are written `{{name}}`.
constexpr std::string_view page =
#include "viewer_page.inc"
    ;

std::string escaped(std::string_view text) { return report::escapeMarkup(run::abridge(text)); }

std::string sourceLine(const ir::Sources& sources, ir::SourceRange range) {
  if (!range.source) return {};
  const ir::Source& source = sources[range.source];
  const std::uint32_t line = ir::positionOf(source, range.begin).line;
  std::string_view text = std::string_view(source.text).substr(source.lineStarts[line - 1]);
  text = text.substr(0, text.find_first_of("\r\n"));
  text.remove_prefix(std::min(text.size(), text.find_first_not_of(" \t")));
  return fmt::format("<p class=place>{}:{}</p><pre>{}</pre>", escaped(source.path), line, escaped(text));
}

std::string componentDetails(const ir::Program& program, const run::Component& component) {
  std::string html = fmt::format("<h3>{}{}</h3>", escaped(component.name),
                                 component.copies > 1 ? fmt::format(" &times; {}", component.copies) : "");
  for (const auto& [name, value] : component.variables)
    html += fmt::format("<p class=value>{} = {}</p>", escaped(name), escaped(value));
  return html + sourceLine(program.sources, component.range);
}

std::string stateDetails(const ir::Program& program, const Graph& graph, StateNumber number) {
  const State& state = graph.states[number];
  std::string html = fmt::format("<template id=about-S{0}><h2>S{0}</h2><p>", number);
  for (const auto& [holds, word] : {std::pair(number == 0, "initial"), std::pair(state.accepting, "accepting"),
                                    std::pair(state.cutOff, "cut-off"), std::pair(state.deadlock, "deadlock")})
    if (holds) html += fmt::format("<span class='state {0}'>{0}</span> ", word);
  html += "</p>";
  if (!graph.descriptions.empty()) {
    for (const run::Component& each : graph.descriptions[number].components) html += componentDetails(program, each);
    for (const std::string& each : graph.descriptions[number].conditions)
      html += fmt::format("<p class=value>where {}</p>", escaped(each));
  }
  if (!graph.from(number).empty()) html += "<h3>Transitions</h3>";
  for (const auto [action, target] : graph.from(number))
    html += fmt::format("<p class=value>{0} &rarr; <a href='#S{1}'>S{1}</a></p>", escaped(graph.actions[action].text),
                        target);
  return html + "</template>\n";
}

}  // namespace

std::string htmlText(const ir::Program& program, const Graph& graph, std::string_view name, std::string_view summary) {
  const std::string svg = svgText(graph, name);
  std::string states;
  for (StateNumber state = 0; state < graph.states.size(); ++state) states += stateDetails(program, graph, state);
  const auto valueOf = [&](std::string_view field) {
    if (field == "picture") return svg.substr(std::min(svg.find("<svg"), svg.size()));
    return field == "states" ? states : escaped(field == "name" ? name : summary);
  };
  std::string html;
  std::string_view rest = page;
  for (std::size_t open = rest.find("{{"); open != std::string_view::npos; open = rest.find("{{")) {
    const std::size_t close = rest.find("}}", open);
    html.append(rest.substr(0, open)).append(valueOf(rest.substr(open + 2, close - open - 2)));
    rest.remove_prefix(close + 2);
  }
  return html.append(rest);
}

}  // namespace txsc::explore
