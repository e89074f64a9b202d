#include "runtime/process/firing.h"

#include <algorithm>

#include "runtime/process/path_conditions.h"
#include "runtime/solve/flattening.h"
#include "runtime/solve/sums.h"

namespace txsc::process {

using Kind = Term::Kind;
using solve::Solver;

values::Undecided undecidedGuard(ir::SourceRange guard) {
  return {guard, "the solver could not decide whether a guard can hold (--solver-effort)"};
}

Firing::Firing(values::Evaluator& evaluator, Solver& solver, Terms& terms, Unfolder& unfolder)
    : evaluator_(evaluator), solver_(solver), terms_(terms), unfolder_(unfolder) {}

void Firing::clear() {
  frames_.clear();
  constraints_.clear();
  unknowns_.clear();
  failure_ = {};
}

void Firing::include(const Term* state) {
  if (state->open) collectUnknowns(state, unknowns_);
}

Value Firing::newUnknown(ir::SortId sort) {
  return unknowns_.emplace_back(solver_.unknown(static_cast<std::uint32_t>(unknowns_.size()), sort));
}

void Firing::fillHoles(Action& action) {
  for (std::size_t i = 0; i < action.values.size(); ++i)
    if (isHole(action.values[i])) action.values[i] = newUnknown(action.label->sorts[i]);
}

bool Firing::bind(const Move& move, const Action& action) {
  if (move.isExplicit) return true;
  scope_.clear();
  values_.assign(action.values.begin(), action.values.end());
  if (!action.isSilence())
    for (std::size_t i = 0; i < action.label->channels.size(); ++i)
      scope_.push_back({action.label->channels[i], action.label->starts[i]});
  // Nobody sees the values with which a whole behaviour exits.
  if (move.exits()) declare(move.offers.front());
  return bindParts(move);
}

void Firing::declare(const Offer& offer) {
  scope_.push_back({offer.channel, values_.size()});
  for (std::size_t i = 0; i < offer.size(); ++i)
    values_.push_back(isHole(offer.values[i]) ? newUnknown(offer.declared->items[i].sort) : offer.values[i]);
}

bool Firing::bindParts(const Move& move) {
  if (move.isExplicit) return true;
  if (move.edge != nullptr) return bindEdge(move);
  constraints_.insert(constraints_.end(), move.source->values.begin(), move.source->values.end());
  for (const Offer& offer : move.hidden) declare(offer);
  for (const Move::Part& part : move.parts)
    if (!bindParts(*part.move)) return false;
  scope_.resize(scope_.size() - move.hidden.size());
  return true;
}

bool Firing::bindEdge(const Move& move) {
  const ir::Edge& edge = *move.edge;
  const std::size_t start = frames_.size();
  frames_.resize(start + edge.frame.values);
  Value* frame = frames_.data() + start;
  std::ranges::copy(move.source->values, frame);

  const auto holdsOrFails = [&](Value value, auto constraintOf) {
    if (!value.isFailure()) return require(constraintOf(value), edge.range);
    if (!failure_.isFailure()) failure_ = value;
    return true;
  };
  if (move.unchecked)
    for (const ir::Formula& precondition : edge.preconditions)
      if (!holdsOrFails(unfolder_.evaluate(precondition, frame), [](Value truth) { return truth; })) return false;

  for (const ir::Offer& offer : edge.offers) {
    const Channel channel = move.source->channelAt(offer.channel);
    std::size_t next = std::find_if(scope_.rbegin(), scope_.rend(), [&](const Binding& each) {
                         return each.channel == channel;
                       })->start;
    for (const ir::Item& item : offer.items) {
      const Value value = values_[next++];
      const auto isOffered = [&](Value offered) { return solver_.equal(value, offered, item.sort); };
      if (!item.value)
        frame[item.slot] = value;
      else if (move.unchecked && !holdsOrFails(unfolder_.evaluate(*item.value, frame), isOffered))
        return false;
    }
  }
  return !edge.guard || require(unfolder_.evaluate(*edge.guard, frame), edge.guard->range);
}

bool Firing::require(Value constraint, ir::SourceRange range) {
  if (!constraint.isOpen()) return constraint.isTrue();
  constraints_.push_back(constraint);
  place_ = range;
  return true;
}

void Firing::requireDefined() {
  if (failure_.isFailure()) throw evaluator_.explain(failure_);
}

bool Firing::isFeasible() {
  const solve::Answer answer = constraints_.empty() ? solve::Answer::Found : solver_.satisfiable(constraints_);
  if (answer == solve::Answer::Unknown) throw undecidedGuard(place_);
  if (answer == solve::Answer::Found) requireDefined();
  return answer == solve::Answer::Found;
}

bool Firing::mayAgree(Moves moves, Offers offers) {
  clear();
  scope_.clear();
  values_.clear();
  for (const Offer& offer : offers) declare(offer);
  return std::ranges::all_of(moves, [&](const Move* move) { return move == nullptr || bindParts(*move); }) &&
         (constraints_.empty() || solver_.satisfiable(constraints_) != solve::Answer::None);
}

std::vector<solve::Case> Firing::narrow(Values constraints, Values unknowns) {
  auto cases = solver_.narrow(constraints, unknowns);
  if (!cases) throw undecidedGuard(place_);
  return std::move(*cases);
}

const Term* Firing::target(const Move& move) {
  nextFrame_ = 0;
  const Term* term = targetOf(move);
  return term == terms_.stop() && move.exits() ? terms_.terminated() : term;
}

void Firing::fire(const Move& move, const Action& action, TermList& targets, std::vector<solve::Bindings>* cases) {
  if (move.isExplicit && !move.source->open) return targets.push_back(target(move));

  clear();
  include(move.source);
  const std::size_t ofState = unknowns_.size();
  if (!bind(move, action)) return;
  if (unknowns_.empty()) {
    requireDefined();
    return targets.push_back(target(move));
  }
  const std::vector<Value> openFrames = frames_;
  Involved involved = involvedIn(move.source, constraints_, Values(unknowns_).subspan(ofState));
  if (move.source->open) solve::splitConjunctions(evaluator_, solver_, involved.constraints);
  for (solve::Case& solution : narrow(involved.constraints, involved.unknowns)) {
    requireDefined();
    solution.residue.insert(solution.residue.end(), involved.untouched.begin(), involved.untouched.end());
    for (std::size_t i = 0; i < frames_.size(); ++i)
      frames_[i] = openFrames[i].isOpen() ? solver_.substitute(openFrames[i], solution.bindings) : openFrames[i];
    targets.push_back(stateOf(target(move), solution));
    if (cases != nullptr) cases->push_back(solution.bindings);
  }
}

const Term* Firing::targetOf(const Move& move) {
  if (!move.isExplicit) return build(move);
  if (move.target == nullptr) move.target = build(move);
  return move.target;
}

/// The rules of the operators, as far as they say what follows an action.
const Term* Firing::build(const Move& move) {
  const Term* source = move.source;
  if (move.edge != nullptr) {
    if (!move.isExplicit) {
      Value* frame = frames_.data() + nextFrame_;
      nextFrame_ += move.edge->frame.values;
      return unfolder_.successor(source, *move.edge, frame, constraints_);
    }
    ValueList frame(source->values.begin(), source->values.end());
    frame.resize(move.edge->frame.values);
    return unfolder_.successor(source, *move.edge, frame.data());
  }

  const auto [operand, inner] = move.parts.front();
  switch (source->kind) {
    case Kind::Parallel: {
      TermList operands(source->operands.begin(), source->operands.end());
      for (const Move::Part& part : move.parts) operands[part.operand] = targetOf(*part.move);
      return terms_.parallel(source->bound, operands);
    }
    case Kind::Hide: return terms_.hide(source->bound, targetOf(*inner));
    case Kind::Enable:
    case Kind::Suspended: {
      const Term* first = targetOf(*inner);
      if (!inner->exits()) return terms_.binary(source->kind, first, source->operands[1]);
      return source->kind == Kind::Enable ? targetOf(*move.parts[1].move) : source->operands[1];
    }
    case Kind::Disable:
    case Kind::Interrupt: {
      const Term* next = targetOf(*inner);
      if (operand == 0) return inner->exits() ? next : terms_.binary(source->kind, next, source->operands[1]);
      if (source->kind == Kind::Disable) return next;
      return inner->exits() ? source : terms_.binary(Kind::Suspended, next, source);
    }
    case Kind::Stop:
    case Kind::Terminated:
    case Kind::Location:
    case Kind::Guarded:
    case Kind::Assuming:
    case Kind::Choice:
    case Kind::Set: break;
  }
  return targetOf(*inner);
}

bool Firing::covers(const Term* wide, const Term* narrow) {
  if (wide->kind != Kind::Assuming || wide->operands[0] != narrow->operands[0]) return false;
  const auto isImplied = [&](Value weak) {
    return std::ranges::any_of(narrow->values, [&](Value strong) { return solve::implies(evaluator_, strong, weak); });
  };
  if (std::ranges::all_of(wide->values, isImplied)) return true;
  std::vector<Value> ofWide;
  collectUnknowns(wide->operands[0], ofWide);
  const std::size_t shared = ofWide.size();
  collectUnknowns(wide, ofWide);
  std::vector<Value> ofNarrow;
  collectUnknowns(narrow, ofNarrow);
  if (ofNarrow.size() == shared && std::ranges::none_of(narrow->values, ordersUnknowns)) return false;

  solve::Bindings apart(ofWide.size());
  std::vector<Value> own;
  for (Value unknown : Values(ofWide).subspan(shared)) {
    const auto number = static_cast<std::uint32_t>(ofNarrow.size() + own.size());
    apart[Solver::numberOf(unknown)] = own.emplace_back(solver_.unknown(number, values::openTerm(unknown).sort));
  }
  std::vector<Value> condition;
  for (Value conjunct : wide->values) condition.push_back(solver_.substitute(conjunct, apart));
  std::vector<Value> outside(narrow->values.begin(), narrow->values.end());
  outside.push_back(solver_.noneExists(own, condition));
  return solver_.satisfiable(outside) == solve::Answer::None;
}

const Term* Firing::stateOf(const Term* body, const solve::Case& solution) {
  body = unfolder_.substitute(body, solution.bindings);
  if (!body->open) return body;

  std::vector<Value> rest = solution.residue;
  solve::splitConjunctions(evaluator_, solver_, rest);
  while (const std::optional<solve::Bindings> change = nameOneSum(evaluator_, body)) {
    body = unfolder_.substitute(body, *change);
    for (Value& conjunct : rest) conjunct = solver_.substitute(conjunct, *change);
  }
  std::vector<Value> live;
  collectUnknowns(body, live);
  solve::project(evaluator_, rest, live);
  // The residue is satisfiable, so a conjunct matters only if unknowns link it to the body.
  std::vector<Value> condition;
  moveLinked(rest, live, condition);

  solve::Bindings names;
  for (std::uint32_t number = 0; number < live.size(); ++number) {
    const std::uint32_t old = Solver::numberOf(live[number]);
    if (old == number) continue;
    names.resize(std::max<std::size_t>(names.size(), old + 1));
    names[old] = solver_.unknown(number, values::openTerm(live[number]).sort);
  }
  for (Value& conjunct : condition) conjunct = solver_.substitute(conjunct, names);
  std::ranges::sort(condition, {}, [](Value conjunct) { return values::hash(conjunct); });
  condition.erase(std::unique(condition.begin(), condition.end()), condition.end());
  return terms_.assuming(condition, unfolder_.substitute(body, names));
}

}  // namespace txsc::process
