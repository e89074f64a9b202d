#include "runtime/process/closure.h"

#include <fmt/core.h>

#include <algorithm>
#include <ctime>
#include <utility>

#include "runtime/solve/strong_components.h"

namespace txsc::process {
namespace {

/// How many states with a path condition a new one is compared with.
constexpr std::size_t recentAssumptions = 64;

/// Unlike the clock, it does not hold a busy machine against the model.
std::chrono::nanoseconds processorTime() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

}  // namespace

Closure::Closure(Terms& terms, Menus& menus, Firing& firing, const Limits& limits, const values::Limits& evaluation)
    : terms_(terms), menus_(menus), firing_(firing), limits_(limits), evaluation_(evaluation) {}

States Closure::of(TermList& seeds) {
  if (seeds.empty()) return {};
  if (seeds.size() > 1) return expand(seeds);
  const Term* state = settle(seeds.front());
  if (!state->internal) return States(state);
  Term::Facts& facts = terms_.factsOf(state);
  if (facts.closure == nullptr) facts.closure = expand(seeds).term();
  return States(facts.closure);
}

States Closure::expand(TermList& seeds) {
  TermList states;
  TermList assuming;
  ++visit_;
  const auto reach = [&](const Term* state) {
    if (std::exchange(terms_.factsOf(state).visit, visit_) == visit_) return;
    if (state->kind == Term::Kind::Assuming) {
      if (std::ranges::any_of(assuming, [&](const Term* known) { return firing_.covers(known, state); })) return;
      if (assuming.size() == recentAssumptions) assuming.erase(assuming.begin());
      assuming.push_back(state);
    }
    if (states.size() == limits_.states)
      throw values::Undecided(
          {}, fmt::format("the model can be in more than {} states at once (--max-states)", limits_.states));
    states.push_back(state);
  };
  for (const Term* seed : seeds) reach(settle(seed));
  std::optional<std::chrono::nanoseconds> deadline;
  for (std::size_t next = 0, levelEnd = states.size(), depth = 0; next < states.size(); ++next) {
    checkInterrupt();
    if (next == levelEnd) {
      levelEnd = states.size();
      // Unknowns and their conditions pile up along a chain, which makes each step far more costly.
      const std::size_t longest = states[next]->open ? limits_.internalSteps / 1000 : limits_.internalSteps;
      if (++depth > longest) refuseChain(states[next - 1], longest);
    }
    if (depth > 1 && states[next]->open && states[next]->internal) {
      if (!deadline) deadline = processorTime() + evaluation_.maxEvalTime;
      if (processorTime() > *deadline) refuseSlowChain(states[next]);
    }
    for (const Term* target : targets(states[next])) reach(target);
  }
  return States(terms_.set(states));
}

TermSpan Closure::targets(const Term* state) {
  if (!state->internal) return {};
  Term::Facts& facts = terms_.factsOf(state);
  if (facts.internalTargets.data() == nullptr) {
    TermList found;
    if (!chooseFirst(state, found)) {
      found.clear();
      for (const Move* move : menus_.internal(state)) firing_.fire(*move, {}, found);
      for (const Term*& target : found) target = settle(target);
    }
    facts.internalTargets = terms_.arena().copy(found);
  }
  return facts.internalTargets;
}

/// Makes one location's internal choice, and leaves the other internal steps to the states after it. The location has
/// to come to rest with that, or it could put those off for ever.
bool Closure::chooseFirst(const Term* state, TermList& targets) {
  const Term* chooser = nullptr;
  for (const Move* move : menus_.internal(state)) {
    const Move* choice = state->open ? nullptr : internalChoiceOf(*move);
    if (choice == nullptr || (chooser != nullptr && choice->source != chooser)) continue;
    chooser = choice->source;
    firing_.fire(*move, {}, targets);
    if (choice->target->internal || settle(targets.back()) != targets.back()) return false;
  }
  return chooser != nullptr;
}

const Term* Closure::settle(const Term* state) {
  if (!state->internal || state->open) return state;
  TermList chain;
  const Term* end = state;
  while (end->internal && terms_.factsOf(end).settled == nullptr) {
    // Marking each state as its own end makes the walk stop where it meets itself.
    end->facts->settled = end;
    chain.push_back(end);
    checkInterrupt();
    if (chain.size() > limits_.internalSteps) refuseChain(end, limits_.internalSteps);
    confluentMove(end, end);
  }
  if (end->internal) end = end->facts->settled;
  for (const Term* link : chain) link->facts->settled = end;
  return end;
}

const Move* Closure::confluentMove(const Term* state, const Term*& target) {
  for (const Move* move : menus_.internal(state)) {
    if (!isConfluent(*move)) continue;
    TermList found;
    firing_.fire(*move, {}, found);
    if (found.size() != 1 || found.front()->open) continue;
    target = found.front();
    return move;
  }
  return nullptr;
}

void Closure::checkInterrupt() const {
  if (evaluation_.interrupt != nullptr && evaluation_.interrupt->load(std::memory_order_relaxed))
    throw values::Interrupted({}, "interrupted");
}

ir::SourceRange Closure::placeOfInternalStep(const Term* state) {
  ir::SourceRange place;
  for (const Move* move : menus_.internal(state))
    move->forEachEdge([&](const Move& leaf) { place = place.source ? place : leaf.edge->range; });
  return place;
}

void Closure::refuseSlowChain(const Term* state) {
  throw values::Undecided(
      placeOfInternalStep(state),
      fmt::format("internal steps with open values still give new states after {} s (--max-eval-time)",
                  std::chrono::duration<double>(evaluation_.maxEvalTime).count()));
}

void Closure::refuseChain(const Term* state, std::size_t steps) {
  throw values::ModelError(placeOfInternalStep(state),
                           fmt::format("internal steps go on without end: new states still appear after {} of "
                                       "them in a row (--max-internal-steps)",
                                       steps));
}

std::optional<std::uint32_t> Closure::placeOf(const Term* target, TermSpan states) {
  const std::uint32_t number = terms_.factsOf(target).number;
  if (number < states.size() && states[number] == target) return number;
  if (target->kind != Term::Kind::Assuming) return std::nullopt;
  const auto other = std::ranges::find_if(states, [&](const Term* state) { return firing_.covers(state, target); });
  return other == states.end() ? std::nullopt : std::optional<std::uint32_t>(other - states.begin());
}

std::vector<std::uint32_t> Closure::cycles(TermSpan states) {
  for (std::uint32_t number = 0; number < states.size(); ++number) terms_.factsOf(states[number]).number = number;
  solve::Arcs steps;
  for (std::uint32_t number = 0; number < states.size(); ++number)
    for (const Term* target : targets(states[number]))
      if (const auto place = placeOf(target, states)) steps.emplace_back(number, *place);
  return solve::strongComponents(states.size(), steps);
}

}  // namespace txsc::process
