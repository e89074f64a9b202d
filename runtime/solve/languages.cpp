#include "runtime/solve/languages.h"

#include <algorithm>
#include <utility>

#include "runtime/values/strings.h"

namespace txsc::solve {

using ir::Automaton;
using Transitions = std::vector<Automaton::Transition>;

namespace {

constexpr ir::CharacterRange allCharacters{0, 0x10ffff};
constexpr std::size_t mostAnswers = 2048, mostStatesKept = 1 << 20;
/// An intersection can have as many states as the product of its operands.
constexpr std::size_t mostStatesGained = 200'000;

std::uint32_t sizeOf(const Automaton& automaton) { return static_cast<std::uint32_t>(automaton.states.size()); }

/// Adds a state that accepts whatever follows.
std::uint32_t addSink(Automaton& automaton) {
  const std::uint32_t sink = sizeOf(automaton);
  automaton.states.push_back({true, {{allCharacters, sink}}});
  return sink;
}

/// Transitions to `target` for all the characters that `transitions` leave out.
Transitions gaps(const Transitions& transitions, std::uint32_t target) {
  Transitions missing;
  char32_t next = 0;
  for (const auto& transition : transitions) {
    if (next < transition.characters.first) missing.push_back({{next, transition.characters.first - 1}, target});
    next = transition.characters.last + 1;
  }
  if (next <= allCharacters.last) missing.push_back({{next, allCharacters.last}, target});
  return missing;
}

Transitions merged(Transitions left, const Transitions& right) {
  left.insert(left.end(), right.begin(), right.end());
  std::ranges::sort(left, {}, [](const auto& transition) { return transition.characters.first; });
  return left;
}

/// Transitions for the characters that both sides take, to the state that `targetOf` gives for the two targets.
template <class TargetOf>
Transitions overlap(const Transitions& left, const Transitions& right, const TargetOf& targetOf) {
  Transitions both;
  for (auto one = left.begin(), other = right.begin(); one != left.end() && other != right.end();) {
    const char32_t first = std::max(one->characters.first, other->characters.first);
    const char32_t last = std::min(one->characters.last, other->characters.last);
    if (first <= last) both.push_back({{first, last}, targetOf(one->target, other->target)});
    ++(one->characters.last == last ? one : other);
  }
  return both;
}

Transitions limitedTo(const Transitions& transitions, const Transitions& set) {
  return overlap(transitions, set, [](std::uint32_t target, std::uint32_t) { return target; });
}

std::size_t characterCount(const Transitions& transitions) {
  std::size_t count = 0;
  for (const auto& transition : transitions) count += transition.characters.last - transition.characters.first + 1;
  return count;
}

Transitions transitionsFor(std::string_view set, bool inside, std::uint32_t target) {
  std::u32string characters = values::charactersOf(set);
  std::ranges::sort(characters);
  characters.erase(std::unique(characters.begin(), characters.end()), characters.end());
  Transitions listed;
  for (const char32_t character : characters) listed.push_back({{character, character}, target});
  return inside ? listed : gaps(listed, target);
}

}  // namespace

Languages::Languages(const ir::Program& program)
    : program_(program), anything_({{{true, {{allCharacters, 0}}}}}, 0), regexes_(program.regexes.size()) {}

bool Languages::refresh() {
  if (answers_.size() < mostAnswers && statesKept_ < mostStatesKept) return false;
  statesKept_ = 0;
  answers_.clear();
  derived_.clear();
  return true;
}

template <class Make>
const Language* Languages::remembered(Key key, const Make& make) {
  const Language*& answer = answers_[std::move(key)];
  if (answer == nullptr) answer = make();
  return answer;
}

const Language* Languages::keep(const Automaton& automaton, std::uint32_t start) {
  statesKept_ += automaton.states.size();
  return derived_.emplace_back(std::make_unique<Language>(automaton, start)).get();
}

const Language* Languages::of(ir::RegexId regex) {
  std::unique_ptr<Language>& language = regexes_[regex.index];
  if (!language) language = std::make_unique<Language>(program_.regexes[regex].automaton, 0);
  return language.get();
}

const Language* Languages::only(std::string_view text) {
  return remembered({Operation::Only, {}, {}, 0, std::string(text), {}}, [&] {
    Automaton chain;
    for (const char32_t character : values::charactersOf(text)) {
      chain.states.push_back({false, {{{character, character}, sizeOf(chain) + 1}}});
    }
    chain.states.push_back({true, {}});
    return keep(chain);
  });
}

const Language* Languages::complement(const Language* language) {
  return remembered({Operation::Complement, language, {}, 0, {}, {}}, [&] {
    Automaton automaton = language->automaton();
    for (Automaton::State& state : automaton.states) {
      state = {!state.accepting, merged(state.transitions, gaps(state.transitions, sizeOf(automaton)))};
    }
    addSink(automaton);
    return keep(automaton);
  });
}

const Language* Languages::intersection(const Language* left, const Language* right) {
  if (left == anything() || left == right) return right;
  if (right == anything()) return left;
  const Language* const tooLarge = anything();
  const Language* answer = remembered({Operation::Intersection, left, right, 0, {}, {}}, [&] {
    std::vector<std::pair<std::uint32_t, std::uint32_t>> pairs{{0, 0}};
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> numbers{{pairs[0], 0}};
    const auto numberOf = [&](std::uint32_t one, std::uint32_t other) {
      const auto [entry, isNew] = numbers.emplace(std::pair(one, other), pairs.size());
      if (isNew) pairs.push_back(entry->first);
      return entry->second;
    };
    Automaton both;
    bool keepsAll = true;
    while (both.states.size() < pairs.size()) {
      if (pairs.size() > sizeOf(left->automaton()) + sizeOf(right->automaton()) + mostStatesGained) return tooLarge;
      const Automaton::State& one = left->automaton().states[pairs[both.states.size()].first];
      const Automaton::State& other = right->automaton().states[pairs[both.states.size()].second];
      both.states.push_back({one.accepting && other.accepting, overlap(one.transitions, other.transitions, numberOf)});
      keepsAll = keepsAll && both.states.back().accepting == one.accepting &&
                 characterCount(both.states.back().transitions) == characterCount(one.transitions);
    }
    return keepsAll ? left : keep(both);
  });
  return answer == tooLarge ? nullptr : answer;
}

const Language* Languages::beforeAt(const Language* language, std::uint32_t place) {
  return remembered({Operation::At, language, {}, place, {}, {}}, [&] {
    const auto& states = language->automaton().states;
    Automaton automaton;
    while (sizeOf(automaton) < place)
      automaton.states.push_back({states[0].accepting, {{allCharacters, sizeOf(automaton) + 1}}});
    automaton.states.push_back({states[0].accepting, {}});
    for (const auto& [characters, target] : states[0].transitions) {
      if (states[target].accepting) automaton.states.back().transitions.push_back({characters, place + 1});
    }
    addSink(automaton);
    return keep(automaton);
  });
}

const Language* Languages::beforeConcat(const Language* language, std::string_view prefix, std::string_view suffix,
                                        bool goesOn) {
  return remembered({Operation::Concat, language, {}, goesOn ? 1U : 0U, std::string(prefix), std::string(suffix)}, [&] {
    const Automaton& whole = language->automaton();
    const auto start = values::stateAfter(whole, 0, prefix);
    if (!start || language->isEmpty()) return complement(anything());
    Automaton automaton = whole;
    for (std::uint32_t state = 0; state < sizeOf(whole); ++state) {
      const auto end = values::stateAfter(whole, state, suffix);
      automaton.states[state].accepting = end && (goesOn || whole.states[*end].accepting);
    }
    return keep(automaton, *start);
  });
}

const Language* Languages::beforeTake(const Language* language, std::string_view set, bool inside) {
  return remembered({Operation::Take, language, {}, inside ? 1U : 0U, std::string(set), {}}, [&] {
    Automaton automaton = language->automaton();
    const Transitions taken = transitionsFor(set, inside, 0);
    const Transitions ending = gaps(taken, sizeOf(automaton));
    for (Automaton::State& state : automaton.states) {
      state.transitions = merged(limitedTo(state.transitions, taken), state.accepting ? ending : Transitions{});
    }
    addSink(automaton);
    return keep(automaton);
  });
}

const Language* Languages::beforeDrop(const Language* language, std::string_view set, bool inside) {
  return remembered({Operation::Drop, language, {}, inside ? 1U : 0U, std::string(set), {}}, [&] {
    Automaton automaton = language->automaton();
    const std::uint32_t start = sizeOf(automaton);
    const Transitions dropped = transitionsFor(set, inside, start);
    const Automaton::State first = automaton.states[0];
    automaton.states.push_back({first.accepting, merged(limitedTo(first.transitions, gaps(dropped, 0)), dropped)});
    return keep(automaton, start);
  });
}

}  // namespace txsc::solve
