#pragma once

#include <string_view>
#include <vector>

#include "frontend/check/context.h"
#include "frontend/check/overloads.h"

namespace txsc::frontend {

/// The sort that a place asks for, and how a message calls what stands there: `role`, then the quoted `subject`.
struct Expectation {
  ir::SortId sort;
  std::string_view role;
  ast::Name subject = {};  ///< its range is where the subject is declared
};

/// Checks the expressions of one definition. Sorts are gathered bottom-up by `analyse`, and one is then chosen.
class ExpressionChecker {
 public:
  /// `owner` names the functions that are lifted.
  ExpressionChecker(Context& context, std::string_view owner) : context_(context), owner_(owner) {}

  Scope<ir::Variable>& variables() { return variables_; }
  /// Reports a name that was declared from level `first` on.
  Level declare(const ast::Name& name, ir::SortId sort, Level first);
  void declare(const std::vector<ast::Variable>& written, const std::vector<ir::Variable>& resolved);

  TypedExpr analyse(const ast::Expr& expr);
  std::vector<TypedExpr> analyse(const std::vector<ast::Expr>& exprs);
  /// The result has that one reading, or none after an error.
  TypedExpr choose(TypedExpr expr, const Expectation& expectation);
  TypedExpr check(const ast::Expr& expr, const Expectation& expectation) { return choose(analyse(expr), expectation); }
  TypedExpr infer(const ast::Expr& expr, std::string_view role);
  /// Checks the values of a LET group, and then declares its variables.
  std::vector<TypedExpr> bind(const std::vector<ast::Binding>& group);

  /// Until they are dropped again, a use of these names gets the advice that goes with each.
  struct NotYetBound {
    std::string_view name;
    std::string_view advice;
  };
  std::vector<NotYetBound>& notYetBound() { return notYetBound_; }

  /// For an expression with one reading. After any error, the formula has nothing but a sort.
  ir::Formula lift(const TypedExpr& expr);
  /// Lifts an expression into a function of all the variables in scope.
  ir::FunctionId liftWhole(const TypedExpr& expr);

  /// Says why `arguments` do not suit the only candidate of a call.
  void explainArguments(const ast::Name& callee, ir::SourceRange declared, const std::vector<ir::SortId>& parameters,
                        const std::vector<TypedExpr>& arguments);

 private:
  TypedExpr literal(ir::Literal value, ir::SourceRange range);
  TypedExpr analyseRegex(const ast::Expr& expr);
  TypedExpr analyseName(const ast::Expr& expr);
  TypedExpr analyseIf(const ast::Expr& expr);
  TypedExpr analyseLet(const ast::Expr& expr, std::size_t group);
  TypedExpr analyseChain(const ast::Expr& chain);
  TypedExpr call(const ast::Name& name, std::vector<TypedExpr> arguments, ir::SourceRange range);
  bool checkGrouping(const ast::Expr& chain, const std::vector<TypedExpr>& operands);
  void explainUndefined(const ast::Name& name, const TypedExpr& call);
  void explainCall(const ast::Name& name, const std::vector<Signature*>& candidates, const TypedExpr& call);
  bool expect(const TypedExpr& expr, const Expectation& expectation);
  void explainAmbiguity(const TypedExpr& call, const Reading& reading);
  void noteCandidates(Diagnostic& diagnostic, const std::vector<Signature*>& candidates) const;

  Context& context_;
  std::string_view owner_;
  Scope<ir::Variable> variables_;
  std::vector<NotYetBound> notYetBound_;
};

inline ir::SortId sortOf(const TypedExpr& chosen) {
  return chosen.readings.size() == 1 ? chosen.readings.front().sort : ir::SortId();
}

/// More would hide the message that they belong to.
inline constexpr std::size_t mostCandidateNotes = 4;

}  // namespace txsc::frontend
