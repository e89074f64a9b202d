#include "runtime/run/unmet_condition.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <map>
#include <sstream>

#include "runtime/run/explain.h"

namespace txsc::run {
namespace {

using ir::Op;
using process::Value;
using Slots = std::vector<Value>;

constexpr std::size_t mostStates = 16;
/// Each call that is entered may run the rest of its recursion again.
constexpr int mostCalls = 100;

struct Unmet {
  Difference difference;
  int conditionsMet;
};

/// Goes down a guard that is not True, to the innermost condition that is to blame.
class Descent {
 public:
  explicit Descent(Engine& engine) : engine_(engine), program_(engine.program()) {}

  Unmet enter(ir::FunctionId id, Slots arguments, bool wanted) {
    arguments.resize(program_.functions[id].slotCount);
    return blame(program_.functions[id].body, arguments, wanted);
  }

 private:
  Value valueOf(ir::ExprId id, Slots& slots) {
    const ir::Expr& node = program_.expressions[id];
    const auto operand = [&](std::size_t place) { return valueOf(node.operands[place], slots); };
    switch (node.op) {
      case Op::Literal: return engine_.evaluator().literal({node.index});
      case Op::Variable:
        if (const auto binding = unread_.extract(&slots[node.index]))
          slots[node.index] = valueOf(binding.mapped(), slots);
        return slots[node.index];
      case Op::Let: unread_[&slots[node.index]] = node.operands[0]; return operand(1);
      case Op::If: {
        const Value condition = operand(0);
        return condition.isFailure() ? condition : operand(condition.isTrue() ? 1 : 2);
      }
      case Op::And:
      case Op::Or:
      case Op::Implies: {
        const Value decided = Value::boolean(node.op != Op::And);
        const Value left = operand(0);
        if (is(left, node.op == Op::Or)) return decided;
        const Value right = operand(1);
        return left.isFailure() && !is(right, decided.isTrue()) ? left : right;
      }
      default: return engine_.evaluator().apply(id, operandsOf(node, slots));
    }
  }

  Slots operandsOf(const ir::Expr& node, Slots& slots) {
    Slots operands;
    for (const ir::ExprId operand : node.operands) operands.push_back(valueOf(operand, slots));
    return operands;
  }

  static bool is(Value value, bool truth) { return truth ? value.isTrue() : value.isFalse(); }
  bool isLiteral(ir::ExprId id) const { return program_.expressions[id].op == Op::Literal; }

  Unmet blame(ir::ExprId id, Slots& slots, bool wanted) {
    const ir::Expr& node = program_.expressions[id];
    const std::vector<ir::ExprId>& operands = node.operands;
    if (node.op == Op::Not) return blame(operands[0], slots, !wanted);
    if (node.op == Op::Let) {
      unread_[&slots[node.index]] = operands[0];
      return blame(operands[1], slots, wanted);
    }
    if (node.op == (wanted ? Op::And : Op::Or)) {
      if (!is(valueOf(operands[0], slots), wanted)) return blame(operands[0], slots, wanted);
      ++conditionsMet_;
      return blame(operands[1], slots, wanted);
    }
    if (node.op == Op::Implies && wanted) return blame(operands[1], slots, wanted);
    if (node.op == Op::If) {
      const Value condition = valueOf(operands[0], slots);
      const ir::ExprId branch = operands[condition.isTrue() ? 1 : 2];
      if (condition.isFailure() || isLiteral(branch)) return blame(operands[0], slots, !condition.isTrue());
      ++conditionsMet_;
      return blame(branch, slots, wanted);
    }
    const Slots values = operandsOf(node, slots);
    if (node.op == Op::Call && ++calls_ <= mostCalls && std::ranges::none_of(values, &Value::isFailure))
      return enter({node.index}, values, wanted);
    return {{ir::placeOf(program_.sources, node.range), sourceOf(node) + (wanted ? "" : " to be False"),
             describe(node, values, wanted)},
            conditionsMet_};
  }

  std::string describe(const ir::Expr& node, const Slots& values, bool wanted) {
    std::vector<std::string> parts;
    for (std::size_t place = 0; place < values.size(); ++place) {
      const ir::Expr& operand = program_.expressions[node.operands[place]];
      if (operand.op != Op::Literal)
        parts.push_back(sourceOf(operand) + " is " + describeValue(engine_, values[place], operand.sort));
    }
    return parts.empty() ? std::string(wanted ? "False" : "True") : fmt::format("{}", fmt::join(parts, ", and "));
  }

  std::string sourceOf(const ir::Expr& node) const {
    std::istringstream text{std::string(ir::textOf(program_.sources, node.range))};
    const std::vector<std::string> words{std::istream_iterator<std::string>(text), {}};
    return abridge(fmt::format("{}", fmt::join(words, " ")));
  }

  Engine& engine_;
  const ir::Program& program_;
  std::map<const Value*, ir::ExprId> unread_;  ///< a LET is evaluated only if it is read
  int conditionsMet_ = 0;
  int calls_ = 0;
};

/// The variables of the edge with the values of `observed`. None if it acts on a hidden channel too.
std::optional<Slots> frameOf(const process::Move& leaf, const Action& observed) {
  Slots frame(leaf.source->values.begin(), leaf.source->values.end());
  frame.resize(leaf.edge->frame.values);
  for (const ir::Offer& offer : leaf.edge->offers) {
    const std::vector<process::Channel>& channels = observed.label->channels;
    const std::size_t place = std::ranges::find(channels, leaf.source->channelAt(offer.channel)) - channels.begin();
    if (place == channels.size()) return std::nullopt;
    const process::Values values = observed.valuesAt(place);
    const auto sorts = std::span(observed.label->sorts).subspan(observed.label->starts[place], values.size());
    if (!std::ranges::equal(offer.items, sorts, {}, &ir::Item::sort)) return std::nullopt;
    for (std::size_t i = 0; i < values.size(); ++i)
      if (!offer.items[i].value) frame[offer.items[i].slot] = values[i];
  }
  return frame;
}

std::optional<Unmet> unmetBy(Engine& engine, const process::Move& leaf, const Action& observed) {
  const std::optional<ir::Formula>& guard = leaf.edge->guard;
  const std::optional<Slots> frame = frameOf(leaf, observed);
  if (!guard || guard->kind != ir::Formula::Kind::Call || !frame) return std::nullopt;
  Slots arguments;
  for (const ir::Slot slot : guard->arguments) arguments.push_back((*frame)[slot]);
  if (std::ranges::any_of(arguments, &Value::isOpen)) return std::nullopt;
  try {
    if (engine.evaluator().call({guard->index}, arguments).isTrue()) return std::nullopt;
    return Descent(engine).enter({guard->index}, std::move(arguments), true);
  } catch (const values::LocatedError&) {
    // The descent runs parts that the guard itself passes over. The verdict stands without it.
    return std::nullopt;
  }
}

}  // namespace

std::optional<Difference> findUnmetCondition(Engine& engine, States states, const Action& observed) {
  std::optional<Unmet> best;
  for (const process::Term* state : states.all().first(std::min(states.size(), mostStates))) {
    for (const process::Move* move : engine.menus().labelled(state, *observed.label)) {
      if (!process::matches(*move, observed)) continue;
      move->forEachEdge([&](const process::Move& leaf) {
        std::optional<Unmet> unmet = unmetBy(engine, leaf, observed);
        if (unmet && (!best || unmet->conditionsMet > best->conditionsMet)) best = std::move(unmet);
      });
    }
  }
  return best ? std::optional(std::move(best->difference)) : std::nullopt;
}

}  // namespace txsc::run
