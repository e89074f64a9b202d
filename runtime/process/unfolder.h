#pragma once

#include <vector>

#include "runtime/process/terms.h"
#include "runtime/solve/solver.h"

namespace txsc::process {

/// Turns behaviours into terms: evaluates guards and arguments, and replaces calls by their bodies.
class Unfolder {
 public:
  Unfolder(values::Evaluator& evaluator, solve::Solver& solver, Terms& terms, const Limits& limits);

  const Term* start(const ir::Instance& instance);
  /// Where an edge of `location` leads. `frame` holds the edge's values, and is written to. Its unknowns satisfy
  /// `assumed`.
  const Term* successor(const Term* location, const ir::Edge& edge, Value* frame, Values assumed = {});
  const Term* enter(ir::LocationId location, std::span<const Channel> channels, Values values);
  const Term* substitute(const Term* term, const solve::Bindings& bindings);

  /// The result is open if the formula reads an unknown, and may be a failure.
  Value evaluate(const ir::Formula& formula, const Value* frame);

 private:
  using ChannelList = boost::container::small_vector<Channel, 16>;
  struct Frame {
    Value* values;
    std::span<Channel> channels;
  };

  const Term* unfold(ir::BehaviourId id, Frame frame);
  const Term* instantiate(const ir::Process& process, ChannelList& channels, ValueList& values);
  const Term* guard(const ir::Guarded& guarded, Frame frame);
  const Term* hide(const ir::Hide& hide, Frame frame);
  TermList unfoldAll(const std::vector<ir::BehaviourId>& ids, Frame frame);
  bool mayHold(const std::vector<ir::Formula>& preconditions, const Value* frame);
  Value defined(Value value);

  const ir::Program& program_;
  values::Evaluator& evaluator_;
  solve::Solver& solver_;
  Terms& terms_;
  std::size_t mostUnfoldings_;
  std::size_t unfoldings_ = 0;
  std::vector<Value> assumed_;  ///< of the successor, and then the open conditions around what is being unfolded
  std::size_t openGuards_ = 0;  ///< how many the latter are
};

/// Appends the unknowns of `term` that are not in `unknowns` yet.
void collectUnknowns(const Term* term, std::vector<Value>& unknowns);

}  // namespace txsc::process
