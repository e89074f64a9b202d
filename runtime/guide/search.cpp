#include "runtime/guide/search.h"

#include <algorithm>
#include <boost/unordered/unordered_flat_set.hpp>

namespace txsc::guide {
namespace {

constexpr int mostStatesTried = 4;
constexpr int mostDrawsForShape = 12;
constexpr int mostAttempts = 48;
constexpr int attemptsPerPlanStep = 12;
constexpr int longestPlan = 8;

int lengthOf(const Trial* plan) { return plan == nullptr ? 0 : 1 + lengthOf(plan->parent); }

}  // namespace

Search::Search(run::Walk& walk, LookAhead& lookAhead, Variations& variations, const Memory& memory)
    : walk_(walk), lookAhead_(lookAhead), variations_(variations), memory_(memory) {}

bool Search::begin(const run::Labels& labels) {
  labels_ = &labels;
  used_ = 0;
  candidates_.clear();
  const States states = walk_.states();
  const std::size_t first = walk_.random().below(states.size());
  for (std::size_t i = 0, tried = 0; i < states.size() && tried < mostStatesTried; ++i) {
    state_ = states.all()[(first + i) % states.size()];
    if (!mayOfferAny(States(state_), labels)) continue;
    ++tried;
    lookAhead_.read(state_, readings_);
    if (add(lookAhead_.draw(state_, labels), nullptr, candidates_)) return true;
  }
  return false;
}

bool Search::add(std::optional<Action> action, const Trial* parent, Trials& trials) {
  if (!action || std::ranges::any_of(trials, [&](const Trial* other) { return other->action == *action; }))
    return false;
  Trial& trial = used_ < trials_.size() ? trials_[used_] : trials_.emplace_back();
  trial.action = std::move(*action);
  trial.parent = parent;
  if (!lookAhead_.play(parent == nullptr ? state_ : parent->state, trial)) return false;
  if (parent == nullptr) memory_.appraise(trial, state_, readings_);
  ++used_;
  trials.push_back(&trial);
  return true;
}

void Search::addDrawn(const Trial* parent, Trials& trials) {
  std::optional<Action> action;
  {
    const Preference preference(walk_.engine().solver(), walk_.random().oneIn(3) ? &variations_.pool() : nullptr);
    action = lookAhead_.draw(parent == nullptr ? state_ : parent->state, *labels_);
  }
  if (add(std::move(action), parent, trials)) variations_.noteDrawn(*trials.back());
}

void Search::addVaried(Trials& trials) {
  const Trial& base = *trials[walk_.random().below(trials.size())];
  std::optional<Action> action = variations_.vary(base);
  if (action && suitsSteering(*action)) add(std::move(action), base.parent, trials);
}

void Search::addLike(const Action& model) {
  if (std::ranges::find(*labels_, model.label) == labels_->end()) return;
  if (suitsSteering(model)) add(model, nullptr, candidates_);
  const run::Labels only{model.label};
  for (int draws = 0; draws < mostDrawsForShape && !model.values.empty(); ++draws) {
    std::optional<Action> action = lookAhead_.draw(state_, only);
    if (!action || (shapeOf(*action) == shapeOf(model) && add(std::move(action), nullptr, candidates_))) return;
  }
}

void Search::widen(Work effort, const Test& suffices) {
  const Work start = lookAhead_.work();
  for (int attempt = 0; attempt < mostAttempts; ++attempt) {
    const Work spent = lookAhead_.work() - start;
    if (spent >= effort && std::ranges::any_of(candidates_, [&](const Trial* each) { return suffices(*each); })) return;
    if (attempt < 4 || attempt % 3 == 0)
      addDrawn(nullptr, candidates_);
    else
      addVaried(candidates_);
  }
}

/// Best first: it goes on from short plans, and from those that end in a route that it has seldom gone on from.
const Trial* Search::plan(Work effort, const Test& succeeds) {
  if (isSteered()) return nullptr;
  const Work end = lookAhead_.work() + effort;
  boost::unordered_flat_set<const Term*> seen{state_};
  boost::unordered_flat_map<std::uint64_t, int> extensions;
  Trials open;
  Trials next = candidates_;
  while (lookAhead_.work() < end) {
    for (Trial* trial : next)
      if (lengthOf(trial) < longestPlan && seen.insert(trial->state).second) open.push_back(trial);
    if (open.empty()) break;
    const auto best = std::ranges::min_element(
        open, {}, [&](const Trial* each) { return 3 * extensions[each->route] + lengthOf(each); });
    const Trial* parent = *best;
    open.erase(best);
    ++extensions[parent->route];
    next.clear();
    for (int attempt = 0; attempt < attemptsPerPlanStep; ++attempt) {
      if (next.empty() || attempt < attemptsPerPlanStep / 2)
        addDrawn(parent, next);
      else
        addVaried(next);
      if (!next.empty() && succeeds(*next.back())) return next.back();
    }
  }
  return nullptr;
}

/// Goals and mappers have states of their own, which plans do not follow.
bool Search::isSteered() { return walk_.goals().anyLive() || !walk_.mapping().empty(); }

bool Search::suitsSteering(const Action& action) {
  if (!isSteered()) return true;
  run::Goals& goals = walk_.goals();
  const run::Label* followed = goals.anyLive() ? goals.followed(*action.label) : nullptr;
  const auto takes = [&](const run::Goals::Progress& goal) {
    return !walk_.engine().after(goal.states, action.on(followed)).empty();
  };
  return (followed == nullptr || std::ranges::any_of(goals.all(), takes)) &&
         (walk_.mapping().empty() || walk_.mapping().map(action, walk_.random()));
}

}  // namespace txsc::guide
