#include "runtime/run/walk.h"

#include <algorithm>

#include "runtime/run/explain.h"

namespace txsc::run {
namespace {

/// A state set can double with every input. Above this size a run prefers the actions that make it smaller.
constexpr std::size_t softSize = 24;
constexpr int narrowingTries = 6;

}  // namespace

std::optional<Action> RandomStrategy::choose(Walk& walk, const Labels& labels) {
  return walk.draw(walk.states(), labels);
}

Walk::Walk(Engine& engine, const Setup& setup, Strategy& strategy)
    : engine_(engine),
      setup_(setup),
      alphabet_(engine, setup.model->interface),
      strategy_(strategy),
      goals_(engine, setup.purpose),
      mapping_(engine, setup.mapper),
      observers_{&strategy} {
  if (setup.model->exits) alphabet_.all.push_back(engine.label({ir::exitChannel}));
}

void Walk::restart(std::uint64_t seed, const ir::Goal* onlyGoal) {
  random_ = solve::Random(seed);
  onlyGoal_ = onlyGoal;
  states_ = {};
}

void Walk::start() {
  if (!states_.empty()) return;
  largestStateSet_ = 0;
  goals_.restart(onlyGoal_);
  mapping_.restart();
  moveTo(engine_.initial(setup_.model->behaviour));
  strategy_.restart();
}

void Walk::moveTo(States states) {
  states_ = states;
  largestStateSet_ = std::max(largestStateSet_, states.size());
}

States Walk::after(States from, const Action& action) {
  return action.isSilence() ? engine_.afterSilence(from, alphabet_.outputs) : engine_.after(from, action);
}

bool Walk::owesOutput() {
  try {
    return afterSilence().empty();
  } catch (const values::Undecided&) {
    return true;
  }
}

std::optional<Action> Walk::draw(States from, const Labels& labels) {
  undecided_ = false;
  Action action;
  if (goals_.empty() || !goals_.anyLive()) {
    if (drawAny(from, labels, nullptr, action)) return action;
  } else {
    const std::vector<Goals::Progress>& goals = goals_.all();
    const std::size_t first = random_.below(goals.size());
    for (std::size_t i = 0; i < goals.size(); ++i) {
      const Goals::Progress& goal = goals[(first + i) % goals.size()];
      if (goal.status == GoalStatus::Live && drawAny(from, labels, &goal, action)) return action;
    }
  }
  if (undecided_) throw engine_.undecided();
  return std::nullopt;
}

bool Walk::drawAny(States from, const Labels& labels, const Goals::Progress* goal, Action& action) {
  boost::container::small_vector<const Label*, 128> candidates(labels.size(), boost::container::default_init);
  std::size_t count = 0;
  for (const Label* label : labels) {
    candidates[count] = label;
    count += from.mayOffer(label->channels.front()) ? 1 : 0;
  }
  for (; count > 0; --count) {
    std::swap(candidates[count == 1 ? 0 : random_.below(count)], candidates[count - 1]);
    if (drawOn(from, candidates[count - 1], goal, action)) return true;
  }
  return false;
}

bool Walk::drawOn(States from, const Label* label, const Goals::Progress* goal, Action& action) {
  std::array<process::Party, 3> parties{process::Party{from, label}};
  std::size_t count = 1;
  if (const Label* followed = goal == nullptr ? nullptr : goals_.followed(*label))
    parties[count++] = {goal->states, followed};
  const auto drawFor = [&](std::size_t partyCount, const Label* whole) {
    action = Action::any(whole);
    const solve::Answer answer = engine_.draw({parties.data(), partyCount}, action, random_);
    undecided_ |= answer == solve::Answer::Unknown;
    return answer == solve::Answer::Found;
  };
  if (mapping_.empty()) return drawFor(count, label);

  const Labels rules = mapping_.consuming(label);
  if (rules.empty()) return drawFor(count, label);
  const std::size_t first = random_.below(rules.size());
  for (std::size_t i = 0; i < rules.size(); ++i) {
    parties[count] = {mapping_.states(), rules[(first + i) % rules.size()]};
    if (!drawFor(count + 1, parties[count].label)) continue;
    action = action.on(label);
    return true;
  }
  return false;
}

bool Walk::isCrowded() const { return states_.size() > softSize; }

std::optional<Action> Walk::choose(const Labels& labels) {
  // The strategy keeps a chance, since some models are crowded whatever happens.
  if (isCrowded() && !strategy_.isScript() && random_.below(states_.size()) >= softSize / 2)
    return drawNarrowing(labels);
  return strategy_.choose(*this, labels);
}

std::optional<Action> Walk::drawNarrowing(const Labels& labels) {
  std::optional<Action> best;
  std::size_t smallest = 0;
  Labels untried = labels;
  for (int tries = 0; tries < narrowingTries && (!best || smallest >= states_.size()); ++tries) {
    std::optional<Action> action = draw(states_, untried);
    if (!action && untried.size() < labels.size()) action = draw(states_, untried = labels);
    if (!action) break;
    std::erase(untried, action->label);
    const std::size_t size = engine_.after(states_, *action).size();
    if (best && size >= smallest) continue;
    best = std::move(action);
    smallest = size;
  }
  return best;
}

bool Walk::record(Step& step, States next) {
  step.number = ++steps_;
  step.before = states_;
  step.refused = next.empty();
  closingSteps_ += step.closing ? 1 : 0;
  if (!step.refused) moveTo(next);
  for (Observer* observer : observers_) observer->step(step);
  return !goals_.empty() && goals_.follow(step.action);
}

void Walk::collect() {
  engine_.collect([&](const Roots& roots) {
    roots.keep(states_);
    goals_.keep(roots);
    mapping_.keep(roots);
    for (Observer* observer : observers_) observer->keep(roots);
  });
}

Outcome Walk::conduct(const Length& length, const std::function<Outcome()>& body) {
  length_ = length;
  started_ = Clock::now();
  steps_ = closingSteps_ = 0;
  Outcome outcome;
  bool hadLiveGoal = false;
  try {
    start();
    hadLiveGoal = !goals_.empty() && (!length.untilHit || goals_.anyLive());
    outcome = body();
  } catch (const values::Undecided& undecided) {
    outcome = {.verdict = Verdict::Inconclusive, .reason = undecided.what(), .place = undecided.range};
  } catch (const values::Interrupted&) {
    outcome = {.verdict = Verdict::Inconclusive, .reason = "interrupted"};
  }
  goals_.announce(observers_);
  outcome.steps = outcome.refusal ? steps_ : steps_ - closingSteps_;
  outcome.largestStateSet = largestStateSet_;
  for (const Goals::Progress& goal : goals_.all()) outcome.goals.push_back({goal.goal->name, goal.status});

  const auto wasMissed = [](const GoalResult& goal) {
    return goal.status == GoalStatus::Miss || goal.status == GoalStatus::Halted;
  };
  if (outcome.verdict != Verdict::Pass) return outcome;
  if (hadLiveGoal && std::ranges::all_of(outcome.goals, wasMissed)) {
    outcome.verdict = Verdict::Inconclusive;
    outcome.reason = "every goal was missed";
  } else if (strategy_.isScript() && !strategy_.isFinished()) {
    outcome.verdict = Verdict::Inconclusive;
    outcome.reason = "the replay was cut short" + (outcome.reason.empty() ? "" : ": " + outcome.reason);
  }
  return outcome;
}

bool Walk::isOver() {
  checkInterrupt();
  if (!hasStepsLeft() || (length_.duration && Clock::now() - started_ >= *length_.duration)) return true;
  if (!goals_.empty()) {
    if (length_.untilHit ? goals_.justHit() : !goals_.anyLive()) return true;
    goals_.announce(observers_);
  }
  return strategy_.isFinished();
}

void Walk::checkInterrupt() const {
  if (length_.interrupted != nullptr && length_.interrupted->load(std::memory_order_relaxed))
    throw values::Interrupted({}, "interrupted");
}

Outcome Walk::refuse(Refusal::Kind kind, const Action* observed, const std::string& reason) {
  const bool isInput = kind == Refusal::Kind::Input;
  Refusal refusal = explain(engine_, states_, isInput ? alphabet_.inputs : alphabet_.outputs, observed);
  refusal.kind = kind;
  refusal.step = observed == nullptr ? steps_ + 1 : steps_;
  refusal.silenceAllowed = !isInput && kind != Refusal::Kind::Deadlock && !owesOutput();
  return {.verdict = isInput ? Verdict::Inconclusive : Verdict::Fail,
          .reason = reason.empty() ? refusal.observed : reason,
          .refusal = std::move(refusal)};
}

}  // namespace txsc::run
