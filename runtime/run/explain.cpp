#include "runtime/run/explain.h"

#include <fmt/format.h>

#include <algorithm>

#include "ir/utf8.h"
#include "runtime/run/log.h"
#include "runtime/run/unmet_condition.h"

namespace txsc::run {
namespace {

using ir::continuesCharacter;
using process::Term;
using process::Value;

constexpr std::size_t mostExpectations = 8;
constexpr std::size_t mostStates = 4;
constexpr std::size_t longValue = 120;

std::size_t characterStart(std::string_view text, std::size_t offset) {
  while (offset > 0 && offset < text.size() && continuesCharacter(text[offset])) --offset;
  return offset;
}

std::size_t commonStart(std::string_view left, std::string_view right) {
  return characterStart(left, std::ranges::mismatch(left, right).in1 - left.begin());
}

Difference differenceOfTexts(const std::string& place, std::string_view expected, std::string_view observed) {
  constexpr std::size_t context = 30;
  const std::size_t same = commonStart(expected, observed);
  const std::size_t from = characterStart(expected, same - std::min(same, context));
  const auto around = [&](std::string_view text) {
    const std::size_t to = characterStart(text, std::min(text.size(), same + context));
    return fmt::format("{}\"{}\"{}", from > 0 ? "..." : "", ir::printable(text.substr(from, to - from)),
                       to < text.size() ? "..." : "");
  };
  const auto characters = same - std::ranges::count_if(expected.substr(0, same), continuesCharacter);
  return {fmt::format("{}, character {}", place, characters + 1), around(expected), around(observed)};
}

/// Goes down to the first field that differs. A field that is taken several times in a row is written once.
Difference differenceOf(Engine& engine, std::string place, ir::SortId sort, Value expected, Value observed) {
  std::string_view lastField;
  std::size_t repeats = 0;
  const auto endRun = [&] { place += repeats > 1 ? fmt::format("({} times)", repeats) : ""; };
  while (!engine.program().sorts[sort].constructors.empty() &&
         values::constructorOf(expected) == values::constructorOf(observed)) {
    const auto left = values::fieldsOf(expected);
    const auto right = values::fieldsOf(observed);
    // The last field differs if no other does, and cells remember their hashes: neither needs a walk down a long list.
    const auto same = [](Value one, Value other) { return values::hash(one) == values::hash(other) && one == other; };
    const std::size_t index = std::ranges::mismatch(left.first(left.size() - 1), right, same).in1 - left.begin();
    const ir::Variable& field = engine.program().constructors[values::constructorOf(expected)].fields[index];
    if (field.name != lastField) {
      endRun();
      place += "." + field.name;
      repeats = 0;
    }
    ++repeats;
    std::tie(lastField, sort, expected, observed) = std::tie(field.name, field.sort, left[index], right[index]);
  }
  endRun();
  place = abridge(place);
  if (sort == ir::stringSort)
    return differenceOfTexts(place, engine.evaluator().text(expected), engine.evaluator().text(observed));
  return {place, describeValue(engine, expected, sort), describeValue(engine, observed, sort)};
}

std::optional<Difference> differenceOf(Engine& engine, const Action& expected, const Action& observed) {
  if (expected.label != observed.label) return std::nullopt;
  for (std::size_t place = 0; place < expected.label->channels.size(); ++place) {
    const ir::Channel& channel = engine.program().channels[{expected.label->channels[place]}];
    for (std::size_t i = 0; i < channel.sorts.size(); ++i) {
      const Value value = expected.valuesAt(place)[i];
      if (process::isHole(value) || value == observed.valuesAt(place)[i]) continue;
      const std::string name = channel.sorts.size() == 1 ? channel.name : fmt::format("{}[{}]", channel.name, i + 1);
      return differenceOf(engine, name, channel.sorts[i], value, observed.valuesAt(place)[i]);
    }
  }
  return std::nullopt;
}

struct Allowed {
  process::Branch branch;
  std::string text;
  std::size_t likeness;  ///< how far it reads the same as what was observed
};

/// Each action once, the nearest to `observed` first.
std::vector<Allowed> allowedActions(Engine& engine, States states, const Labels& labels, std::string_view observed) {
  std::vector<Allowed> allowed;
  for (const Label* label : labels) {
    for (process::Branch& branch : engine.branches(states, *label)) {
      const auto isSame = [&](const Allowed& known) {
        return known.branch.action == branch.action && known.branch.edges.back()->edge == branch.edges.back()->edge;
      };
      // Comparing with every earlier one would take too long in a very large state set.
      const auto recent = allowed.end() - static_cast<std::ptrdiff_t>(std::min<std::size_t>(allowed.size(), 1000));
      if (std::any_of(recent, allowed.end(), isSame)) continue;
      const std::string text = textOf(engine, branch.action);
      allowed.push_back({std::move(branch), abridge(text), commonStart(text, observed)});
    }
  }
  std::ranges::stable_sort(allowed, std::greater(), &Allowed::likeness);
  return allowed;
}

Expectation expectationOf(Engine& engine, States states, const Allowed& allowed) {
  Expectation expectation{.action = allowed.text};
  for (const process::Move* move : allowed.branch.edges) expectation.edges.push_back(move->edge->range);
  Action example = allowed.branch.action;
  const process::Party party{states, example.label};
  solve::Random random(1);
  if (std::ranges::any_of(example.values, process::isHole) &&
      engine.draw({&party, 1}, example, random) == solve::Answer::Found)
    expectation.example = abridge(textOf(engine, example));
  return expectation;
}

void describeInto(Engine& engine, const Term* term, std::size_t copies, PossibleState& state) {
  if (term->kind == Term::Kind::Location) {
    const ir::Location& location = engine.program().locations[term->location];
    Component component{.name = location.name, .range = location.range, .copies = copies};
    for (std::size_t i = 0; i < term->values.size(); ++i)
      component.variables.emplace_back(location.variables[i].name,
                                       describeValue(engine, term->values[i], location.variables[i].sort));
    state.components.push_back(std::move(component));
  }
  if (term->kind == Term::Kind::Assuming)
    for (Value condition : term->values) state.conditions.push_back(describeValue(engine, condition, ir::boolSort));
  const bool onlyFirstRuns = term->kind == Term::Kind::Enable || term->kind == Term::Kind::Suspended;
  const process::TermSpan operands = onlyFirstRuns ? term->operands.first(1) : term->operands;
  for (auto first = operands.begin(); first != operands.end();) {
    const auto end = std::find_if(first, operands.end(), [&](const Term* other) { return other != *first; });
    describeInto(engine, *first, copies * (end - first), state);
    first = end;
  }
}

}  // namespace

std::string abridge(std::string_view text, std::size_t most) {
  if (text.size() <= most) return ir::printable(text);
  const std::size_t head = characterStart(text, most * 2 / 3);
  const std::size_t tail = characterStart(text, text.size() - most / 4);
  return fmt::format("{} ...{} bytes... {}", ir::printable(text.substr(0, head)), tail - head,
                     ir::printable(text.substr(tail)));
}

std::string describeValue(Engine& engine, Value value, ir::SortId sort) {
  if (value.isFailure()) return "(no value)";
  if (value.isOpen()) return abridge(engine.solver().describe(value, sort), longValue);
  std::string text;
  engine.evaluator().write(value, sort, text);
  return abridge(text, longValue);
}

PossibleState describeState(Engine& engine, const Term* state) {
  PossibleState description;
  describeInto(engine, state, 1, description);
  std::ranges::stable_sort(description.components, {}, [](const Component& each) { return each.range.begin; });
  return description;
}

Refusal explain(Engine& engine, States states, const Labels& alternatives, const Action* observed) {
  Refusal refusal{.stateCount = states.size()};
  const std::string text = observed == nullptr ? "" : textOf(engine, *observed);
  refusal.observed = abridge(text);
  if (observed != nullptr && !observed->isSilence())
    for (process::Channel channel : observed->label->channels)
      refusal.channel += (refusal.channel.empty() ? "" : " | ") + engine.program().channels[{channel}].name;

  const std::vector<Allowed> allowed = allowedActions(engine, states, alternatives, text);
  refusal.expectedCount = allowed.size();
  for (const Allowed& each : std::span(allowed).first(std::min(allowed.size(), mostExpectations)))
    refusal.expected.push_back(expectationOf(engine, states, each));
  if (observed != nullptr && !allowed.empty())
    refusal.difference = differenceOf(engine, allowed.front().branch.action, *observed);
  if (observed != nullptr && !observed->isSilence() && !refusal.difference)
    refusal.difference = findUnmetCondition(engine, states, *observed);
  for (const Term* state : states.all().first(std::min(states.size(), mostStates)))
    refusal.states.push_back(describeState(engine, state));
  return refusal;
}

}  // namespace txsc::run
