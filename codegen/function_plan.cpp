#include "codegen/function_plan.h"

#include <algorithm>

#include "ir/walk.h"

namespace txsc::codegen {

using ir::Op;

FunctionPlan::FunctionPlan(const ir::Program& program, const CallGraph& calls, ir::FunctionId function)
    : program_(program), function_(function), lets_(program.functions[function].slotCount) {
  const ir::ExprId body = program.functions[function].body;
  const std::vector<ir::ExprId> expressions = ir::subtree(program, body);
  std::vector<std::size_t> reads(lets_.size());
  for (const ir::ExprId expression : expressions) {
    const ir::Expr& node = program.expressions[expression];
    if (node.op == Op::Variable) ++reads[node.index];
  }
  for (const ir::ExprId expression : expressions) {
    const ir::Expr& node = program.expressions[expression];
    if (node.op != Op::Let) continue;
    const Binding binding = reads[node.index] <= 1                      ? Binding::AtItsRead
                            : alwaysReads(node.operands[1], node.index) ? Binding::AtOnce
                                                                        : Binding::OnDemand;
    lets_[node.index] = {binding, node.operands[0]};
  }
  // What was gathered would be lost in a jump to another function.
  if (calls.isRecursive(function) && !calls.isMutuallyRecursive(function)) findLoops(body);
}

std::optional<std::size_t> FunctionPlan::loopingOperand(const ir::Expr& node) const {
  const auto found = loopingOperands_.find(&node);
  return found == loopingOperands_.end() ? std::nullopt : std::optional(found->second);
}

bool FunctionPlan::alwaysReads(ir::ExprId expression, ir::Slot slot) {
  if (searchStepsLeft_ == 0) return false;
  --searchStepsLeft_;
  const ir::Expr& node = program_.expressions[expression];
  const auto reads = [&](ir::ExprId operand) { return alwaysReads(operand, slot); };
  switch (node.op) {
    case Op::Variable: return node.index == slot;
    case Op::Let: return reads(node.operands[1]);
    case Op::If: return reads(node.operands[0]) || (reads(node.operands[1]) && reads(node.operands[2]));
    case Op::And:
    case Op::Or:
    case Op::Implies: return reads(node.operands[0]);
    default: return std::ranges::any_of(node.operands, reads);
  }
}

/// Whether some path of `tail` ends in a call of the function itself.
bool FunctionPlan::findLoops(ir::ExprId tail) {
  const ir::Expr& node = program_.expressions[tail];
  switch (node.op) {
    case Op::Call: return node.index == function_.index;
    case Op::Let: return findLoops(node.operands[1]);
    case Op::Variable:
      return lets_[node.index] && lets_[node.index]->binding == Binding::AtItsRead &&
             findLoops(lets_[node.index]->value);
    case Op::If: {
      const bool thenLoops = findLoops(node.operands[1]);
      return findLoops(node.operands[2]) || thenLoops;
    }
    case Op::Add:
    case Op::Multiply:
    case Op::Construct:
      for (std::size_t operand = node.operands.size(); operand-- > 0;) {
        if (!findLoops(node.operands[operand])) continue;
        if (gathering_ && program_.expressions[gathering_].op != node.op) return false;
        gathering_ = tail;
        loopingOperands_[&node] = operand;
        return true;
      }
      return false;
    default: return false;
  }
}

}  // namespace txsc::codegen
