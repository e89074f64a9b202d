#include "runtime/guide/look_ahead.h"

#include <algorithm>
#include <bit>

namespace txsc::guide {
namespace {

constexpr Work drawWork = 25, fireWork = 30, openWork = 1500, solverWork = 30'000;
constexpr std::size_t bytesPerWork = 16;
constexpr std::size_t mostHeapBytes = std::size_t{128} << 20;
constexpr std::uint64_t mostProbes = 20'000;
constexpr int longestAnswer = 12;
constexpr int mostCrossingOutputs = 8;
constexpr std::size_t mostComparisons = 64;

enum Tag : std::uint64_t { EdgeTag = 1, GuardTag, OutcomeTag, DistanceTag, RepeatsTag };

Work workFor(const Action& action) {
  Work work = 0;
  for (std::size_t i = 0; i < action.values.size(); ++i)
    if (action.label->sorts[i] == ir::stringSort) work += values::lengthOf(action.values[i]) / bytesPerWork;
  return work;
}

}  // namespace

LookAhead::LookAhead(run::Walk& walk, Gauges& gauges)
    : walk_(walk),
      engine_(walk.engine()),
      gauges_(gauges),
      tracer_(engine_, *this, mostProbes),
      visits_(engine_.program().expressions.size()) {}

/// Whether a question about an open state reaches Z3 depends on earlier runs, so those have a flat rate.
template <class Draw>
auto LookAhead::drawing(const Term* state, Draw draw) {
  const std::uint64_t calls = engine_.solver().statistics().solverCalls;
  auto result = draw();
  work_ += state->open ? openWork : drawWork + solverWork * (engine_.solver().statistics().solverCalls - calls);
  return result;
}

std::optional<Action> LookAhead::draw(const Term* state, const run::Labels& labels) {
  return drawing(state, [&] { return walk_.draw(States(state), labels); });
}

bool LookAhead::drawOutput(States states, const run::Label* label, Action& output) {
  if (!states.mayOffer(label->channels.front())) return false;
  const process::Party party{states, label};
  output = Action::any(label);
  return drawing(states.term(), [&] { return engine_.draw({&party, 1}, output, walk_.random()); }) ==
         solve::Answer::Found;
}

bool LookAhead::play(const Term* state, Trial& trial) {
  // Nothing is collected between trials, and the real step must not find the memory used up.
  if (engine_.evaluator().heapBytes() > mostHeapBytes) throw values::Undecided({}, "look-ahead takes too much memory");
  trial_ = &trial;
  ++plays_;
  visited_.clear();
  trial.features.clear();
  trial.comparisons.clear();
  trial.gaps.clear();
  trial.route = trial.shape = shapeOf(trial.action);
  trial.state = fireAny(engine_.menus().labelled(state, *trial.action.label), trial.action);
  if (trial.state == nullptr) return false;
  for (int steps = 0; steps < longestAnswer; ++steps) {
    const Term* next = answer(trial.state);
    if (next == nullptr) break;
    trial.state = next;
  }
  addSiteFeatures();
  trial.parts.clear();
  appendParts(engine_.program(), trial.action, trial.parts);
  read(trial.state, trial.readings);
  work_ += static_cast<Work>(trial.features.size() + 4 * trial.parts.size());
  return true;
}

const Term* LookAhead::fireAny(process::Moves moves, const Action& action) {
  const std::size_t first = walk_.random().below(moves.size());
  for (std::size_t i = 0; i < moves.size(); ++i) {
    const Move& move = *moves[(first + i) % moves.size()];
    if (!action.isSilence() && !process::matches(move, action)) continue;
    TermList targets;
    engine_.firing().fire(move, action, targets);
    work_ += move.source->open ? openWork : fireWork + workFor(action);
    if (targets.empty()) continue;
    tracer_.follow(move);
    return targets.back();
  }
  return nullptr;
}

/// The state after an internal step or an output; none if the model waits for an input.
const Term* LookAhead::answer(const Term* state) {
  if (answers_ == Answers::Hurried && mayOfferAny(States(state), walk_.alphabet().inputs)) return nullptr;
  if (const Term* next = fireAny(engine_.menus().internal(state), {})) return next;
  if (answers_ == Answers::None) return nullptr;
  const run::Labels& outputs = walk_.alphabet().outputs;
  const std::size_t first = walk_.random().below(outputs.size());
  Action output;
  for (std::size_t i = 0; i < outputs.size(); ++i)
    if (drawOutput(States(state), outputs[(first + i) % outputs.size()], output))
      return fireAny(engine_.menus().labelled(state, *output.label), output);
  return nullptr;
}

bool LookAhead::survivesCrossing(const Action& input) {
  States states = walk_.states();
  const auto takes = [&](States from) {
    work_ += 2 * fireWork * static_cast<Work>(from.size());
    return !engine_.after(from, input).empty() && !engine_.refusesWhileOwing(from, input, walk_.alphabet().outputs);
  };
  if (!takes(states)) return false;
  for (int outputs = 0; outputs < mostCrossingOutputs && !states.empty(); ++outputs) {
    States next;
    Action output;
    for (const run::Label* label : walk_.alphabet().outputs) {
      if (!drawOutput(states, label, output)) continue;
      next = engine_.after(states, output);
      if (!takes(next)) return false;
    }
    states = next;
  }
  return true;
}

/// A sum, so that the order of independent moves does not matter.
void LookAhead::addToRoute(std::uint64_t key) {
  if (std::ranges::find(trial_->features, key, &Feature::key) != trial_->features.end()) return;
  trial_->features.push_back({key, landmark});
  trial_->route += key;
}

bool LookAhead::take(const Move& edge) {
  addToRoute(mix(EdgeTag, engine_.program().edges.idOf(*edge.edge).index));
  return true;
}

/// Which guards hold afterwards is part of the next input's route, not of this one's.
void LookAhead::decide(const ir::Formula& guard, bool holds) {
  trial_->features.push_back({mix(GuardTag, guard.range.begin, holds), landmark});
}

void LookAhead::see(ir::ExprId site, Value left, Value right) {
  const ir::Program& program = engine_.program();
  const ir::Expr& node = program.expressions[site];
  Visit& visit = visits_[site.index];
  if (visit.play != plays_) {
    visit = {plays_, 0, 0, std::numeric_limits<std::int64_t>::max()};
    visited_.push_back(site);
  }
  ++visit.count;
  visit.outcomes |= holdsAt(node.op, left, right) ? 2 : 1;
  if (!isComparison(node.op)) return;
  if (program.expressions[node.operands[0]].sort == ir::intSort) {
    const std::int64_t gap = difference(engine_.evaluator().heap(), left, right);
    if (std::abs(gap) < std::abs(visit.nearest)) visit.nearest = gap;
  }
  // A loop over a long list must not crowd out the other sites.
  if (trial_->comparisons.size() < mostComparisons && (visit.count <= 4 || walk_.random().below(visit.count) < 2))
    trial_->comparisons.push_back({site, left, right});
}

void LookAhead::addSiteFeatures() {
  std::vector<Feature>& features = trial_->features;
  std::uint64_t boundaries = 0;
  for (const ir::ExprId site : visited_) {
    const Visit& visit = visits_[site.index];
    for (const std::uint8_t outcome : {1, 2})
      if ((visit.outcomes & outcome) != 0) features.push_back({mix(OutcomeTag, site.index, outcome), landmark});
    // How far a search through a list went makes no other route, but whether it found something does.
    const ir::Op op = engine_.program().expressions[site].op;
    if (isComparison(op) && (visit.outcomes & (op == ir::Op::NotEqual ? 1 : 2)) != 0)
      trial_->route += mix(OutcomeTag, site.index);
    boundaries += mix(OutcomeTag, site.index, visit.outcomes);
    if (visit.count > 1) features.push_back({mix(RepeatsTag, site.index, std::bit_width(visit.count)), 0.5F});
    if (visit.nearest == std::numeric_limits<std::int64_t>::max()) continue;
    trial_->gaps.push_back({site, std::abs(visit.nearest)});
    const bool isNear = std::abs(visit.nearest) <= 1;
    const int scale = static_cast<int>(std::bit_width(static_cast<std::uint64_t>(std::abs(visit.nearest))));
    features.push_back({mix(DistanceTag, site.index, visit.nearest < 0 ? -scale : scale), isNear ? landmark : 0.25F});
    if (!isNear) continue;
    features.push_back({boundaryKey(trial_->shape, site, visit.nearest), landmark / 2});
    boundaries += features.back().key;
  }
  trial_->path = trial_->route + boundaries;
}

}  // namespace txsc::guide
