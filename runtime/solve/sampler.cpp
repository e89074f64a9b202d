// The attempts, and the order of the search.
#include "runtime/solve/sampler.h"

#include <algorithm>

namespace txsc::solve {

namespace {

constexpr std::int64_t firstFailures = 24, enumerationFailures = 1024;

}  // namespace

Sampler::Sampler(values::Evaluator& evaluator, ProgramFacts& facts, TermGraph& graph, Distribution& distribution)
    : evaluator_(evaluator),
      facts_(facts),
      graph_(graph),
      distribution_(distribution),
      languages_(evaluator.program()),
      propagator_(evaluator, facts, graph, languages_, store_),
      listSearch_(evaluator.program(), facts, graph, store_, propagator_) {}

bool Sampler::start(Terms constraints, Unfolding unfolding, std::int64_t failures) {
  if (languages_.refresh()) forget();
  thorough_ = unfolding == Unfolding::All;
  keys_.clear();
  exhaustive_ = true;
  failures_ = failures;
  return propagator_.start(constraints, unfolding);
}

Answer Sampler::attempt(std::uint32_t number, Terms constraints, Terms unknowns, Few<Value>& candidate,
                        std::int64_t& fuelLeft) {
  const std::int64_t ration = fuelLeft / 4;
  propagator_.refuel(ration);
  // Most attempts are short, since a bad choice early on is best cured by starting again. Every eighth goes on for
  // longer than the one before, to prove that there is no solution. Later ones also try small structures.
  const Unfolding unfolding = number % 8 == 2 ? Unfolding::All : Unfolding::BuildersAndReaders;
  const Answer answer = number == 0 ? raceReaders(constraints, unknowns, candidate)
                                    : searchOnce(number, unfolding, constraints, unknowns, candidate);
  fuelLeft -= ration - propagator_.fuel();
  return answer;
}

/// To draw a text or a number and run its readers on it meets a checksum soon, and gives the most varied values. To
/// unfold them meets a rare condition. The two take ever longer turns.
Answer Sampler::raceReaders(Terms constraints, Terms unknowns, Few<Value>& candidate) {
  constexpr std::int64_t longestTurn = 64, fuelPerDraw = 1024;
  for (std::int64_t turn = 1; turn <= longestTurn; turn *= 2) {
    for (std::int64_t draws = turn; draws > 0; --draws) {
      const Answer answer = searchOnce(0, Unfolding::Builders, constraints, unknowns, candidate);
      if (answer != Answer::Unknown || !propagator_.hasLeftReader() || propagator_.fuel() <= 0) return answer;
    }
    if (turn == 1) continue;
    const std::int64_t saved = propagator_.fuel();
    propagator_.refuel(turn * fuelPerDraw);
    const Answer answer = searchOnce(0, Unfolding::BuildersAndReaders, constraints, unknowns, candidate);
    propagator_.refuel(saved);
    if (answer != Answer::Unknown) return answer;
  }
  return Answer::Unknown;
}

Answer Sampler::searchOnce(std::uint32_t number, Unfolding unfolding, Terms constraints, Terms unknowns,
                           Few<Value>& candidate) {
  enumeration_.reset();
  const std::int64_t failures = number % 4 == 2 ? firstFailures << (number / 8) : firstFailures;
  distribution_.startSolution(number / 8);
  newestFirst_ = number % 2 == 1;
  Outcome outcome = Outcome::Failed;
  if (start(constraints, unfolding, failures)) {
    if (!thorough_ && !store_.choices().empty()) guessSizes();
    // A size that was guessed is no part of the opening.
    outcome = search(0, exhaustive_ ? propagator_.opening() : nullptr);
  }
  if (outcome != Outcome::Solved) return outcome == Outcome::Failed && isProof() ? Answer::None : Answer::Unknown;
  candidate.clear();
  for (const Term unknown : unknowns) {
    const auto value = propagator_.complete(unknown, distribution_);
    if (!value || value->isFailure()) return Answer::Unknown;
    candidate.push_back(*value);
  }
  return Answer::Found;
}

bool Sampler::findForced(Terms constraints, Terms unknowns, Few<std::optional<Value>>& forced) {
  propagator_.refuel(fuel);
  forced.assign(unknowns.size(), std::nullopt);
  if (!start(constraints, Unfolding::BuildersAndReaders, 0)) return !isProof();
  for (std::size_t index = 0; index < unknowns.size(); ++index) {
    const auto value = propagator_.evaluate(unknowns[index]);
    if (value && !value->isFailure()) forced[index] = value;
  }
  // What follows from a guess is not forced.
  if (!isProof()) forced.assign(unknowns.size(), std::nullopt);
  return true;
}

std::optional<std::vector<Value>> Sampler::enumerate(Terms constraints, Term unknown, std::size_t limit) {
  propagator_.refuel(fuel);
  enumeration_ = {unknown, limit, {}};
  distribution_.startSolution();
  newestFirst_ = false;
  const Outcome outcome =
      start(constraints, Unfolding::BuildersAndReaders, enumerationFailures + static_cast<std::int64_t>(limit))
          ? search(0)
          : Outcome::Failed;
  if (outcome != Outcome::Failed || !isProof()) return std::nullopt;
  return std::move(enumeration_->values);
}

Sampler::Outcome Sampler::fail() {
  return --failures_ <= 0 || propagator_.fuel() <= 0 ? Outcome::Stopped : Outcome::Failed;
}

Sampler::Outcome Sampler::search(Cursor cursor, Opening* opening) {
  if (!propagator_.hasRoom()) return Outcome::Stopped;
  if (enumeration_) {
    if (const auto value = propagator_.evaluate(enumeration_->unknown)) {
      std::vector<Value>& found = enumeration_->values;
      if (!value->isFailure() && std::ranges::find(found, *value) == found.end()) found.push_back(*value);
      return found.size() > enumeration_->limit ? Outcome::Stopped : fail();
    }
  }
  const std::vector<GoalId>& choices = store_.choices();
  const auto isOpen = [&](GoalId id) {
    const Goal& goal = store_.goal(id);
    return !goal.done && !goal.passed && goal.choice != nullptr;
  };
  while (cursor < choices.size() && !isOpen(choices[cursor])) ++cursor;
  if (cursor < choices.size()) {
    const GoalId goal = newestFirst_ ? *std::find_if(choices.rbegin(), choices.rend(), isOpen) : choices[cursor];
    return choose(cursor, goal, opening);
  }
  if (enumeration_) return enumerateFurther(cursor);
  const VariableId place = nextPlace();
  return place == noRow ? Outcome::Solved : label(cursor, place);
}

}  // namespace txsc::solve
