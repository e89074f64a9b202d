#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <boost/unordered/unordered_flat_set.hpp>
#include <cstdint>
#include <initializer_list>
#include <memory_resource>
#include <vector>

#include "runtime/solve/open_values.h"
#include "runtime/solve/program_facts.h"
#include "runtime/solve/term.h"

namespace txsc::solve {

/// The partial evaluator. A term means exactly what native code computes, failures included, whatever the unknowns
/// are. So terms serve one question after another, and the part of a guard that reads no state is unfolded once.
class TermGraph {
 public:
  TermGraph(values::Evaluator& evaluator, ProgramFacts& facts);

  /// Forgets all terms if their values have moved, or if there are too many. Says whether it did.
  bool refresh();

  Term import(values::Value value);
  /// The body of a `Call` for its arguments.
  Term unfold(Node* call);

  Term failure() const { return failure_; }
  Term unknown(std::uint32_t number, ir::SortId sort, Origin origin);
  Term call(ir::FunctionId function, Terms arguments);
  Term negation(Term operand);
  /// `And` or `Or`.
  Term junction(Kind kind, Term left, Term right);
  Term conditional(Term condition, Term then, Term otherwise, ir::SortId sort);
  Term equal(Term left, Term right, ir::SortId sort);
  Term field(ir::ConstructorId constructor, std::uint32_t place, Term operand);
  /// At least one operand is a node, and neither is a failure.
  Term less(Term left, Term right) { return make({Kind::Less, ir::boolSort}, {left, right}); }
  Term length(Term text);
  /// `fromString` of an open text, as an Int, if some term holds that.
  const Node* findParsed(Node* text) {
    return find({Kind::Convert, ir::intSort, static_cast<std::uint32_t>(ir::Op::FromString), ir::stringSort.index},
                std::array{Term(text)});
  }
  /// The same operands under `Divide` or `Modulo`.
  Node* division(Kind kind, const Node& other);

  /// Of an Int node, or of the left side of a comparison minus the right.
  const LinearForm& form(Node* node) { return node->form != nullptr ? *node->form : linearise(node); }
  /// Roughly how many branches of `term` give `truth`, or give any result if it is no Bool.
  std::uint32_t ways(Term term, bool truth);
  /// The place of the argument that a call that `Scans` walks.
  std::size_t scannedArgument(const Node& call) const;
  /// How many values of the same sort, with fields, `value` is made of.
  std::uint32_t cellCount(values::Value value, ir::SortId sort);
  /// Visits the fields of `cell` that are of its own `sort`, and have fields themselves.
  template <class Visit>
  void forEachSubcell(values::Value cell, ir::SortId sort, const Visit& visit) const {
    const auto& declared = program_.constructors[values::constructorOf(cell)].fields;
    const values::Values fields = values::fieldsOf(cell);
    for (std::size_t place = 0; place < fields.size(); ++place) {
      if (declared[place].sort == sort && fields[place].isCell()) visit(fields[place]);
    }
  }

 private:
  struct Frame;
  struct NodeHash {
    std::size_t operator()(const Node* node) const { return node->hash; }
  };
  struct NodeEqual {
    bool operator()(const Node* left, const Node* right) const;
  };

  /// Leaves the node that it looked for in `probe_`.
  Node* find(const Node& head, Terms operands);
  Node* make(const Node& head, Terms operands);
  Node* make(const Node& head, std::initializer_list<Term> operands) { return make(head, Terms(operands)); }
  bool canFail(const Node& node) const;
  Recursion recursionOf(const Node& call);
  Term strict(Term operand, Term result, ir::SortId sort);
  Term importNested(values::Value value);
  Term importSum(values::Value sum);
  Term noneExists(Terms bound, Terms constraints);

  Term evaluate(ir::ExprId expression, Frame& frame);
  Term evaluateJunction(const ir::Expr& expression, Frame& frame);
  Term evaluateStrict(ir::ExprId expression, Frame& frame);
  Term residual(ir::ExprId expression, Terms operands);

  const LinearForm& linearise(Node* node);
  std::uint32_t countWays(Node* node, bool truth);

  values::Evaluator& evaluator_;
  const ir::Program& program_;
  ProgramFacts& facts_;
  std::uint64_t epoch_;
  Term failure_;
  std::vector<std::byte> firstBlock_;
  std::pmr::monotonic_buffer_resource memory_;
  std::vector<Term> probe_;  ///< room for a node that is being looked up
  boost::unordered_flat_set<Node*, NodeHash, NodeEqual> nodes_;
  std::vector<Node*> unknowns_;  ///< the latest for each small number
  boost::unordered_flat_map<std::uint64_t, Term> imported_;
  boost::unordered_flat_map<std::uint64_t, std::uint32_t> cellCounts_;
};

}  // namespace txsc::solve
