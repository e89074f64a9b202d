#include <unordered_map>
#include <unordered_set>

#include "runtime/campaign/shrink/edits.h"

namespace txsc::campaign::shrink {
namespace {

constexpr std::size_t mostParts = 20'000;
constexpr std::size_t mostCuts = 32;

struct PartHash {
  std::size_t operator()(const Part& part) const { return values::hash(part.value) + part.sort.index; }
};
struct SamePart {
  bool operator()(const Part& left, const Part& right) const {
    return left.sort == right.sort && left.value == right.value;
  }
};

/// "a" to "z", "aa", "ab" and so on, from 1.
std::string letters(std::size_t rank) {
  return rank == 0 ? "" : letters((rank - 1) / 26) + static_cast<char>('a' + (rank - 1) % 26);
}

Edits replacing(std::string name, values::Evaluator& evaluator, const Script& script, const std::vector<Part>& leaves,
                const std::function<Value(const Part&)>& replacementOf) {
  std::vector<Part> parts;
  std::vector<Value> replacements;
  for (const Part& leaf : leaves) {
    const Value replacement = replacementOf(leaf);
    if (replacement == leaf.value) continue;
    parts.push_back(leaf);
    replacements.push_back(replacement);
  }
  return {std::move(name), parts.size(),
          [&evaluator, &script, parts, replacements](std::size_t begin, std::size_t end) {
            return replaced(evaluator, script, std::span(parts).subspan(begin, end - begin),
                            std::span(replacements).subspan(begin, end - begin));
          }};
}

/// Makes inputs the same as the lightest of them, which the model is known to take where it may refuse 0 or "". A
/// system then has fewer choices, so that a trial goes the recorded way more often.
Edits levelling(std::string name, const ir::Program& program, const Script& script, std::vector<std::size_t> cues) {
  const auto weight = [&](std::size_t cue) { return sizeOf(program, {script[cue]}).weight; };
  const std::size_t lightest = std::ranges::min(cues, {}, weight);
  std::erase_if(cues, [&](std::size_t cue) { return script[cue].action == script[lightest].action; });
  return {std::move(name), cues.size(), [&script, cues, lightest](std::size_t begin, std::size_t end) {
            Script result = script;
            for (std::size_t i = begin; i < end; ++i) result[cues[i]].action = script[lightest].action;
            return result;
          }};
}

/// Two equal values may be a coincidence, so that only one of them matters.
Edits zeroingOccurrences(values::Evaluator& evaluator, const Script& script) {
  const auto zeroed = [&evaluator, &script](std::size_t begin, std::size_t end, std::size_t& seen) {
    const Replacement zero = [&](Value value, ir::SortId sort) -> std::optional<Value> {
      if (sort != ir::intSort || value == Value::small(0)) return std::nullopt;
      ++seen;
      return seen > begin && seen <= end ? Value::small(0) : value;
    };
    Script result = script;
    for (Cue& cue : result)
      if (cue.isInput) cue.action = replaceParts(evaluator, cue.action, zero);
    return result;
  };
  std::size_t count = 0;
  zeroed(0, 0, count);
  return {"occurrences", count, [zeroed](std::size_t begin, std::size_t end) {
            std::size_t seen = 0;
            return zeroed(begin, end, seen);
          }};
}

/// Closing in by halves finds a threshold in as many trials as it has bits.
std::vector<Value> simplerNumbers(values::Heap& heap, Value number) {
  std::vector<Value> simpler{Value::small(0), Value::small(1), values::absolute(heap, number)};
  const bool isNegative = values::compare(number, Value::small(0)) < 0;
  for (Value step = values::absolute(heap, number); step != Value::small(0) && simpler.size() < 70;) {
    step = values::divide(heap, step, Value::small(2));
    simpler.push_back(isNegative ? values::add(heap, number, step) : values::subtract(heap, number, step));
  }
  return simpler;
}

std::vector<Value> simplerStrings(values::Evaluator& evaluator, Value string) {
  const std::u32string characters = values::charactersOf(evaluator.text(string));
  std::vector<std::u32string> texts;
  for (std::size_t size = characters.size(); size > 0; size /= 2)
    for (std::size_t at = 0; at < characters.size() && at < size * mostCuts; at += size)
      texts.push_back(std::u32string(characters).erase(at, size));
  for (const char32_t plain : {U'a', U'A', U'0'}) texts.emplace_back(characters.size(), plain);
  for (std::size_t at = 0; at < std::min(characters.size(), mostCuts); ++at)
    texts.push_back(std::u32string(characters).replace(at, 1, U"a"));
  std::vector<Value> simpler;
  for (const std::u32string& text : texts) {
    std::string utf8;
    for (const char32_t character : text) values::appendCharacter(character, utf8);
    simpler.push_back(evaluator.string(utf8));
  }
  return simpler;
}

/// A constructor without fields, or a part of the same sort: the rest of a list, or a subtree.
std::vector<Value> simplerStructures(values::Evaluator& evaluator, const Part& part) {
  const ir::Program& program = evaluator.program();
  std::vector<Value> simpler;
  for (ir::ConstructorId constructor : program.sorts[part.sort].constructors)
    if (program.constructors[constructor].fields.empty() && simpler.size() < 3)
      simpler.push_back(evaluator.construct(constructor, {}));
  const auto offer = [&](Value field, ir::SortId sort) {
    if (sort == part.sort) simpler.push_back(field);
  };
  forEachField(program, part.value, part.sort, [&](Value field, ir::SortId sort) {
    forEachField(program, field, sort, offer);
    offer(field, sort);
  });
  return simpler;
}

}  // namespace

std::vector<Part> partsOf(const ir::Program& program, const Script& script) {
  std::vector<Part> parts;
  std::unordered_set<Part, PartHash, SamePart> seen;
  const std::function<void(Value, ir::SortId)> add = [&](Value value, ir::SortId sort) {
    if (parts.size() == mostParts || !seen.insert({value, sort}).second) return;
    parts.push_back({value, sort});
    forEachField(program, value, sort, add);
  };
  for (const Cue& cue : script)
    for (std::size_t i = 0; cue.isInput && i < cue.action.values.size(); ++i)
      add(cue.action.values[i], cue.action.label->sorts[i]);
  return parts;
}

std::vector<Edits> simplifyingEdits(values::Evaluator& evaluator, const Script& script) {
  std::vector<Edits> edits;
  for (const ir::SortId sort : {ir::intSort, ir::stringSort}) {
    std::vector<Part> leaves = partsOf(evaluator.program(), script);
    std::erase_if(leaves, [&](const Part& part) { return part.sort != sort; });
    const auto ofRank = [&](std::size_t rank) {
      return sort == ir::intSort ? Value::small(static_cast<std::int64_t>(rank)) : evaluator.string(letters(rank));
    };
    const std::string& name = evaluator.program().sorts[sort].name;
    edits.push_back(replacing("least " + name, evaluator, script, leaves, [&](const Part&) { return ofRank(0); }));
    edits.push_back(replacing("distinct " + name, evaluator, script, leaves,
                              [&](const Part& leaf) { return ofRank(&leaf - leaves.data() + 1); }));
  }
  edits.push_back(zeroingOccurrences(evaluator, script));
  const Inputs inputs = inputsOf(evaluator.program(), script);
  for (const auto& [kind, spans] : inputs.byKind) {
    std::vector<std::size_t> cues;
    for (const Span input : spans) cues.push_back(inputs.cues[input.begin]);
    edits.push_back(levelling("level " + kind, evaluator.program(), script, std::move(cues)));
  }
  return edits;
}

std::vector<Value> simplerThan(values::Evaluator& evaluator, const Part& part) {
  if (part.sort == ir::boolSort) return {Value::boolean(false)};
  if (part.sort == ir::intSort) return simplerNumbers(evaluator.heap(), part.value);
  if (part.sort == ir::stringSort) return simplerStrings(evaluator, part.value);
  return simplerStructures(evaluator, part);
}

Script replaced(values::Evaluator& evaluator, const Script& script, std::span<const Part> parts,
                std::span<const Value> replacements) {
  std::unordered_map<Part, Value, PartHash, SamePart> table;
  for (std::size_t i = 0; i < parts.size(); ++i) table.emplace(parts[i], replacements[i]);
  Script result = script;
  for (Cue& cue : result) {
    cue.action = replaceParts(evaluator, cue.action, [&](Value value, ir::SortId sort) {
      const auto entry = table.find({value, sort});
      return entry == table.end() ? std::nullopt : std::optional(entry->second);
    });
  }
  return result;
}

}  // namespace txsc::campaign::shrink
