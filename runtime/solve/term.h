// What is left of an expression when all that is known has been evaluated.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "runtime/solve/interval.h"
#include "runtime/values/value.h"

namespace txsc::solve {

struct Node;

/// A closed value, a failure, or a node. Nodes take the one tag that values leave free.
class Term {
 public:
  Term() = default;
  Term(values::Value value) : bits_(value.bits) {}
  Term(Node* node) : bits_(reinterpret_cast<std::uint64_t>(node) | nodeTag) {}

  /// False for a term that was never set.
  explicit operator bool() const { return bits_ != nodeTag; }
  bool isNode() const { return (bits_ & nodeTag) == nodeTag; }
  bool isFailure() const { return value().isFailure(); }
  bool is(bool truth) const { return bits_ == values::Value::boolean(truth).bits; }
  Node* node() const { return reinterpret_cast<Node*>(bits_ - nodeTag); }
  Node* operator->() const { return node(); }
  values::Value value() const { return {bits_}; }
  /// Equal closed values at different addresses are different terms.
  friend bool operator==(Term, Term) = default;

 private:
  static constexpr std::uint64_t nodeTag = 7;
  std::uint64_t bits_ = nodeTag;
};
using Terms = std::span<const Term>;

/// As `ir::Op`, unless a comment says otherwise.
enum class Kind : std::uint8_t {
  Unknown,     ///< `index` is its number, and `field` an `Origin`
  Strict,      ///< operand 1, but it fails if operand 0 does
  NoneExists,  ///< no values of the other operands make the last one True
  Call,        ///< of a recursive function; all others are inlined
  If,
  Not,
  And,
  Or,
  Equal,  ///< `index` is the sort of the operands, which is not Bool
  Less,
  Construct,
  IsConstructor,
  Field,
  Add,
  Subtract,
  Multiply,
  Divide,
  Modulo,
  Concat,
  Length,
  At,
  Take,  ///< `index` is 1 to take, or drop, the characters in the set, and 0 for those outside it
  Drop,
  Matches,
  Convert,  ///< `index` is the `ir::Op`, and `field` the sort of the operand
};

enum class Origin : std::uint32_t { Question, Bound, Parameter };

/// How a recursive call is best treated while an argument is open.
enum class Recursion : std::uint8_t {
  Builds,  ///< unfolding it says what an open argument looks like
  Scans,   ///< it walks a known list or tree, which may be long
  Loops,   ///< it computes with numbers or text
  Reads,   ///< it goes once through the characters or digits of its open arguments, so running it is cheap too
};

struct Summand {
  Wide factor;
  Node* atom;  ///< an Int that is no sum
};

struct LinearForm {
  Wide constant = 0;
  std::span<const Summand> summands;  ///< in the order of their first occurrence
  bool valid = true;                  ///< false if a number in it is not finite
};

/// Equal nodes are one node. Its operands follow it, and at least one is a node.
struct Node {
  Kind kind;
  ir::SortId sort;
  std::uint32_t index = 0;
  std::uint32_t field = 0;
  ir::ExprId source;  ///< for the operations on text: where native code does the same
  std::uint32_t operandCount = 0;
  std::size_t hash = 0;
  bool mayFail = false;
  bool scans = false;  ///< it holds a call that `Scans`, so it is likely to differ from state to state
  Recursion recursion = Recursion::Builds;

  // Remembered by the graph.
  Term unfolded;
  const LinearForm* form = nullptr;
  std::array<std::uint32_t, 2> ways{};  ///< one more than the count, or 0

  // Where the store keeps its facts about this node, if that row points back here.
  std::uint32_t variable = 0;
  std::uint32_t goal = 0;

  /// What the propagator found, without and with the demand that it is defined, for one version of the store.
  struct Reduction {
    std::uint64_t version = 0;
    Term result;  ///< not set if it is stuck
    Node* choice = nullptr;
  };
  std::array<Reduction, 2> reductions{};
  std::uint64_t demandedAt = 0;

  Terms operands() const { return {reinterpret_cast<const Term*>(this + 1), operandCount}; }
  Term operand(std::size_t place) const { return operands()[place]; }
};

inline bool mayFail(Term term) { return term.isNode() ? term->mayFail : term.isFailure(); }
inline bool hasKind(Term term, Kind kind) { return term.isNode() && term->kind == kind; }

}  // namespace txsc::solve
