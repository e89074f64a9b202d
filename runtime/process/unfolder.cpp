#include "runtime/process/unfolder.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "runtime/solve/flattening.h"
#include "runtime/solve/open_values.h"

namespace txsc::process {

using Kind = Term::Kind;

namespace {

constexpr std::size_t mostAlternatives = 16;
/// Open conditions inside each other. More than these come from a recursion.
constexpr std::size_t fewGuards = 16;
/// Beyond these the question whether they can all hold takes too long.
constexpr std::size_t mostGuards = 1024;

/// Builds a term on `arguments` that are as flat as they can be. Where one depends on comparisons of unknowns, the term
/// is a choice with a guarded operand for each outcome.
template <class Build>
const Term* onFlatValues(values::Evaluator& evaluator, solve::Solver& solver, Terms& terms, ValueList& arguments,
                         const Build& build) {
  if (std::ranges::all_of(arguments, solve::isFlat)) return build(arguments);
  for (Value& argument : arguments) argument = solve::flattened(evaluator, solver, argument);
  const auto pending = std::ranges::find_if_not(arguments, solve::isFlat);
  if (pending == arguments.end()) return build(arguments);
  TermList operands;
  try {
    for (const solve::Alternative& each : solve::alternativesOf(evaluator, solver, *pending, mostAlternatives)) {
      ValueList chosen = arguments;
      chosen[pending - arguments.begin()] = each.value;
      const Term* operand = build(chosen);
      for (Value condition : each.conditions) operand = terms.guarded(condition, operand);
      operands.push_back(operand);
    }
  } catch (const values::ModelError&) {
    // The path condition may rule out the outcome that failed.
    operands.clear();
  }
  return operands.empty() ? build(arguments) : terms.choice(operands);
}

}  // namespace

Unfolder::Unfolder(values::Evaluator& evaluator, solve::Solver& solver, Terms& terms, const Limits& limits)
    : program_(evaluator.program()),
      evaluator_(evaluator),
      solver_(solver),
      terms_(terms),
      mostUnfoldings_(limits.unfoldings) {}

const Term* Unfolder::start(const ir::Instance& instance) {
  unfoldings_ = 0;
  ChannelList channels{ir::exitChannel, ir::qstepChannel, ir::hitChannel, ir::missChannel};
  for (ir::ChannelId channel : instance.channels) channels.push_back(channel.index);
  ValueList values;
  return instantiate(program_.processes[instance.process], channels, values);
}

const Term* Unfolder::successor(const Term* location, const ir::Edge& edge, Value* frame, Values assumed) {
  unfoldings_ = 0;
  openGuards_ = 0;
  assumed_.assign(assumed.begin(), assumed.end());
  ChannelList channels(edge.frame.channels);
  for (Channel reserved = 0; reserved < ir::reservedChannels; ++reserved) channels[reserved] = reserved;
  std::ranges::copy(location->channels, channels.begin() + ir::reservedChannels);
  return unfold(edge.successor, {frame, {channels.data(), channels.size()}});
}

Value Unfolder::evaluate(const ir::Formula& formula, const Value* frame) {
  switch (formula.kind) {
    case ir::Formula::Kind::Variable: return frame[formula.index];
    case ir::Formula::Kind::Literal: return evaluator_.literal({formula.index});
    case ir::Formula::Kind::Unset: return evaluator_.unset(formula.range);
    case ir::Formula::Kind::Call: break;
  }
  ValueList arguments;
  for (ir::Slot slot : formula.arguments) arguments.push_back(frame[slot]);
  return solver_.call({formula.index}, spanOf(arguments));
}

Value Unfolder::defined(Value value) {
  if (value.isFailure()) throw evaluator_.explain(value);
  return value;
}

const Term* Unfolder::unfold(ir::BehaviourId id, Frame frame) {
  const ir::Behaviour& behaviour = program_.behaviours[id];
  if (terms_.stack().isLow())
    throw values::ModelError(behaviour.range,
                             fmt::format("{} process calls with no action between them fill the stack; the recursion "
                                         "may be unguarded (--max-depth sets the size of the stack)",
                                         unfoldings_));
  const auto binary = [&](Kind kind, ir::BehaviourId left, ir::BehaviourId right) {
    const Term* first = unfold(left, frame);
    return terms_.binary(kind, first, unfold(right, frame));
  };
  return std::visit(
      ir::Overloaded{
          [&](const ir::Stop&) { return terms_.stop(); },
          [&](const ir::Enter& node) {
            ChannelList channels;
            for (ir::ChannelSlot slot : node.channels) channels.push_back(frame.channels[slot]);
            ValueList values;
            for (const ir::Formula& argument : node.arguments) {
              const Value value = evaluate(argument, frame.values);
              values.push_back(argument.kind == ir::Formula::Kind::Call ? defined(value) : value);
            }
            return onFlatValues(evaluator_, solver_, terms_, values,
                                [&](ValueList& flat) { return enter(node.location, spanOf(channels), spanOf(flat)); });
          },
          [&](const ir::Instantiate& node) {
            const ir::Process& process = program_.processes[node.process];
            if (++unfoldings_ > mostUnfoldings_)
              throw values::ModelError(
                  behaviour.range,
                  fmt::format("unguarded recursion: `{}` is still being called after {} calls with no action between "
                              "them (--max-unfoldings)",
                              process.name, mostUnfoldings_));
            ChannelList channels(frame.channels.begin(), frame.channels.begin() + ir::reservedChannels);
            for (ir::ChannelSlot slot : node.channels) channels.push_back(frame.channels[slot]);
            ValueList values;
            for (const ir::Formula& argument : node.arguments)
              values.push_back(defined(evaluate(argument, frame.values)));
            return onFlatValues(evaluator_, solver_, terms_, values,
                                [&](ValueList& flat) { return instantiate(process, channels, flat); });
          },
          [&](const ir::Guarded& node) { return guard(node, frame); },
          [&](const ir::Let& node) {
            frame.values[node.slot] = evaluate(node.value, frame.values);
            return unfold(node.body, frame);
          },
          [&](const ir::Choice& node) {
            TermList alternatives = unfoldAll(node.alternatives, frame);
            return terms_.choice(alternatives);
          },
          [&](const ir::Parallel& node) {
            ChannelSet synchronised = terms_.newChannelSet();
            synchronised.add(ir::exitChannel);
            for (ir::ChannelSlot slot : node.synchronised) synchronised.add(frame.channels[slot]);
            TermList operands = unfoldAll(node.operands, frame);
            return terms_.parallel(synchronised, operands);
          },
          [&](const ir::Hide& node) { return hide(node, frame); },
          [&](const ir::Enable& node) { return binary(Kind::Enable, node.first, node.accept); },
          [&](const ir::Disable& node) { return binary(Kind::Disable, node.normal, node.handler); },
          [&](const ir::Interrupt& node) { return binary(Kind::Interrupt, node.normal, node.handler); },
      },
      behaviour.node);
}

/// The body of an open condition is unfolded without asking whether that can hold, unless the body fails or recurses on
/// and on. Then it is dropped if no values lead to it.
const Term* Unfolder::guard(const ir::Guarded& guarded, Frame frame) {
  const Value condition = defined(solve::flattened(evaluator_, solver_, evaluate(guarded.condition, frame.values)));
  if (!condition.isOpen()) return condition.isTrue() ? unfold(guarded.body, frame) : terms_.stop();

  assumed_.push_back(condition);
  const std::size_t count = assumed_.size();
  const std::size_t depth = ++openGuards_;
  const auto isRuledOut = [&] { return solver_.satisfiable(Values(assumed_).first(count)) == solve::Answer::None; };
  const auto leave = [&] {
    assumed_.resize(count - 1);
    openGuards_ = depth - 1;
  };
  const Term* body = terms_.stop();
  try {
    const bool asks = depth > fewGuards && depth <= mostGuards && std::has_single_bit(depth);
    if (!asks || !isRuledOut()) body = unfold(guarded.body, frame);
  } catch (const values::ModelError&) {
    if (depth > fewGuards || !isRuledOut()) {
      leave();
      throw;
    }
  }
  leave();
  return terms_.guarded(condition, body);
}

TermList Unfolder::unfoldAll(const std::vector<ir::BehaviourId>& ids, Frame frame) {
  TermList terms;
  for (ir::BehaviourId id : ids) terms.push_back(unfold(id, frame));
  return terms;
}

const Term* Unfolder::instantiate(const ir::Process& process, ChannelList& channels, ValueList& values) {
  channels.resize(process.frame.channels);
  values.resize(process.frame.values);
  return unfold(process.body, {values.data(), {channels.data(), channels.size()}});
}

/// A hidden channel only has to differ from those that its body can name. Taking the lowest such number makes it fresh
/// for each instance, and gives equal instances equal names.
const Term* Unfolder::hide(const ir::Hide& hide, Frame frame) {
  const auto slots = frame.channels.subspan(hide.first, hide.channels.size());
  // A body that failed has left its numbers there.
  std::ranges::fill(slots, ir::exitChannel);
  ChannelSet taken = terms_.newChannelSet();
  for (Channel channel : frame.channels) taken.add(channel);
  ChannelSet hidden = terms_.newChannelSet();
  Channel next = program_.channels.size();
  for (Channel& slot : slots) {
    while (taken.contains(next)) ++next;
    hidden.add(slot = next++);
  }
  const Term* body = unfold(hide.body, frame);
  std::ranges::fill(slots, ir::exitChannel);
  return terms_.hide(hidden, body);
}

const Term* Unfolder::enter(ir::LocationId location, std::span<const Channel> channels, Values values) {
  return terms_.location(location, channels, values, [&] {
    boost::container::small_vector<ir::EdgeId, 16> edges;
    for (ir::EdgeId edge : program_.locations[location].edges)
      if (mayHold(program_.edges[edge].preconditions, values.data())) edges.push_back(edge);
    return edges;
  });
}

bool Unfolder::mayHold(const std::vector<ir::Formula>& preconditions, const Value* frame) {
  for (const ir::Formula& precondition : preconditions) {
    Value truth = defined(evaluate(precondition, frame));
    if (truth.isOpen()) truth = solve::flattened(evaluator_, solver_, truth);
    // An open one may protect those behind it, so they all wait for the firing.
    if (!truth.isTrue()) return truth.isOpen();
  }
  return true;
}

const Term* Unfolder::substitute(const Term* term, const solve::Bindings& bindings) {
  if (!term->open || bindings.empty()) return term;
  ValueList values;
  for (Value value : term->values) {
    const Value result = solver_.substitute(value, bindings);
    values.push_back(result.bits == value.bits ? value : solve::flattened(evaluator_, solver_, result));
  }
  if (term->kind == Kind::Guarded && defined(values[0]).isFalse()) return terms_.stop();
  TermList operands;
  for (const Term* operand : term->operands) operands.push_back(substitute(operand, bindings));

  switch (term->kind) {
    case Kind::Stop:
    case Kind::Terminated: return term;
    case Kind::Location: return enter(term->location, term->channels, spanOf(values));
    case Kind::Guarded: return terms_.guarded(values[0], operands[0]);
    case Kind::Assuming: return terms_.assuming(spanOf(values), operands[0]);
    case Kind::Choice: return terms_.choice(operands);
    case Kind::Parallel: return terms_.parallel(term->bound, operands);
    case Kind::Hide: return terms_.hide(term->bound, operands[0]);
    case Kind::Enable:
    case Kind::Disable:
    case Kind::Interrupt:
    case Kind::Suspended: return terms_.binary(term->kind, operands[0], operands[1]);
    case Kind::Set: return terms_.set(operands);
  }
  return term;
}

void collectUnknowns(const Term* term, std::vector<Value>& unknowns) {
  if (!term->open) return;
  for (const Term* operand : term->operands) collectUnknowns(operand, unknowns);
  for (Value value : term->values)
    if (value.isOpen()) solve::Solver::collectUnknowns(value, unknowns);
}

}  // namespace txsc::process
