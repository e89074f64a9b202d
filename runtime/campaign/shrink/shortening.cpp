#include "runtime/campaign/evidence.h"
#include "runtime/campaign/shrink/edits.h"

namespace txsc::campaign::shrink {
namespace {

constexpr std::size_t mostKinds = 24;
constexpr std::size_t mostSummedNumbers = 3;

Edits dropping(std::string name, const Script& script, std::vector<Span> spans) {
  const std::size_t count = spans.size();
  return {std::move(name), count,
          [&script, spans = std::move(spans)](std::size_t begin, std::size_t end) {
            return without(script, std::span(spans).subspan(begin, end - begin));
          },
          Repairs::Any};
}

Edits droppingSilences(const Script& script) {
  const auto isSilence = [](const Cue& cue) { return cue.action.isSilence(); };
  return {"silences", static_cast<std::size_t>(std::ranges::count_if(script, isSilence)),
          [&script](std::size_t begin, std::size_t end) {
            Script shorter;
            std::size_t silences = 0;
            for (const Cue& cue : script) {
              if (!cue.action.isSilence() || silences < begin || silences >= end) shorter.push_back(cue);
              silences += cue.action.isSilence() ? 1 : 0;
            }
            return shorter;
          },
          Repairs::Any};
}

std::vector<Value> numbersIn(values::Evaluator& evaluator, const Action& action) {
  std::vector<Value> numbers;
  replaceParts(evaluator, action, [&](Value part, ir::SortId sort) {
    if (sort == ir::intSort) numbers.push_back(part);
    return std::nullopt;
  });
  return numbers;
}

/// Adds a number of `earlier` to the one in the same place of `later`.
void addTo(values::Evaluator& evaluator, Action& later, const Action& earlier, std::size_t place) {
  const std::vector<Value> numbers = numbersIn(evaluator, earlier);
  std::size_t seen = 0;
  later = replaceParts(evaluator, later, [&](Value part, ir::SortId sort) -> std::optional<Value> {
    if (sort != ir::intSort || seen++ != place || place >= numbers.size()) return std::nullopt;
    return values::add(evaluator.heap(), part, numbers[place]);
  });
}

/// Consecutive `inputs` that differ only in their number at `place`, two by two.
std::vector<Span> pairUp(values::Evaluator& evaluator, const Script& script, const std::vector<Span>& inputs,
                         const std::vector<std::size_t>& cues, std::size_t place) {
  std::vector<Span> pairs;
  std::map<std::uint64_t, Span> waiting;
  for (const Span input : inputs) {
    std::size_t seen = 0;
    const Action rest = replaceParts(evaluator, script[cues[input.begin]].action, [&](Value, ir::SortId sort) {
      return sort == ir::intSort && seen++ == place ? std::optional(Value::small(0)) : std::nullopt;
    });
    const auto [partner, isAlone] = waiting.try_emplace(hashOf({{rest, true}}), input);
    if (isAlone) continue;
    pairs.insert(pairs.end(), {partner->second, input});
    waiting.erase(partner);
  }
  return pairs;
}

/// Where a fault needs a total, no input can go unless another takes over its share.
Edits summing(std::string name, values::Evaluator& evaluator, const Script& script, std::vector<Span> inputs,
              const std::vector<std::size_t>& cues, std::size_t place) {
  const std::size_t pairs = inputs.size() / 2;
  return {std::move(name), pairs,
          [&evaluator, &script, inputs = std::move(inputs), cues, place](std::size_t begin, std::size_t end) {
            Script summed = script;
            std::vector<Span> spent;
            for (std::size_t pair = begin; pair < end; ++pair) {
              spent.push_back(inputs[2 * pair]);
              addTo(evaluator, summed[cues[inputs[2 * pair + 1].begin]].action, script[cues[spent.back().begin]].action,
                    place);
            }
            return without(summed, spent);
          }};
}

}  // namespace

Script without(const Script& script, std::span<const Span> spans) {
  std::vector<int> depthChanges(script.size() + 1);
  for (const Span& span : spans) {
    ++depthChanges[span.begin];
    --depthChanges[span.end];
  }
  Script shorter;
  int depth = 0;
  std::size_t input = 0;
  for (const Cue& cue : script) {
    if (cue.isInput) depth += depthChanges[input++];
    if (depth == 0) shorter.push_back(cue);
  }
  return shorter;
}

Inputs inputsOf(const ir::Program& program, const Script& script) {
  Inputs inputs;
  for (std::size_t cue = 0; cue < script.size(); ++cue) {
    if (!script[cue].isInput) continue;
    const std::string kind = kindOf(program, script[cue].action);
    if (inputs.byKind.size() < mostKinds || inputs.byKind.contains(kind))
      inputs.byKind[kind].push_back({inputs.cues.size(), inputs.cues.size() + 1});
    inputs.cues.push_back(cue);
  }
  return inputs;
}

std::vector<Edits> shorteningEdits(values::Evaluator& evaluator, const Script& script, const Cycles& cycles) {
  const auto [cues, kinds] = inputsOf(evaluator.program(), script);
  std::vector<Span> inputs(cues.size());
  for (std::size_t i = 0; i < inputs.size(); ++i) inputs[i] = {i, i + 1};

  std::vector<Edits> edits{droppingSilences(script)};
  for (const auto& [view, spans] : cycles) edits.push_back(dropping("cycles " + view, script, spans));
  edits.push_back(dropping("inputs", script, inputs));
  for (auto [kind, spans] : kinds) {
    // The last input is most often the one that shows the fault.
    if (spans.back() == inputs.back()) spans.pop_back();
    edits.push_back(dropping("kind " + kind, script, spans));
  }
  // A fault may need one long cycle, such as filling and draining a queue, and none of the short ones within it.
  for (auto [view, spans] : cycles) {
    std::ranges::stable_sort(spans, {}, [](Span span) { return span.end - span.begin; });
    edits.push_back(dropping("short cycles " + view, script, spans));
  }
  for (const auto& [kind, spans] : kinds) {
    const std::size_t numbers = numbersIn(evaluator, script[cues[spans.front().begin]].action).size();
    for (std::size_t place = 0; place < std::min(numbers, mostSummedNumbers); ++place)
      edits.push_back(summing("sum " + std::to_string(place) + kind, evaluator, script,
                              pairUp(evaluator, script, spans, cues, place), cues, place));
  }
  return edits;
}

}  // namespace txsc::campaign::shrink
