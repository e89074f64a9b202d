#include "runtime/guide/tracer.h"

#include <algorithm>

#include "ir/walk.h"

namespace txsc::guide {
namespace {

using ir::Op;
using process::ValueList;

/// Behind an open condition may lie a recursion that only the path condition ends.
constexpr std::size_t mostDoubtfulCalls = 1024;

struct OutOfFuel {};

}  // namespace

Tracer::Tracer(Engine& engine, Listener& listener, std::uint64_t mostProbes)
    : engine_(engine), program_(engine.program()), listener_(listener), mostProbes_(mostProbes) {}

void Tracer::see(ir::ExprId site, Value left, Value right) {
  if (++probes_ > lastProbe_) throw OutOfFuel();
  listener_.see(site, left, right);
}

template <class Work>
void Tracer::withinFuel(Work work) {
  lastProbe_ = probes_ + mostProbes_;
  metOpenCondition_ = false;
  doubtfulCalls_ = 0;
  try {
    work();
  } catch (const OutOfFuel&) {
    return;
  }
}

void Tracer::start(const ir::Instance& instance) {
  withinFuel([&] { instantiate(instance.process, {}); });
}

void Tracer::follow(const Move& move) {
  const Value* bound = engine_.firing().frames().data();
  move.forEachEdge([&](const Move& leaf) {
    const std::size_t slots = leaf.edge->frame.values;
    const values::Values known = leaf.isExplicit ? leaf.source->values : values::Values(bound, slots);
    if (!leaf.isExplicit) bound += slots;
    if (!listener_.take(leaf)) return;
    ValueList frame(known.begin(), known.end());
    frame.resize(slots);
    withinFuel([&] { followEdge(*leaf.edge, frame.data()); });
  });
}

void Tracer::followEdge(const ir::Edge& edge, Value* frame) {
  // Preconditions that were open when the location was entered have held after all.
  for (const ir::Formula& precondition : edge.preconditions) listener_.decide(precondition, true);
  for (const ir::Offer& offer : edge.offers)
    for (const ir::Item& item : offer.items)
      if (item.value) evaluate(*item.value, frame);
  if (edge.guard) evaluate(*edge.guard, frame);
  unfold(edge.successor, frame);
}

void Tracer::unfold(ir::BehaviourId id, Value* frame) {
  const ir::Behaviour& behaviour = program_.behaviours[id];
  if (const auto* enter = std::get_if<ir::Enter>(&behaviour.node)) {
    const ValueList variables = evaluateAll(enter->arguments, frame);
    for (const ir::EdgeId edge : program_.locations[enter->location].edges)
      for (const ir::Formula& precondition : program_.edges[edge].preconditions)
        if (!mayHold(precondition, variables.data())) break;
    return;
  }
  if (const auto* call = std::get_if<ir::Instantiate>(&behaviour.node))
    return instantiate(call->process, evaluateAll(call->arguments, frame));
  if (const auto* guarded = std::get_if<ir::Guarded>(&behaviour.node); guarded && !mayHold(guarded->condition, frame))
    return;
  if (const auto* let = std::get_if<ir::Let>(&behaviour.node)) frame[let->slot] = evaluate(let->value, frame);
  ir::forEachPart(behaviour, [&](const ir::BehaviourId& part) { unfold(part, frame); });
}

void Tracer::instantiate(ir::ProcessId id, ValueList frame) {
  if (metOpenCondition_ && ++doubtfulCalls_ > mostDoubtfulCalls) throw OutOfFuel();
  const ir::Process& process = program_.processes[id];
  frame.resize(process.frame.values);
  unfold(process.body, frame.data());
}

bool Tracer::mayHold(const ir::Formula& guard, const Value* frame) {
  const Value truth = evaluate(guard, frame);
  if (truth.isInline()) listener_.decide(guard, truth.isTrue());
  metOpenCondition_ |= truth.isOpen();
  return truth.isTrue() || truth.isOpen();
}

ValueList Tracer::evaluateAll(const std::vector<ir::Formula>& formulas, const Value* frame) {
  ValueList results;
  for (const ir::Formula& formula : formulas) results.push_back(evaluate(formula, frame));
  return results;
}

Value Tracer::evaluate(const ir::Formula& formula, const Value* frame) {
  ValueList arguments;
  for (const ir::Slot slot : formula.arguments) arguments.push_back(frame[slot]);
  if (formula.kind != ir::Formula::Kind::Call || std::ranges::any_of(arguments, &Value::isOpen))
    return engine_.unfolder().evaluate(formula, frame);
  return engine_.evaluator().call({formula.index}, process::spanOf(arguments), *this);
}

std::int64_t difference(values::Heap& heap, Value left, Value right) {
  constexpr std::int64_t far = (std::int64_t{1} << 61) - 1;
  if (left.isInline() && right.isInline()) return std::clamp(left.asSmall() - right.asSmall(), -far, far);
  const Value exact = values::subtract(heap, left, right);
  if (exact.isInline()) return std::clamp(exact.asSmall(), -far, far);
  return values::compare(left, right) < 0 ? -far : far;
}

bool holdsAt(Op op, Value left, Value right) {
  switch (op) {
    case Op::Equal: return left == right;
    case Op::NotEqual: return left != right;
    case Op::Less: return values::compare(left, right) < 0;
    case Op::LessEqual: return values::compare(left, right) <= 0;
    case Op::Greater: return values::compare(left, right) > 0;
    case Op::GreaterEqual: return values::compare(left, right) >= 0;
    default: return left.isTrue();
  }
}

}  // namespace txsc::guide
