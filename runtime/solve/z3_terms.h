#pragma once

#include <array>
#include <boost/unordered/unordered_flat_map.hpp>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "runtime/solve/term_graph.h"
#include "runtime/solve/z3_values.h"

namespace txsc::solve {

/// Translates terms for Z3. A conversion that Z3 cannot express becomes a function that Z3 may choose freely. That
/// adds solutions, which native code then refuses, and takes none away.
class Z3Terms {
 public:
  Z3Terms(const Z3Context& z3, Z3Values& values, const ir::Program& program, ProgramFacts& facts, TermGraph& graph);

  /// Starts a question, and gives the formula that says that `formula` is True.
  Z3_ast question(Term formula);
  Z3_ast constant(const Node& unknown);
  /// How far from 0 the solutions of the question may well lie.
  Wide scale() const { return scale_; }

  /// Whether the question, with the functions that it calls, has no product or quotient of two open terms.
  bool isLinear() const { return linear_; }

  Z3_ast both(Z3_ast left, Z3_ast right) const;
  Z3_ast within(Z3_ast integer, Interval range);

 private:
  /// Where `defined` does not hold the term fails, and `value` means nothing.
  struct Translation {
    Z3_ast value;
    Z3_ast defined;
  };
  struct Recursive {
    Z3_func_decl value;
    Z3_func_decl defined;
    bool linear = true;
  };

  Z3_ast ite(Z3_ast condition, Z3_ast then, Z3_ast otherwise) const;
  Z3_ast holds(Term formula);
  Translation translate(Term term, ir::SortId sort);
  Translation translateNode(Node* node);
  ir::SortId operandSort(const Node& node, std::size_t place) const;
  std::optional<Translation> unfoldScan(Node* call);
  Translation translateStrict(const Node& node, const std::vector<Z3_ast>& operands);
  Translation convert(const Node& node, Z3_ast operand);
  Z3_ast matches(const Node& node, Z3_ast text, Z3_ast regex);
  Z3_ast taken(bool inside, Z3_ast set, Z3_ast text);
  Z3_func_decl declare(const std::string& name, const std::vector<ir::SortId>& parameters, ir::SortId result,
                       bool recursive);
  const Recursive& recursive(ir::FunctionId function);
  void define(ir::FunctionId function);

  const Z3Context& z3_;
  Z3Values& values_;
  const ir::Program& program_;
  ProgramFacts& facts_;
  TermGraph& graph_;
  values::StackGauge stack_;
  Z3_ast true_;
  std::map<ir::FunctionId, Recursive> recursive_;
  std::vector<ir::FunctionId> undefined_;
  std::array<Z3_func_decl, 2> take_{};

  // About the current question.
  boost::unordered_flat_map<Node*, Translation> translated_;
  /// For each function that is being unfolded, the size of what its innermost call scans.
  std::map<ir::FunctionId, std::uint32_t> scanning_;
  bool linear_ = true;
  Wide scale_ = 0;
  Wide period_ = 1;  ///< the least common multiple of the divisors
};

}  // namespace txsc::solve
