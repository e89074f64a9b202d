#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <vector>

#include "codegen/call_graph.h"

namespace txsc::codegen {

/// When the value of a LET is worked out. All three ways evaluate it only if it is read, and at most once.
enum class Binding {
  AtItsRead,  ///< it has one read at most
  AtOnce,     ///< every path reads it
  OnDemand,   ///< by a function of its own, which remembers the value in the frame
};

/// What is decided about a function before code is written for it.
///
/// A call of the function itself is a jump in tail position, and also as an operand of `+`, of `*` or of a constructor
/// there. Sums and products are exact, so they can be gathered on the way down. A cell is made before the call, with a
/// hole that the next round fills.
class FunctionPlan {
 public:
  FunctionPlan(const ir::Program& program, const CallGraph& calls, ir::FunctionId function);

  struct Let {
    Binding binding;
    ir::ExprId value;
  };
  /// Nothing for a parameter.
  const std::optional<Let>& letOf(ir::Slot slot) const { return lets_[slot]; }

  /// One of the sums, products or constructors that are gathered in a loop, if there are any.
  ir::ExprId gathering() const { return gathering_; }
  /// The operand of such an expression in tail position that goes on to the next round.
  std::optional<std::size_t> loopingOperand(const ir::Expr& node) const;

 private:
  bool alwaysReads(ir::ExprId expression, ir::Slot slot);
  bool findLoops(ir::ExprId tail);

  const ir::Program& program_;
  ir::FunctionId function_;
  std::vector<std::optional<Let>> lets_;
  /// Each LET searches its whole body. When these are spent, the rest are bound on demand, which is never wrong.
  std::size_t searchStepsLeft_ = 2'000'000;
  ir::ExprId gathering_;
  std::map<const ir::Expr*, std::size_t> loopingOperands_;
};

}  // namespace txsc::codegen
