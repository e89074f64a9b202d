#pragma once

#include <cstdint>

#include "ir/operations.h"
#include "runtime/run/alphabet.h"

namespace txsc::guide {

using process::Move;
using process::Term;
using process::TermList;
using run::Action;
using run::Engine;
using run::States;
using values::Value;

/// Hears what happens in a move.
class Listener {
 public:
  virtual ~Listener() = default;
  /// The move of one location. Gives whether to go on into its formulas.
  virtual bool take(const Move& edge) = 0;
  /// A `[[ ]] =>>` was decided.
  virtual void decide(const ir::Formula& guard, bool holds) = 0;
  /// A comparison with its operands, or the Bool on which an IF or a connective branches, twice.
  virtual void see(ir::ExprId site, Value left, Value right) = 0;
};

/// Runs the formulas of a move again, in their probed version. The engine remembers what it has evaluated, and
/// evaluates much that never happens, so its own calls say nothing about a run.
class Tracer : private values::Probe {
 public:
  /// A move is followed for at most `mostProbes`.
  Tracer(Engine& engine, Listener& listener, std::uint64_t mostProbes);

  void start(const ir::Instance& instance);
  /// `move` is the one that the engine fired last, and it led somewhere.
  void follow(const Move& move);
  std::uint64_t probes() const { return probes_; }

 private:
  void see(ir::ExprId site, Value left, Value right) override;
  template <class Work>
  void withinFuel(Work work);
  void followEdge(const ir::Edge& edge, Value* frame);
  void unfold(ir::BehaviourId id, Value* frame);
  void instantiate(ir::ProcessId id, process::ValueList frame);
  bool mayHold(const ir::Formula& guard, const Value* frame);
  process::ValueList evaluateAll(const std::vector<ir::Formula>& formulas, const Value* frame);
  Value evaluate(const ir::Formula& formula, const Value* frame);

  Engine& engine_;
  const ir::Program& program_;
  Listener& listener_;
  std::uint64_t mostProbes_;
  std::uint64_t probes_ = 0;
  std::uint64_t lastProbe_ = 0;
  bool metOpenCondition_ = false;
  std::size_t doubtfulCalls_ = 0;
};

/// `left - right` for two Ints, or the nearest that 62 bits hold.
std::int64_t difference(values::Heap& heap, Value left, Value right);
/// The outcome at a site, from what `Listener::see` was given.
bool holdsAt(ir::Op op, Value left, Value right);

}  // namespace txsc::guide
